"""A choice of people: a card for each, beside the chosen one, large, with its numbers as bars."""

from fivegates.front import describe
from fivegates.front.box import Box
from fivegates.front.pixel import holder, lettering, light, menus, messages, offers, panels, sprites
from fivegates.front.pixel.frame import Frame
from fivegates.front.pixel.lettering import LINE
from fivegates.kernel.view import Choice, Menu

_SIDE = 3  # Cards along each side.
_CARDS = 408
_MOST_FACTS = 8
_BARS = ("coral", "sky", "orange", "lime", "mint", "gold", "pink")


def count(frame: Frame, menu: Menu) -> int:
    """How many people head the menu, if cards can show them all and the rest are ways out."""
    keys = (sprites.sprite_of(frame.canvas, it.look, big=True) for it in menu.choices)
    people = sum(key.endswith("_big") for key in keys)
    rest = menu.choices[people:]
    plain = len(rest) <= 2 and not any(it.look or it.columns for it in rest)
    brief = all(len(it.columns) <= _MOST_FACTS for it in menu.choices)
    return people if plain and brief and people <= _SIDE**2 and not frame.screen.view.text else 0


def draw(frame: Frame, menu: Menu, people: int, room: Box) -> None:
    canvas, cast = frame.canvas, menu.choices[:people]
    canvas.fill(room.inset(-2, -2), "ink")
    cards, sheet = room.cut_left(_CARDS)
    head, cards = cards.cut_top(offers.BUTTON + 2)
    asked, ways = head._replace(h=offers.BUTTON).cut_right(78 * (len(menu.choices) - people))
    panels.stretch(canvas, "plate", asked)
    title = lettering.shorten(menu.title, asked.w - 16)
    lettering.write(canvas, title, asked.x + 8, asked.y + 3, "gold")
    offers.draw_buttons(frame, menu, people, ways)
    chosen, across, down = menus.chosen(frame, menu), cards.w // _SIDE, cards.h // _SIDE
    for at, choice in enumerate(cast):
        card = Box(cards.x + at // _SIDE * across, cards.y + at % _SIDE * down, across, down)
        _card(frame, menu, choice, card._replace(w=across - 3, h=down - 2), choice is chosen)
        frame.aims.append((card, ("choice", at)))
    _sheet(frame, menu, menus.last_chosen(frame, menu, people), sheet)


def measures(menu: Menu, choice: Choice) -> list[tuple[str, str, float]]:
    """Each of its numbers with its heading, and as a share of the largest in that column."""
    every = [pair for it in menu.choices for pair in describe.headed_cells(menu, it)]
    found = []
    for heading, cell in describe.headed_cells(menu, choice):
        if cell.isdecimal():
            most = max(int(it) for name, it in every if name == heading and it.isdecimal())
            found.append((heading, cell, int(cell) / max(1, most)))
    return found


def _card(frame: Frame, menu: Menu, choice: Choice, box: Box, chosen: bool) -> None:
    canvas = frame.canvas
    panels.stretch(canvas, "chosen" if chosen else "plate", box)
    window, words = box.inset(3, 3).cut_left(68)
    light.glow(canvas, window, "gold" if chosen else "sky")
    image = sprites.fitted(canvas, sprites.sprite_of(canvas, choice.look, big=True), 64)
    place = window.centred(image.w, image.h)
    canvas.draw(image, place.x, place.y, 255 if choice.enabled else 110)
    if not choice.enabled:
        lettering.write(canvas, "×", window.x + 2, window.y, "grey")
    lines = [(choice.label, "lemon" if chosen else "white" if choice.enabled else "grey")]
    lines += [(it, "silver") for it in choice.columns if it and not it.isdecimal()][:1]
    lines = [(lettering.shorten(text, words.w), colour) for text, colour in lines]
    y = messages.write(frame, lines, words.below(words.y + 3)) + 4
    shares = measures(menu, choice)
    step = min(7, (words.bottom - y) // max(1, len(shares)))
    for at, (_, _, share) in enumerate(shares):
        _bar(frame, Box(words.x, y + at * step, words.w - 4, step - 3), share, at)


def _sheet(frame: Frame, menu: Menu, choice: Choice, box: Box) -> None:
    canvas, shares = frame.canvas, measures(menu, choice)
    inner = panels.panel(frame, box)
    words = " · ".join([choice.label, *(it for it in choice.columns if it and not it.isdecimal())])
    lines = messages.rows([words], inner.w, "gold")
    lines += messages.rows([choice.detail], inner.w, "cream")
    told = 1 + min(4, menus.detail_lines(menu, inner.w))
    window, rest = inner.cut_bottom((len(shares) + told) * LINE + 8)
    holder.draw_portrait(frame, choice.look, window, window.middle)
    words_room, bars = rest.below(rest.y + 4).cut_top(told * LINE + 2)
    messages.write(frame, lines, words_room)
    for at, (heading, cell, share) in enumerate(shares):
        y = bars.y + at * LINE
        lettering.write(canvas, lettering.shorten(heading, 62), bars.x, y, "silver")
        _bar(frame, Box(bars.x + 66, y + 4, bars.w - 94, 6), share, at)
        lettering.write(canvas, cell, bars.right - lettering.width(cell), y, "lemon")


def _bar(frame: Frame, box: Box, share: float, index: int) -> None:
    full = box._replace(w=round(box.w * share))
    frame.canvas.fill(box, "ink")
    frame.canvas.fill(full, _BARS[index % len(_BARS)])
    frame.canvas.fill(full.below(full.bottom - box.h // 3), "ink", 80)
