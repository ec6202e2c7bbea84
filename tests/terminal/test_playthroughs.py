"""The real command in a pseudo-terminal, from each game's title to an ending."""

import random

import pytest
from playing import finish
from pseudo_terminal import COMMAND, PseudoTerminal, play

import fivegates

UP, DOWN, RIGHT, LEFT = ARROWS = ("\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D")
ENTER, ESC = "\r", "\x1b"
CAT = ("cat", "--set", "name=Tom", "--set", "goal=1")


def tweaks(*changes):
    return [word for change in changes for word in ("--tweak", change)]


def answer(terminal, *script):
    """Waits for each text in turn, and types what follows it."""
    for text, keys in zip(script[::2], script[1::2], strict=True):
        terminal.until(text)
        terminal.look()
        terminal.type(keys)


def leave(terminal, verdict, nudge=None):
    terminal.until("Same seed again", nudge)
    terminal.until(lambda: terminal.find("Leave"))
    # Nudges that are still queued keep the guard against stray presses up, so one click may not do.
    spot = terminal.find("Leave")
    terminal.click(*spot)
    terminal.until(
        lambda: terminal.process.poll() is not None,
        lambda: "too soon" in terminal.text and (terminal.look(), terminal.click(*spot)),
    )
    assert terminal.finish() == 0
    assert terminal.restored
    assert terminal.text.startswith(verdict)


def test_the_castle_is_won_with_arrows_and_enter():
    run = finish(fivegates.load("castle", tweaks={"hero.hits": 900}).start(1, name="Ada"))
    arrows = {"north": UP, "south": DOWN, "east": RIGHT, "west": LEFT}
    with play("castle", *tweaks("hero.hits=900"), COLORTERM="", NO_COLOR="1") as terminal:
        answer(terminal, "Castle Adventure", ENTER, "your name", "Ada\r", "your weapon", ENTER)
        terminal.until("Which way?")
        assert "Ada" in terminal.text
        for way in filter(arrows.__contains__, run.history):
            terminal.until("Which way?")
            room = terminal.text.split("  ")[0]
            answer(terminal, "Which way?", arrows[way])
            # Until the next room is drawn, the last one's question is still on the screen.
            terminal.until(lambda room=room: not terminal.text.startswith(room))
        leave(terminal, "You won")


def test_the_dragon_is_walked_up_to_and_slain():
    room = fivegates.load("dragon").content.rooms[0].map.replace("@=", "@X")
    changes = tweaks(f"rooms.0.map={room}", "enemies.dragon.hp=1")
    with play("dragon", "--set", "levels=false", *changes) as terminal:
        answer(terminal, "The Dragon's Road", ENTER, "What do you say?", ENTER, "PLDn", "d")
        answer(terminal, "Your move", ENTER, "The turn is played", ENTER, "is beaten", ENTER)
        leave(terminal, "You won")


def test_a_party_is_raised_and_retires_after_one_battle():
    kinds = fivegates.load("party").content.kinds
    frail = [f"kinds.{kind}.life.{part}" for kind in kinds for part in ("base=1", "per_level=0")]
    changes = tweaks("encounters.experience=500", "encounters.extra_monsters=0", *frail)
    with play("party", "--set", "goal=2", *changes) as terminal:
        answer(terminal, "Heroes and Monsters", ENTER, "How many", "1", "Dexterity", "1")
        answer(terminal, "joins the team", LEFT, "Attack", ENTER, "R retire", "r", "►", "1")
        leave(terminal, "You won")


def test_a_frail_warrior_explores_the_caves_and_falls():
    dice = random.Random(1)
    options = ("--set", "name=Rook", "--set", "debug=false", "--set", "sandbox=false")
    with play("caves", *options, *tweaks("classes.warrior.levels.0.hp=1")) as terminal:
        answer(terminal, "The Nine Caves", ENTER, "Wizard", ENTER, "Exits found", "x")
        leave(terminal, "You lost", lambda: terminal.type("x" + dice.choice(ARROWS)))


def test_the_cat_runs_into_a_swarm_and_loses_its_life():
    swarm = ("cat.lives=1", "monsters.every=1", "monsters.speed=70", "monsters.still=0")
    dice = random.Random(1)
    with play(*CAT, "--set", "mode=live", *tweaks(*swarm)) as terminal:
        answer(terminal, "Coin Cat", ENTER)
        leave(terminal, "You lost", lambda: terminal.type(dice.choice(ARROWS)))


def test_the_campaign_is_travelled_to_a_gate_and_lost_there():
    world = ("world.map=@K.L", 'places.keep.mark="K"', 'places.lair.mark="L"')
    changes = tweaks(*world, "story.nodes.lair.choices.enter.gates=1", "keeps.keep.might=1000")
    with play("campaign", "--set", "difficulty=hard", "--set", "tempo=step", *changes) as terminal:
        answer(terminal, "The Five Gates", ENTER, "Who goes out?", ENTER, "Set out", ENTER)
        answer(terminal, "The Long Night", "t", "Travel to", ENTER, "Go in", ENTER)
        answer(terminal, "Which door?", ENTER)
        leave(terminal, "You lost")


def test_a_click_drops_the_bomb_on_that_tile():
    with play(*CAT, "--set", "mode=step") as terminal:
        answer(terminal, "Coin Cat", ENTER)
        terminal.until("Lives")
        terminal.click(21, 12)
        terminal.until(lambda: terminal.find("o'") == (20, 12))


def test_fifty_queued_keys_do_nothing_in_the_battle_that_the_first_began():
    with play("party", "--set", "team=brannoc") as terminal:
        answer(terminal, "Heroes and Monsters", ENTER, "T team", LEFT + "1" * 50)
        # The log opens only after every key before it has been dealt with.
        answer(terminal, "Attack", "l")
        terminal.until("Arrows scroll")
        assert "of level 1" in terminal.text
        assert "Brannoc hits" not in terminal.text
        assert "Round 1" in terminal.text


def test_the_wheel_and_the_pointer_move_a_menus_cursor():
    with play("castle") as terminal:
        answer(terminal, "►1 Play", "\x1b[<65;1;1M")
        terminal.until("►2")
        x, y = terminal.find("1 Play")
        terminal.type(f"\x1b[<35;{x + 1};{y + 1}M")
        terminal.until("►1 Play")


@pytest.mark.sweep
def test_the_launcher_opens_a_game_by_mouse_and_comes_back_by_esc():
    with PseudoTerminal(*COMMAND, "--ui", "terminal") as terminal:
        terminal.until("Coin Cat")
        terminal.click(*terminal.find("Coin Cat"))
        answer(terminal, "1 Play", ESC, "Castle Adventure", "q")
        assert terminal.finish() == 0
