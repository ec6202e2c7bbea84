"""A shop's menu as a stall: wares on shelves with their prices, and the keeper at the counter."""

import re

from fivegates.front.box import Box
from fivegates.front.pixel import figures, lettering, offers, panels, speech, sprites
from fivegates.front.pixel.canvas import Canvas
from fivegates.front.pixel.frame import Frame
from fivegates.front.pixel.lettering import LINE
from fivegates.front.screen import shelving, wares
from fivegates.kernel.view import Choice, Figure, Menu

COUNTER = 32
MOST_BUTTONS = 3

_AWNING = 32
_POST = 8
_PLANK = 12
_LIP = 3  # What shows of a shelf between the plaques.
_ARROW = 24
_CHANGE = re.compile(r"\d+ \((([+-])\d+)\)$")


def keeper(frame: Frame) -> str:
    """The look of the first figure of the scene's card, if it has one."""
    picture = frame.canvas.theme.cards.get(frame.screen.view.scene)
    return picture.figures[0] if picture and picture.figures else ""


def draw(frame: Frame, menu: Menu, box: Box, beside: Box) -> None:
    """The counter runs on under `beside`, where the keeper stands."""
    canvas, count = frame.canvas, wares(menu)
    columns, shelves = shelving(count)
    cursor = frame.screen.cursor if menu is frame.screen.menu else -1
    inside = Box(box.x + _POST, box.y + _AWNING, box.w - 2 * _POST, box.h - _AWNING - COUNTER)
    across, down = inside.w // columns, inside.h // shelves
    counter = Box(box.x - 2, box.bottom - COUNTER, beside.right - box.x + 2, COUNTER)
    _build(canvas, box, inside, shelves)
    _keep(frame, beside.middle, counter.y)
    _cover(canvas, "counter", counter)
    canvas.outline(counter, "ink")
    _sign(canvas, menu.title, box)

    # The page stays while the cursor is on a button, since the pointer crosses those to turn it.
    each, key = columns * shelves, ("page", menu.title)
    pages = max(1, -(-count // each))
    page = cursor // each if 0 <= cursor < count else int(frame.recalled.get(key, 0))
    page = frame.kept[key] = min(page, pages - 1)
    for index in range(page * each, min(count, (page + 1) * each)):
        column, shelf = divmod(index % each, shelves)
        cell = Box(inside.x + column * across, inside.y + shelf * down, across, down)
        _ware(canvas, menu.choices[index], cell, index == cursor)
        frame.aims.append((cell, ("choice", index)))
    front = Box(inside.x, counter.y + 9, inside.w, offers.BUTTON)
    if pages > 1:
        front, corner = front.cut_right(4 * _ARROW - 8)
        _turner(frame, corner, page, pages, each)
    offers.draw_buttons(frame, menu, count, front.inset(2))


def _cover(canvas: Canvas, part: str, box: Box) -> None:
    """Repeats a sprite of `stall` all over a box."""

    def paint() -> None:
        image = sprites.image(canvas, f"stall/{part}", scale=2)
        for y in range(0, box.h, image.h):
            for x in range(0, box.w, image.w):
                canvas.draw(image, x, y)

    canvas.draw(canvas.layer(("stall", part, box.w, box.h), box.w, box.h, paint), box.x, box.y)


def _build(canvas: Canvas, box: Box, inside: Box, shelves: int) -> None:
    _cover(canvas, "boards", box.below(box.y + _AWNING // 2))
    down = inside.h // shelves
    for top in range(inside.y, inside.y + shelves * down, down):
        for depth in (4, 10):
            canvas.fill((inside.x, top - 8, inside.w, 8 + depth), "ink", 60)
        _cover(canvas, "shelf", Box(inside.x, top + down - _PLANK, inside.w, _PLANK))
    for x in (box.x, inside.right):
        _cover(canvas, "post", Box(x, box.y + _POST, _POST, box.h - _POST))
    _cover(canvas, "awning", Box(box.x - 3, box.y - 2, box.w + 6, _AWNING))


def _keep(frame: Frame, middle: int, top: int) -> None:
    """One who has no figure for battles leans on the counter as a portrait."""
    canvas = frame.canvas
    if look := keeper(frame):
        key = sprites.sprite_of(canvas, look, big=True)
        whole = key.endswith("_big")
        key = key if whole else speech.portrait_of(canvas, look)
        figure = Figure(look, look, "", "ally")
        figures.draw(frame, figure, key, middle + 16, top + (12 if whole else 4), 2, True, {})
    scales = sprites.image(canvas, "stall/scales", scale=2)
    canvas.draw(scales, middle - 22 - scales.w, top + 2 - scales.h)


def _sign(canvas: Canvas, title: str, box: Box) -> None:
    if title := lettering.shorten(title, box.w - 60):
        across = lettering.width(title) + 24
        panels.stretch(canvas, "signboard", Box(box.middle - across // 2, box.y, across, LINE + 8))
        lettering.centre(canvas, title, box.middle + 1, box.y + 3, "lemon")


def _ware(canvas: Canvas, choice: Choice, cell: Box, chosen: bool) -> None:
    """A plaque with the picture, name and effect, and the price inside its foot."""
    whole = Box(cell.x + 1, cell.y + 1, cell.w - 2, cell.h - _LIP)
    panels.stretch(canvas, "chosen" if chosen else "plaque", whole)
    plaque, plank = whole._replace(h=whole.h - 2).cut_bottom(_PLANK)
    size = min(max(32, plaque.h - 6), 48) // 16 * 16
    window, words = whole.cut_left(size + 4)[0], plaque.cut_left(size + 4)[1]
    key = sprites.sprite_of(canvas, choice.look)
    image = sprites.fitted(canvas, key if choice.look else "stall/parcel", size)
    x, y = window.middle - image.w // 2 + 1, window.y + (window.h - image.h) // 2 - chosen
    canvas.draw(image, x, y, 255 if choice.enabled or chosen else 170)
    room = words.w - 6
    name = lettering.wrap_evenly(choice.label, room)
    name = (*name[:1], lettering.shorten(" ".join(name[1:]), room))[: len(name)]
    lines = [(it, "lemon" if chosen else "cream" if choice.enabled else "silver") for it in name]
    lines += _effect(choice, room)
    top = words.y + (words.h - len(lines) * LINE) // 2
    for index, (line, colour) in enumerate(lines):
        lettering.write(canvas, line, words.x + 1, top + index * LINE, colour)
    _tag(canvas, choice, plank.inset(2), chosen)


def _tag(canvas: Canvas, choice: Choice, plank: Box, chosen: bool) -> None:
    """What cannot be had has a struck coin, and says why once chosen, as far as there is room."""
    price, lack = (
        lettering.shorten(str(choice.price), plank.w - 20),
        choice.lack.rstrip(".") * chosen,
    )
    own, why = lettering.width(price), lettering.width(lack) + 5
    if not lack or why + 3 > plank.w:
        lack, why = "", 0
    elif own + why + 3 > plank.w:
        price, own = "", -4
    indent = 13 if price and own + why + 16 <= plank.w else 3
    across = indent + own + why + 3
    box = Box(plank.right - across, plank.y, across, _PLANK)
    panels.stretch(canvas, "tag" if choice.enabled else "well", box)
    if indent > 3:
        coin = sprites.image(canvas, "stall/coin", "idle" if choice.enabled or lack else "struck")
        canvas.draw(coin, box.x + 3, box.y + 2)
    lettering.write(
        canvas, price, box.x + indent, box.y - 1, "lemon" if choice.enabled else "silver"
    )
    lettering.write(canvas, lack, box.x + indent + own + 5, box.y - 1, "peach")


def _effect(choice: Choice, room: int) -> list[tuple[str, str]]:
    """The last column, with a change in place of its result. The card tells what does not fit."""
    text = choice.columns[-1] if choice.columns and choice.columns[-1] != str(choice.price) else ""
    colour = "sky"
    if change := _CHANGE.search(text):
        text, colour = text[: change.start()] + change[1], "lime" if change[2] == "+" else "peach"
        text = text if lettering.width(text) <= room else change[1]
    return [(text, colour)] if 0 < lettering.width(text) <= room else []


def _turner(frame: Frame, box: Box, page: int, pages: int, each: int) -> None:
    panels.stretch(frame.canvas, "plate", box)
    lettering.centre(frame.canvas, f"{page + 1}/{pages}", box.middle, box.y + 4, "cream")
    back, on = box.cut_left(box.w // 2)
    for half, x, step, arrow in ((back, box.x, -1, "←"), (on, box.right - _ARROW, 1, "→")):
        colour = "lemon" if frame.pointed(half) else "gold"
        lettering.centre(frame.canvas, arrow, x + _ARROW // 2, box.y + 4, colour)
        frame.aims.append((half, ("point", (page + step) % pages * each)))
