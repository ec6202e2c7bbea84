"""What typed lines do and are told, through the real controller."""

import io

import pytest
from front.driving import playing, unopened
from playing import finish

import fivegates
from fivegates.front.lines import LONGEST
from fivegates.front.plain import host
from fivegates.kernel import playback, replay


def transcript(run, *lines):
    written = io.StringIO()
    host.run(playing(run, by_line=True, pace=0), io.StringIO("\n".join(lines) + "\n"), written)
    return written.getvalue()


def foes(view):
    return {figure.id for figure in view.figures if figure.side == "foe"}


@pytest.mark.parametrize(
    ("game_id", "news"),
    [
        ("dragon", lambda before, after: before.stage.id != after.stage.id),
        ("caves", lambda before, after: foes(after) - foes(before)),
    ],
    ids=["another room", "a foe back in sight"],
)
def test_a_repeated_move_stops_at_news_that_no_event_announces(game_id, news):
    game, tried = fivegates.load(game_id), 0
    run, bot = game.start(1), game.bot("skilled", 1)
    while run.outcome is None and tried < 3:
        for way in {"north", "south", "east", "west"}.intersection(run.commands()):
            once = run.copy()
            quiet = all(event.kind != "noticed" for event in once.step(way))
            if quiet and way in once.commands() and news(run.view(), once.view()):
                single, repeated = run.copy(), run.copy()
                playing(single, by_line=True).line(way)
                playing(repeated, by_line=True).line(f"{way} 40")
                assert repeated.history == single.history
                tried += 1
        run.step(bot.choose(run))
    assert tried


def test_a_repeated_move_goes_on_while_nothing_is_new():
    game = fivegates.load("party", tweaks={"world.battle_chance": 0})
    run = game.start(1, team="brannoc")
    playing(run, by_line=True).line("left 3")
    assert run.history == ["left"] * 3


def watching_the_cat():
    run = finish(fivegates.load("cat").start(1), steps=20)
    recording = replay.parse(replay.Recorder.of_history(run).dump())
    controller = unopened(by_line=True)
    controller.open_replay(playback.Playback(recording, run.game))
    return controller


def test_the_first_line_after_taking_over_real_time_is_played():
    controller = watching_the_cat()
    controller.line("take")
    controller.line("east")
    assert "east" in controller.run.history


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("seek -4", "from 0 to 20"),
        ("seek abc", "from 0 to 20"),
        ("seek", "from 0 to 20"),
        ("step -1", "how many steps"),
    ],
)
def test_a_bad_number_in_a_replay_is_explained_and_moves_nothing(typed, told):
    controller = watching_the_cat()
    controller.line("seek  7")
    controller.line(typed)
    assert told in controller.screen().notice
    assert controller.run.steps == 7


def party(**options):
    return fivegates.load("party").start(1, **{"team": "brannoc,orrin"} | options)


def test_help_says_what_each_word_does_and_retire_goes_by_its_name():
    told = transcript(party(goal=1), "help", "retire")
    assert "team:  see the heroes and their belongings" in told
    assert "End the journey here?" in told
    assert "retire?" not in told


def test_a_shelf_lists_each_word_once_and_reads_in_phrases():
    told = transcript(party(), "up", "1", "weapons", "armors")
    for line in told.splitlines():
        if line.startswith("You can type: "):
            words = line.removeprefix("You can type: ").split(", ")
            assert len(words) == len(set(words))
    assert "Rolling Pin: Level 1; Price 5; deals 11, 1 hand; attack 63 (+11). A pair" in told
    assert "choices 1 to 10 of 81" in told


def test_inspecting_the_team_tells_each_heros_figures_on_a_line():
    lines = transcript(party(), "inspect").splitlines()
    assert any(it.startswith("Orrin, level 1: life 100/100, mana 64/64, strength") for it in lines)


def test_the_heroes_figures_are_shown_before_the_size_of_the_team_is_asked():
    before = transcript(party(team=""), "help").partition("How many set out?")[0]
    assert "Pyrrha, Sorcerer: life 94, mana 50, strength 30, dexterity 48, agility 10" in before


def test_the_rest_of_an_overlong_line_is_no_command():
    run = fivegates.load("caves").start(1)
    transcript(run, "?" * LONGEST + "rest")
    assert run.steps == 0


class Typed(io.StringIO):
    def isatty(self):
        return True


def after_dying(reader, *lines):
    """The controller, what it wrote and the run, once these lines have followed a fatal move."""
    run = fivegates.load("campaign").start(1, hero="sorcerer", practice="fields.dragon")
    run.stack[0].leader(run).hp = 1
    ahead = run.copy()
    while not ahead.outcome:
        run, fatal = ahead.copy(), ahead.commands()[0]
        ahead.step(fatal)
    controller, written = playing(run, by_line=True, pace=0), io.StringIO()
    host.run(controller, reader("".join(f"{it}\n" for it in (fatal, *lines))), written)
    assert run.outcome == "lost"
    return controller, written.getvalue(), run


def test_a_person_is_offered_another_run_after_dying():
    controller, told, dead = after_dying(Typed, "log", "same")
    assert "1. Play again" in told and "not on the menu" not in told
    assert controller.run.outcome is None and controller.run.seed == dead.seed


@pytest.mark.parametrize(
    ("reader", "lines"), [(Typed, ["leave"]), (Typed, ["quit"]), (io.StringIO, ["1"])]
)
def test_leaving_or_being_a_pipe_ends_with_the_verdict(reader, lines):
    controller, _, _ = after_dying(reader, *lines)
    assert controller.done and controller.close().startswith("You lost")


def test_the_end_of_input_at_the_offer_ends_with_the_verdict():
    controller, told, _ = after_dying(Typed)
    assert "1. Play again" in told and controller.close().startswith("You lost")
