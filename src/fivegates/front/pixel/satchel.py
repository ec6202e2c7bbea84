"""A hero's things in the pockets of a pack, between the hero and the chosen thing's card."""

from fivegates.front.box import Box
from fivegates.front.pixel import holder, lettering, light, menus, messages, offers, panels, sprites
from fivegates.front.pixel.canvas import Canvas
from fivegates.front.pixel.frame import Frame
from fivegates.front.pixel.lettering import LINE
from fivegates.kernel.view import Choice, Menu

_HOLDER, _CARD = 216, 148
_FLAP = 28
_COLUMNS, _ROWS = 2, 6
_FEW_ROWS = 4
_PICTURE, _LARGE = 32, 48
_ARROW = 18


def draw(frame: Frame, menu: Menu, room: Box) -> None:
    """What is worn goes beside the figure. A bare last choice is a button."""
    last = menu.choices[-1]
    count = len(menu.choices) - (not (last.look or last.columns))
    worn = [at for at in range(count) if menu.choices[at].worn][: holder.SLOTS]
    beside, rest = room.cut_left(_HOLDER)
    pack, card = rest.cut_right(_CARD)
    holder.draw_sheet(frame, beside, menu, worn)
    _pack(frame, menu, [at for at in range(count) if at not in worn], pack.inset(3))
    card, foot = card.cut_bottom(offers.BUTTON + 3)
    if count:
        offers.draw_tall(frame, menu, menus.last_chosen(frame, menu, count), card)
    offers.draw_buttons(frame, menu, count, foot.below(foot.y + 3))


def _pack(frame: Frame, menu: Menu, held: list[int], box: Box) -> None:
    canvas = frame.canvas
    canvas.draw(
        canvas.layer(("pack", box.w, box.h), box.w, box.h, lambda: _sew(canvas, box)), *box[:2]
    )
    frame.aims.append((box, None))
    rows = max(_FEW_ROWS, min(_ROWS, -(-len(held) // _COLUMNS)))
    columns = 1 if len(held) <= _FEW_ROWS else _COLUMNS
    size = rows * columns
    pages = -(-len(held) // size)
    # While the cursor is elsewhere, the page stays where it was.
    page = min(int(frame.recalled.get("pack page", 0)), max(0, pages - 1))
    if menus.chosen(frame, menu) and frame.screen.cursor in held:
        page = held.index(frame.screen.cursor) // size
    frame.kept["pack page"] = page
    flap, title = box._replace(h=_FLAP).inset(36, 5), menu.title
    if pages > 1:
        title += f" {page + 1}/{pages}"
        for arrow, step, x in (("←", -1, flap.x), ("→", 1, flap.right - _ARROW)):
            panels.stretch(canvas, "plate", button := flap._replace(x=x, w=_ARROW))
            lettering.centre(canvas, arrow, button.middle + 1, button.y + 2, "gold")
            frame.aims.append((button, ("point", held[(page + step) % pages * size])))
        flap = flap.inset(_ARROW)
    lettering.centre(canvas, lettering.shorten(title, flap.w), flap.middle, flap.y + 1, "cream")
    inner, shown = box.below(box.y + _FLAP - 2).inset(8, 7), held[page * size :][:size]
    across, down = inner.w // columns, inner.h // rows
    for at in range(size):
        pocket = Box(inner.x + at // rows * across, inner.y + at % rows * down, across, down)
        if at < len(shown):
            choice = menu.choices[shown[at]]
            _pocket(frame, choice, pocket.inset(1, 1), choice is menus.chosen(frame, menu))
            frame.aims.append((pocket, ("choice", shown[at])))
        else:
            panels.stretch(canvas, "satchel/pocket", pocket.inset(1, 1), 110)
            clasp = sprites.image(canvas, "satchel/clasp", scale=2)
            canvas.draw(clasp, pocket.middle - clasp.w // 2, pocket.y + 4, 170)


def _sew(canvas: Canvas, box: Box) -> None:
    whole, flap = Box(0, 0, box.w, box.h), Box(0, 0, box.w, _FLAP)
    panels.stretch(canvas, "satchel/leather", whole)
    for y in range(_FLAP + 2, box.h - 8, 6):
        for x in (5, box.w - 6):
            canvas.fill((x, y, 1, 3), "tan")
    canvas.fill((2, _FLAP, box.w - 4, 3), "ink", 90)
    panels.stretch(canvas, "satchel/flap", flap)
    for x in range(8, box.w - 8, 6):
        canvas.fill((x, _FLAP - 6, 3, 1), "sand")
        canvas.fill((x, box.h - 6, 3, 1), "tan")
    buckle = sprites.image(canvas, "satchel/buckle", scale=2)
    for x in (8, box.w - 8 - buckle.w):
        canvas.draw(buckle, x, 0)


def _pocket(frame: Frame, choice: Choice, box: Box, chosen: bool) -> None:
    """The thing's picture and name, over its first and last facts as far as there is room."""
    canvas = frame.canvas
    panels.stretch(canvas, "chosen" if chosen else "satchel/pocket", box)
    size, gap = (_LARGE, 20) if box.w > 4 * _LARGE else (_PICTURE, 4)
    window, words = box.inset(3).cut_left(size * bool(choice.look) + gap)
    if choice.look:
        light.glow(canvas, window.inset(0, 2), "gold")
        image = sprites.fitted(canvas, sprites.sprite_of(canvas, choice.look), size)
        place = window.centred(image.w, image.h)
        canvas.draw(image, place.x, place.y, 255 if choice.enabled else 170)
    if not choice.enabled:
        lettering.write(canvas, "×", box.x + 3, box.y + 1, "grey")
    colour = "lemon" if chosen else "white" if choice.enabled else "silver"
    fit = box.h // LINE
    facts = [(it, "sand") for it in choice.columns[-1:] if it]
    lines = messages.rows([choice.label], words.w, colour)[: fit - len(facts)]
    if len(choice.columns) > 1 and choice.columns[0] and len(lines + facts) < fit:
        facts.insert(0, (choice.columns[0], "silver"))
    if facts:
        # The last fact is what the thing does, so it has any lines that are left.
        last, spare = lettering.wrap(facts[-1][0], words.w), fit - len(lines + facts)
        whole = [*last[:spare], " ".join(last[spare:])] if spare > 0 else [facts[-1][0]]
        facts[-1:] = [(it, facts[-1][1]) for it in whole if it]
    lines += [(lettering.shorten(text, words.w), ink) for text, ink in facts]
    messages.write(frame, lines, words.centred(words.w, len(lines) * LINE))
