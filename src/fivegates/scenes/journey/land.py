"""Makes a world: generated from the dice, or read from a drawn map."""

from msgspec import Struct, field

from fivegates.kernel.content import Count
from fivegates.kernel.dice import Dice
from fivegates.kernel.view import Spot
from fivegates.rules.terrain import distances, rows_of, spots_of
from fivegates.rules.ways import WAYS
from fivegates.scenes.journey.content import START, Adventure, Land

_PATCH = 7
_CANDIDATES = 12
_NEAR = 4


class Site(Struct, forbid_unknown_fields=True):
    """A place as it stands in one world."""

    place: str
    at: Spot
    known: bool = False
    done: bool = False
    visited: bool = False
    stock: dict[str, Count] = field(default_factory=dict)


def make_world(adventure: Adventure, dice: Dice) -> tuple[list[str], Spot, list[Site]]:
    """The rows of ground, the start, and the sites. All sites can be reached from the start."""
    world = adventure.world
    rows, start, sites = _drawn(adventure) if world.map else _generated(world, dice)
    wares = [key for key, item in adventure.items.by_id.items() if item.price]
    for site in sites:
        place = adventure.places[site.place]
        site.known = place.kind == "landmark" or place.beacon
        for key in (
            (*place.always, *dice.shuffled(wares)[: place.stock]) if place.stock else place.always
        ):
            site.stock[key] = site.stock.get(key, 0) + 1
    return rows, start, sites


def steps_between(here: Spot, there: Spot) -> int:
    return abs(there[0] - here[0]) + abs(there[1] - here[1])


def _drawn(adventure: Adventure) -> tuple[list[str], Spot, list[Site]]:
    rows = rows_of(adventure.world.map)
    places = {place.mark: key for key, place in adventure.places.items() if place.mark}
    sites = [Site(places[rows[y][x]], (x, y)) for x, y in spots_of(rows, places)]
    ground = next(iter(adventure.world.tiles.values())).mark
    cleared = str.maketrans(dict.fromkeys([START, *places], ground))
    return [row.translate(cleared) for row in rows], spots_of(rows, START)[0], sites


def _generated(world: Land, dice: Dice) -> tuple[list[str], Spot, list[Site]]:
    ground, *others = world.tiles.values()
    solid = {tile.mark for tile in others if tile.solid}
    inner = [(x, y) for y in range(1, world.height - 1) for x in range(1, world.width - 1)]
    marks = dict.fromkeys(inner, ground.mark)
    for tile in others:
        for _ in range(len(inner) * tile.share // 100 // _PATCH):
            x, y = dice.pick(inner)
            for _ in range(_PATCH + 2):
                if (x, y) in marks:
                    marks[x, y] = tile.mark
                dx, dy = dice.pick(list(WAYS.values()))
                x, y = x + dx, y + dy
    start = world.width // 2, world.height // 2
    sites = _scattered(world, dice, inner, start)
    marks.update(dict.fromkeys([start, *(site.at for site in sites)], ground.mark))

    def is_open(spot: Spot) -> bool:
        return spot in marks and marks[spot] not in solid

    reached = distances([start], is_open)
    for site in sites:
        if site.at not in reached:
            _cut_path(
                marks,
                site.at,
                min(reached, key=lambda spot: steps_between(spot, site.at)),
                ground.mark,
            )
            reached = distances([start], is_open)
    border = next((tile.mark for tile in others if tile.solid), ground.mark)
    rows = [
        "".join(marks.get((x, y), border) for x in range(world.width)) for y in range(world.height)
    ]
    return rows, start, sites


def _scattered(world: Land, dice: Dice, inner: list[Spot], start: Spot) -> list[Site]:
    """Each site takes, of a few spots drawn, the one furthest from all that stand so far."""
    sites: list[Site] = []
    taken = [start]
    for draw in world.draws:
        for place in dice.shuffled(draw.of)[: draw.count]:
            free = [spot for spot in inner if spot not in taken]
            near = [spot for spot in free if 1 < steps_between(spot, start) <= _NEAR]
            drawn = [dice.pick(near if draw.near and near else free) for _ in range(_CANDIDATES)]
            taken.append(max(drawn, key=lambda spot: min(steps_between(spot, it) for it in taken)))
            sites.append(Site(place, taken[-1]))
    return sites


def _cut_path(marks: dict[Spot, str], origin: Spot, goal: Spot, ground: str) -> None:
    x, y = origin
    while (x, y) != goal:
        if x != goal[0]:
            x += 1 if goal[0] > x else -1
        else:
            y += 1 if goal[1] > y else -1
        marks[x, y] = ground
