"""What many tests do with a run."""

import subprocess
import sys

import pytest
import tomli

import fivegates
from fivegates import catalog
from fivegates.kernel.dice import Dice
from fivegates.kernel.save import Changes, Pack


class Rigged(Dice, dict=True):
    """Gives the listed results of `below`, then rolls as usual. `bounds` notes what was asked."""

    def below(self, bound):
        self.bounds.append(bound)
        return self.rolls.pop(0) if self.rolls else super().below(bound)


def packed(game, *files):
    """The game under a pack for each of these texts."""
    packs = tuple(Pack("test", tomli.loads(text)) for text in files)
    return catalog.load_changed(game, Changes(packs))


def rig(run, *rolls):
    run.dice = Rigged(run.dice.key, run.dice.state)
    run.dice.rolls, run.dice.bounds = list(rolls), []
    return run.dice


def finish(run, bot="skilled", seed=0, steps=200_000):
    player = run.game.bot(bot, seed)
    while run.outcome is None and run.steps < steps:
        run.step(player.choose(run))
    return run


def told(run):
    """The latest step in words."""
    return " ".join(filter(None, map(run.text.tell, run.events)))


def refused(run, command):
    """Why a command is refused, having checked that it changed nothing."""
    before = run.digest()
    with pytest.raises(fivegates.Refused) as refusal:
        run.step(command)
    assert run.digest() == before
    return str(refusal.value)


def cli(*arguments, typed="", **keywords):
    """Runs the real command."""
    return subprocess.run(
        [sys.executable, "-m", "fivegates", *map(str, arguments)],
        input=typed,
        capture_output=True,
        encoding="utf-8",
        timeout=300,
        **keywords,
    )
