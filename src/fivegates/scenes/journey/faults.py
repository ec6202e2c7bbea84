"""What an adventure's types cannot say: its ids resolve, and each of its worlds can be finished."""

from collections.abc import Iterable, Iterator

from fivegates.kernel.content import Fault, dangling
from fivegates.rules.terrain import distances, drawing_faults, rows_of, spots_of
from fivegates.scenes.journey.content import START, Adventure
from fivegates.scenes.journey.story import LEAVE, Choice

# Places keep this much room each, so that the generator always finds spots for them.
_TILES_A_PLACE = 9


def adventure_faults(adventure: Adventure) -> Iterator[Fault]:
    # Each stage takes the one before for granted.
    yield from (
        list(_reference_faults(adventure))
        or list(_world_faults(adventure))
        or _finishing_faults(adventure)
    )


def _each(path: str, names: Iterable[str], table: Iterable[str], what: str) -> Iterator[Fault]:
    for index, name in enumerate(names):
        yield from dangling(f"{path}.{index}", name, table, what)


def _reference_faults(adventure: Adventure) -> Iterator[Fault]:
    items, nodes = adventure.items.by_id, adventure.story.nodes
    for group in ("heroes", "companions"):
        for key, member in getattr(adventure, group).items():
            yield from dangling(f"{group}.{key}.kind", member.kind, adventure.classes, "class")
            yield from _each(f"{group}.{key}.items", member.items, items, "item")
    for key in adventure.heroes.keys() & adventure.companions.keys():
        yield Fault(f"companions.{key}", "a hero has this id too")
    for key, place in adventure.places.items():
        yield from dangling(f"places.{key}.node", place.node, nodes, "node")
        yield from _each(f"places.{key}.always", place.always, items, "item")
    for index, draw in enumerate(() if adventure.world.map else adventure.world.draws):
        yield from _each(f"world.draws.{index}.of", draw.of, adventure.places, "place")
    encounters = adventure.encounters()
    flags = [flag for _, it in adventure.choices() for flag in it.gain.flags + it.prize.flags]
    for path, choice in adventure.choices():
        named: list[tuple[str, str, Iterable[str], str]] = [
            ("fight", choice.fight, encounters, "encounter"),
            ("then", choice.then, nodes, "node"),
        ]
        for name, reward in (("gain", choice.gain), ("prize", choice.prize)):
            yield from _each(f"{path}.{name}.items", reward.items, items, "item")
            named += [
                (f"{name}.relic", reward.relic, adventure.relics, "relic"),
                (f"{name}.companion", reward.companion, adventure.companions, "companion"),
            ]
        for field, value, table, what in named:
            if value:
                yield from dangling(f"{path}.{field}", value, table, what)
        yield from _each(f"{path}.needs", choice.needs, flags, "choice that gains the flag")
        yield from _each(f"{path}.unless", choice.unless, flags, "choice that gains the flag")


def _world_faults(adventure: Adventure) -> Iterator[Fault]:
    world = adventure.world
    if next(iter(world.tiles.values())).solid:
        yield Fault("world.tiles", "the first tile is the open ground, so it cannot be solid")
    owners = {START: "the start"}
    marks = {f"world.tiles.{key}": tile.mark for key, tile in world.tiles.items()}
    marks |= {f"places.{key}": place.mark for key, place in adventure.places.items() if place.mark}
    for path, mark in marks.items():
        if owners.setdefault(mark, path) != path:
            yield Fault(f"{path}.mark", f"{mark!r} already stands for {owners[mark]}")
    if not world.map:
        count = sum(len(draw.of[: draw.count]) for draw in world.draws)
        if count * _TILES_A_PLACE > (world.width - 2) * (world.height - 2):
            yield Fault("world.draws", f"{count} places need a larger world")
        return
    if faults := list(drawing_faults("world.map", world.map, owners)):
        yield from faults
        return
    rows = rows_of(world.map)
    starts = spots_of(rows, START)
    if len(starts) != 1:
        yield Fault("world.map", f"needs one start {START!r}, not {len(starts)}")
    solid = {tile.mark for tile in world.tiles.values() if tile.solid}
    reached = distances(starts, set(spots_of(rows, owners.keys() - solid)).__contains__)
    for x, y in spots_of(rows, {place.mark for place in adventure.places.values() if place.mark}):
        if (x, y) not in reached:
            yield Fault(
                "world.map", f"row {y + 1}: {rows[y][x]!r} cannot be reached from the start"
            )


def _certain_places(adventure: Adventure) -> list[str]:
    """Those that stand in every world."""
    world = adventure.world
    if world.map:
        marks = {place.mark: key for key, place in adventure.places.items()}
        return [marks[mark] for mark in world.map if mark in marks]
    return [key for draw in world.draws if draw.of[: draw.count] == draw.of for key in draw.of]


def _met(adventure: Adventure, start: str, flags: set[str], gates: int) -> dict[str, Choice]:
    """By path, the choices on all pages that a visit can reach with these flags and gates."""
    reached, met = [start], {}
    for node in reached:
        for word, choice in adventure.story.nodes[node].choices.items():
            met[f"story.nodes.{node}.choices.{word}"] = choice
            following = choice.to or choice.then
            if following and following not in reached and _opens(choice, flags, gates):
                reached.append(following)
    return met


def _opens(choice: Choice, flags: set[str], gates: int) -> bool:
    return flags.issuperset(choice.needs) and gates >= choice.gates


def _finishing_faults(adventure: Adventure) -> Iterator[Fault]:
    """Opens every choice whose flags and gates can be had from the choices opened before it."""
    places = (adventure.places[key] for key in _certain_places(adventure))
    starts = [adventure.story.start, *(place.node for place in places)]
    flags: set[str] = set()
    gates = 0
    while True:
        visits = [_met(adventure, start, flags, gates) for start in starts]
        # Luck may fail, and then a gain is only sure if the choice can be made again.
        sure = [
            [
                choice
                for choice in visit.values()
                if _opens(choice, flags, gates) and (choice.luck == 100 or choice.outcome == LEAVE)
            ]
            for visit in visits
        ]
        if any(choice.ending == "won" for visit in sure for choice in visit):
            return
        gained = {flag for visit in sure for choice in visit for flag in choice.gain.flags}
        cleared = sum(any(choice.gain.gate for choice in visit) for visit in sure)
        if (gained, cleared) == (flags, gates):
            break
        flags, gates = gained, cleared
    for key in adventure.left_out():
        yield Fault(f"places.{key}.mark", "it is not on the map, and the story cannot be won")
    shut = {
        path: it for visit in visits for path, it in visit.items() if not _opens(it, flags, gates)
    }
    for path, choice in shut.items():
        if missing := sorted(set(choice.needs) - flags):
            yield Fault(f"{path}.needs", f"{missing[0]!r} cannot always be had before it is needed")
        else:
            yield Fault(f"{path}.gates", f"only {gates} can be cleared before it")
    if not (shut or adventure.left_out()):
        yield Fault("story", 'no choice with `ending = "won"` can be reached in every world')
