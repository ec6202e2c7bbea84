"""Pictured choices as cards with all that they tell. A few stand side by side, to be compared."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from fivegates.front import describe
from fivegates.front.box import Box
from fivegates.front.pixel import lettering, light, menus, messages, panels, sprites
from fivegates.front.pixel.canvas import Canvas
from fivegates.front.pixel.frame import Frame
from fivegates.front.pixel.lettering import LINE
from fivegates.front.pixel.messages import Row
from fivegates.front.screen import offered
from fivegates.kernel.view import Choice, Menu

_WIDEST = 176
_NARROW = 124
SMALL = 80
_GAP = 6
_MARGIN = 9
_PICTURE = 72
_BARE = _PICTURE + 2 * _MARGIN + 2
_LIFT = 4
BUTTON = 20


class Spread(NamedTuple):
    menu: Menu
    cards: list[tuple[Box, list[tuple[Row, str]]]]
    """Each card's place and its lines: a row on the left, and what stands at its right end."""
    foot: Box
    """For the choices that have no picture."""
    strip: Box | None = None
    """For the chosen card's detail, where the cards are too narrow to hold theirs."""


def lay_out(menu: Menu | None, room: Box) -> Spread | None:
    """None if the menu is no offer, or if any of its words would be cut."""
    if menu is None or not (count := offered(menu)):
        return None
    across = min(_WIDEST, (room.w + _GAP) // count - _GAP)
    things, strip = menu.choices[:count], 0
    if across < _NARROW and any(it.detail for it in things):
        strip = menus.detail_lines(menu, room.w - 4 * _MARGIN) * LINE + 2 * _GAP
        things = tuple(replace(it, detail=_sentences(it.detail)[0]) for it in things)
    lines = [_lines(menu, choice, across - 2 * _MARGIN) for choice in things]
    tall = _BARE + max(map(len, lines)) * LINE
    foot = (BUTTON + _GAP) * (count < len(menu.choices)) + (strip and strip + _GAP)
    head = LINE + _LIFT + 7
    if head + tall + foot > room.h:
        return None
    whole = room.centred(count * (across + _GAP) - _GAP, head + tall + foot)
    boxes = [
        Box(whole.x + at * (across + _GAP), whole.y + head, across, tall) for at in range(count)
    ]
    under = Box(room.x, whole.bottom - BUTTON, room.w, BUTTON)
    wide = Box(room.x, boxes[0].bottom + _GAP, room.w, strip).inset(_MARGIN)
    return Spread(menu, list(zip(boxes, lines, strict=True)), under, wide if strip else None)


def _sentences(text: str) -> list[str]:
    return re.split(r"(?<=[.!?])\s+", text)


def draw(frame: Frame, spread: Spread) -> None:
    canvas, menu, foot = frame.canvas, spread.menu, spread.foot
    cursor = frame.screen.cursor if menu is frame.screen.menu else -1
    first, last = spread.cards[0][0], spread.cards[-1][0]
    canvas.fill((first.x, first.y, last.right - first.x, first.h), "ink", 220)
    if spread.strip:
        panels.stretch(canvas, "plate", spread.strip)
        inner = spread.strip.inset(_MARGIN, _GAP)
        detail = menu.choices[cursor].detail if 0 <= cursor < len(menu.choices) else ""
        messages.write(frame, messages.rows([detail], inner.w, "cream"), inner)
    if menu.title:
        y = spread.cards[0][0].y - _LIFT - LINE - 3
        title = lettering.shorten(menu.title, foot.w - 16)
        across = lettering.width(title) + 16
        panels.stretch(canvas, "plate", Box(foot.middle - across // 2, y - 4, across, LINE + 6))
        lettering.centre(canvas, title, foot.middle + 1, y - 2, "gold")
    for index, (box, lines) in enumerate(spread.cards):
        lifted = box._replace(y=box.y - _LIFT * (index == cursor))
        _card(frame, menu.choices[index], lifted, lines, index == cursor)
        frame.aims.append((box, ("choice", index)))
    draw_buttons(frame, menu, len(spread.cards), foot)


def draw_buttons(frame: Frame, menu: Menu, first: int, foot: Box) -> None:
    """The choices from `first` on, in a centred row."""
    canvas, rest = frame.canvas, menu.choices[first:]
    cursor = frame.screen.cursor if menu is frame.screen.menu else -1
    share = (foot.w + _GAP) // max(1, len(rest)) - _GAP
    labels = [lettering.shorten(choice.label, share - 12) for choice in rest]
    widths = [min(share, max(70, lettering.width(label) + 24)) for label in labels]
    x = foot.middle - (sum(widths) + _GAP * (len(rest) - 1)) // 2
    for index, (label, across) in enumerate(zip(labels, widths, strict=True), first):
        box = Box(x, foot.y, across, foot.h)
        panels.stretch(canvas, "chosen" if index == cursor else "plate", box)
        colour = "lemon" if index == cursor else "white" if menu.choices[index].enabled else "grey"
        lettering.centre(canvas, label, box.middle, box.y + 4, colour)
        frame.aims.append((box, ("choice", index)))
        x += across + _GAP


def draw_hand(frame: Frame, menu: Menu, room: Box) -> int:
    """Small cards in a row, without their details. Gives its width, or 0 if they do not fit."""
    canvas, across = frame.canvas, SMALL * len(menu.choices)
    if offered(menu) < len(menu.choices) or across > room.w:
        return 0
    every = [_lines(menu, replace(it, detail=""), SMALL - 10) for it in menu.choices]
    if max(map(len, every)) * LINE + 46 > room.h:
        return 0
    cursor = frame.screen.cursor if menu is frame.screen.menu else -1
    for index, (choice, lines) in enumerate(zip(menu.choices, every, strict=True)):
        box = Box(room.x + index * SMALL, room.y, SMALL, room.h)
        panels.stretch(canvas, "chosen" if index == cursor else "plate", box)
        _picture(canvas, choice, Box(box.x, box.y + 4, box.w, 36))
        _write(canvas, choice, lines, box.inset(5).below(box.y + 42))
        frame.aims.append((box, ("choice", index)))
    return across


def draw_one(frame: Frame, menu: Menu, choice: Choice, room: Box) -> None:
    """A choice's card at the top of `room`, as tall as its words."""
    lines = _lines(menu, choice, room.w - 2 * _MARGIN)[: (room.h - _BARE) // LINE]
    _card(frame, choice, room._replace(h=_BARE + len(lines) * LINE), lines, True)


def draw_tall(frame: Frame, menu: Menu, choice: Choice, box: Box) -> None:
    """A choice's card that fills `box`. Its picture takes the room that the words leave."""
    inner = box.inset(_MARGIN, _MARGIN)
    lines = _lines(menu, choice, inner.w)[: (box.h - _BARE) // LINE]
    window, words = inner.cut_top(min(inner.w - 10, inner.h - len(lines) * LINE - 4))
    panels.panel(frame, box)
    panels.stretch(frame.canvas, "well", window)
    light.glow(frame.canvas, window.inset(2, 2), "pink")
    key = sprites.sprite_of(frame.canvas, choice.look, big=True)
    image = sprites.fitted(frame.canvas, key, window.h - 8, most=6)
    frame.canvas.draw(image, *window.centred(image.w, image.h)[:2])
    _write(frame.canvas, choice, lines, words.below(words.y + 4))


def draw_wide(frame: Frame, menu: Menu, choice: Choice, box: Box, chosen: bool) -> bool:
    """A card on its side, with its facts run together. Gives whether the detail fitted too."""
    panels.stretch(frame.canvas, "panel" if chosen else "plate", box)
    edge = max(2, (box.h - _PICTURE) // 2)
    window, words = box.inset(edge, edge).cut_left(box.h - 2 * edge)
    panels.stretch(frame.canvas, "chosen" if chosen else "well", window)
    _picture(frame.canvas, choice, window)
    words = words.inset(_GAP - 1, max(0, 4 - edge))
    cells = describe.headed_cells(menu, choice)
    facts = [f"{heading}: {cell}" if heading else cell for heading, cell in cells]
    rows = messages.rows([choice.label], words.w, "gold")
    rows += messages.rows([" · ".join(facts[:-1]), *facts[-1:]], words.w)
    detail = messages.rows([choice.detail], words.w, "silver")
    fits = len(rows + detail) * LINE <= words.h
    messages.write(frame, rows + detail * fits, words)
    return fits


def _lines(menu: Menu, choice: Choice, room: int) -> list[tuple[Row, str]]:
    """The name, the facts, then the detail. A fact that speaks for itself needs no heading."""
    name, fact = ("gold", "white") if choice.enabled else ("grey", "grey")
    lines = [((line, name), "") for line in lettering.wrap(choice.label, room)]
    for heading, cell in describe.headed_cells(menu, choice):
        if describe.needs_heading(cell) and lettering.width(f"{heading}  {cell}") <= room:
            lines.append(((heading, "silver" if choice.enabled else fact), cell))
        else:
            told = f"{heading} {cell}" if describe.needs_heading(cell) else cell
            lines += (((line, fact), "") for line in lettering.wrap(told, room))
    if choice.detail:
        lines += (((line, "silver"), "") for line in lettering.wrap(choice.detail, room))
    return lines


def _card(
    frame: Frame, choice: Choice, box: Box, lines: list[tuple[Row, str]], chosen: bool
) -> None:
    canvas = frame.canvas
    panels.stretch(canvas, "panel" if chosen else "plate", box)
    inner = box.inset(_MARGIN, _MARGIN)
    window = inner._replace(h=_PICTURE - 2)
    panels.stretch(canvas, "chosen" if chosen else "well", window)
    _picture(canvas, choice, window)
    _write(canvas, choice, lines, inner.below(inner.y + _PICTURE + 2))


def _picture(canvas: Canvas, choice: Choice, window: Box) -> None:
    key = sprites.sprite_of(canvas, choice.look, big=True)
    image = sprites.fitted(canvas, key, window.h - 4)
    unenlarged = image.h == len(sprites.frames(canvas, key)[0])
    if key.endswith("_big") and unenlarged and window.h >= _PICTURE - 2:
        # Whole, a boss would be smaller than its servants. It is cut off at the knees instead.
        image = sprites.image(canvas, key, scale=2)
    inner = window.inset(1, 1)
    with canvas.clipped(inner):
        x, y = window.middle - image.w // 2, inner.y + max(0, inner.h - image.h) // 2
        canvas.draw(image, x, y, 255 if choice.enabled else 170)
    if not choice.enabled:
        lettering.write(canvas, "×", window.x + 4, window.y + 2, "grey")


def _write(canvas: Canvas, choice: Choice, lines: list[tuple[Row, str]], inner: Box) -> None:
    for index, ((text, colour), value) in enumerate(lines):
        y = inner.y + index * LINE
        lettering.write(canvas, text, inner.x, y, colour)
        start = inner.right - lettering.width(value)
        lettering.write(canvas, value, start, y, "lemon" if choice.enabled else "grey")
