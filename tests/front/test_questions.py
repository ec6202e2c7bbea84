"""What a front end asks before it plays a command, and what it does not ask."""

import pytest
from front.driving import labels_of, look, pick, playing, tap, unopened

import fivegates
from fivegates.front.pixel import panels
from fivegates.front.pixel.presenter import Presenter
from fivegates.front.terminal.artist import Artist
from fivegates.front.terminal.layout import lay_out
from fivegates.kernel.view import Figure
from fivegates.rules.actor import actors

TRIO = "brannoc,orrin,aurel"


def reaching(game, scene, **options):
    game = fivegates.load(game)
    run, bot = game.start(3, **options), game.bot()
    while run.view().scene != scene:
        run.step(bot.choose(run))
    return run


def sheet_of(controller):
    screen = controller.screen()
    return lay_out(screen, (80, 24), Artist(screen.theme, 256, False))


def cells_of(controller):
    return "\n".join("".join(text for text, _ in row) for row in sheet_of(controller).rows)


def with_potion(**keywords):
    run = fivegates.load("caves").start(7)
    hero = actors(run)["hero"]
    hero.items.append("minor_health")
    return playing(run, **keywords), hero


@pytest.mark.parametrize("key", "up")
def test_wasting_a_potion_asks_and_enter_keeps_it(key):
    controller, hero = with_potion()
    tap(controller, key, "enter")
    assert (len(hero.items), controller.run.steps) == (1, 0)
    tap(controller, key, "up", "enter")
    assert (len(hero.items), controller.run.steps) == (0, 1)


def test_a_potion_that_helps_is_drunk_at_once():
    controller, hero = with_potion()
    hero.hp -= 1
    tap(controller, "u")
    assert not hero.items


def test_a_typed_command_asks_too():
    controller, hero = with_potion(by_line=True)
    for line in ("drop", "", "use", "no"):
        controller.line(line)
    assert hero.items
    for line in ("drop", "yes"):
        controller.line(line)
    assert not hero.items


def test_a_lone_hero_steps_up_unasked_and_is_asked_before_selling_what_they_wear():
    run = reaching("party", "market", team="brannoc")
    controller, hero = playing(run), actors(run)["brannoc"]
    assert not controller.screen().menu
    controller.tick(0.5)
    pick(controller, "Buy", "Weapons", "Hay Fork")
    worn = dict(hero.gear)
    tap(controller, "v", "enter")
    assert "is using Hay Fork" in controller.screen().dialog.text[0]
    tap(controller, "enter")
    controller.line("sell hay fork")
    assert hero.gear == worn
    pick(controller, "Yes")
    assert not hero.gear
    tap(controller, "escape", "escape", "escape")
    assert run.view().scene == "overworld"


def test_exit_leaves_a_market():
    run = reaching("party", "market", team=TRIO)
    playing(run, by_line=True).line("exit")
    assert run.view().scene == "overworld"


def test_a_bare_attack_asks_which_monster():
    run = reaching("party", "battle", team=TRIO)
    controller, steps = playing(run, by_line=True), run.steps
    controller.line("attack")
    assert (len(labels_of(controller)), run.steps) == (4, steps)
    controller.line("3")
    assert (run.scene.aim, run.steps) == (2, steps + 1)


def test_a_click_on_a_monster_aims_at_it():
    run = reaching("party", "battle", team=TRIO)
    controller, foes = playing(run, pace=0), run.scene.foes
    presenter = Presenter(controller, audible=False)
    for aim in (2, 1):
        presenter.frame(1)
        box = next(box for box, it in presenter.painter.aims if it == ("figure", foes[aim]))
        look(controller)
        presenter.click(box.middle, box.y + 5)
        assert (run.scene.aim, run.scene.turn) == (aim, 0)
    clickable = {it.id for _, it in sheet_of(controller).targets if isinstance(it, Figure)}
    assert clickable == set(foes) - {foes[1]}


def test_the_terminal_shows_the_team_as_a_star_and_offers_the_matrix():
    controller = playing(reaching("party", "overworld", team=TRIO))
    picture = cells_of(controller)
    assert "*" in picture
    tap(controller, "m")
    assert "0   2   2   2   2   *   2   0" in cells_of(controller)
    tap(controller, "m")
    assert cells_of(controller) == picture


def test_meters_with_one_label_keep_their_own_lengths(monkeypatch):
    keys, bar = [], panels.bar
    monkeypatch.setattr(panels, "bar", lambda *it: keys.append(it[1]) or bar(*it))
    Presenter(playing(reaching("party", "overworld", team=TRIO)), audible=False).frame(0)
    assert len(set(keys)) == len(keys) == 4


def test_the_castle_names_its_unit_and_shows_the_chosen_weapon():
    game = fivegates.load("castle")
    pictures = set()
    for weapon in ("sword", "axe", "spear"):
        run = game.start(3, weapon=weapon)
        sheet = sheet_of(playing(run))
        pictures.add(str([row[:40] for row in sheet.rows[1:14]]))
    assert len(pictures) == 3
    told = {}
    while run.view().scene == "swings":
        told |= {event.line: run.text.tell(event) for event in run.step("wait")}
    assert "loses" not in told["swings.miss"]
    assert " hits, " in told["swings.hit"]


@pytest.mark.parametrize("key", ["l", "i", "o", "x", "up", "escape"])
def test_any_key_that_the_pause_box_does_not_name_only_resumes(key):
    controller = playing(reaching("dragon", "walk"))
    tap(controller, "escape")
    assert "Tab, Q, ?" in controller.screen().dialog.text[0]
    tap(controller, key)
    assert not (controller.screen().dialog or controller.screen().settings.odds)


@pytest.mark.parametrize(("lines", "debug"), [(["Wren"], False), (["debug", "Wren"], True)])
def test_debug_is_a_word_typed_for_a_name(lines, debug):
    controller = unopened(by_line=True)
    controller.open_title(fivegates.load("caves"))
    for line in ("play", "warrior", *lines):
        controller.line(line)
    assert (controller.run.options["name"], controller.run.options["debug"]) == ("Wren", debug)
