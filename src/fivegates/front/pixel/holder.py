"""Whose list it is: a figure with its numbers, and what it holds laid out in slots."""

import re
from collections.abc import Sequence

from fivegates.front.box import Box
from fivegates.front.pixel import figures, lettering, menus, messages, panels, sprites
from fivegates.front.pixel.frame import Frame
from fivegates.front.pixel.lettering import LINE
from fivegates.front.pixel.lineup import backdrop
from fivegates.kernel.view import Menu

SLOT = 44

_PORTRAIT = 112
_CLAUSE = re.compile(r"[,.](?:\s+|$)")
_NUMBER = re.compile(r"-?\d+")


def facts(paragraphs: Sequence[str]) -> list[tuple[str, str]]:
    """Each name with its number, if the text is nothing but a run of those. Else none."""
    clauses = [it for text in paragraphs for it in _CLAUSE.split(text) if it]
    parts = [(_NUMBER.sub("", it).split(), _NUMBER.findall(it)) for it in clauses]
    if not all(len(words) == len(numbers) == 1 for words, numbers in parts):
        return []
    return [(words[0].capitalize(), numbers[0]) for words, numbers in parts]


def draw_standing(frame: Frame, box: Box) -> None:
    """The view's one figure, on a plate with the view's text."""
    text = messages.rows(frame.screen.view.text, box.w - 12, "cream")[:14]
    plate = box.below(box.bottom - max(4, len(text)) * LINE - 8)
    _figure(frame, box.middle, plate.y - 6)
    panels.stretch(frame.canvas, "plate", plate, 235)
    messages.write(frame, text, plate.inset(6, 4))


def draw_sheet(frame: Frame, box: Box) -> None:
    """The view's one figure in a panel, over the view's text."""
    canvas, view = frame.canvas, frame.screen.view
    inner = panels.panel(frame, box, alpha=244)
    window = inner._replace(h=_PORTRAIT)
    with canvas.clipped(window):
        backdrop(canvas, view.scene, 0, window.bottom - 224)
        _figure(frame, window.middle, window.bottom - 10)
    canvas.outline(window, "slate")
    rest = inner.below(window.bottom + 6)
    if not (rows := facts(view.text)) or len(rows) * (LINE + 4) > rest.h:
        messages.write(frame, messages.rows(view.text, rest.w, "cream"), rest)
        return
    for index, (name, number) in enumerate(rows):
        y, across = rest.y + index * (LINE + 4), lettering.width(number)
        lettering.write(canvas, lettering.shorten(name, rest.w - across - 4), rest.x, y, "silver")
        lettering.write(canvas, number, rest.right - across, y, "lemon")
        canvas.fill((rest.x, y + LINE + 1, rest.w, 1), "dusk")


def draw_slots(frame: Frame, menu: Menu, room: Box) -> None:
    """The menu's pictured choices, in as many rows as fit, if those hold them all."""
    held = [(index, it) for index, it in enumerate(menu.choices) if it.look]
    columns, rows = room.w // SLOT, min(3, room.h // SLOT)
    if not 0 < len(held) <= columns * rows:
        return
    canvas, chosen = frame.canvas, menus.chosen(frame, frame.screen.view.menu)
    left, top = room.middle - columns * SLOT // 2, room.bottom - rows * SLOT
    for at in range(columns * rows):
        slot = Box(left + at % columns * SLOT, top + at // columns * SLOT, SLOT, SLOT).inset(2, 2)
        if at >= len(held):
            panels.stretch(canvas, "well", slot, 130)
            continue
        index, choice = held[at]
        marked = chosen is not None and chosen.command == choice.command
        panels.stretch(canvas, "chosen" if marked else "well", slot)
        image = sprites.fitted(canvas, sprites.sprite_of(canvas, choice.look), 32)
        canvas.draw(image, slot.middle - image.w // 2, slot.y + (slot.h - image.h) // 2)
        if frame.screen.view.menu is frame.screen.menu:
            frame.aims.append((slot, ("point", index)))


def _figure(frame: Frame, x: int, feet: int) -> None:
    figure = frame.screen.view.figures[0]
    key = sprites.sprite_of(frame.canvas, figure.look, big=True)
    figures.draw(frame, figure, key, x, feet, 2, False, {})
