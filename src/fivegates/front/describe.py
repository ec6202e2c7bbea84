"""Views in words: for plain mode, and for inspecting figures in any front end."""

from collections.abc import Iterator
from itertools import zip_longest

from fivegates.front.ground import Ground, mark_name, name_of, tile_of, warnings
from fivegates.front.letters import Letters, stem
from fivegates.front.routes import mark_at
from fivegates.kernel.run import Run
from fivegates.kernel.text import Text
from fivegates.kernel.theme import Theme
from fivegates.kernel.view import (
    UNKNOWN,
    WAYS,
    Badge,
    Choice,
    Control,
    Counter,
    Figure,
    Map,
    Menu,
    Meter,
    Part,
    Slots,
    View,
)

# Of figures that share a name, the nearest is told, and a few more if they are within some steps.
_NEAREST, _NEAR = 3, 12
# Of a longer menu, only the part around its default is told unless all is asked for.
_LONG_MENU, _MENU_PART = 20, 10
# A map this narrow is short enough to print at every move.
SMALL_MAP = 12
_STOPS = (".", "!", "?", ":", "…")


def verdict(run: Run, text: Text) -> str:
    return text(f"front.{run.outcome}", game=run.game.about.title, score=run.score)


def word(control: Control) -> str:
    """What to type for a control. One whose command asks first, as `name?`, goes by its name."""
    return control.name if control.command == f"{control.name}?" else control.command


def view_lines(
    view: View, theme: Theme, text: Text, draw_map: bool = True, letters: Letters | None = None
) -> list[str]:
    """All that a view shows, less its menu. `letters` holds those of the maps drawn before."""
    if view.speaker:
        return [f"{view.speaker.name}:"] * bool(view.speaker.name) + list(view.text)
    lines = [f"== {view.title} ==", *view.text]
    if not isinstance(view.stage, Map):
        lines += figures(view, text)
    else:
        if draw_map or len(view.stage.rows[0]) <= SMALL_MAP:
            lines += drawing(view, view.stage, theme, text, letters or Letters())
        # Where a menu does the walking, bearings would only bury it. Inspecting still tells them.
        if not view.menu or any(control.name in WAYS for control in view.controls):
            ground = Ground(view, view.stage, text)
            lines += (*ground.lines(theme), *_placed(view, ground, text, in_full=False))
    if view.hud:
        lines.append(hud_line(view, text))
    return lines


def hud_line(view: View, text: Text) -> str:
    return " ".join(f"{part_words(part, text)}." for part in view.hud)


def menu_lines(menu: Menu, text: Text, in_full: bool = False) -> list[str]:
    lines = []
    for number, choice in enumerate(menu.choices, 1):
        line = f"  {number}. {choice.label}"
        cells = [*_cells(menu, choice)]
        # A cell's own commas must not run it into its neighbours.
        told = ("; " if any(", " in cell for cell in cells) else ", ").join(cells)
        if facts := ". ".join(filter(None, (told, choice.detail))):
            line += f" {facts}" if line.endswith(_STOPS) else f": {facts}"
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
    for heading, cell in headed_cells(menu, choice):
        yield f"{heading} {cell}".strip() if needs_heading(cell) else cell


def needs_heading(cell: str) -> bool:
    """A bare figure or name is told with its heading; a phrase speaks for itself."""
    name = cell.istitle() and not any(map(str.isdigit, cell))
    return name or not any(map(str.isalpha, cell))


def headed_cells(menu: Menu, choice: Choice) -> list[tuple[str, str]]:
    # Where there is a heading for every column and one more, the first is the labels'.
    headings = menu.headings[max(len(menu.headings) - len(choice.columns), 0) :]
    return [pair for pair in zip_longest(headings, choice.columns, fillvalue="") if pair[1]]


def ground_lines(view: View, theme: Theme, text: Text) -> list[str]:
    stage = view.stage
    return list(Ground(view, stage, text).lines(theme)) if isinstance(stage, Map) else []


def figures(view: View, text: Text, in_full: bool = False) -> list[str]:
    """A line for each figure that tells anything; on a map, the nearest first."""
    stage = view.stage
    if not isinstance(stage, Map):
        telling = (
            f for f in view.figures if f.meters or f.notes or f.badges or (in_full and f.about)
        )
        return [_figure(figure, "", text, in_full) for figure in telling]
    return list(_placed(view, Ground(view, stage, text), text, in_full))


def _placed(view: View, ground: Ground, text: Text, in_full: bool) -> Iterator[str]:
    met: dict[str, int] = {}
    untold: dict[str, int] = {}
    ordered = sorted(view.figures, key=lambda f: (f.side != "foe", ground.steps(ground.nearest(f))))
    for figure in ordered:
        tile, before = ground.nearest(figure), met.get(figure.name, 0)
        met[figure.name] = before + 1
        if figure.id == ground.stage.focus:
            if figure.meters or figure.notes or figure.badges or in_full:
                yield _figure(figure, "", text, in_full)
        elif in_full or not before or (before < _NEAREST and ground.steps(tile) <= _NEAR):
            # Routes are long, so they go to the nearest foe and the nearest thing of each name.
            sought = figure is ordered[0] or (figure.side != "foe" and not before)
            where = ground.way_to(tile) if sought or in_full else ground.bearing(tile)
            yield _figure(figure, where, text, in_full)
        else:
            untold[figure.name] = untold.get(figure.name, 0) + 1
    if untold:
        names = (text("front.plain.more_of", name=name, count=n) for name, n in untold.items())
        yield text("front.plain.more", names=", ".join(names))


def drawing(view: View, stage: Map, theme: Theme, text: Text, letters: Letters) -> list[str]:
    """The known part of the map and its marked ground, with `*` for the player, and a legend."""
    grid = [list(row) for row in stage.rows]
    legend = {mark: name_of(look, theme) for mark, look in stage.legend.items()}
    marks = letters.of(view, stage)
    for zone in warnings(stage, text):
        if mark := letters.of_ground(view, stage, zone.look):
            legend[mark] = mark_name(zone.look, theme, text)
            for x, y in zone.tiles:
                if mark_at(stage, x, y) not in (None, UNKNOWN):
                    grid[y][x] = mark
    for figure in sorted(view.figures, key=lambda figure: figure.id == stage.focus):
        mark, (x, y) = marks[figure.id], tile_of(figure, stage)
        if mark_at(stage, x, y) is not None:
            grid[y][x], legend[mark] = mark, stem(figure.name)
    rows = ["".join(row) for row in grid if set(row) != {UNKNOWN}]
    margin = min((len(row) - len(row.lstrip()) for row in rows), default=0)
    gap = " " if len(stage.rows[0]) <= SMALL_MAP else ""
    used = set("".join(rows))
    return [
        *(gap.join(row[margin:].rstrip()) for row in rows),
        ", ".join(f"{mark} {name}" for mark, name in legend.items() if mark in used),
    ]


def _figure(figure: Figure, where: str, text: Text, in_full: bool) -> str:
    facts = [where, *(part_words(meter, text) for meter in figure.meters), *figure.notes]
    facts += (badge_words(badge, text, in_full) for badge in figure.badges)
    # A note on one who has fallen, with no life left to show, is the game's own word for that.
    is_told = figure.pose == "fallen" and figure.notes and any(not it.value for it in figure.meters)
    facts += () if is_told else states(figure, text)
    told = "; ".join(fact.rstrip(".") for fact in facts if fact)
    about = figure.about if in_full and figure.about not in figure.notes else ""
    return f"{figure.name}: {f'{told}. ' if told else ''}{about}".strip(": ")


def states(figure: Figure, text: Text) -> list[str]:
    """What a picture tells by a figure's pose and by the arrow over it."""
    word = text.templates.get(f"front.pose.{figure.pose}", figure.pose)
    pose = [] if figure.pose in ("idle", "walk", "attack") else [word]
    return [*pose, text("front.plain.active")] if figure.active else pose


def badge_words(badge: Badge, text: Text, in_full: bool = False) -> str:
    told = f"{badge.name} {badge.amount}" if badge.amount else badge.name
    if badge.turns:
        told = text("front.plain.badge_turns", badge=told, turns=badge.turns)
    return f"{told} ({badge.about.rstrip('.')})" if in_full and badge.about else told


def panel_badges(view: View, text: Text) -> list[str]:
    """The statuses that the HUD shows, with what they do."""
    parts = (part for part in view.hud if isinstance(part, Meter | Counter) and part.badges)
    return [f"{part_words(part, text, in_full=True)}." for part in parts]


def part_words(part: Part, text: Text, in_full: bool = False) -> str:
    if isinstance(part, Meter | Counter):
        value = f"{part.value}/{part.most}" if isinstance(part, Meter) else part.value
        badges = (badge_words(badge, text, in_full) for badge in part.badges)
        return ", ".join((f"{part.label} {value}".strip(), *badges))
    if isinstance(part, Slots):
        items = [
            text("front.plain.selected", item=slot.label) if index == part.cursor else slot.label
            for index, slot in enumerate(part.items)
        ]
        size = f" {len(items)}/{part.size}" if part.size else ""
        return f"{part.label}{size}: {', '.join(items) or text('front.plain.nothing')}"
    places = (text(f"front.plain.{place.state}", place=place.name) for place in part.places)
    return f"{part.label}: {', '.join(places)}"
