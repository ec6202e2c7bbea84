"""What a line-up and its panels tell, and what they leave out."""

import pytest
from front.driving import playing
from msgspec.structs import replace

import fivegates
from fivegates.front.pixel import lettering, sprites
from fivegates.front.pixel.canvas import Canvas
from fivegates.front.pixel.painter import Painter
from fivegates.front.screen import Line
from fivegates.kernel.view import Choice, Figure, Lineup, Menu, Meter, View

HERO = Figure("hero", "hero", "Hero", "ally")
LIFE = (Meter("Life", 5, 5),)


@pytest.fixture
def show(monkeypatch):
    """Paints one view after another, and gives the words of each."""
    painter, written = Painter(audible=False), []
    screen = playing(fivegates.load("party").start(1), pace=0).screen()

    def noting(canvas, text, *rest):
        written.append(text)
        return 0

    def show(figures, choices, card="wilds", log=()):
        view = View(scene="battle", title="", stage=Lineup(card), figures=figures)
        view = replace(view, menu=Menu("", choices))
        written.clear()
        painter.paint(replace(screen, view=view, log=log, cursor=0), (), 0.1)
        return list(written)

    for name in ("write", "centre"):
        monkeypatch.setattr(lettering, name, noting)
    return show


def test_the_log_leaves_the_place_before_behind_and_keeps_what_is_told_here(show):
    wait = (Choice("wait", "Wait"),)
    left, met = Line("You leave.", fresh=False), Line("Rats!")
    assert left.text in show((HERO,), wait, "market", (left,))
    on_arrival = show((HERO,), wait, log=(left, met))
    later = show((HERO,), wait, log=(left, replace(met, fresh=False), Line("You wait.")))
    for words in (on_arrival, later):
        assert met.text in words and left.text not in words


def test_the_panel_tells_of_no_foe_but_the_target(show):
    eel = Figure("eel", "eel", "Eel", "foe", meters=LIFE)
    crab = Figure("crab", "crab", "Crab", "foe", meters=LIFE, notes=("pinches " * 9,))
    for target in ("crab", "eel"):
        words = show((HERO, eel, crab), (Choice("hit", "Hit", figure=target),))
        assert any(it.startswith("Crab: pinches") for it in words) == (target == "crab")


def test_alternative_foes_are_parted_and_their_notes_told_once(show):
    foes = [Figure(it, it, it, "foe", notes=(f"{it} band",)) for it in ("rat", "bat", "eel")]
    choices = (*(Choice(it.id, it.name, figure=it.id) for it in foes), Choice("pack", "Pack"))
    words = show((HERO, *foes), choices)
    assert words.count("or") == 2
    assert all(words.count(it.notes[0]) == 1 for it in foes)


@pytest.mark.parametrize(
    "look", ["warrior_blade", "sorcerer_flame", "paladin_sun", "poacher", "beekeeper"]
)
def test_a_leader_has_a_picture_for_each_weapon_of_the_keep(look):
    (canvas := Canvas()).begin(fivegates.load("campaign").theme, None)
    key = sprites.sprite_of(canvas, look, big=True)
    assert len({sprites.frames(canvas, key, it)[0] for it in ("axe", "spear", "sword")}) == 3
