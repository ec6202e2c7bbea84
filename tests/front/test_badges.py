"""Statuses show on every front end, wherever a fighter does."""

import pytest
from front.driving import playing
from msgspec.structs import replace

import fivegates
from fivegates.front import describe
from fivegates.front.pixel import lettering
from fivegates.front.pixel.painter import Painter
from fivegates.front.terminal.artist import Artist
from fivegates.front.terminal.layout import lay_out
from fivegates.kernel.view import Badge, Counter, Meter

POISON = Badge("poison", "Poison", turns=37, amount=2, about="Loses life.", harmful=True)
SIX = (POISON, *(Badge(name, name, "gold", 4) for name in "ABCDE"))
PLACES = [
    ("party", "battle", "figure"),
    ("castle", "rooms", "figure"),
    ("caves", "crawl", "figure"),
    ("cat", "arena", "figure"),
    ("party", "overworld", Meter),
    ("party", "overworld", Counter),
    ("caves", "crawl", Meter),
    ("cat", "arena", Counter),
]


def screen_with(badges, game, scene, bearer):
    game = fivegates.load(game)
    run, bot = game.start(3), game.bot()
    while run.view().scene != scene:
        run.step(bot.choose(run))
    screen = playing(run, pace=0).screen()
    field = "figures" if bearer == "figure" else "hud"
    parts = list(getattr(screen.view, field))
    at = next(
        index
        for index, it in enumerate(parts)
        if (it.side == "ally" if bearer == "figure" else isinstance(it, bearer))
    )
    parts[at] = replace(parts[at], badges=badges)
    return replace(screen, view=replace(screen.view, **{field: tuple(parts)}))


@pytest.mark.parametrize("badges", [(POISON,), SIX], ids=["one", "six"])
@pytest.mark.parametrize("place", PLACES)
def test_a_badge_shows_with_its_turns(badges, place, monkeypatch):
    screen = screen_with(badges, *place)
    told = " ".join(describe.view_lines(screen.view, screen.theme, screen.text))
    assert "Poison 2 for 37 turns" in told
    assert "'turns': 37" in str(screen.view.to_dict())

    if place != PLACES[-1]:  # The cat's own counters fill the terminal's title line.
        sheet = lay_out(screen, (80, 24), Artist(screen.theme, 256, False))
        cells = "".join(text for row in sheet.rows for text, _ in row)
        assert "▼Poison 2 (37)" in cells or "▼P37" in cells

    written, write, label = [], lettering.write, lettering.label
    monkeypatch.setattr(lettering, "write", lambda *it: written.append(it[1]) or write(*it))
    monkeypatch.setattr(lettering, "label", lambda *it: written.append(it[1]) or label(*it))
    Painter(audible=False).paint(screen, [], 0)
    assert "37" in written


def test_inspecting_tells_what_a_status_does():
    screen = screen_with((POISON,), *PLACES[0])
    assert "(Loses life)" in " ".join(describe.figures(screen.view, screen.text, in_full=True))
    screen = screen_with((POISON,), *PLACES[4])
    assert "(Loses life)" in " ".join(describe.panel_badges(screen.view, screen.text))
