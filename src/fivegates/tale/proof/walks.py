"""Turns a route of the search into commands, by playing it in the real game."""

from collections.abc import Callable
from typing import NamedTuple

from fivegates.kernel.bots import Bot
from fivegates.kernel.errors import Refused, Runaway
from fivegates.kernel.game import Game
from fivegates.kernel.run import Run
from fivegates.kernel.view import Spot
from fivegates.scenes.gates.gate import Gate
from fivegates.tale import walking
from fivegates.tale.layout import ahead
from fivegates.tale.proof.facts import scene_of
from fivegates.tale.proof.guide import Guide, way_along
from fivegates.tale.proof.run_to_fork import LOST
from fivegates.tale.shop import TaleShop

SEEDS = 300
"""How many are tried for a route that needs luck."""
MOST_COMMANDS = 60_000
"""For one route, over all seeds."""
MOST_LOSSES = 300
"""Of fights, likewise."""
_PATIENCE = 200
"""Commands spent waiting for something to get out of the way."""


class Walk(NamedTuple):
    run: Run
    arrived: bool


def walk(game: Game, guide: Guide, has_arrived: Callable[[Run], bool], lucky: bool) -> Walk | None:
    """The first run that gets there, or else the one that got furthest."""
    budget, losses, furthest = MOST_COMMANDS, MOST_LOSSES, None
    for seed in range(SEEDS if lucky else 1):
        try:
            run = game.start(seed)
        except Runaway:
            return None
        arrived = _Walker(run, guide, budget, losses).follow(has_arrived)
        if arrived or not furthest or run.steps > furthest.run.steps:
            furthest = Walk(run, arrived)
        budget, losses = budget - run.steps - 1, losses - _not_won(run)
        if arrived or min(budget, losses) <= 0:
            break
    return furthest


def _not_won(run: Run) -> int:
    return run.stats.get("fights", 0) - run.stats.get("fights won", 0)


class _Walker:
    def __init__(self, run: Run, guide: Guide, budget: int, losses: int) -> None:
        self.run, self.guide, self.budget, self.losses = run, guide, budget, losses
        self._path: list[Spot] = []
        self._waited = 0
        self._fight: tuple[Gate, Bot] | None = None
        self._skilled = run.game.bot("skilled", run.seed)

    def follow(self, has_arrived: Callable[[Run], bool]) -> bool:
        run = self.run
        while self._path or not has_arrived(run):
            is_spent = run.steps >= self.budget or _not_won(run) > self.losses
            if run.outcome or is_spent or not (command := self._command()):
                return has_arrived(run)
            try:
                run.step(command)
            except Refused as refusal:
                return isinstance(refusal, Runaway) and self.guide.last[0].target.region is None
            if run.outcome or scene_of(run).frames or scene_of(run).layout(run).walkers:
                self._path = []
        return True

    def _command(self) -> str:
        run, scene = self.run, scene_of(self.run)
        if len(run.stack) > 1 and isinstance(gate := run.stack[1], Gate):
            if not self._fight or self._fight[0] is not gate:
                result = self.guide.foreseen(run)
                loses = result and result.choices[0] == LOST
                self._fight = gate, run.game.bot("random", run.seed) if loses else self._skilled
            return self._fight[1].choose(run)
        if not scene.frames and run.scene is not scene:
            return self._skilled.choose(run)
        if scene.frames:
            if not isinstance(run.scene, TaleShop) and len(answers := scene.answers(run)) == 1:
                return answers[0]
            result = self.guide.foreseen(run)
            return result.choices[0] if result else ""
        if self._path and self._is_clear():
            return way_along(run, self._path.pop(0))
        self._path = self.guide.steps(run)
        if self._path:
            return way_along(run, self._path.pop(0))
        self._waited += 1
        if self.guide.is_lost(run) or self._waited > _PATIENCE or not scene.has_walkers(run):
            return ""
        return self._aside()

    def _is_clear(self) -> bool:
        """A script with no speech may have changed things on the way."""
        scene, spot = scene_of(self.run), self._path[0]
        is_open, placed = walking.met(scene, self.run, spot)
        is_next = abs(spot[0] - scene.at[0]) + abs(spot[1] - scene.at[1]) == 1
        return is_next and (is_open or bool(placed and len(self._path) == 1))

    def _aside(self) -> str:
        """Waits, and now and then steps aside, in case the party is itself in the way."""
        run, scene = self.run, scene_of(self.run)
        ways = walking.ways(scene, run) if self._waited % 8 == 0 else []
        free = [it for it in ways if walking.met(scene, run, ahead(scene.at, it)) == (True, None)]
        return self._skilled.dice.pick(free) if free else "wait"
