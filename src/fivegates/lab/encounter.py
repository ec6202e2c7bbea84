"""The odds of one fight: exact where it can be solved, or else by a bot's play."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from fivegates.kernel.dice import Dice
from fivegates.kernel.ending import Ending
from fivegates.kernel.errors import BadUsage, nearest
from fivegates.kernel.observer import observer_for
from fivegates.kernel.odds import Tree, Unsolvable, branches
from fivegates.kernel.run import Run
from fivegates.kernel.scene import Judge, Outcome, Scene
from fivegates.lab.batch import Setup, crash
from fivegates.lab.bots import bot_named


class Estimate(NamedTuple):
    won: int
    lost: int
    runs: int


def _end(run: Run, outcome: Outcome) -> Ending:
    return Ending("won" if outcome.result == "won" else "lost", outcome.values)


class Encounter:
    """A fight for the party as it stands in a run, whatever it is in the middle of."""

    def __init__(self, run: Run, key: str) -> None:
        if run.outcome:
            raise BadUsage("That run is over. Give a save of one that is still going on.")
        # A fight that stands alone on the stack ends the game, so no story follows from it.
        self._game = replace(run.game, blueprint=replace(run.game.blueprint, end=_end))
        self._start = self._game.thaw(run.snapshot())
        root = self._start.stack[0]
        listed = self._game.scene_types[type(root)].encounters
        known = listed(root, self._start) if listed else {}
        if not known:
            raise BadUsage(f"{run.game.about.title} names no encounters.")
        key = key.strip().lower()
        like = [it for it in known if it.partition(".")[2] == key]
        self.id = like[0] if key not in known and len(like) == 1 else key
        if self.id not in known:
            close = nearest(key, known)
            hint = f"Did you mean {close!r}?" if close else f"Choose from: {', '.join(known)}."
            raise BadUsage(f"There is no encounter {key!r}. {hint}")
        self._open = known[self.id]

    def holdings(self) -> list[str]:
        """The names of what the party has."""
        seen = observer_for(self._game.thaw(self._start.snapshot()))
        return sorted(seen.things[path].name for path in seen.taken)

    def exact(self) -> float | None:
        """The chance of winning under the best play; None if it cannot be worked out."""
        tree, openings = Tree(), {}
        try:
            for chance, run, fight in branches(self._start, self._opened):
                if not isinstance(fight, Scene):
                    return None
                run.stack = [fight]
                openings[tree.begin(run)] = chance
        except Unsolvable:
            return None
        return tree.solve().of(openings)

    def estimate(self, setup: Setup, runs: int, progress: Callable[[int], None] | None) -> Estimate:
        results = []
        for number in range(runs):
            results.append(self._play(setup, setup.seed_of(number)))
            if progress:
                progress(1)
        return Estimate(results.count("won"), results.count("lost"), runs)

    def _opened(self, run: Run) -> Scene | Judge:
        del run.stack[1:]
        return self._open(run.stack[0], run)

    def _play(self, setup: Setup, seed: str) -> str | None:
        run = self._game.thaw(self._start.snapshot())
        run.seed, run.dice, last = seed, Dice.seeded(seed), run.steps + setup.max_steps
        bot = bot_named(self._game, setup.bot, seed)
        try:
            fight = self._opened(run)
            if isinstance(fight, Scene):
                run.stack = []
                run.follow(fight)
            run.origin = run.snapshot()
            while run.outcome is None and run.steps < last:
                if not isinstance(fight, Scene) and (result := fight()):
                    return result
                run.step(bot.choose(run))
        except (Exception, SystemExit) as error:
            raise crash(seed, run.steps, error) from error
        return run.outcome
