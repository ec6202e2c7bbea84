"""The exact odds of the fight behind a door, from the real swings over every fall of the dice.

A screen needs a dozen of them at once. So the fight is played on a run that holds the fighters and
nothing else, and since the monsters' patience ends it, one pass from swing to swing solves it.
"""

from collections import deque
from collections.abc import Generator, Hashable, Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from fivegates.kernel.dice import Dice
from fivegates.kernel.game import Game
from fivegates.kernel.odds import branches
from fivegates.kernel.run import Run
from fivegates.kernel.scene import Next
from fivegates.kernel.state import State
from fivegates.rules.actor import Actor, actors, companions
from fivegates.rules.effects import skills
from fivegates.rules.effects.forecast import twin
from fivegates.scenes.gates.keep.scene import Keep

_MOST_BRANCHES = 6_000
"""For all the fights on a screen together, since the player waits for them all."""
_SAMPLES = 12
"""How often a fight that is left unsolved is played, for an estimate."""
# However slight a risk is, rounding must not hide it.
_NEARLY = 1 - 1e-8


class Forecast(NamedTuple):
    win: float
    loss: float
    """The mean life lost by the fight's end, before any loot; below 0 for a gain."""
    worst: int
    spends: bool
    """Whether it can use up an ability, such as a revival."""
    mana: float
    """The mean that it uses."""
    is_exact: bool = True


def forecasts(
    keep: Keep, run: Run, doors: Sequence[int], styles: Sequence[str]
) -> dict[int, dict[str, Forecast]]:
    """By door and weapon. An estimate, where a fight can go too many ways."""
    rings = {door: {it: _ring(keep, run, door, it) for it in styles} for door in doors}
    unlike = dict.fromkeys(ring for row in rings.values() for ring in row.values())
    solved = _solved(run.game, tuple(unlike), keep.leader(run).id)
    return {door: {it: solved[row[it]] for it in row} for door, row in rings.items()}


def _ring(keep: Keep, run: Run, number: int, style: str) -> bytes:
    leader = keep.leader(run)
    party = {it.id: it.twin() for it in (leader, *companions(run, leader))}
    for each in party.values():
        # What is merely carried would only tell like fights apart.
        each.items = [key for key in each.items if key in skills.known(run, each)]
    # The world holds more than the fighters: the twists that lie on every enemy.
    world = replace(run.shared, actors=party)
    ring = Run(run.game, State("", {}, Dice(0, 0), world, [], 0, 0, {}))
    ring.stack.append(keep.fight(ring, number, style))
    return ring.snapshot()


@lru_cache(maxsize=16)
def _solved(game: Game, rings: Sequence[bytes], hero_id: str) -> dict[bytes, Forecast]:
    """The fights take turns, a branch each, so that a hopeless one starves no simple one."""
    solved: dict[bytes, Forecast] = {}
    waiting = deque((ring, _solving(game, ring, hero_id)) for ring in rings)
    for _ in range(_MOST_BRANCHES):
        if not waiting:
            break
        ring, solving = waiting.popleft()
        try:
            next(solving)
            waiting.append((ring, solving))
        except StopIteration as done:
            solved[ring] = done.value
    return solved | {ring: _estimate(game, ring, hero_id) for ring, _ in waiting}


def _estimate(game: Game, snapshot: bytes, hero_id: str) -> Forecast:
    start, ends = game.thaw(snapshot), []
    for sample in range(_SAMPLES):
        run = twin(start)
        run.dice = Dice.seeded(f"estimate/{sample}")
        outcome = _begin(run)
        while outcome is None:
            outcome = _swing(run)
        ends.append((1 / _SAMPLES, actors(run)[hero_id]))
    return _summed(game, actors(start)[hero_id], ends)._replace(is_exact=False)


def _solving(game: Game, snapshot: bytes, hero_id: str) -> Generator[None, None, Forecast]:
    start = game.thaw(snapshot)
    ends: list[tuple[float, Actor]] = []
    states, act = [(1.0, start)], _begin
    while states:
        reached: dict[Hashable, list[tuple[float, Run]]] = {}
        for so_far, run in states:
            for chance, after, outcome in branches(run, act, twin):
                yield
                if outcome is None:
                    reached.setdefault(after.scene.key(after), []).append((so_far * chance, after))
                else:
                    ends.append((so_far * chance, actors(after)[hero_id]))
        states = [(sum(chance for chance, _ in ways), ways[0][1]) for ways in reached.values()]
        act = _swing
    return _summed(game, actors(start)[hero_id], ends)


def _summed(game: Game, hero: Actor, ends: list[tuple[float, Actor]]) -> Forecast:
    least = min(each.hp for _, each in ends)
    return Forecast(
        1.0 if least else min(sum(chance for chance, each in ends if each.hp), _NEARLY),
        hero.hp - sum(chance * each.hp for chance, each in ends),
        hero.hp - least,
        any(
            each.spent != hero.spent or _boons(game, each) < _boons(game, hero) for _, each in ends
        ),
        hero.stats.get("mana", 0) - sum(chance * it.stats.get("mana", 0) for chance, it in ends),
    )


def _boons(game: Game, actor: Actor) -> int:
    return sum(game.rulebook.tables.statuses[it.id].lasts == "run" for it in actor.statuses)


def _begin(run: Run) -> Next:
    return run.scene.enter(run)


def _swing(run: Run) -> Next:
    return run.scene.apply(run, "wait")
