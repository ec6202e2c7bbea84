"""Steps on a tale's map: the party's, and those of things that wander or patrol."""

from collections.abc import Container

from fivegates.kernel.dice import Dice
from fivegates.kernel.run import Run
from fivegates.kernel.search import reachable, trail
from fivegates.kernel.view import WAYS, Spot
from fivegates.rules.space.grid import beside
from fivegates.story.verbs import LARGEST_PARTY
from fivegates.tale.layout import Layout, Placed, ahead, way_between
from fivegates.tale.looks import is_seen
from fivegates.tale.state import TaleState

_WANDERING = 40
"""The percent of its turns on which a wanderer tries a step."""
_MOST_PACES = 1_000_000


def met(scene: TaleState, run: Run, spot: Spot) -> tuple[bool, Placed | None]:
    """Whether the party can step onto a tile, and the thing whose script that would run."""
    return met_among(scene, scene.layout(run), spot, scene.things_at(run, spot))


def met_among(
    scene: TaleState, layout: Layout, spot: Spot, things: list[Placed]
) -> tuple[bool, Placed | None]:
    solid = [it for it in things if it.thing.solid]
    if not solid and not layout.is_open(spot):
        return False, None
    return not solid, next(filter(scene.is_scripted, solid or things), None)


def ways(scene: TaleState, run: Run) -> list[str]:
    return [way for way in WAYS if any(met(scene, run, ahead(scene.at, way)))]


def step(scene: TaleState, run: Run, way: str) -> None:
    """Any script that it sets off is left for the scene to play."""
    spot = ahead(scene.at, way)
    is_open, placed = met(scene, run, spot)
    scene.facing = way
    if is_open:
        move_party(scene, spot)
        run.tell("moved", "", scene.party[0], at=spot)
    if placed is None:
        pass_turn(scene, run)
        return
    if not is_open and placed.thing.turns:
        scene.change(placed, facing=way_between(spot, scene.at))
    run.count(f"met {placed.map}.{placed.key}")
    scene.begin(run, f"{placed.path}.script", placed)


def move_party(scene: TaleState, spot: Spot) -> None:
    scene.facing = way_between(scene.at, spot)
    scene.trail = [scene.at, *scene.trail][: LARGEST_PARTY - 1]
    scene.at = spot


def is_free(scene: TaleState, run: Run, spot: Spot) -> bool:
    """For a thing to step onto."""
    return spot != scene.at and met(scene, run, spot)[0]


def pass_turn(scene: TaleState, run: Run) -> None:
    layout = scene.layout(run)
    if not layout.walkers:
        return
    scene.paces = (scene.paces + 1) % _MOST_PACES
    for placed in scene.present(run, layout.walkers):
        here, state, patrol = scene.spot_of(placed), scene.state_of(placed), placed.thing.patrol
        way: str
        if patrol:
            way = patrol[state.leg % len(patrol)]
        else:
            # Not the run's dice: the same commands then walk the same way under any seed.
            dice = Dice.seeded(f"{placed.fact}/{scene.paces}")
            way = dice.pick(list(WAYS))
            if not (dice.chance(_WANDERING) and ahead(here, way) in layout.range_of(placed)):
                continue
        if is_free(scene, run, spot := ahead(here, way)) and not state.done:
            leg = (state.leg + 1) % len(patrol) if patrol else 0
            scene.change(placed, at=spot, facing=way, leg=leg)


def routes(layout: Layout, start: Spot, stops: Container[Spot]) -> dict[Spot, Spot]:
    """Each tile that a walk reaches or runs into, with the one before. None goes past a stop."""

    def onward(spot: Spot) -> list[Spot]:
        if spot != start and (spot in stops or not layout.is_open(spot)):
            return []
        return [it for it in beside(spot) if it in stops or layout.is_open(it)]

    return reachable([start], onward)


def known_routes(scene: TaleState, run: Run) -> dict[Spot, Spot]:
    """Those that keep off all that the player can see is in the way."""
    layout = scene.layout(run)
    stops = {
        scene.spot_of(it)
        for it in scene.present(run)
        if it.thing.solid
        or (is_seen(run.game, it) and scene.is_scripted(it) and it.thing.mark not in layout.legend)
    }
    return routes(layout, scene.at, stops)


def path_to(scene: TaleState, run: Run, goal: Spot) -> list[Spot]:
    found = known_routes(scene, run)
    return trail(found, goal) if goal in found else []
