"""Crossing the world: a step, what it brings into sight, and walking to a goal."""

from functools import lru_cache
from math import isqrt

from fivegates.kernel.run import Run
from fivegates.kernel.view import UNKNOWN, WAYS, Spot
from fivegates.rules.space.grid import beside
from fivegates.scenes.journey.party import pass_night
from fivegates.scenes.journey.state import JourneyState

_WAY_OF = {offset: way for way, offset in WAYS.items()}


def in_sight(journey: JourneyState, run: Run) -> dict[int, slice]:
    """The part of each row that is."""
    reach = min(max(journey.adventure(run).world.sight + journey.perk(run, "sight"), 1), 64)
    return _disc(journey.at, reach, len(journey.seen[0]), len(journey.seen))


@lru_cache(256)
def _disc(at: Spot, reach: int, width: int, height: int) -> dict[int, slice]:
    rows = range(max(at[1] - reach, 0), min(at[1] + reach + 1, height))
    halves = {y: isqrt(reach * (reach + 1) - (y - at[1]) ** 2) for y in rows}
    return {y: slice(max(at[0] - it, 0), min(at[0] + it + 1, width)) for y, it in halves.items()}


def look_about(journey: JourneyState, run: Run) -> bool:
    """Lifts the fog nearby. Returns whether a new site came into sight."""
    spans, seen = in_sight(journey, run), journey.seen
    for y, span in spans.items():
        if UNKNOWN in seen[y][span]:
            seen[y] = seen[y][: span.start] + journey.rows[y][span] + seen[y][span.stop :]
    places, found = journey.adventure(run).places, False
    for site in journey.sites:
        part = None if site.known else spans.get(site.at[1])
        if not (part and part.start <= site.at[0] < part.stop):
            continue
        place = places[site.place]
        if place.kind != "ambush" or journey.perk(run, "watchful") > 0:
            site.known = found = True
            run.tell("said", "journey.sighted", place=place.name)
    return found


def step(journey: JourneyState, run: Run, to: Spot) -> bool:
    """Moves to a neighbouring open tile. Returns whether that gives cause to stop."""
    journey.facing = _WAY_OF[to[0] - journey.at[0], to[1] - journey.at[1]]
    journey.at = to
    pass_night(journey, journey.step_costs(run)[journey.rows[to[1]][to[0]]])
    run.count("moves")
    run.tell("moved", "", journey.party[0], at=to)
    return look_about(journey, run) | (reached_site(journey, run) is not None)


def turn_back(journey: JourneyState, run: Run) -> None:
    """Takes back the step onto a barrier that was not opened. It costs no night."""
    for site in journey.barriers(run):
        if site.at == journey.at:
            (x, y), (dx, dy) = journey.at, WAYS[journey.facing]
            journey.at = x - dx, y - dy
            place = journey.adventure(run).places[site.place]
            run.tell(
                "moved", "journey.turned_back", journey.party[0], at=journey.at, place=place.name
            )
            return


def reached_site(journey: JourneyState, run: Run) -> int | None:
    """The ambush beside the party, or else the site underfoot."""
    places = journey.adventure(run).places
    near, underfoot = (journey.at, *beside(journey.at)), None
    for index, site in enumerate(journey.sites):
        if site.at in near and not site.done:
            if places[site.place].kind == "ambush":
                return index
            if underfoot is None and site.at == journey.at:
                underfoot = index
    return underfoot


def path_to(journey: JourneyState, run: Run, goal: Spot) -> list[Spot]:
    """Empty where no way is known."""
    routes, path = journey.routes(run), []
    while goal in routes and goal != journey.at:
        path.append(goal)
        goal = routes[goal][1]
    return path[::-1]


def walk(journey: JourneyState, run: Run, goal: Spot) -> None:
    """Walks until it arrives or has cause to stop, and thinks again when the fog hid something."""
    costs = journey.step_costs(run)
    while path := path_to(journey, run, goal):
        expected = [costs[journey.seen[y][x]] for x, y in path]
        for spot in path:
            before = journey.seen.copy()
            if step(journey, run, spot):
                return
            seen = journey.seen
            if seen != before and expected != [costs.get(seen[y][x]) for x, y in path]:
                break
    if journey.at != goal:
        run.tell("said", "journey.no_way_on")


def nearest_fog(journey: JourneyState, run: Run) -> Spot | None:
    seen = journey.seen
    routes = journey.routes(run) if UNKNOWN in "".join(seen) else ()
    return next(((x, y) for x, y in routes if seen[y][x] == UNKNOWN), None)
