"""The exact odds of the fight behind a door, from the real swings over every fall of the dice."""

from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from fivegates.kernel.dice import Dice
from fivegates.kernel.game import Game
from fivegates.kernel.odds import Tree, Unsolvable, branches
from fivegates.kernel.run import Run
from fivegates.kernel.state import State
from fivegates.rules.actor import World, actors
from fivegates.scenes.gates.keep.scene import Keep
from fivegates.scenes.swings.scene import Swings

# A screen needs a dozen forecasts, and the player is waiting.
_MOST_BRANCHES = 8000


class Forecast(NamedTuple):
    win: float
    loss: float
    """The mean life lost by the fight's end, before any loot; below 0 for a gain."""
    worst: int
    spends: bool
    """Whether it can use up an ability, such as a revival."""


def forecast(keep: Keep, run: Run, number: int, style: str) -> Forecast | None:
    """None if the fight has too many states."""
    # Every branch copies the run, so this one holds the fighters and nothing else.
    leader = keep.leader(run)
    twin = replace(leader, stats={**leader.stats}, gear={**leader.gear}, items=[])
    ring = Run(run.game, State("", {}, Dice(0, 0), World({twin.id: twin}), [], 0, 0, {}))
    ring.stack.append(keep.fight(ring, number, style))
    return _solved(run.game, ring.snapshot())


@lru_cache(maxsize=128)
def _solved(game: Game, snapshot: bytes) -> Forecast | None:
    ring, tree = game.thaw(snapshot), Tree(_MOST_BRANCHES)
    assert isinstance(ring.scene, Swings)
    hero = actors(ring)[ring.scene.hero]
    try:
        begun = branches(ring, lambda run: run.scene.enter(run))
        openings = [(chance, tree.grow(run)) for chance, run, _ in begun]
    except Unsolvable:
        return None
    after = {end: actors(run)[hero.id] for end, run in tree.ends.items()}
    worst = hero.hp - min(each.hp for each in after.values())
    left = tree.solve(lambda end: after[end].hp).worth
    win = 1.0
    if worst == hero.hp:
        won = tree.solve().worth
        win = sum(chance * won[key] for chance, key in openings)
    return Forecast(
        win,
        hero.hp - sum(chance * left[key] for chance, key in openings),
        worst,
        any(len(each.abilities) < len(hero.abilities) for each in after.values()),
    )
