"""The HUD's parts, along the top of the screen or down a sidebar."""

from functools import lru_cache, partial
from itertools import count

from msgspec.structs import replace

from fivegates.front.box import Box
from fivegates.front.pixel import badges, lettering, panels, plans, skill_bar, sprites
from fivegates.front.pixel.frame import Frame
from fivegates.front.pixel.lettering import LINE
from fivegates.front.pixel.ops import WIDTH
from fivegates.front.pixel.panels import BAR, PAD
from fivegates.front.pixel.sprites import TILE
from fivegates.kernel.view import Badge, Counter, Meter, Part, Plan, Slots, View

TOP = 24

_GAP = 9
_SLOT = TILE + 4
_STRIP = 20
_THIN = 6
_NAMED_ABOVE = ("danger", "progress")  # Often nearly empty, when a name would hide the fill.
_OWN_BAR, _FOE_BAR = 112, 256


def top_bar_height(view: View) -> int:
    return TOP + _STRIP * (len(_rows(view.title, view.hud)[1]) - 1)


def top_bar(frame: Frame) -> int:
    """The title, then the parts in as many rows as they need. Gives the y where it ends."""
    canvas, view = frame.canvas, frame.screen.view
    box = Box(0, 0, WIDTH, top_bar_height(view))
    frame.aims.append((box, None))
    paint = partial(_paint_bar, frame, box)
    # A clock draws the same bar again and again, and only meters and badges move by themselves.
    if view.clock and not any(isinstance(it, Meter) or _badges(it) for it in view.hud):
        canvas.draw(canvas.layer((view.title, view.hud), box.w, box.h, paint), 0, 0)
    else:
        paint()
    return box.bottom


def _paint_bar(frame: Frame, box: Box) -> None:
    title, rows = _rows(frame.screen.view.title, frame.screen.view.hud)
    panels.stretch(frame.canvas, "beam", box)
    lettering.heading(frame.canvas, title, PAD, 4)
    places = count()
    for down, row in enumerate(rows):
        x = WIDTH - PAD + _GAP - sum(across + _GAP for _, across in row)
        for part, across in row:
            held = badges.width(_badges(part))
            _inline(frame, part, next(places), Box(x, down * _STRIP, across - held, _STRIP))
            if held:
                badges.draw(
                    frame, _badges(part), Box(x + across - held + 2, down * _STRIP + 1, WIDTH, 0)
                )
            x += across + _GAP


@lru_cache(maxsize=4)
def _rows(title: str, hud: tuple[Part, ...]) -> tuple[str, list[list[tuple[Part, int]]]]:
    """The title as it fits, and each row's parts with their widths."""
    usable = skill_bar.usable(hud)
    parts = [(it, _width(it)) for it in hud if not isinstance(it, Plan) and it not in usable]
    if usable:
        parts = [(it, max(own, _long(it))) for it, own in parts]
    title = lettering.fit_heading(title, WIDTH // 2 if parts else WIDTH - 2 * PAD, 1)
    if sum(across + _GAP for _, across in parts) > WIDTH - 2 * PAD - lettering.heading_width(
        title, 1
    ):
        # Short of room, a counter's icon stands for its label.
        terse = (
            replace(it, label="") if isinstance(it, Counter) and it.look else it for it, _ in parts
        )
        parts = [(part, _width(part)) for part in terse]
    rows: list[list[tuple[Part, int]]] = [[]]
    room = WIDTH - 2 * PAD - lettering.heading_width(title, 1)
    for part, across in parts:
        if across + _GAP > room:
            rows.append([])
            room = WIDTH - 2 * PAD
        rows[-1].append((part, across))
        room -= across + _GAP
    return title, rows


def sidebar(frame: Frame, box: Box) -> Box:
    """The title and every part, one under another. Gives the room that is left."""
    canvas, view = frame.canvas, frame.screen.view
    inner = panels.panel(frame, box).inset(1, 2)
    y = inner.y
    for line in lettering.wrap(view.title, inner.w * 4 // 5)[:2]:
        line = lettering.fit_heading(line, inner.w, 1)
        lettering.heading(canvas, line, inner.middle - lettering.heading_width(line, 1) // 2, y)
        y += LINE
    panels.stretch(canvas, "rule", Box(inner.x, y + 2, inner.w, 3))
    y += 9
    with canvas.clipped(inner):
        usable = skill_bar.usable(view.hud)
        for place, part in enumerate(view.hud):
            if part in usable:
                if part is usable[0]:
                    y = skill_bar.draw_grid(frame, usable, inner.below(y + 3))
                continue
            if place and isinstance(part, Meter) and part.tone == "danger":
                y += 3  # A foe's figures stand apart from the player's.
            y = _stacked(frame, part, place, inner.below(y))
            if _badges(part):
                y = badges.draw(frame, _badges(part), inner.below(y)) + 1
    return inner.below(y)


def _badges(part: Part) -> tuple[Badge, ...]:
    return part.badges if isinstance(part, Meter | Counter) else ()


def _counted(part: Counter) -> str:
    return f"{part.label} {part.value}".lstrip()


def _width(part: Part) -> int:
    if isinstance(part, Meter):
        wanted = max(64, lettering.width(f"{part.label}  {part.most}/{part.most}") + 10)
    elif isinstance(part, Counter):
        wanted = (TILE + 2) * bool(part.look) + lettering.width(_counted(part))
    else:
        assert isinstance(part, Slots)
        wanted = lettering.width(part.label) + 3
        wanted += sum(TILE + 1 if s.look else lettering.width(s.label) + 5 for s in part.items)
    return min(wanted + badges.width(_badges(part)), WIDTH - 2 * PAD - _GAP)


def _long(part: Part) -> int:
    """How wide a meter is where the skill bar has left room."""
    if not isinstance(part, Meter):
        return 0
    return _FOE_BAR if part.tone == "danger" else _OWN_BAR


def _meter(frame: Frame, part: Meter, place: int, box: Box) -> int:
    """Gives the y where it ends."""
    canvas, key = frame.canvas, (part.label, place)
    if part.tone not in _NAMED_ABOVE:
        panels.bar(frame, key, part, Box(box.x, box.y + 1, box.w, BAR))
        return box.y + 1 + BAR
    figures = lettering.shorten(f"{part.value}/{part.most}", box.w - 4)
    start = box.right - 2 - lettering.width(figures)
    name = lettering.shorten(part.label, start - box.x - 4)
    lettering.write(canvas, name, box.x + 1, box.y, "cream")
    lettering.write(canvas, figures, start, box.y)
    panels.bar(frame, key, part, Box(box.x, box.y + LINE, box.w, _THIN))
    return box.y + LINE + _THIN


def _inline(frame: Frame, part: Part, place: int, box: Box) -> None:
    """Meters may share a label, so a bar is also known by its `place` in the HUD."""
    canvas, x, y = frame.canvas, box.x, box.y + 4
    if isinstance(part, Meter):
        _meter(frame, part, place, box.below(y - 3 * (part.tone in _NAMED_ABOVE)))
    elif isinstance(part, Counter):
        if part.look:
            sprites.icon(canvas, part.look, x, box.y + 2)
            x += TILE + 2
        if part.label:
            x = lettering.write(canvas, lettering.shorten(f"{part.label} ", box.w), x, y, "silver")
        lettering.write(canvas, lettering.shorten(str(part.value), box.right - x), x, y, "lemon")
    elif isinstance(part, Slots):
        x = lettering.write(canvas, part.label, x, y, "silver") + 3
        for index, slot in enumerate(part.items):
            across = TILE if slot.look else lettering.width(slot.label) + 4
            if x + across > box.right:
                break
            if slot.look:
                sprites.icon(canvas, slot.look, x, box.y + 2)
            else:
                lettering.write(canvas, slot.label, x + 2, y)
            if index == part.cursor:
                canvas.outline(Box(x - 1, box.y + 1, across + 2, TILE + 2), "gold")
            x += across + 1


def _stacked(frame: Frame, part: Part, place: int, box: Box) -> int:
    canvas, x, y = frame.canvas, box.x, box.y
    if isinstance(part, Meter):
        return _meter(frame, part, place, box) + 1
    if isinstance(part, Slots):
        return _slots(frame, part, box.below(y + 2))
    if isinstance(part, Plan):
        lettering.write(canvas, lettering.shorten(part.label, box.w), x, y + 2, "sand")
        if not part.places:
            return y + LINE + 2
        step, _, down = plans.size(part, box.w, 60)
        plans.draw(frame, part, box.below(y + LINE + 3), step)
        return y + LINE + down + 6
    if part.look:
        sprites.icon(canvas, part.look, x, y)
        x, y = x + TILE + 3, y + 2
    end = lettering.write(canvas, lettering.shorten(part.label, box.right - x), x, y, "silver")
    lines = lettering.wrap(str(part.value), box.right - x)
    if len(lines) > 1 or lettering.width(lines[0]) > box.right - end - 4:
        y += LINE
    for line in lines:
        lettering.write(canvas, line, box.right - lettering.width(line), y, "lemon")
        y += LINE
    return y + 3 * bool(part.look)


def _slots(frame: Frame, part: Slots, box: Box) -> int:
    """A few things are listed by name. A bag is a grid that names the thing at its cursor."""
    canvas, y = frame.canvas, box.y
    tally = f"{len(part.items)}/{part.size}" if part.size else ""
    start = box.right - lettering.width(tally)
    lettering.write(canvas, tally, start, y, "grey")
    lettering.write(canvas, lettering.shorten(part.label, start - box.x - 4), box.x, y, "sand")
    y += LINE + 1
    cells = max(part.size, len(part.items))
    if (cells <= 3 and part.cursor is None) or not all(slot.look for slot in part.items):
        for index, slot in enumerate(part.items):
            x = box.x + (TILE + 3) * bool(slot.look)
            lines = lettering.wrap(slot.label, box.right - x)[:2]
            if slot.look:
                sprites.icon(canvas, slot.look, box.x, y + 3 * (len(lines) - 1))
            y += 2 * (bool(slot.look) and len(lines) == 1)
            for line in lines:
                lettering.write(canvas, line, x, y, "lemon" if index == part.cursor else "white")
                y += LINE
            y += 2 * bool(slot.look)
        return y + 1
    most = box.w // _SLOT
    rows = min(4, -(-cells // most)) or 1
    across = min(most, -(-cells // rows))
    named = part.cursor
    for index in range(min(cells, rows * across)):
        down, right = divmod(index, across)
        cell = Box(box.x + right * (box.w // across), y + down * _SLOT, _SLOT, _SLOT)
        if across >= most - 2:
            cell = cell._replace(w=box.w // across - 1)
        panels.stretch(canvas, "chosen" if index == part.cursor else "well", cell)
        if index < len(part.items):
            sprites.icon(canvas, part.items[index].look, cell.middle - TILE // 2, cell.y + 2)
            named = index if frame.pointed(cell) else named
    y += rows * _SLOT + 1
    if named is not None and named < len(part.items):
        lettering.write(canvas, lettering.shorten(part.items[named].label, box.w), box.x, y)
    return y + LINE + 1
