"""A cutaway's menu: a column of cards, with a strip of words under the stage."""

from fivegates.front.box import Box
from fivegates.front.pixel import lettering, menus, messages, panels, sprites
from fivegates.front.pixel.frame import Frame
from fivegates.front.pixel.lettering import LINE
from fivegates.front.pixel.sprites import TILE
from fivegates.kernel.view import Choice, Menu

COLUMN, STRIP = 190, 48

_ROW = TILE + 4
_GAP = 2


def draw(frame: Frame, column: Box, strip: Box) -> None:
    canvas, menu = frame.canvas, frame.screen.view.menu
    assert menu
    chosen, inner = menus.chosen(frame, menu), panels.panel(frame, column).inset(-2, 0)
    title = [(it, "gold") for it in lettering.wrap_evenly(menu.title, inner.w - 6)]
    y = messages.write(frame, title, inner.inset(3, 1))
    for index, cell in _cells(menu, Box(inner.x, y, inner.w, LINE)):
        name = lettering.shorten(menu.headings[index], cell.w)
        colour = "lemon" if index == menu.stressed else "silver"
        lettering.centre(canvas, name, cell.middle, y + 1, colour)
    _cards(frame, menu, inner.below(y + LINE + _GAP))
    _words(frame, chosen.detail if chosen else "", strip)


def _cells(menu: Menu, row: Box) -> list[tuple[int, Box]]:
    """Each column that has an icon, with its share of a row."""
    pictured = [index for index, look in enumerate(menu.icons) if look]
    across = (row.w - 4) // max(1, len(pictured))
    return [
        (it, Box(row.x + 2 + at * across, row.y, across, row.h)) for at, it in enumerate(pictured)
    ]


def _facts(menu: Menu, choice: Choice) -> str:
    """The columns that have no icon."""
    return " · ".join(
        it for at, it in enumerate(choice.columns) if not any(menu.icons[at : at + 1])
    )


def _under_name(menu: Menu, choice: Choice, room: int) -> list[messages.Row]:
    """The facts, where they do not fit beside the name."""
    facts = _facts(menu, choice)
    fits = lettering.width(choice.label) + lettering.width(facts) + _ROW + 14 <= room
    return [] if fits or not facts else messages.rows([facts], room - 10, "sand")[:2]


def _height(menu: Menu, choice: Choice, room: int) -> int:
    return _ROW * (1 + bool(choice.columns)) + len(_under_name(menu, choice, room)) * LINE


def _cards(frame: Frame, menu: Menu, room: Box) -> None:
    """As many as fit. They scroll no further than they must to show the chosen one."""
    chosen = menus.chosen(frame, menu)
    talls = [_height(menu, it, room.w) + _GAP for it in menu.choices]
    if sum(talls) > room.h:
        room = room._replace(h=room.h - LINE)
    first = min(int(frame.recalled.get("first card", 0)), len(talls) - 1)
    cursor = frame.screen.cursor if chosen else first
    first = min(first, cursor)
    while first and sum(talls[first - 1 :]) <= room.h:
        first -= 1
    while first < cursor and sum(talls[first : cursor + 1]) > room.h:
        first += 1
    frame.kept["first card"], y, last = first, room.y, first
    while last < len(talls) and y + talls[last] <= room.bottom:
        box = Box(room.x, y, room.w, talls[last] - _GAP)
        _card(frame, menu, menu.choices[last], box, menu.choices[last] is chosen)
        frame.aims.append((box, ("choice", last)))
        y, last = y + talls[last], last + 1
    if first or last < len(talls):
        more = Box(room.x, room.bottom, room.w, LINE)
        for half, arrow, index in zip(
            more.cut_left(more.w // 2), "↑↓", (first - 1, last), strict=True
        ):
            if 0 <= index < len(talls):
                lettering.centre(frame.canvas, arrow, half.middle, half.y, "gold")
                frame.aims.append((half, ("point", index)))


def _card(frame: Frame, menu: Menu, choice: Choice, box: Box, chosen: bool) -> None:
    canvas, under = frame.canvas, _under_name(menu, choice, box.w)
    panels.stretch(canvas, "chosen" if chosen else "plate", box)
    if choice.look:
        sprites.icon(canvas, choice.look, box.x + 3, box.y + 2, 255 if choice.enabled else 130)
    colour = "lemon" if chosen else "white" if choice.enabled else "grey"
    label = lettering.shorten(choice.label, box.w - _ROW - 6)
    lettering.write(canvas, label, box.x + _ROW + 2, box.y + 4, colour)
    if under:
        messages.write(frame, under, box.inset(5).below(box.y + _ROW - 2))
    elif facts := _facts(menu, choice):
        lettering.write(canvas, facts, box.right - 5 - lettering.width(facts), box.y + 4, "sand")
    for index, cell in _cells(menu, Box(box.x, box.bottom - _ROW, box.w, _ROW - 2)):
        if text := "".join(choice.columns[index : index + 1]):
            stressed = index == menu.stressed
            if stressed:
                canvas.fill(cell, "ink")
                canvas.outline(cell, "tan")
            # A long figure needs the icon's room. The heading still names its column.
            icon = (TILE + 1) * (lettering.width(text) + TILE + 2 <= cell.w)
            text = lettering.shorten(text, cell.w)
            x = cell.middle - (lettering.width(text) + icon) // 2
            if icon:
                sprites.icon(canvas, menu.icons[index], x, cell.y + 1, 255 if stressed else 190)
            lettering.write(canvas, text, x + icon, cell.y + 3, "lemon" if stressed else "silver")


def _words(frame: Frame, detail: str, strip: Box) -> None:
    """What has just happened, if there is room beside what the chosen card has to tell."""
    room = strip.w - 2 * panels.PAD - 4
    told = messages.rows([*frame.screen.view.text, detail], room, "sand")
    grown = max(0, len(told) * LINE + 2 * panels.PAD - 4 - strip.h)
    inner = panels.panel(frame, strip.below(strip.y - grown)).inset(2, 0)
    log = frame.screen.log
    spare = inner.h // LINE - len(told) if log and log[-1].fresh else 0
    lines = messages.log_rows(frame, room, spare, old=0) + told
    messages.write(frame, lines, inner.centred(inner.w, len(lines) * LINE))
