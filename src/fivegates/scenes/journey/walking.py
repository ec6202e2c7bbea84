"""Crossing the world: a step, what it brings into sight, and walking to a goal."""

from fivegates.kernel.run import Run
from fivegates.kernel.view import UNKNOWN, Spot
from fivegates.rules.ways import WAYS
from fivegates.scenes.journey.land import steps_between
from fivegates.scenes.journey.party import pass_night
from fivegates.scenes.journey.state import JourneyState

_WAY_OF = {offset: way for way, offset in WAYS.items()}


def in_sight(journey: JourneyState, run: Run) -> list[Spot]:
    reach = min(max(journey.adventure(run).world.sight + journey.perk(run, "sight"), 1), 64)
    x, y = journey.at
    return [
        (x + dx, y + dy)
        for dy in range(-reach, reach + 1)
        for dx in range(-reach, reach + 1)
        if dx * dx + dy * dy <= reach * (reach + 1) and journey.mark_at((x + dx, y + dy))
    ]


def look_about(journey: JourneyState, run: Run) -> bool:
    """Lifts the fog nearby. Returns whether a new site came into sight."""
    spots = in_sight(journey, run)
    for x, y in spots:
        row = journey.seen[y]
        if row[x] == UNKNOWN:
            journey.seen[y] = row[:x] + journey.rows[y][x] + row[x + 1 :]
    places, found = journey.adventure(run).places, False
    for site in journey.sites:
        place = places[site.place]
        hidden = place.kind == "ambush" and journey.perk(run, "watchful") <= 0
        if not (site.known or hidden) and site.at in spots:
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


def reached_site(journey: JourneyState, run: Run) -> int | None:
    """The ambush beside the party, or else the site underfoot."""
    places = journey.adventure(run).places
    waiting = [(index, site) for index, site in enumerate(journey.sites) if not site.done]
    for index, site in waiting:
        if places[site.place].kind == "ambush" and steps_between(site.at, journey.at) <= 1:
            return index
    return next((index for index, site in waiting if site.at == journey.at), None)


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
        expected = [costs[journey.mark_at(spot) or UNKNOWN] for spot in path]
        for spot in path:
            if step(journey, run, spot):
                return
            if expected != [costs.get(journey.mark_at(each) or UNKNOWN) for each in path]:
                break
    if journey.at != goal:
        run.tell("said", "journey.no_way_on")


def nearest_fog(journey: JourneyState, run: Run) -> Spot | None:
    return next((spot for spot in journey.routes(run) if journey.mark_at(spot) == UNKNOWN), None)
