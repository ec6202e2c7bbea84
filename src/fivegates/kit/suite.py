"""The suite that every game inherits."""

import os
import subprocess
import sys
from collections.abc import Callable, Iterator, Mapping
from os import PathLike
from pathlib import Path
from typing import Any

import msgspec

from fivegates import catalog
from fivegates.kernel import playback, replay, save
from fivegates.kernel.dice import Dice
from fivegates.kernel.errors import BadFile, Refused
from fivegates.kernel.game import Game
from fivegates.kernel.run import Run
from fivegates.kit import views
from fivegates.kit.golden import check_golden
from fivegates.kit.trial import CheckFailed, Trial, expect
from fivegates.packs.art import art_faults
from fivegates.packs.tree import entries, replaced

__all__ = ["CHECKS", "CheckFailed", "check_game"]

_NONSENSE = ("", "xyzzy", "-1", "999", "²", "{0}", "9" * 5000)
_VERIFY = """
import sys
from fivegates import catalog
from fivegates.kernel import playback, replay
recording = replay.parse(sys.stdin.buffer.read())
game = catalog.load_changed(recording.game, recording.changes)
first = game.thaw(bytes(recording.chapters[0].state))
verdict = playback.verify(recording, game)
print(game.start(first.seed, **first.options).digest(), verdict.differs, verdict.digest)
"""


def check_game(
    game: str | Game,
    *,
    golden: str | PathLike[str] | None = None,
    options: Mapping[str, object] | None = None,
    seeds: int = 2,
    steps: int = 3000,
) -> None:
    """Has bots play `seeds` runs of at most `steps` each, and raises `CheckFailed` at a fault.

    `golden` names the file of a playthrough, which FIVEGATES_REWRITE_GOLDEN=1 writes.
    """
    trial = Trial(
        catalog.load(game) if isinstance(game, str) else game, options or {}, seeds, steps
    )
    for check in CHECKS:
        check(trial)
    if golden is not None:
        check_golden(trial, Path(golden))


def listed_commands_play_and_others_change_nothing(trial: Trial) -> None:
    dice = Dice.seeded("commands")
    for run, _ in trial.samples():
        listed, menu = run.commands(), run.view().menu
        offered = [choice.command for choice in menu.choices if choice.enabled] if menu else []
        for command in dice.shuffled([*listed, *offered])[:4]:
            expect(_accepts(run, f" {command.upper()} "), f"{command!r} is refused", run)
        verbs = [command.partition(" ")[0] for command in (*listed, *run.scene_type.actions)]
        others = [choice.command for choice in menu.choices] if menu else []
        others += (control.command for control in run.view().controls)
        for _ in range(3):
            garbled = f"{dice.pick([*verbs, ''])} {dice.pick(_NONSENSE)} {dice.pick(_NONSENSE)}"
            _accepts(run, garbled)
            _accepts(run, dice.pick([*verbs, *others, ""]))


def _accepts(run: Run, command: str) -> bool:
    twin = run.game.thaw(run.snapshot())
    try:
        twin.step(command)
    except Refused as refusal:
        expect(str(refusal), f"{command[:40]!r} is refused without a reason", run)
        expect(twin.digest() == run.digest(), f"refusing {command[:40]!r} changed the run", run)
        return False
    views.check_events(twin)
    return True


def looking_changes_nothing_and_every_key_resolves(trial: Trial) -> None:
    for fault in art_faults(trial.game.theme):
        raise CheckFailed(f"{fault.path}: {fault.message}")
    for run, _ in trial.samples():
        before = run.digest()
        run.commands()
        views.check_events(run)
        views.check_view(run)
        if run.outcome is None:
            views.check_observation(run)
        expect(run.digest() == before, "looking at the run changed it", run)


def resuming_a_save_equals_playing_on(trial: Trial) -> None:
    for run, _ in trial.samples():
        resumed = save.restore(save.parse(save.dump(run)), lambda *_: trial.game)
        expect(resumed.view() == run.view(), "a resumed run looks different", run)
        expect(resumed.commands() == run.commands(), "a resumed run has other commands", run)
    for bot_name in trial.game.bot_names:
        resumed = trial.start(0)
        for run, command in trial.play(bot_name, 0):
            expect(resumed.snapshot() == run.snapshot(), "a resumed run went another way", run)
            expect(resumed.events == run.events, "a resumed run told other events", run)
            if command:
                resumed = trial.game.thaw(resumed.snapshot())
                resumed.step(command)


def another_process_gives_the_same_digests(trial: Trial) -> None:
    for hash_seed, bot_name in enumerate(("random", "skilled"), 1):
        *_, (run, _) = trial.play(bot_name, 0)
        recording = replay.Recorder.of_history(run).dump()
        verdict = playback.verify(replay.parse(recording), trial.game)
        expect(verdict.digest == run.digest(), "the same commands gave another digest", run)
        other = subprocess.run(
            [sys.executable, "-c", _VERIFY],
            input=recording,
            capture_output=True,
            env={**os.environ, "PYTHONHASHSEED": str(hash_seed)},
            check=False,
        )
        expect(
            other.stdout.decode().split() == [trial.start(0).digest(), "None", run.digest()],
            f"another process played differently: {(other.stdout + other.stderr).decode()}",
        )


def bots_neither_peek_at_the_dice_nor_change_the_run(trial: Trial) -> None:
    for bot_name in trial.game.bot_names:
        blind = trial.game.bot(bot_name, 0)
        for run, command in trial._replace(steps=min(trial.steps, 600)).play(bot_name, 0):
            if command:
                twin = run.copy(seed=run.steps)
                before = twin.digest()
                expect(blind.choose(twin) == command, f"{bot_name} depends on future dice", run)
                expect(twin.digest() == before, f"{bot_name} changed the run", run)


def impossible_saves_are_refused_or_play_on(trial: Trial, tries: int = 150) -> None:
    dice = Dice.seeded("mutations")
    snapshots: dict[type, list[bytes]] = {}
    for run, _ in trial._replace(seeds=1).samples():
        snapshots.setdefault(type(run.scene), []).append(run.snapshot())
    for _ in range(tries):
        state = msgspec.json.decode(dice.pick(dice.pick(list(snapshots.values()))))
        path, value = dice.pick([found for found in _nodes(state, []) if found[0]])
        wrong = dice.pick(_mutations(value))
        try:
            run = trial.game.restore(msgspec.json.encode(replaced(state, path, wrong)))
        except BadFile:
            continue
        try:
            for _ in range(40):
                run.view()
                if run.outcome is None:
                    run.step(dice.pick(run.commands()))
        except Exception as error:
            raise CheckFailed(
                f"a save with {'.'.join(path)} = {wrong!r:.80} loads and then fails: {error!r}"
            ) from error


def _nodes(node: Any, path: list[str]) -> Iterator[tuple[list[str], Any]]:
    yield path, node
    # A long list says nothing that its first entries do not.
    for key, child in list(entries(node).items())[: 3 if isinstance(node, list) else None]:
        yield from _nodes(child, [*path, key])


def _mutations(value: Any) -> list[Any]:
    match value:
        case bool():
            return [not value]
        case int():
            return [-1, 0, value + 1, value + 300, 10**12]
        case str():
            return ["", "unheard_of", value[:-1]]
        case list():
            return [[], value[1:], value[:-1], value + value]
        case dict():
            return [{}, dict(list(value.items())[1:]), dict(list(value.items())[:-1])]
    return [0, "unheard_of"]


CHECKS: tuple[Callable[[Trial], None], ...] = (
    listed_commands_play_and_others_change_nothing,
    looking_changes_nothing_and_every_key_resolves,
    resuming_a_save_equals_playing_on,
    another_process_gives_the_same_digests,
    bots_neither_peek_at_the_dice_nor_change_the_run,
    impossible_saves_are_refused_or_play_on,
)
