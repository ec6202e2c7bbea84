"""A choice between a few foes, as a card for each under the stage."""

from itertools import pairwise

from msgspec.structs import replace

from fivegates.front.box import Box
from fivegates.front.pixel import hud, lettering, menus, messages, offers, panels
from fivegates.front.pixel.frame import Frame
from fivegates.front.pixel.lettering import LINE
from fivegates.front.pixel.ops import WIDTH
from fivegates.kernel.view import Choice, View

_MOST = 3
_STRIP = 28
_ASIDE = 120


def rivals(view: View) -> list[Choice]:
    """Each choice with its foe's look and notes. Empty if the menu says more than cards can."""
    if view.menu is None or view.text:
        return []
    foes = {it.id: it for it in view.figures if it.side == "foe"}
    choices = view.menu.choices[:-1]
    if len(choices) > _MOST or not all(it.figure in foes and not it.look for it in choices):
        return []
    if view.menu.choices[-1].figure:
        return []
    return [
        replace(it, look=foes[it.figure].look, columns=(*foes[it.figure].notes, *it.columns))
        for it in choices
    ]


def part(frame: Frame, places: list[int], feet: int) -> None:
    """Sets the word for "or" between neighbours, who would otherwise look like one band."""
    word = frame.screen.text("front.plain.or").strip(", ")
    across = lettering.width(word) + 14
    for left, right in pairwise(sorted(places)):
        box = Box((left + right - across) // 2, feet - LINE, across, LINE + 6)
        panels.stretch(frame.canvas, "signboard", box)
        lettering.centre(frame.canvas, word, box.middle + 1, box.y + 2, "lemon")


def draw(frame: Frame, choices: list[Choice], box: Box) -> None:
    canvas, menu = frame.canvas, frame.screen.view.menu
    assert menu
    chosen = menus.chosen(frame, menu)
    canvas.fill(box, "ink")
    row, strip = box.cut_bottom(_STRIP)
    across, told = row.w // len(choices), chosen
    for index, choice in enumerate(choices):
        card, marked = (
            Box(row.x + index * across, row.y, across, row.h),
            chosen is menu.choices[index],
        )
        if offers.draw_wide(frame, menu, choice, card, marked) and marked:
            told = None
        frame.aims.append((card, ("choice", index)))
    words, aside = strip.cut_right(_ASIDE)
    asked, rest = words.inset(8, 2).cut_left(min(_ASIDE, lettering.width(menu.title) + 12))
    if told and told.detail:
        _tell_above(frame, told.detail)
    for room, rows in (
        (asked, messages.rows([menu.title], asked.w - 8, "gold")),
        (rest, messages.log_rows(frame, rest.w, 2, old=1)),
    ):
        messages.write(frame, rows, room.centred(room.w, len(rows) * LINE))
    offers.draw_buttons(frame, menu, len(choices), aside.centred(aside.w - 4, offers.BUTTON))


def _tell_above(frame: Frame, detail: str) -> None:
    """In the sky, for words that a card has no room for."""
    lines = messages.rows([detail], WIDTH - 32, "cream")
    box = Box(8, hud.top_bar_height(frame.screen.view) + 4, WIDTH - 16, len(lines) * LINE + 8)
    panels.stretch(frame.canvas, "plate", box, 235)
    messages.write(frame, lines, box.inset(8, 4))
