"""Lets the release's bots play a plan."""

import random
import tempfile
from functools import cache
from pathlib import Path
from typing import Any

import msgspec

import fivegates
from fivegates.kernel import replay, save
from released import facts
from released.inside import causes
from released.played import Plan, Played, Step

MOST_SAVES = 5

_plain_game = cache(fivegates.load)


def play(given: dict[str, Any]) -> Played:
    played = Played(msgspec.convert(given, Plan), [], {}, "", {})
    try:
        _play(played)
    except Exception as error:
        if not played.plan.remixed:
            raise
        played.failure = f"{type(error).__name__}: {error}"
    return played


def _play(played: Played) -> None:
    plan, steps = played.plan, played.steps
    run, found = causes.start(_game(plan), plan.seed, plan.options)
    bot, luck = run.game.bot(plan.bot, plan.seed), random.Random(plan.seed)
    seen = facts.look(run)
    steps.append(Step("", seen, facts.told(run), found))
    played.saves[0] = save.dump(run).decode()
    visits: dict[str, int] = {}
    saves: dict[str, tuple[int, str]] = {}
    while run.outcome is None and run.steps < plan.steps:
        slips = luck.random() * 100 < plan.slips
        command = luck.choice(run.commands()) if slips else bot.choose(run)
        found = causes.step(run, command)
        before, seen = seen, facts.look(run)
        changed = {name: fact for name, fact in seen.items() if fact != before[name]}
        steps.append(Step(command, changed, facts.told(run), found))
        # One save in each kind of scene, at a step drawn evenly from all that were spent there.
        scene = seen["scene"]
        visits[scene] = visits.get(scene, 0) + 1
        if luck.random() * visits[scene] < 1:
            saves[scene] = run.steps, save.dump(run).decode()
    kept = luck.sample(list(saves.values()), min(len(saves), MOST_SAVES))
    played.saves.update(sorted(kept))
    played.recording = replay.Recorder.of_history(run).dump().decode()
    played.stats = run.stats


def _game(plan: Plan) -> fivegates.Game:
    if plan.pack:
        with tempfile.TemporaryDirectory() as folder:
            return plan.load(Path(folder))
    return fivegates.load(plan.game, tweaks=plan.tweaks) if plan.tweaks else _plain_game(plan.game)
