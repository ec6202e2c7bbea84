"""The hero's own moves: a step, going through an exit, and walks that take many turns."""

from functools import lru_cache
from typing import cast

from fivegates.kernel.view import WAYS
from fivegates.rules.effects.turns import is_held
from fivegates.rules.space.board import Board
from fivegates.rules.space.paths import a_star, toward_nearest
from fivegates.scenes.crawl import fighting, loot
from fivegates.scenes.crawl.exit_hints import hinted_tiles
from fivegates.scenes.crawl.state import Visit, Way
from fivegates.scenes.crawl.wilds import burning, stocking
from fivegates.scenes.crawl.wording import exit_name, gear_change, gear_name

_WAYS = cast("tuple[Way, ...]", tuple(WAYS))
"""In the order of `Board.beside`."""


def way_to(here: Visit, tile: int) -> Way:
    return _WAYS[here.lit.beside(here.scene.tile).index(tile)]


@lru_cache(maxsize=16)
def _neighbourhoods(stride: int) -> tuple[int, dict[int, dict[str, int]]]:
    """The bits of a tile's neighbours, counted from the northern one, and each subset's ways."""
    subsets: dict[int, dict[str, int]] = {0: {}}
    for way, (dx, dy) in WAYS.items():
        offset = dy * stride + dx
        subsets |= {bits | 1 << stride + offset: it | {way: offset} for bits, it in subsets.items()}
    return max(subsets), subsets


def open_ways(here: Visit) -> dict[str, int]:
    """The directions that have floor beside the hero, and what each adds to a tile."""
    at, stride = here.scene.tile, here.lit.stride
    around, ways = _neighbourhoods(stride)
    return ways[here.cave.floor.bits >> at - stride & around]


def step(here: Visit, tile: int) -> None:
    """Onto the next tile, changing places with any friend there."""
    scene = here.scene
    for friend in scene.friends:
        if friend.tile == tile:
            friend.tile = scene.tile
    scene.facing = way_to(here, tile)
    come_to(here, tile)


def come_to(here: Visit, tile: int) -> None:
    scene, run = here.scene, here.run
    scene.tile = tile
    run.tell("moved", "", scene.hero, "", 0, here.lit.spot(tile))
    look_around(here)
    if scene.wild:
        stocking.pick_up(here)
    if tile in scene.potions:
        loot.pick_up(here)
    elif tile in scene.gear:
        gear = scene.gear[tile]
        run.tell(
            "said", "crawl.on_gear", gear=gear_name(here, gear), change=gear_change(here, gear)
        )


def look_around(here: Visit) -> None:
    """Remembers what is in sight, and tells of the exits and equipment that are new."""
    scene, cave, run = here.scene, here.cave, here.run
    lit = here.lit = here.sight_from(scene.tile)
    glimpsed = lit.bits | scene.glimpsed.bits
    if not (fresh := glimpsed ^ scene.glimpsed.bits):
        return
    if fresh & landmarks(here):
        for tile, piece in scene.gear.items():
            if fresh >> tile & 1:
                run.tell("said", "crawl.found_gear", gear=gear_name(here, piece))
        for tile, to in zip(cave.exits, here.rules.rooms[scene.room].exits, strict=True):
            if fresh >> tile & 1 and tile not in cave.seen:
                run.tell("said", "crawl.found_exit", exit=exit_name(here, to))
    scene.glimpsed = lit.holding(glimpsed)
    cave.seen |= lit


def known_floor(here: Visit) -> Board:
    return here.cave.floor & here.cave.seen


def exploring_step(here: Visit) -> int | None:
    """Toward the nearest known potion that would fit, or else the nearest tile never seen.

    Tiles where a draught blows come first. Every step is one nearer to a goal, or shows something
    new, so exploring always ends.
    """
    ground, start = known_floor(here), here.scene.tile
    found = None
    if loot.has_room(here):
        found = toward_nearest(ground, start, ground.only(here.scene.potions) & here.scene.glimpsed)
    unseen = ~here.cave.seen
    found = (
        found
        or toward_nearest(ground | unseen, start, unseen & hinted_tiles(here))
        or toward_nearest(ground, start, unseen)
    )
    return found[0] if found else None


def route_to(here: Visit, goal: int) -> list[int]:
    """Over known floor if it can be; a place glimpsed through a crack is tried through the dark."""
    ground, start = known_floor(here), here.scene.tile
    return a_star(ground, start, goal) or a_star(ground | ~here.cave.seen, start, goal) or []


def onward_command(here: Visit) -> str:
    """What goes on with a walk. A route through the dark is laid afresh once rock shows on it."""
    route, rock = here.scene.route, here.cave.seen - here.cave.floor
    if any(tile in rock for tile in route):
        return "travel {} {}".format(*rock.spot(route[-1]))
    return "onward"


def places(here: Visit) -> list[int]:
    """Where travel is offered to: the known exits and equipment, nearest first."""
    known = (*here.known_exits(), *here.known_gear())
    tiles = [tile for tile, _ in known if tile != here.scene.tile]
    return sorted(tiles, key=here.gap)


def landmarks(here: Visit) -> int:
    """The bits of all exits and equipment. Gear is only ever taken or swapped, so they are kept."""
    if here.landmarks[0] != len(here.scene.gear):
        tiles = here.lit.only((*here.cave.exits, *here.scene.gear))
        here.landmarks = len(here.scene.gear), tiles.bits, tiles.only(here.cave.exits).bits
    return here.landmarks[1]


def knows_a_place(here: Visit) -> bool:
    """Whether there are any `places`, which is asked at every step."""
    known = landmarks(here) & here.scene.glimpsed.bits | here.landmarks[2] & here.cave.seen.bits
    return known != 0 and known != 1 << here.scene.tile


def goal_of(here: Visit, spot: str, how: str = "crawl.travel_how") -> int:
    """The tile that `travel X Y` or its like names."""
    floor, run, words = here.cave.floor, here.run, spot.split()
    if len(words) != 2 or not all(it.isascii() and it.isdigit() and len(it) < 9 for it in words):
        raise run.refusal(how)
    x, y = map(int, words)
    if x >= floor.width or y >= floor.height:
        raise run.refusal("crawl.off_map", x=floor.width - 1, y=floor.height - 1)
    goal = floor.tile(x, y)
    if goal not in here.cave.seen:
        raise run.refusal("crawl.unseen")
    if goal not in floor:
        raise run.refusal("crawl.solid")
    if goal == here.scene.tile:
        raise run.refusal("crawl.there")
    return goal


def foe_is_closing(here: Visit) -> bool:
    """Whether one is about to come within reach. Stepping up to it would waste the first blow."""
    return any(here.gap(it.tile) <= here.hero_class.reach + 1 for it in here.foes_in_sight())


def next_step(here: Visit) -> int | None:
    """Where the walk stands after this turn; None, with the reason told, if it cannot go on."""
    scene = here.scene
    if scene.doing == "exploring":
        if foe := fighting.target(here):
            halt(here, "crawl.halt_near", foe.name)
            return None
        if foe_is_closing(here):
            return scene.tile
    tile = exploring_step(here) if scene.doing == "exploring" else scene.route.pop(0)
    if tile is None:
        halt(here, "crawl.explored")
    elif tile not in here.cave.floor:
        halt(here, "crawl.dead_end")
    elif scene.wild and (tile in scene.wild.flames or tile in burning.catching(here)):
        halt(here, "wilds.halt_fire")
    elif foe := here.foe_on(tile):
        halt(here, "crawl.barred", foe.name)
    else:
        return tile
    return None


def halt_if_due(here: Visit) -> None:
    """Ends a walk for the gravest reason that the turn just played has given."""
    scene, events = here.scene, here.run.events
    lines = {event.line: event for event in events}
    if any(it.kind == "struck" and it.target == scene.hero and it.amount for it in events):
        halt(here, "crawl.halt_hurt")
    elif not scene.doing or (here.hero.statuses and is_held(here.run, here.hero)):
        halt(here, "crawl.stopped")
    elif "crawl.appeared" in lines:
        halt(here, "crawl.halt_foe", str(lines["crawl.appeared"].values["name"]))
    elif scene.wild and (alarm := next((it for it in events if it.kind == "noticed"), None)):
        halt(here, "crawl.halt_foe", str(alarm.values["name"]))
    elif scene.doing == "travelling" and not scene.route:
        halt(here, "crawl.arrived")
    elif foe := fighting.target(here):
        halt(here, "crawl.halt_near", foe.name)
    elif scene.doing == "exploring" and "crawl.found_exit" in lines:
        halt(here, "crawl.halt_exit")
    elif scene.doing == "exploring" and "crawl.found_gear" in lines:
        halt(here, "crawl.halt_gear")


def halt(here: Visit, line: str, name: str = "") -> None:
    here.scene.doing, here.scene.route = "", []
    here.run.tell("said", line, name=name)
