"""A choice between a few foes on a map, as a card for each under it."""

from msgspec.structs import replace

from fivegates.front.box import Box
from fivegates.front.pixel import lettering, menus, messages, offers, panels
from fivegates.front.pixel.frame import Frame
from fivegates.front.pixel.lettering import LINE
from fivegates.kernel.view import Choice, View

_MOST = 3
_CARD = 84
_ASIDE = 120


def rivals(view: View) -> list[Choice]:
    """The choices, each with its foe's look. Empty if the menu has more to say than cards can."""
    if view.menu is None or view.text:
        return []
    looks = {it.id: it.look for it in view.figures if it.side == "foe"}
    choices = view.menu.choices[:-1]
    if len(choices) > _MOST or not all(it.figure in looks and not it.look for it in choices):
        return []
    last = view.menu.choices[-1]
    return [] if last.figure else [replace(it, look=looks[it.figure]) for it in choices]


def draw(frame: Frame, choices: list[Choice], box: Box) -> None:
    canvas, menu = frame.canvas, frame.screen.view.menu
    assert menu
    chosen = menus.chosen(frame, menu)
    canvas.fill(box, "ink")
    row, strip = box.cut_top(_CARD)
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
    panels.stretch(canvas, "plate", words)
    asked, rest = words.inset(8, 2).cut_left(min(_ASIDE, lettering.width(menu.title) + 12))
    lines = messages.rows([told.detail], rest.w, "cream") if told else []
    for room, rows in (
        (asked, messages.rows([menu.title], asked.w - 8, "gold")),
        (rest, lines or messages.log_rows(frame, rest.w, 2)),
    ):
        messages.write(frame, rows, room.centred(room.w, len(rows) * LINE))
    offers.draw_buttons(frame, menu, len(choices), aside.centred(aside.w - 4, offers.BUTTON))
