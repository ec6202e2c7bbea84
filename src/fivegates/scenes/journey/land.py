"""Makes a world: generated from the dice, or read from a drawn map."""

from msgspec import Struct, field

from fivegates.kernel.content import Count
from fivegates.kernel.dice import Dice
from fivegates.kernel.view import WAYS, Spot
from fivegates.rules.space.grid import Grid, spots_of, steps_between
from fivegates.rules.space.terrain import rows_of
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
    relics: list[str] = field(default_factory=list)
    """Those for sale."""


def make_world(adventure: Adventure, dice: Dice) -> tuple[list[str], Spot, list[Site]]:
    """The rows of ground, the start, and the sites. All sites can be reached from the start."""
    world = adventure.world
    rows, start, sites = _drawn(adventure) if world.map else _generated(world, dice)
    wares = [key for key, item in adventure.items.by_id.items() if item.price]
    relics = dice.stream("relics").shuffled(
        [key for key, it in adventure.relics.items() if it.drawn]
    )
    for site in sites:
        place = adventure.places[site.place]
        site.relics, relics = relics[: place.relics], relics[place.relics :]
        site.known = place.kind == "landmark" or place.beacon
        for key in (
            (*place.always, *dice.shuffled(wares)[: place.stock]) if place.stock else place.always
        ):
            site.stock[key] = site.stock.get(key, 0) + 1
    return rows, start, sites


def draw_twists(adventure: Adventure, rung: int, dice: Dice) -> list[str]:
    pools: dict[str, list[str]] = {}
    for key, twist in adventure.twists.items():
        if key not in adventure.ladder[rung - 1 :]:
            pools.setdefault(twist.pool or f" {key}", []).append(key)
    # Each pool has dice of its own, so that a seed is the same world on every rung.
    return [dice.stream(pool).pick(keys) for pool, keys in pools.items()]


def _drawn(adventure: Adventure) -> tuple[list[str], Spot, list[Site]]:
    rows, places = rows_of(adventure.world.map), adventure.marked()
    sites = [Site(places[rows[y][x]], (x, y)) for x, y in spots_of(rows, places)]
    cleared = str.maketrans(dict.fromkeys([START, *places], adventure.world.ground.mark))
    return [row.translate(cleared) for row in rows], spots_of(rows, START)[0], sites


def _generated(world: Land, dice: Dice) -> tuple[list[str], Spot, list[Site]]:
    ground, *others = world.tiles.values()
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

    def drawn(border: str) -> list[str]:
        across, down = range(world.width), range(world.height)
        return ["".join(marks.get((x, y), border) for x in across) for y in down]

    def within_reach() -> list[Spot]:
        # No tile's mark is a space, so it walls the land in even where no tile is solid.
        return Grid(drawn(" "), f" {world.solid}").reachable(start)

    reached = within_reach()
    for site in sites:
        if site.at not in reached:
            _cut_path(
                marks,
                site.at,
                min(reached, key=lambda spot: steps_between(spot, site.at)),
                ground.mark,
            )
            reached = within_reach()
    return drawn(world.solid[:1] or ground.mark), start, sites


def _scattered(world: Land, dice: Dice, inner: list[Spot], start: Spot) -> list[Site]:
    """Each site takes, of a few spots drawn, the one furthest from all that stand so far."""
    sites: list[Site] = []
    taken, free = [start], [spot for spot in inner if spot != start]
    near = [spot for spot in free if 1 < steps_between(spot, start) <= _NEAR]
    for draw in world.draws:
        for place in dice.shuffled(draw.of)[: draw.count]:
            drawn = [dice.pick(near if draw.near and near else free) for _ in range(_CANDIDATES)]
            spot = max(drawn, key=lambda at: min([steps_between(at, it) for it in taken]))
            taken.append(spot)
            free.remove(spot)
            near = [it for it in near if it != spot]
            sites.append(Site(place, spot))
    return sites


def _cut_path(marks: dict[Spot, str], origin: Spot, goal: Spot, ground: str) -> None:
    x, y = origin
    while (x, y) != goal:
        if x != goal[0]:
            x += 1 if goal[0] > x else -1
        else:
            y += 1 if goal[1] > y else -1
        marks[x, y] = ground
