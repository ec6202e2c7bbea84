"""Endings, their scores and their pictures; and what a fight's foot and a muster show."""

from itertools import chain, pairwise

import pytest
from front.driving import playing
from window.test_pixel_choices import words_drawn
from window.test_pixel_peaks import headings

import fivegates
from fivegates.art.library import CLEAR, Library
from fivegates.front.pixel import ending, lettering, panels, tally
from fivegates.front.screen import Line
from fivegates.front.window.camera import Camera

CAMPAIGN = fivegates.load("campaign")
RESULT = "Score 2853, seed 7. That is number 1 of your best runs."
SUM = "Score: 1000 for gates, 284 in gold, 1309 for the morning, less the night, 10% more."


def ended(game):
    run, bot = game.start(1), game.bot("careless", 1)
    while not run.outcome:
        run.step(bot.choose(run))
    return run


def test_a_score_is_split_from_the_story_and_into_its_parts():
    story, score = tally.split(["Hild: level 6.", SUM, RESULT], CAMPAIGN.start(1).text)
    assert story == ["Hild: level 6."]
    assert (score.label, score.score) == ("Score", 2853)
    assert score.parts == (
        ("1000", "for gates"),
        ("284", "in gold"),
        ("1309", "for the morning, less the night"),
        ("10%", "more"),
    )
    assert score.notes == ("Seed 7.", "That is number 1 of your best runs.")


@pytest.mark.parametrize("paragraphs", [[], ["The end."], [SUM], ["Score nothing."]])
def test_an_ending_with_no_score_is_all_story(paragraphs):
    assert tally.split(paragraphs, CAMPAIGN.start(1).text) == (paragraphs, None)


def test_the_campaigns_parts_are_shown_beside_the_picture_and_add_up(monkeypatch):
    run, laid, draw = ended(CAMPAIGN), [], ending.draw
    monkeypatch.setattr(ending, "draw", lambda *given: laid.append(given[2]) or draw(*given))
    large = headings(monkeypatch)
    words, _ = words_drawn(playing(run), monkeypatch)
    layout = laid[0]
    assert run.score and str(run.score) in large
    assert sum(int(amount) for amount, _ in layout.score.parts) == run.score
    assert all(it in words for it in (*layout.story, *layout.score.notes))
    assert layout.sums.x >= layout.stage.right and layout.words.y >= layout.stage.bottom


def test_no_two_games_lose_before_the_same_picture():
    games = ("campaign", "castle", "cat", "caves", "dragon", "party")
    assert len({fivegates.load(it).theme.cards["lost"].picture for it in games}) == len(games)


def test_a_fights_earlier_lines_are_not_dim(monkeypatch):
    game = fivegates.load("castle")
    run, bot, colours, write = game.start(1), game.bot(), [], lettering.write
    while run.view().scene != "swings":
        run.step(bot.choose(run))
    controller = playing(run)
    controller.desk.log.clear()
    controller.desk.log.append(Line("Long ago.", fresh=False))
    monkeypatch.setattr(lettering, "write", lambda *it: colours.append(it[1::3]) or write(*it))
    Camera(controller).shoot()
    assert ("Long ago.", "silver") in colours


def test_each_name_at_the_muster_has_a_plate_of_its_own(monkeypatch):
    run, drawn, stretch = fivegates.load("party").start(1), [], panels.stretch
    monkeypatch.setattr(panels, "stretch", lambda *it: drawn.append(it[2]) or stretch(*it))
    Camera(playing(run, pace=0)).shoot()
    row = max(([it for it in drawn if it.y == box.y and it.h == 18] for box in drawn), key=len)
    assert len(row) == len(run.view().figures)
    assert all(left.right <= right.x for left, right in pairwise(row))


def test_indoors_the_ferrys_party_in_file_have_floor_between_them():
    screen = playing(fivegates.load("ferry").start(1)).screen()
    library = Library(screen.theme.palette, screen.theme.sprites, screen.read_asset)
    for key in ("edie_fine", "pocock_fine"):
        for grid in chain(*library.sprite(key).values()):
            assert sum(set(row) != {CLEAR} for row in grid) <= 22  # Of a tile's 24.
