"""Views in words: for plain mode, and for inspecting figures in any front end."""

import re
from collections.abc import Iterator
from itertools import zip_longest

from fivegates.kernel.run import Run
from fivegates.kernel.text import Text
from fivegates.kernel.theme import Theme
from fivegates.kernel.view import (
    UNKNOWN,
    Choice,
    Control,
    Counter,
    Figure,
    Map,
    Menu,
    Meter,
    Part,
    Slots,
    Spot,
    View,
)

_WAYS = {"north": (0, -1), "south": (0, 1), "east": (1, 0), "west": (-1, 0)}
# Of figures that share a name, only the nearest are told unless all are asked for.
_NEAREST = 3
# Of a longer menu, only the part around its default is told unless all is asked for.
_LONG_MENU, _MENU_PART = 20, 10
# A map this narrow is short enough to print at every move.
SMALL_MAP = 12


def verdict(run: Run) -> str:
    return run.text(f"front.{run.outcome}", game=run.game.about.title, score=run.score)


def word(control: Control) -> str:
    """What to type for a control. One whose command asks first, as `name?`, goes by its name."""
    return control.name if control.command == f"{control.name}?" else control.command


def view_lines(view: View, theme: Theme, text: Text, draw_map: bool = True) -> list[str]:
    """All that a view shows, less its menu."""
    lines = [f"== {view.title} ==", *view.text]
    if isinstance(view.stage, Map):
        if draw_map or len(view.stage.rows[0]) <= SMALL_MAP:
            lines += drawing(view, view.stage, theme, text)
        lines += _surroundings(view, view.stage, theme, text)
    lines += figures(view, text)
    if view.hud:
        lines.append(hud_line(view, text))
    return lines


def hud_line(view: View, text: Text) -> str:
    return " ".join(f"{_part(part, text)}." for part in view.hud)


def menu_lines(menu: Menu, text: Text, in_full: bool = False) -> list[str]:
    lines = []
    for number, choice in enumerate(menu.choices, 1):
        line = f"  {number}. {choice.label}"
        if facts := ". ".join(filter(None, (", ".join(_cells(menu, choice)), choice.detail))):
            line += f": {facts}"
        if not choice.enabled:
            line += " " + text("front.plain.disabled")
        if number == menu.default + 1:
            line += " " + text("front.plain.default")
        lines.append(line)
    if len(lines) > _LONG_MENU and not in_full:
        first = min(max(menu.default - _MENU_PART // 2, 0), len(lines) - _MENU_PART)
        last = first + _MENU_PART
        more = text("front.plain.long", first=first + 1, last=last, count=len(lines))
        lines = [*lines[first:last], more]
    return [menu.title, *lines] if menu.title else lines


def _cells(menu: Menu, choice: Choice) -> Iterator[str]:
    """A bare figure is told with its heading; a cell in words speaks for itself."""
    # Where there is a heading for every column and one more, the first is the labels'.
    headings = menu.headings[max(len(menu.headings) - len(choice.columns), 0) :]
    for cell, heading in zip_longest(choice.columns, headings, fillvalue=""):
        if cell:
            yield cell if any(map(str.isalpha, cell)) else f"{heading} {cell}".strip()


def figures(view: View, text: Text, in_full: bool = False) -> list[str]:
    """A line for each figure that tells anything; on a map, the nearest first."""
    stage = view.stage
    if not isinstance(stage, Map):
        telling = (f for f in view.figures if f.meters or f.notes or (in_full and f.about))
        return [_figure(figure, "", text, in_full) for figure in telling]
    here = _focus(view, stage)
    lines = []
    told: dict[str, int] = {}
    for figure in sorted(
        view.figures, key=lambda f: (f.side != "foe", _steps(here, _tile(f, stage)))
    ):
        told[figure.name] = told.get(figure.name, 0) + 1
        if figure.id == stage.focus:
            if figure.meters or figure.notes or in_full:
                lines.append(_figure(figure, "", text, in_full))
        elif in_full or told[figure.name] <= _NEAREST:
            lines.append(_figure(figure, _bearing(here, _tile(figure, stage), text), text, in_full))
    lines += (
        text("front.plain.more", name=name, count=count - _NEAREST)
        for name, count in told.items()
        if count > _NEAREST and not in_full
    )
    return lines


def drawing(view: View, stage: Map, theme: Theme, text: Text) -> list[str]:
    """The known part of the map in its own marks, with `*` for the player, and a legend."""
    grid = [list(row) for row in stage.rows]
    legend = {mark: _name(look, theme) for mark, look in stage.legend.items()}
    for figure in sorted(view.figures, key=lambda figure: figure.id == stage.focus):
        spare = figure.name[:1] + figure.name[:1].swapcase() + "&%$!?@"
        free = (mark for mark in spare if legend.get(mark, figure.name) == figure.name)
        mark = "*" if figure.id == stage.focus else next(free, "?")
        x, y = _tile(figure, stage)
        if _mark_at(stage, x, y) is not None:
            grid[y][x], legend[mark] = mark, figure.name
    rows = ["".join(row) for row in grid if set(row) != {UNKNOWN}]
    margin = min((len(row) - len(row.lstrip()) for row in rows), default=0)
    gap = " " if len(stage.rows[0]) <= SMALL_MAP else ""
    used = set("".join(rows))
    return [
        *(gap.join(row[margin:].rstrip()) for row in rows),
        ", ".join(f"{mark} {name}" for mark, name in legend.items() if mark in used),
    ]


def _surroundings(view: View, stage: Map, theme: Theme, text: Text) -> Iterator[str]:
    here = x, y = _focus(view, stage)
    ways = []
    for way, (dx, dy) in _WAYS.items():
        steps = 0
        while (mark := _mark_at(stage, x + dx * (steps + 1), y + dy * (steps + 1))) is not None:
            if mark == UNKNOWN or mark in stage.solid:
                break
            steps += 1
        if mark is None or mark == UNKNOWN:
            end = text("front.plain.edge" if mark is None else "front.plain.unseen")
        else:
            end = _name(stage.legend[mark], theme)
        line = "front.plain.open" if steps else "front.plain.shut"
        ways.append(text(line, way=text(f"way.{way}").capitalize(), steps=steps, end=end))
    yield f"{text('front.plain.at', x=x, y=y)} {' '.join(ways)}"
    yield from _landmarks(here, stage, theme, text)
    for zone in stage.zones:
        if zone.tiles:
            nearest = min(zone.tiles, key=lambda tile: _steps(here, tile))
            yield f"{_name(zone.look, theme).capitalize()}: {_bearing(here, nearest, text)}."


def _landmarks(here: Spot, stage: Map, theme: Theme, text: Text) -> Iterator[str]:
    """The nearest tile of each rare kind that can be walked on, and the gaps in the map's edges."""
    everything = "".join(stage.rows)
    width = len(stage.rows[0])
    for mark, look in stage.legend.items():
        if mark not in stage.solid and 0 < everything.count(mark) * 8 < len(
            everything.replace(UNKNOWN, "")
        ):
            spots = (
                (at % width, at // width) for at, each in enumerate(everything) if each == mark
            )
            nearest = min(spots, key=lambda spot: _steps(here, spot))
            yield f"{_name(look, theme).capitalize()}: {_bearing(here, nearest, text)}."
    if stage.lit:
        return
    for way, x in (("west", 0), ("east", width - 1)):
        edge = "".join(" " if row[x] in stage.solid + UNKNOWN else "." for row in stage.rows)
        for gap in re.finditer(r"\.+", edge):
            nearest = x, min(max(here[1], gap.start()), gap.end() - 1)
            where = _bearing(here, nearest, text)
            yield text("front.plain.gap", way=text(f"way.{way}"), where=where)


def _figure(figure: Figure, where: str, text: Text, in_full: bool) -> str:
    facts = [where, *(_part(meter, text) for meter in figure.meters), *figure.notes]
    if figure.pose not in ("idle", "walk", "attack"):
        facts.append(figure.pose)
    if figure.active:
        facts.append(text("front.plain.active"))
    told = "; ".join(fact.rstrip(".") for fact in facts if fact)
    return f"{figure.name}: {f'{told}. ' if told else ''}{figure.about if in_full else ''}".strip(
        ": "
    )


def _part(part: Part, text: Text) -> str:
    if isinstance(part, Meter):
        return f"{part.label} {part.value}/{part.most}"
    if isinstance(part, Counter):
        return f"{part.label} {part.value}".strip()
    if isinstance(part, Slots):
        items = [
            text("front.plain.selected", item=slot.label) if index == part.cursor else slot.label
            for index, slot in enumerate(part.items)
        ]
        size = f" {len(items)}/{part.size}" if part.size else ""
        return f"{part.label}{size}: {', '.join(items) or text('front.plain.nothing')}"
    places = (text(f"front.plain.{place.state}", place=place.name) for place in part.places)
    return f"{part.label}: {', '.join(places)}"


def _name(look: str, theme: Theme) -> str:
    return theme.looks[look].name or look.replace("_", " ")


def _mark_at(stage: Map, x: int, y: int) -> str | None:
    return stage.rows[y][x] if 0 <= y < len(stage.rows) and 0 <= x < len(stage.rows[y]) else None


def _tile(figure: Figure, stage: Map) -> Spot:
    """The tile under the figure's middle."""
    width, height = figure.size
    unit = stage.unit
    return (figure.x + width * unit // 2) // unit, (figure.y + height * unit // 2) // unit


def _focus(view: View, stage: Map) -> Spot:
    return next(_tile(figure, stage) for figure in view.figures if figure.id == stage.focus)


def _steps(here: Spot, there: Spot) -> int:
    return abs(there[0] - here[0]) + abs(there[1] - here[1])


def _bearing(here: Spot, there: Spot, text: Text) -> str:
    dx, dy = there[0] - here[0], there[1] - here[1]
    legs = [
        f"{steps} {text(f'way.{way}')}"
        for way, (wx, wy) in _WAYS.items()
        if (steps := dx * wx + dy * wy) > 0
    ]
    return ", ".join(legs) or text("front.plain.underfoot")
