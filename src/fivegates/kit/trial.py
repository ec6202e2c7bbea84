"""Bots' runs of one game, sampled for the checks of the suite."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from fivegates.kernel.errors import Error
from fivegates.kernel.game import Game
from fivegates.kernel.run import Run

# Every step of a run's opening, and of each new scene's, is looked at; then ever fewer.
_OPENING = 12


class CheckFailed(Error, AssertionError):
    """A game broke a promise that all games keep."""


def expect(holds: object, otherwise: str, run: Run | None = None) -> None:
    if not holds:
        where = f" (seed {run.seed}, step {run.steps}, {run.scene_type.name})" if run else ""
        raise CheckFailed(otherwise + where)


class Trial(NamedTuple):
    game: Game
    options: Mapping[str, object]
    seeds: int
    steps: int

    def start(self, seed: int | str) -> Run:
        return self.game.start(seed, **self.options)

    def play(self, bot_name: str, seed: int) -> Iterator[tuple[Run, str]]:
        """The run before each step, with the command to come; at the very end, with none."""
        run, bot = self.start(seed), self.game.bot(bot_name, seed)
        while run.outcome is None and run.steps < self.steps:
            expect(run.commands(), "the run is stuck: there are no commands", run)
            command = bot.choose(run)
            yield run, command
            run.step(command)
        yield run, ""

    def samples(self) -> Iterator[tuple[Run, str]]:
        """Steps from every bot's runs, spread over all kinds of scene that they reach."""
        for bot_name in self.game.bot_names:
            for seed in range(self.seeds):
                seen: dict[type, int] = {}
                for run, command in self.play(bot_name, seed):
                    count = seen[type(run.scene)] = seen.get(type(run.scene), 0) + 1
                    if count % (1 + count // _OPENING) == 0 or count < _OPENING or not command:
                        yield run, command
