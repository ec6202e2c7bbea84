"""A proof as a page: the verdict, each trap, the graph of the story, and the maps."""

from collections.abc import Iterator, Sequence
from html import escape
from itertools import groupby, pairwise
from operator import itemgetter
from pathlib import PurePath
from textwrap import wrap

from fivegates.authoring.proving import Findings
from fivegates.front.printable import printable
from fivegates.kernel.search import reachable, trail
from fivegates.kernel.view import Spot
from fivegates.lab.markup import HEAD, section, tag
from fivegates.tale import verbs
from fivegates.tale.layout import Layout
from fivegates.tale.proof.facts import scene_of
from fivegates.tale.proof.guide import Guide
from fivegates.tale.proof.run_to_fork import ENDLESS, FALLEN
from fivegates.tale.proof.search import Edge, State
from fivegates.tale.proof.verdict import Trap

_GOOD, _BAD, _DOUBT, _INK, _PALE = "#1d7a46", "#c22f3a", "#9a6400", "#221f2e", "#8d89a0"
_STYLE = """<style>
.maps { display: grid; gap: 1rem; grid-template-columns: repeat(auto-fill, minmax(15rem, 1fr)) }
figure { margin: 0 } figcaption { font-weight: 600 } .trap svg { max-width: 24rem }
.trap { border-left: 4px solid #c22f3a; padding-left: 1rem; margin: 1rem 0 }
h3 { font-size: 1rem; margin: 1rem 0 .25rem } td { vertical-align: top }
summary { cursor: pointer; color: #5d596e; font-size: .9rem }
td:first-child { white-space: normal }
.route span { white-space: nowrap }
</style>"""
_BOX, _COLUMN, _ROW = (124, 36), 136, 76
_ACROSS = 6
_MOST_MAPS = 60


def page(found: Findings) -> str:
    proof, title = found.proof, found.game.about.title
    colour = {"sound": _GOOD, "stuck": _BAD, "unknown": _DOUBT}[found.verdict]
    order = dict.fromkeys([*(it.region.map for it in proof.states if it.region), *proof.tale.maps])
    maps = "".join(_figure(found, proof.tale.layouts[it]) for it in list(order)[:_MOST_MAPS])
    doubts = [(why, _where(found, path)) for path, why in found.doubts()]
    caveat = found.caveat()
    unwon = [(why, _where(found, path)) for path, why in found.unwon()]
    fights = [
        (_foes(found, it.path), f"{it.wins} of {it.plays}", _where(found, it.path))
        for it in found.fights
        if it.wins
    ]
    parts = {
        "Traps": "".join(_trap(found, *it) for it in enumerate(proof.traps, 1)),
        "Fights that the skilled bot never wins": _table(unwon),
        "What could not be followed": _table(doubts),
        "The story": _graph(found) + tag("p", _GRAPH_KEY, "how"),
        "Endings": "".join(_ending(found, key) for key in proof.endings),
        "Fights that the skilled bot wins": _table(fights),
        "What no play reaches": _table(list(_never(found))),
        "Maps": tag("p", _MAP_KEY, "how") + f'<div class="maps">{maps}</div>',
    }
    return "\n".join(
        [
            HEAD + _STYLE + tag("title", f"{title}: {found.verdict}"),
            tag("h1", title),
            f'<p style="color: {colour}; font-weight: 600">{_text(found.headline())}</p>',
            f'<p style="color: {_DOUBT}; font-weight: 600">{caveat}</p>' * bool(caveat),
            *(section(heading, markup) for heading, markup in parts.items() if markup),
            "</html>\n",
        ]
    )


_GRAPH_KEY = (
    "Boxes are maps, and pills endings. A line goes both ways, and an arrow one. Red holds a trap; "
    "dashes are never reached."
)
_MAP_KEY = (
    "Blue things bear on the endings, grey ones do not, hollow ones are never met, and red ones "
    "are traps. Point at one for its name."
)


def _text(words: str) -> str:
    return escape(printable(words))


def _table(rows: Sequence[Sequence[str]]) -> str:
    """The last column is a place in a file."""
    cells = ("".join(tag("td", it) for it in row[:-1]) + tag("td", row[-1], "how") for row in rows)
    return f"<table>{''.join(f'<tr>{it}</tr>' for it in cells)}</table>" if rows else ""


def _where(found: Findings, path: str) -> str:
    if not path:
        return ""
    file, line = found.place(path)
    return f"{PurePath(file).name}:{line}"


def _foes(found: Findings, path: str) -> str:
    line, monsters = found.proof.scripts.book.line_at(path), found.proof.tale.monsters
    assert line and isinstance(line.step, verbs.Fight)
    names = dict.fromkeys(str(monsters[it].name) for it in line.step.monsters)
    return ", ".join(names) or str(line.step.fight)


def _never(found: Findings) -> Iterator[tuple[str, str, str]]:
    """The steps of one list share a row."""
    for kind, paths in found.never().items():
        rows = [(it.rpartition(".")[0] if kind == "steps" else it, it) for it in paths]
        for block, same in groupby(rows, itemgetter(0)):
            (_, first), *more = same
            what = f"{len(more) + 1} steps" if more else kind[:-1].capitalize()
            yield what, block if more else first, _where(found, first)


def _trap(found: Findings, number: int, trap: Trap) -> str:
    edge, drawn = trap.edge, ""
    region, contact = edge.source.region, edge.contact
    if region and contact:
        drawn = _map(found, region.floor.layout, [contact.goal], edge.source)
    route = Guide(found.proof.search, found.proof.into, [edge]).route(found.proof.search.start)
    why = f"{trap.why[0].upper()}{trap.why[1:]}."
    return (
        f'<div class="trap">{tag("h3", f"{number}. {_title(edge) or trap.path}")}'
        f"{tag('p', why)}{tag('p', f'{_where(found, trap.path)}, {trap.path}', 'how')}{drawn}"
        f"{_route(route)}<details><summary>The commands that walk into it</summary>"
        f"{tag('p', found.way(trap.walk, trap.lucky), 'how')}</details></div>"
    )


def _deed(edge: Edge) -> str:
    placed = edge.contact and edge.contact.entry and edge.contact.entry.placed
    return placed.name if placed else ""


def _title(edge: Edge) -> str:
    region = edge.source.region
    return f"{_deed(edge)} ({region.floor.layout.drawn.name})" if _deed(edge) and region else ""


def _route(edges: list[Edge]) -> str:
    """The things on the way that change the story, and the last."""
    telling = [it for it in edges[:-1] if it.target.values != it.source.values] + edges[-1:]
    deeds = [tag("span", deed) for deed, _ in groupby(filter(None, map(_deed, telling)))]
    return f'<p class="route how">{" → ".join(deeds)}</p>'


def _ending(found: Findings, key: str) -> str:
    proof, ending = found.proof, found.proof.tale.endings[key]
    route = proof.guide_to(lambda edge: edge.target.ending == key).route(proof.search.start)
    return tag("h3", f"{ending.title} ({ending.outcome})") + _route(route)


def _links(found: Findings) -> dict[tuple[str, str], bool]:
    """Between maps, those that a script passes too, and endings; and whether each is a trap's."""
    traps, book = {id(it.edge) for it in found.proof.traps}, found.proof.scripts.book
    links: dict[tuple[str, str], bool] = {}
    passed: dict[int, list[str]] = {}
    for state in found.proof.states:
        for edge in state.edges or ():
            target, result = edge.target, edge.result
            if not result or target.ending in (FALLEN, ENDLESS):
                continue
            if id(result) not in passed:
                steps = (it.step for it in map(book.line_at, result.taken) if it)
                passed[id(result)] = [
                    f"maps.{it.warp}" for it in steps if isinstance(it, verbs.Warp)
                ]
            here = state.region.map if state.region else found.proof.tale.first_map
            there = f"maps.{target.region.map}" if target.region else f"endings.{target.ending}"
            for link in pairwise([f"maps.{here}", *passed[id(result)], there]):
                if link[0] != link[1]:
                    links[link] = links.get(link, False) or id(edge) in traps
    return links


def _graph(found: Findings) -> str:
    tale, links = found.proof.tale, _links(found)
    names = {f"maps.{key}": it.name for key, it in tale.maps.items()}
    names |= {f"endings.{key}": it.title for key, it in tale.endings.items()}
    onward: dict[str, list[str]] = {}
    for here, there in links:
        onward.setdefault(here, []).append(there)
    before = reachable([f"maps.{tale.first_map}"], lambda it: onward.get(it, ()))
    rows: dict[float, list[str]] = {}
    for node in (*before, *(it for it in names if it not in before)):
        depth = len(trail(before, node)) if node in before else len(names)
        rows.setdefault(depth + 0.5 * node.startswith("endings."), []).append(node)
    cut = [
        row[at : at + _ACROSS]
        for _, row in sorted(rows.items())
        for at in range(0, len(row), _ACROSS)
    ]
    wide = max(4, *map(len, cut)) * _COLUMN
    places: dict[str, Spot] = {}
    for down, row in enumerate(cut):
        # Each goes as nearly beneath the one that leads to it as its neighbours allow.
        left = -_COLUMN // 2
        for across, node in enumerate(row):
            kin = [it for it in row if before.get(it) == before.get(node)]
            above = places.get(before.get(node, ""), (wide // 2, 0))[0]
            wanted = above + (2 * kin.index(node) + 1 - len(kin)) * _COLUMN // 2
            last = wide - (len(row) - across) * _COLUMN + _COLUMN // 2
            left = min(max(wanted, left + _COLUMN), last)
            places[node] = left, down * _ROW + 20
    trapped = {
        f"maps.{it.edge.source.region.map}" for it in found.proof.traps if it.edge.source.region
    }
    shapes = [
        _arrow(places[a], places[b], is_trap, is_trap or (b, a) not in links)
        for (a, b), is_trap in links.items()
        if is_trap or (b, a) not in links or a < b
    ]
    for node, (x, y) in places.items():
        ending = tale.endings.get(node.removeprefix("endings.")) if "endings." in node else None
        colour = _BAD if node in trapped else _GOOD if ending and ending.outcome == "won" else _INK
        label = wrap(names[node], 17, max_lines=2, placeholder="…")
        shapes.append(
            f'<rect x="{x - _BOX[0] // 2}" y="{y - _BOX[1] // 2}" width="{_BOX[0]}" '
            f'height="{_BOX[1]}" rx="{15 if ending else 3}" fill="#fff" stroke="{colour}" '
            f'stroke-width="1.5" stroke-dasharray="{"none" if node in before else "4 3"}"/>'
        )
        shapes += (
            f'<text x="{x}" y="{y + 11 + 14 * at - 7 * len(label)}" font-size="12" '
            f'text-anchor="middle" fill="{colour}">{_text(words)}</text>'
            for at, words in enumerate(label)
        )
    tips = "".join(
        f'<marker id="{colour[1:]}" viewBox="0 0 8 8" refX="7" refY="4" markerWidth="8" '
        f'markerHeight="8" orient="auto"><path d="M0 0L8 4L0 8z" fill="{colour}"/></marker>'
        for colour in (_BAD, _PALE)
    )
    size = f"0 0 {wide} {len(cut) * _ROW - 20}"
    return f'<svg viewBox="{size}" role="img" aria-label="The story">{tips}{"".join(shapes)}</svg>'


def _arrow(start: Spot, goal: Spot, is_trap: bool, is_one_way: bool) -> str:
    down, half = (goal[1] > start[1]) - (goal[1] < start[1]), _BOX[1] // 2
    x, y = start[0], start[1] + half * (down or 1)
    to_x, to_y = goal[0], goal[1] - half * (down or -1)
    bend = f"{(x + to_x) // 2} {(y + to_y) // 2 + 30 * (not down)}"
    way = f"M{x} {y}Q{bend} {to_x} {to_y}"
    if abs(goal[1] - start[1]) > _ROW:
        # Between the columns, or it would seem to join the boxes that it passes.
        side = 1 if goal[0] > start[0] else -1
        lane, edge = start[0] + side * _COLUMN // 2, goal[0] - side * _BOX[0] // 2
        way = f"M{start[0] + side * _BOX[0] // 2} {start[1]}H{lane}V{goal[1]}H{edge}"
    colour = _BAD if is_trap else _PALE
    tip = f' marker-end="url(#{colour[1:]})"' * is_one_way
    return f'<path d="{way}" fill="none" stroke="{colour}" stroke-width="{1.2 + is_trap}"{tip}/>'


def _figure(found: Findings, layout: Layout) -> str:
    traps = [
        it.edge.contact.goal
        for it in found.proof.traps
        if it.edge.contact and it.edge.source.region and it.edge.source.region.map == layout.key
    ]
    return f"<figure>{tag('figcaption', layout.drawn.name)}{_map(found, layout, traps)}</figure>"


def _map(found: Findings, layout: Layout, traps: list[Spot], state: State | None = None) -> str:
    """With a state, things stand as they do in it."""
    across, down = len(layout.rows[0]), len(layout.rows)
    shapes = [
        f'<rect width="{across}" height="{down}" fill="#f1eff6"/>',
        f'<path d="{"".join(_walls(layout))}" fill="#4b4860"/>',
    ]
    unmet, matter = set(found.proof.unreached["things"]), found.proof.search.relevance.things
    spots = {it: it.home for it in layout.things.values()}
    if state:
        search = found.proof.search
        scene = scene_of(run := search.run_with(state.values, search.facts, layout.key))
        spots = {it: scene.spot_of(it) for it in scene.present(run)}
    for placed, (x, y) in spots.items():
        if placed.thing.script or placed.thing.solid:
            colour = "#2c5fb3" if placed in matter else _PALE
            shapes.append(
                f'<circle cx="{x + 0.5}" cy="{y + 0.5}" r=".36" '
                f'fill="{"#fff" if placed.path in unmet else colour}" stroke="{colour}" '
                f'stroke-width=".12">{tag("title", placed.name)}</circle>'
            )
    shapes += (
        f'<circle cx="{x + 0.5}" cy="{y + 0.5}" r=".7" fill="{_BAD}" fill-opacity=".55" '
        f'stroke="{_BAD}" stroke-width=".15" pointer-events="none"/>'
        for x, y in traps
    )
    label = escape(printable(layout.drawn.name), quote=True)
    size = f"0 0 {across} {down}"
    return f'<svg viewBox="{size}" role="img" aria-label="{label}">{"".join(shapes)}</svg>'


def _walls(layout: Layout) -> Iterator[str]:
    for y, row in enumerate(layout.rows):
        x = 0
        for is_solid, marks in groupby(row, layout.solid.__contains__):
            length = len(list(marks))
            if is_solid:
                yield f"M{x} {y}h{length}v1h-{length}z"
            x += length
