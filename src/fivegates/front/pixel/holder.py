"""Whose list it is: a figure with its numbers, and what it wears in slots beside it."""

import re
from collections.abc import Sequence
from itertools import takewhile

from fivegates.front.box import Box
from fivegates.front.pixel import figures, lettering, light, menus, messages, panels, sprites
from fivegates.front.pixel.frame import Frame
from fivegates.front.pixel.lettering import LINE
from fivegates.front.pixel.lineup import backdrop
from fivegates.kernel.view import Figure, Menu

SLOTS = 3

_SLOT = 44
_WORN = 76
_PORTRAIT = 196
_FACT = 20
_HORIZON = 232  # Where the ground is, in a backdrop.
_CLAUSE = re.compile(r"[,.](?:\s+|$)")
_SENTENCE = re.compile(r"(?<=\.)\s+")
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


def draw_sheet(frame: Frame, box: Box, menu: Menu, worn: Sequence[int]) -> None:
    """The view's one figure beside the choices that it has on, over the view's text."""
    inner = panels.panel(frame, box)
    window, rest = inner.cut_top(_PORTRAIT)
    stand, slots = window.cut_right(_WORN * bool(worn))
    draw_portrait(frame, frame.screen.view.figures[0].look, window, stand.middle + 4 * bool(worn))
    if worn:
        _slots(frame, menu, worn, slots.inset(1, 1))
    _numbers(frame, rest.below(rest.y + 4))


def _numbers(frame: Frame, box: Box) -> None:
    """The view's text: as far as it is `facts`, in two columns of plates."""
    canvas, text = frame.canvas, frame.screen.view.text
    sentences = [it for paragraph in text for it in _SENTENCE.split(paragraph)]
    plain = list(takewhile(lambda it: facts([it]), sentences))
    rows, remarks = facts(plain), messages.rows(sentences[len(plain) :], box.w, "cream")
    rest, foot = box.cut_bottom(len(remarks) * LINE)
    down = -(-len(rows) // 2)
    if not rows or down * (LINE + 4) > rest.h:
        messages.write(frame, messages.rows(text, box.w, "cream"), box)
        return
    messages.write(frame, remarks, foot)
    step = min(_FACT, rest.h // down)
    for at, (name, number) in enumerate(rows):
        cell = Box(rest.x + at // down * rest.w // 2, rest.y + at % down * step, rest.w // 2, step)
        panels.stretch(canvas, "well", cell.inset(1, 1))
        y, across = cell.y + (step - LINE) // 2 - 1, lettering.width(number)
        lettering.write(
            canvas, lettering.shorten(name, cell.w - across - 14), cell.x + 6, y, "silver"
        )
        lettering.write(canvas, number, cell.right - across - 5, y, "lemon")


def draw_portrait(frame: Frame, look: str, window: Box, x: int) -> None:
    """A figure as large as fits, on a pedestal before the picture of the scene's card."""
    canvas = frame.canvas
    key, pedestal = (
        sprites.sprite_of(canvas, look, True),
        sprites.image(canvas, "satchel/pedestal", scale=3),
    )
    tall = len(sprites.frames(canvas, key)[0])
    scale = max(1, min(4 if tall > sprites.TILE else 6, (window.h - 20) // tall))
    feet = min(window.bottom - 16, window.y + (window.h + tall * scale) // 2)
    with canvas.clipped(window):
        backdrop(canvas, frame.screen.view.scene, 0, min(0, feet - _HORIZON))
        canvas.fill(window, "ink", 60)
        light.glow(canvas, Box(x - 80, feet - tall * scale // 2 - 80, 160, 160), "gold")
        canvas.draw(pedestal, x - pedestal.w // 2, feet - 18)
        figures.draw(frame, Figure("", look, "", "ally"), key, x, feet, scale, False, {})
    canvas.outline(window, "slate")


def _slots(frame: Frame, menu: Menu, worn: Sequence[int], room: Box) -> None:
    canvas, step = frame.canvas, room.h // SLOTS
    canvas.fill(room, "ink", 130)
    for at in range(SLOTS):
        slot = Box(room.middle - _SLOT // 2, room.y + at * step + 4, _SLOT, _SLOT)
        if at >= len(worn):
            panels.stretch(canvas, "satchel/slot", slot, 110)
            continue
        choice = menu.choices[worn[at]]
        marked = choice is menus.chosen(frame, menu)
        panels.stretch(canvas, "chosen" if marked else "satchel/slot", slot)
        image = sprites.fitted(canvas, sprites.sprite_of(canvas, choice.look), 32)
        canvas.draw(image, *slot.centred(image.w, image.h)[:2])
        name = lettering.shorten(choice.label, room.w - 2)
        lettering.centre(canvas, name, room.middle, slot.bottom + 1, "lemon" if marked else "white")
        frame.aims.append((Box(room.x, slot.y, room.w, step), ("choice", worn[at])))


def _figure(frame: Frame, x: int, feet: int) -> None:
    figure = frame.screen.view.figures[0]
    key = sprites.sprite_of(frame.canvas, figure.look, big=True)
    figures.draw(frame, figure, key, x, feet, 2, False, {})
