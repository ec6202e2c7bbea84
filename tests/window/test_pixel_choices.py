"""Choices as cards, and lists of things beside the card of the chosen one."""

from front.driving import playing, tap
from front.test_stray_presses import shopping
from msgspec.structs import replace
from window_player import MousePlayer

import fivegates
from fivegates.front.box import Box
from fivegates.front.pixel import lettering, offers
from fivegates.front.pixel.painter import Painter
from fivegates.front.screen import offered, wares
from fivegates.front.window.camera import Camera
from fivegates.kernel.view import Choice, Menu


def words_drawn(controller, monkeypatch):
    written, write = [], lettering.write

    def noting(canvas, text, *rest):
        written.append(text)
        return write(canvas, text, *rest)

    monkeypatch.setattr(lettering, "write", noting)
    camera = Camera(controller)
    camera.shoot()
    return " ".join(filter(None, written)), camera


def test_relics_on_offer_stand_side_by_side_with_all_their_words(monkeypatch):
    game = fivegates.load("campaign")
    run, bot = game.start(1, tempo="step"), game.bot()
    while not ((view := run.view()).scene == "journey" and view.menu and offered(view.menu) > 1):
        run.step(bot.choose(run))
    controller = playing(run, pace=0)
    words, camera = words_drawn(controller, monkeypatch)
    relics = view.menu.choices[: offered(view.menu)]
    assert all(choice.label in words and choice.detail in words for choice in relics)
    cards = [box for box, aim in camera.presenter.painter.aims if aim and aim[0] == "choice"]
    assert cards[0].y == cards[1].y and cards[0].right < cards[1].x
    tap(controller, "right")
    assert controller.screen().cursor == 1


def test_the_chosen_wares_card_tells_the_columns_that_the_shelf_has_no_room_for(monkeypatch):
    run, controller = shopping()
    choice = run.view().menu.choices[controller.screen().cursor]
    words, _ = words_drawn(controller, monkeypatch)
    assert all(fact in words for fact in (*choice.columns, *run.view().text))


def test_the_muster_tells_of_each_hero_in_turn(monkeypatch):
    run = fivegates.load("party").start(1)
    words, camera = words_drawn(playing(run, pace=0), monkeypatch)
    heroes, written = run.view().figures, []
    assert heroes[0].about in words and heroes[1].about not in words
    monkeypatch.setattr(lettering, "write", lambda canvas, text, *rest: written.append(text) or 0)
    for _ in heroes:
        camera.shoot(3)
    assert all(it.about in " ".join(written) for it in heroes)


def test_narrow_cards_leave_the_chosen_ones_words_to_a_strip():
    detail = "It cuts deep. Then it rests for a good many turns, and costs a little life."
    choices = tuple(Choice(str(n), f"Cut {n}", detail=detail, look="sword") for n in range(6))
    spread = offers.lay_out(Menu("", choices), Box(8, 60, 624, 280))
    assert spread.strip.w > 600
    assert [row[0] for row, _ in spread.cards[0][1]] == ["Cut 0", "It cuts deep."]


def choices_shown(painter):
    return {aim[1]: box for box, aim in painter.aims if aim and aim[0] == "choice"}


def played_until(game, found):
    """On the first seed where the bot lives to see it."""
    for seed in range(1, 6):
        run = fivegates.load(game).start(seed)
        bot = run.game.bot("skilled", seed)
        while not (run.outcome or found(run.view())):
            run.step(bot.choose(run))
        if not run.outcome:
            return run
    raise AssertionError(f"no run of {game} came to it")


def test_clicks_on_a_stalls_arrow_show_every_ware_and_buy_none(sit_down):
    run, _ = shopping()
    player, steps = sit_down(run, MousePlayer, pace=0), run.steps
    painter, menu, seen = player.window.presenter.painter, run.view().menu, set()
    assert wares(menu) > 30
    for _ in range(wares(menu) // 12 + 1):
        shown = choices_shown(painter)
        seen |= shown.keys()
        # The pointer may cross a button on its way to the arrow.
        player.window.presenter.hover(*player.find(("choice", wares(menu))))
        player.wait()
        assert choices_shown(painter) == shown
        on = [box for box, aim in painter.aims if aim and aim[0] == "point"][-1]
        player.click(on.middle, on.y + 5)
    assert seen == set(range(len(menu.choices))) and run.steps == steps


def test_a_lone_buyers_right_key_goes_to_the_ware_in_the_next_column():
    run = fivegates.load("party").start(3, team="brannoc")
    bot = run.game.bot()
    while not ((menu := run.view().menu) and wares(menu) > 15):
        run.step(bot.choose(run))
    controller = playing(run, pace=0)
    tap(controller, "home", "right")
    (painter := Painter(audible=False)).paint(screen := controller.screen(), (), 0)
    first, now = (choices_shown(painter)[at] for at in (0, screen.cursor))
    assert (now.x, now.y) == (first.right, first.y)


def test_wares_with_no_art_stand_on_the_shelves_with_their_prices(monkeypatch):
    screen, written = shopping()[1].screen(), []
    bare = (Choice("a", "Rope", price=71), Choice("b", "Nails", look="no such", price=93))
    menu = Menu("", (*bare, Choice("leave", "Leave")))
    screen = replace(screen, view=replace(screen.view, menu=menu), cursor=0)
    monkeypatch.setattr(lettering, "write", lambda canvas, text, *rest: written.append(text) or 0)
    (painter := Painter(audible=False)).paint(screen, (), 0)
    assert {"Rope", "71", "Nails", "93"} <= set(written)
    assert choices_shown(painter).keys() == {0, 1, 2}


def test_a_forks_duellists_are_both_told_of_side_by_side(monkeypatch):
    run = played_until("campaign", lambda view: view.scene == "road")
    words, camera = words_drawn(playing(run, pace=0), monkeypatch)
    one, other = run.view().menu.choices[:2]
    assert all(fact in words for it in (one, other) for fact in (it.label, *it.columns))
    cards = choices_shown(camera.presenter.painter)
    assert cards[0].y == cards[1].y and cards[0].right <= cards[1].x and cards[0].h > 64


def test_each_gate_shows_the_icons_of_its_own_twists():
    run = played_until("campaign", lambda view: any(it.signs for it in view.figures))
    looks = [tuple(sign.look for sign in it.signs) for it in run.view().figures if it.signs]
    assert len(set(looks)) == len(looks) >= 5
    assert all(run.game.theme.looks[it].sprite.startswith("twists/") for of in looks for it in of)


def test_everyone_in_the_ferrys_pub_stays_above_a_question_and_its_answers():
    run = played_until(
        "ferry",
        lambda it: it.menu and len(it.menu.choices) > 1 and getattr(it.stage, "id", "") == "pub",
    )
    (painter := Painter(audible=False)).paint(playing(run, pace=0).screen(), (), 0)
    area, (_, left, top, size) = next(it for it in painter.aims if it[1] and it[1][0] == "tiles")
    people = [it for it in run.view().figures if it.look in ("edie", "pocock", "dolly")]
    assert len(people) == 3
    for tile in (Box(left + it.x * size, top + it.y * size, size, size) for it in people):
        assert tile.y >= area.y
        assert not any(tile.overlap(box) for box, aim in painter.aims if aim is None)
