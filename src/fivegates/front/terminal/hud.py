"""Meters, counters, slots and plans: along one line, or down a sidebar."""

from collections.abc import Sequence
from itertools import groupby

from fivegates.front.terminal import badges
from fivegates.front.terminal.artist import Artist
from fivegates.front.terminal.canvas import (
    BORDER,
    PLAIN,
    QUIET,
    STRONG,
    TITLE,
    Span,
    Style,
    length,
)
from fivegates.front.terminal.columns import shorten, widest, width, wrap
from fivegates.kernel.view import Counter, Meter, Part, Plan, Slots

GAP: Span = ("  ", PLAIN)
CHOSEN = Style("white", "dusk", bold=True, marked=True)
_BADGES_IN_LINE = 26
_TONES = {"life": "green", "magic": "sky", "progress": "gold", "danger": "coral"}
_PLACES = {"here": ("@", TITLE), "done": ("x", QUIET), "ahead": ("?", STRONG)}

Row = list[Span]


def meter(part: Meter, room: int, label_room: int = 0, number_room: int = 0) -> Row:
    """Label, bar and numbers. The numbers stay when there is no room for the bar."""
    number = f"{part.value}/{part.most}".rjust(number_room)
    label = part.label + " " * (label_room - width(part.label)) + " " * bool(part.label)
    size = room - width(label) - len(number) - 1
    share = max(0, min(1, part.value / part.most)) if part.most > 0 else 0
    colour = _TONES[part.tone]
    if part.tone == "life" and share <= 0.5:
        colour = "gold" if share > 0.25 else "coral"
    if size < 2:
        return [(shorten(label, room - len(number)), QUIET), (number, Style(colour, bold=True))]
    # Empty means none left and full means none lost, whatever the rounding.
    full = size if share == 1 else max(share > 0, min(size - 1, round(share * size)))
    bar = [("█" * full, Style(colour)), ("░" * (size - full), Style("stone"))]
    return [(label, QUIET), *bar, (f" {number}", STRONG)]


def bare_width(part: Meter) -> int:
    """Of a meter with no bar."""
    return width(f"{part.label} {part.most}/{part.most}".strip())


def in_line(artist: Artist, parts: Sequence[Part], room: int) -> Row:
    """All the parts in a row, with shorter bars and then no icons if room is short."""
    for bar, icons in ((12, True), (8, True), (6, True), (6, False), (4, False), (0, False)):
        row = joined([brief(artist, part, bar, icons) for part in parts])
        if length(row) <= room:
            break
    return row


def brief(artist: Artist, part: Part, bar: int = 10, icons: bool = True) -> Row:
    row = _brief(artist, part, bar, icons)
    return [*row, *(span for held in _badges(artist, part, _BADGES_IN_LINE) for span in held)]


def _badges(artist: Artist, part: Part, room: int) -> list[Row]:
    """An indented row for the part's badges, if it has any."""
    if isinstance(part, Meter | Counter) and part.badges:
        return [[(" ", PLAIN), *badges.row(artist, part.badges, room - 1)]]
    return []


def _brief(artist: Artist, part: Part, bar: int = 10, icons: bool = True) -> Row:
    if isinstance(part, Meter):
        return meter(part, bare_width(part) + bar, number_room=2 * len(str(part.most)) + 1)
    label: Span = (f"{part.label} " * bool(part.label), QUIET)
    if isinstance(part, Counter):
        return [*artist.icon(part.look * icons), label, (str(part.value), STRONG)]
    if isinstance(part, Slots):
        return [label, (", ".join(slot.label for slot in part.items) or "-", PLAIN)]
    here = [place.name for place in part.places if place.state == "here"]
    return [label, (", ".join(here), PLAIN)]


def joined(rows: Sequence[Row]) -> Row:
    return [span for row in rows for span in (GAP, *row)][1:]


def flowed(artist: Artist, parts: Sequence[Part], room: int) -> list[Row]:
    """The parts on as few rows as hold them."""
    rows: list[Row] = []
    for part in parts:
        row = brief(artist, part)
        if rows and length([*rows[-1], GAP, *row]) <= room:
            rows[-1] += (GAP, *row)
        else:
            rows.append(row)
    return rows


def stacked(
    artist: Artist, parts: Sequence[Part], room: int, height: int, spare: int = 0
) -> list[Row]:
    """The parts one under another; packed closer if that fits the height or leaves `spare` rows."""
    meters = [part for part in parts if isinstance(part, Meter)]
    labels = min(widest(each.label for each in meters), room // 3)
    numbers = widest(f"{each.most}/{each.most}" for each in meters)
    for airy in (True, False):
        rows: list[Row] = []
        for before, part in zip((None, *parts), parts, strict=False):
            # A meter belongs to the line before it, which often names its owner.
            apart = type(before) is not type(part) or isinstance(part, Slots)
            if airy and before and apart and not isinstance(part, Meter):
                rows.append([])
            if isinstance(part, Meter):
                rows.append(meter(part, room, labels, numbers))
            elif isinstance(part, Counter):
                rows += _counter(artist, part, room)
            elif isinstance(part, Slots):
                rows += _slots(artist, part, room, airy)
            else:
                rows += plan(part, room)
            rows += _badges(artist, part, room)
        if len(rows) <= height - spare * airy:
            return rows
    crowded = _crowded(artist, parts, room)
    return crowded if len(crowded) <= height else flowed(artist, parts, room)


def _crowded(artist: Artist, parts: Sequence[Part], room: int) -> list[Row]:
    """Counters share rows, and slots run on as a list, so that nothing is cut."""
    rows: list[Row] = []
    for kind, group in groupby(parts, type):
        if kind is Counter:
            rows += flowed(artist, [*group], room)
            continue
        for part in group:
            if isinstance(part, Slots):
                rows += ([(line, PLAIN)] for line in wrap(_listed(part), room))
            else:
                rows.append(meter(part, room) if isinstance(part, Meter) else brief(artist, part))
            rows += _badges(artist, part, room)
    return rows


def _listed(part: Slots) -> str:
    labels = [slot.label for slot in part.items]
    chosen = [label for index, label in enumerate(labels) if index == part.cursor]
    counts = {label: labels.count(label) for label in labels}
    named = (f"{'►' * (it in chosen)}{it}{f' ×{n}' * (n > 1)}" for it, n in counts.items())
    return f"{part.label}: {', '.join(named) or '-'}"


def _counter(artist: Artist, part: Counter, room: int) -> list[Row]:
    label: Row = [*artist.icon(part.look), (part.label, QUIET)]
    value = str(part.value)
    spare = room - length(label) - width(value)
    if spare > 0:
        return [[*label, (" " * spare + value, STRONG)]]
    return [label, *([(f" {line}", STRONG)] for line in wrap(value, room - 1))]


def _slots(artist: Artist, part: Slots, room: int, airy: bool) -> list[Row]:
    count = f"{len(part.items)}/{part.size}" if part.size else "" if part.items else "-"
    rows = [[(part.label, QUIET), (count.rjust(room - width(part.label)), QUIET)]]
    # When packed, things that are alike share a row.
    for _, group in groupby(enumerate(part.items), lambda each: each if airy else each[1]):
        alike = dict(group)
        slot, chosen = part.items[min(alike)], part.cursor in alike
        label = f"{slot.label} ×{len(alike)}" if len(alike) > 1 else slot.label
        start: Row = [("►" if chosen else " ", TITLE), *artist.icon(slot.look)]
        for line in wrap(label, room - length(start)):
            rows.append([*start, (line, CHOSEN if chosen else PLAIN)])
            start = [(" " * length(start), PLAIN)]
    return rows


def plan(part: Plan, room: int) -> list[Row]:
    """Places joined by their links, named if there is room. @ is here, x done and ? ahead."""
    columns = sorted({place.x for place in part.places})
    at = {(place.x, place.y): place for place in part.places}
    links = {
        frozenset((part.places[end].x, part.places[end].y) for end in link) for link in part.links
    }
    named = {x: widest(p.name for p in part.places if p.x == x) + 4 for x in columns}
    sizes = named if sum(named.values()) + len(columns) - 1 <= room else dict.fromkeys(columns, 3)
    rows: list[Row] = []
    for y in sorted({place.y for place in part.places}):
        across: Row = []
        down: Row = []
        for x in columns:
            west, east, south = (
                frozenset({(x, y), beside}) in links
                for beside in ((x - 1, y), (x + 1, y), (x, y + 1))
            )
            text, style = "", PLAIN
            if place := at.get((x, y)):
                sign, style = _PLACES[place.state]
                text = f"[{sign} {place.name}]" if sizes is named else f"[{sign}]"
            before = (sizes[x] - width(text)) // 2
            after = sizes[x] - width(text) - before + (x != columns[-1])
            across += [(" ─"[west] * before, BORDER), (text, style), (" ─"[east] * after, BORDER)]
            down.append((" │"[south].center(sizes[x]) + " " * (x != columns[-1]), BORDER))
        rows += (across, down)
    return [[(part.label, QUIET)], *rows[:-1]]
