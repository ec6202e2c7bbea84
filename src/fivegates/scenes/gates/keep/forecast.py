"""The exact odds of the fight behind a door, from the real swings over every fall of the dice.

A screen needs a dozen of them at once. So the fight is played on a run that holds the fighters and
nothing else, and since the monsters' patience ends it, one pass from swing to swing solves it.
"""

from collections.abc import Hashable
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from fivegates.kernel.dice import Dice
from fivegates.kernel.game import Game
from fivegates.kernel.odds import branches
from fivegates.kernel.run import Run
from fivegates.kernel.scene import Next, Scene
from fivegates.kernel.state import State
from fivegates.rules.actor import Actor, World, actors
from fivegates.scenes.gates.keep.scene import Keep

_MOST_STATES = 10_000
# However slight a risk is, rounding must not hide it.
_NEARLY = 1 - 1e-8


class Forecast(NamedTuple):
    win: float
    loss: float
    """The mean life lost by the fight's end, before any loot; below 0 for a gain."""
    worst: int
    spends: bool
    """Whether it can use up an ability, such as a revival."""


def forecast(keep: Keep, run: Run, number: int, style: str) -> Forecast | None:
    """None if the fight has too many states."""
    leader = _twin(keep.leader(run))
    leader.gear, leader.items = leader.gear.copy(), []
    ring = _ring(run.game, {leader.id: leader}, [])
    ring.stack.append(keep.fight(ring, number, style))
    return _solved(run.game, ring.snapshot(), leader.id)


@lru_cache(maxsize=128)
def _solved(game: Game, snapshot: bytes, hero_id: str) -> Forecast | None:
    start = game.thaw(snapshot)
    ends: list[tuple[float, Actor]] = []
    states, act, budget = [(1.0, start)], _begin, _MOST_STATES
    while states:
        if (budget := budget - len(states)) < 0:
            return None
        reached: dict[Hashable, list[tuple[float, Run]]] = {}
        for so_far, run in states:
            for chance, after, outcome in branches(run, act, _copy):
                if outcome is None:
                    reached.setdefault(after.scene.key(after), []).append((so_far * chance, after))
                else:
                    ends.append((so_far * chance, actors(after)[hero_id]))
        states = [(sum(chance for chance, _ in ways), ways[0][1]) for ways in reached.values()]
        act = _swing
    hero, least = actors(start)[hero_id], min(each.hp for _, each in ends)
    return Forecast(
        1.0 if least else min(sum(chance for chance, each in ends if each.hp), _NEARLY),
        hero.hp - sum(chance * each.hp for chance, each in ends),
        hero.hp - least,
        any(len(each.abilities) < len(hero.abilities) for _, each in ends),
    )


def _begin(run: Run) -> Next:
    return run.scene.enter(run)


def _swing(run: Run) -> Next:
    return run.scene.apply(run, "wait")


def _ring(game: Game, fighters: dict[str, Actor], stack: list[Scene]) -> Run:
    return Run(game, State("", {}, Dice(0, 0), World(fighters), stack, 0, 0, {}))


def _copy(run: Run) -> Run:
    """Shares what a swing never changes in place: gear, items and the scene's lists."""
    fighters = {key: _twin(each) for key, each in actors(run).items()}
    return _ring(run.game, fighters, [replace(run.scene)])


def _twin(actor: Actor) -> Actor:
    return replace(actor, stats=actor.stats.copy(), abilities=actor.abilities.copy())
