"""The hero's own moves: a step, going through an exit, and walks that take many turns."""

from typing import cast

from fivegates.rules.board import Board
from fivegates.rules.paths import a_star, apart, toward_nearest
from fivegates.rules.ways import WAYS
from fivegates.scenes.crawl import fighting, loot
from fivegates.scenes.crawl.draughts import draughty_tiles
from fivegates.scenes.crawl.hero import gear_of
from fivegates.scenes.crawl.state import Here, Way
from fivegates.scenes.crawl.wilds import burning, stocking
from fivegates.scenes.crawl.wording import exit_name, gear_change, gear_name

_WAYS = cast("tuple[Way, ...]", tuple(WAYS))
"""In the order of `Board.beside`."""


def way_to(here: Here, tile: int) -> Way:
    return _WAYS[here.lit.beside(here.scene.tile).index(tile)]


def open_ways(here: Here) -> dict[str, int]:
    """The floor beside the hero, by direction."""
    at = here.scene.tile
    if at not in here.ways:
        beside, floor = zip(WAYS, here.lit.beside(at), strict=True), here.cave.floor.bits
        here.ways[at] = {way: tile for way, tile in beside if floor >> tile & 1}
    return here.ways[at]


def step(here: Here, tile: int) -> None:
    scene, run = here.scene, here.run
    scene.facing, scene.tile = way_to(here, tile), tile
    run.tell("moved", "", scene.hero, "", 0, here.lit.spot(tile))
    look_around(here)
    if scene.wild:
        stocking.pick_up(here)
    if tile in scene.potions:
        loot.pick_up(here)
    elif tile in scene.gear:
        gear = gear_of(scene.gear[tile])
        run.tell(
            "said", "crawl.on_gear", gear=gear_name(here, gear), change=gear_change(here, gear)
        )


def look_around(here: Here) -> None:
    """Remembers what is in sight, and tells of the exits and equipment that are new."""
    scene, cave, run = here.scene, here.cave, here.run
    here.lit = cave.sight_from(scene.tile, here.calling.sight)
    known = here.lit.bits & scene.glimpsed.bits
    if known == here.lit.bits:
        return
    fresh = here.lit.bits ^ known
    for tile, code in scene.gear.items():
        if fresh >> tile & 1:
            run.tell("said", "crawl.found_gear", gear=gear_name(here, gear_of(code)))
    for tile, to in zip(cave.exits, here.rules.rooms[scene.room].exits, strict=True):
        if fresh >> tile & 1 and tile not in cave.seen:
            run.tell("said", "crawl.found_exit", exit=exit_name(here, to))
    scene.glimpsed |= here.lit
    cave.seen |= here.lit


def known_floor(here: Here) -> Board:
    return here.cave.floor & here.cave.seen


def exploring_step(here: Here) -> int | None:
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
        or toward_nearest(ground | unseen, start, unseen & draughty_tiles(here))
        or toward_nearest(ground, start, unseen)
    )
    return found[0] if found else None


def route_to(here: Here, goal: int) -> list[int]:
    """Over known floor if it can be; a place glimpsed through a crack is tried through the dark."""
    ground, start = known_floor(here), here.scene.tile
    return a_star(ground, start, goal) or a_star(ground | ~here.cave.seen, start, goal) or []


def places(here: Here) -> list[int]:
    """Where travel is offered to: the known exits and equipment, nearest first."""
    tiles = [tile for tile in _known_places(here) if tile != here.scene.tile]
    return sorted(tiles, key=lambda tile: apart(here.lit, here.scene.tile, tile))


def _known_places(here: Here) -> list[int]:
    return [tile for tile, _ in (*here.known_exits(), *here.known(here.scene.gear))]


def knows_a_place(here: Here) -> bool:
    """Whether there are any `places`. It is asked at every step, so the list is kept."""
    scene = here.scene
    # `glimpsed` is replaced whenever more is seen, and gear is only ever taken or swapped.
    glimpsed, count, known = here.sighted
    if glimpsed is not scene.glimpsed or count != len(scene.gear):
        known = _known_places(here)
        here.sighted = scene.glimpsed, len(scene.gear), known
    return len(known) > (scene.tile in known)


def goal_of(here: Here, spot: str, how: str = "crawl.travel_how") -> int:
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


def foe_is_closing(here: Here) -> bool:
    """Whether one is about to come within reach. Stepping up to it would waste the first blow."""
    gaps = (apart(here.lit, here.scene.tile, foe.tile) for foe in here.foes_in_sight())
    return any(gap <= here.calling.reach + 1 for gap in gaps)


def next_step(here: Here) -> int | None:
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


def halt_if_due(here: Here) -> None:
    """Ends a walk for the gravest reason that the turn just played has given."""
    scene, events = here.scene, here.run.events
    lines = {event.line: event for event in events}
    if any(it.kind == "struck" and it.target == scene.hero and it.amount for it in events):
        halt(here, "crawl.halt_hurt")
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


def halt(here: Here, line: str, name: str = "") -> None:
    here.scene.doing, here.scene.route = "", []
    here.run.tell("said", line, name=name)
