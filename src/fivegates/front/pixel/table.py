"""A view with no stage, before the picture of the card that is named after its scene.

A pack of things, or a stall of wares, stands between their holder and the chosen one's card.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from fivegates.front.box import Box
from fivegates.front.pixel import (
    figures,
    holder,
    hud,
    lettering,
    menus,
    messages,
    offers,
    panels,
    plans,
    roster,
    satchel,
    sprites,
    stall,
)
from fivegates.front.pixel.frame import Frame
from fivegates.front.pixel.lettering import LINE
from fivegates.front.pixel.lineup import backdrop
from fivegates.front.pixel.messages import HINTS
from fivegates.front.pixel.ops import SCREEN, WIDTH
from fivegates.front.pixel.panels import PAD
from fivegates.front.screen import wares
from fivegates.kernel.view import Figure, Menu

_CARD = 160
_BUYER = 112
_PARADE = 96
_NAME = 60
_MOST_PARADED = 10
_LOG_LINES = 2
_TURN = 3.0


def draw(frame: Frame) -> Box:
    """Gives the room for banners."""
    view = frame.screen.view
    backdrop(frame.canvas, view.scene)
    frame.canvas.fill(SCREEN, "ink", 70)
    top = hud.top_bar(frame) + 4
    # The log's room is kept even while it is empty, so that a purchase moves no row.
    room = Box(4, top, WIDTH - 8, HINTS.y - _LOG_LINES * LINE - 4 - top)
    if view.menu and _is_shop(frame, view.menu):
        _shop(frame, view.menu, room)
    elif view.menu and (view.menu.headings or any(choice.look for choice in view.menu.choices)):
        _shelf(frame, view.menu, room)
    else:
        _page(frame, room)
    plans.hang(frame, top)
    _log(frame, Box(0, room.bottom, WIDTH, HINTS.y - room.bottom))
    return Box(60, room.bottom - 22 * (1 + bool(frame.screen.status)), 520, 60)


def _log(frame: Frame, strip: Box) -> None:
    if lines := messages.log_rows(frame, strip.w - 24, _LOG_LINES):
        frame.canvas.fill(strip, "ink")
        frame.canvas.fill(strip._replace(h=1), "dusk")
        messages.write(frame, lines, strip.centred(strip.w - 24, len(lines) * LINE))


def _is_shop(frame: Frame, menu: Menu) -> bool:
    """A keeper's stall stands even when there is nothing to put on it."""
    kept = stall.keeper(frame) and menu.headings
    buttons = len(menu.choices) - wares(menu)
    one_buyer = len(frame.screen.view.figures) == 1
    return bool(wares(menu) or kept) and buttons <= stall.MOST_BUTTONS and one_buyer


def _shop(frame: Frame, menu: Menu, room: Box) -> None:
    beside, rest = room.cut_left(_BUYER)
    shelves, card = rest.cut_right(_CARD - 4)
    stall.draw(frame, menu, shelves.inset(3), card)
    holder.draw_standing(frame, beside)
    choice = menus.chosen(frame, menu)
    if choice and (choice.look or choice.detail):
        offers.draw_one(frame, menu, choice, card._replace(h=card.h - stall.COUNTER))


def _shelf(frame: Frame, menu: Menu, room: Box) -> None:
    view = frame.screen.view
    if len(view.figures) == 1 and menu.choices:
        frame.canvas.fill(SCREEN.below(room.y - 4), "ink", 90)
        satchel.draw(frame, menu, room)
        return
    if people := roster.count(frame, menu):
        roster.draw(frame, menu, people, room)
        return
    rest, card = room.cut_right(_CARD)
    if not any(choice.columns for choice in menu.choices):
        menu = replace(menu, headings=())
    text = messages.rows(view.text, rest.w - 28, "cream")[:8]
    tall = min(rest.h, len(text) * LINE + menus.height(menu) + 2 * PAD - 2)
    inner = panels.panel(frame, rest._replace(h=tall).inset(3), alpha=244)
    y = messages.write(frame, text, inner)
    menus.draw(
        frame, _narrowed(menu, inner.w), inner.below(y), active=view.menu is frame.screen.menu
    )
    choice = menus.chosen(frame, view.menu)
    if choice and (choice.look or choice.detail):
        offers.draw_one(frame, menu, choice, card)


def _narrowed(menu: Menu, room: int) -> Menu:
    """Without the columns that do not fit, since the card tells them. The last is the outcome."""
    while menus.width(menu) > room and max(len(it.columns) for it in menu.choices) > 2:
        choices = (replace(it, columns=_less(it.columns)) for it in menu.choices)
        menu = replace(menu, choices=tuple(choices), headings=_less(menu.headings))
    return menu


def _less(cells: tuple[str, ...]) -> tuple[str, ...]:
    return cells[:-2] + cells[-1:]


def _page(frame: Frame, room: Box) -> None:
    """Text over a menu, in a panel no larger than they need."""
    view, menu = frame.screen.view, frame.screen.view.menu
    choices = menu.choices if menu else ()
    # What is told of each figure of a parade is shown over it, one at a time.
    told = {it.about for it in view.figures} if len(view.figures) <= _MOST_PARADED else set()
    paragraphs = [it for it in view.text if it not in told]
    prose = map(lettering.width, (*paragraphs, *(choice.detail for choice in choices)))
    across = min(room.w - 22, max(200, menus.width(menu) if menu else 0, *prose))
    text = messages.rows(paragraphs, across, "cream")
    foot = min(4, menus.detail_lines(menu, across)) * LINE if menu else 0
    tall = min(room.h, len(text) * LINE + (menus.height(menu) if menu else 0) + foot + 20)
    box = room.centred(across + 22, tall)
    if view.figures and room.h - tall >= _PARADE - 8:
        box = box._replace(y=room.y)
        feet = room.bottom - LINE - 10
        stepping = _in_turn(frame, feet) if len(paragraphs) < len(view.text) else ""
        _parade(frame, view.figures, feet, stepping)
    inner = panels.panel(frame, box, alpha=244).inset(3, 2)
    for_menu = menus.height(menu, 4) + 4 if menu else 0
    y = messages.write(frame, text, inner._replace(h=inner.h - for_menu - foot))
    if menu:
        menus.draw(frame, menu, inner._replace(h=inner.h - foot).below(y + 4 * bool(text)))
    if choice := menus.chosen(frame, menu):
        detail = messages.rows([choice.detail], across, "sand")
        messages.write(frame, detail, inner.below(inner.bottom - foot))


def _in_turn(frame: Frame, feet: int) -> str:
    """Tells of the figure under the pointer, or else of each in turn. Gives its id."""
    cast = frame.screen.view.figures
    places = _places(len(cast))
    boxes = (Box(x - 32, feet - 64, 64, 64) for x in places)
    pointed = next((at for at, box in enumerate(boxes) if frame.pointed(box)), None)
    index = frame.beat(_TURN) % len(cast) if pointed is None else pointed
    lines = lettering.wrap_evenly(cast[index].about, 200)
    across, tall = max(map(lettering.width, lines)) + 16, len(lines) * LINE + 8
    box = Box(
        max(4, min(WIDTH - 4 - across, places[index] - across // 2)), feet - 84 - tall, across, tall
    )
    panels.stretch(frame.canvas, "chosen", box)
    messages.write(frame, [(line, "cream") for line in lines], box.inset(8, 4))
    return cast[index].id


def _places(count: int) -> list[int]:
    room = min(110, (WIDTH - 12) // count)
    return [(WIDTH + (2 * index + 1 - count) * room) // 2 for index in range(count)]


def _parade(frame: Frame, cast: Sequence[Figure], feet: int, chosen: str = "") -> None:
    cast = cast[:_MOST_PARADED]
    room = min(110, (WIDTH - 12) // len(cast))
    for figure, x in zip(cast, _places(len(cast)), strict=True):
        if figure.id == chosen:
            ring = sprites.image(frame.canvas, "ui/ring", scale=3)
            frame.canvas.draw(ring, x - ring.w // 2, feet - ring.h * 2 // 3)
        key = sprites.sprite_of(frame.canvas, figure.look, big=True)
        figures.draw(frame, figure, key, x, feet, 2, False, {})
        name, marked = lettering.shorten(figure.name, room - 10), figure.id == chosen
        across = min(room - 2, max(_NAME, lettering.width(name) + 14))
        plate = Box(x - across // 2, feet + 4, across, LINE + 6)
        panels.stretch(frame.canvas, "chosen" if marked else "plate", plate)
        lettering.centre(frame.canvas, name, x + 1, plate.y + 2, "lemon" if marked else "white")
