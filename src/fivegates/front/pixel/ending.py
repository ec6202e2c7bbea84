"""A run's last screen: its picture left clear, and the story, the score and the menu round it."""

from collections.abc import Sequence
from typing import NamedTuple

from fivegates.front.box import Box
from fivegates.front.pixel import card, lettering, menus, messages, motes, panels, tally
from fivegates.front.pixel.frame import Frame
from fivegates.front.pixel.lettering import LINE
from fivegates.front.pixel.lineup import backdrop
from fivegates.front.pixel.messages import HINTS
from fivegates.front.pixel.ops import WIDTH
from fivegates.front.pixel.panels import PAD
from fivegates.kernel.view import Card, Menu

_COLUMN = 184
_BREAK = 3
_LEAST_STAGE = 150
_ROOM = Box(0, 0, WIDTH, HINTS.y)


class Layout(NamedTuple):
    stage: Box
    story: list[str]
    words: Box
    score: tally.Tally | None
    sums: Box
    menu: Menu
    answers: Box


def lay_out(frame: Frame) -> Layout | None:
    """None for any other card, and for an ending whose words would leave no picture."""
    view, menu = frame.screen.view, frame.screen.view.menu
    if view.scene != "ending" or not menu:
        return None
    story, score = tally.split(view.text, frame.screen.text)
    for_menu = menus.height(menu) + 2 * PAD - 2
    for_score = tally.height(score, _COLUMN - 2 * PAD) + 2 * PAD - 4 if score else 0
    if score and score.parts:
        # A sum needs the whole height, so it stands beside the picture.
        left, column = _ROOM.cut_right(_COLUMN)
        stage, words = left.cut_bottom(_story_height(story, left.w))
        sums, answers = column.cut_bottom(for_menu)
    else:
        across = menus.width(menu) + 2 * PAD
        beside = _COLUMN * bool(score)
        for_story = _story_height(story, WIDTH - across - beside)
        stage, foot = _ROOM.cut_bottom(max(for_menu, for_score, for_story))
        rest, answers = foot.cut_right(across)
        words, sums = rest.cut_right(beside)
    fits = stage.h >= _LEAST_STAGE and for_score <= sums.h
    return Layout(stage, story, words, score, sums, menu, answers) if fits else None


def draw(frame: Frame, picture: Card, layout: Layout) -> Box:
    """Gives the room for banners."""
    canvas, stage = frame.canvas, layout.stage
    feet = min(card.FEET, stage.bottom - 14)
    backdrop(canvas, picture.card, stage.middle - WIDTH // 2, feet - card.FEET)
    motes.draw(frame, ("ice", "lemon", "lemon"), 22, stage, stage)
    top = card.title(frame, frame.screen.view.title, stage.w)
    card.pose(frame, picture, card.cast_of(frame, picture), None, feet, stage.w)
    _tell(frame, layout.story, layout.words)
    if layout.score:
        tally.draw(frame, layout.score, panels.panel(frame, layout.sums))
    answers = panels.panel(frame, layout.answers)
    if not frame.screen.dialog:
        menus.draw(frame, layout.menu, answers)
    return Box(20, top + 2, stage.w - 40, stage.h - top)


def _tell(frame: Frame, story: Sequence[str], box: Box) -> None:
    """In the middle of its panel, as the last lines of a book are."""
    inner = panels.panel(frame, box).inset(2)
    y = inner.y + 2 + (box.h - _story_height(story, box.w)) // 2
    for index, paragraph in enumerate(story):
        for line in lettering.wrap_evenly(paragraph, inner.w):
            x = inner.middle - lettering.width(line) // 2
            lettering.write(frame.canvas, line, x, y, "silver" if index else "cream")
            y += LINE
        y += _BREAK


def _story_height(paragraphs: Sequence[str], across: int) -> int:
    lines = len(messages.rows(paragraphs, across - 2 * PAD - 4))
    return lines * LINE + _BREAK * len(paragraphs) + 2 * PAD
