"""Plays a released run's commands with today's code, and finds the first step that differs."""

import tempfile
import traceback
import zlib
from collections.abc import Iterator, Sequence
from itertools import accumulate
from operator import or_
from pathlib import Path
from typing import NamedTuple

import fivegates
from released import facts, process
from released.played import Plan, Played


class Correction(NamedTuple):
    """A wrong result of the release. It excuses a run only where `inside/causes.py` saw it."""

    first_seen_in: tuple[str, ...]
    """The facts of which one must differ, for a difference to be put down to it."""
    lingers: bool = False
    """Whether it can first show after the step that it happened in."""


CORRECTIONS = {
    # A finisher looked at the blow before later abilities had changed it.
    "finisher's order": Correction(("foes' life", "life", "places")),
    # A companion had a purse that the party could not spend. Battles show no gold.
    "companion's purse": Correction(("gold", "life", "foes' life", "score"), lingers=True),
    # Surgeon's Roll promised to heal after each victory, and healed after a gate's last.
    "mending inside a gate": Correction(("life", "mana")),
    # An ability that could never act still rolled its chance.
    "idle ability's roll": Correction(("dice",)),
}

# Views are most of the cost, so far beyond a save only some steps get one until something differs.
_CLOSE_STEPS = 100
_STRIDE = 20


class Difference(NamedTuple):
    start: int | None
    """The step of the save that play went on from; None for a run started anew."""
    step: int
    report: str
    excuse: str = ""


def played(plans: Sequence[Plan]) -> Iterator[Played]:
    return process.results("play:play", plans, Played)


def differences(released: Played, start: bool = True, saves: bool = True) -> list[Difference]:
    """The first from the start, and the first from each save."""
    if not released.steps:
        return []
    expected = list(accumulate((step.changed for step in released.steps), or_))
    found = [_first(released, expected, None, 1)] if start else []
    for step in released.saves if saves else ():
        if _first(released, expected, step, _STRIDE):
            found.append(_first(released, expected, step, 1))
    return [it for it in found if it]


def _first(
    released: Played, expected: list[facts.Facts], start: int | None, stride: int
) -> Difference | None:
    first = number = start or 0
    last = len(expected) - 1
    try:
        run = _started(released) if start is None else _resumed(released.saves[start])
        for number in range(first, last + 1):
            if number > first:
                run.step(released.steps[number].command)
            closely = number - first < _CLOSE_STEPS or number % stride == 0 or number == last
            today = facts.look(run) if closely else facts.glance(run)
            if names := facts.differences(expected[number], today):
                lines = [f"{it}: {expected[number][it]} then, {today[it]} now" for it in names]
                report = _report(released, start, number, lines, facts.told(run))
                return Difference(start, number, report, _excuse(released, start, number, names))
    except Exception:
        lines = traceback.format_exc(limit=-4).splitlines()
        return Difference(start, number, _report(released, start, number, lines, []))
    return None


def _resumed(save: str) -> fivegates.Run:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "save.json")
        path.write_text(save, encoding="utf-8")
        return fivegates.resume(path)


def _started(released: Played) -> fivegates.Run:
    plan = released.plan
    # Under a `format = 1` pack, even an empty one, the campaign is in its first edition.
    if plan.pack or plan.game == "campaign":
        with tempfile.TemporaryDirectory() as folder:
            game = plan.load(Path(folder))
    else:
        game = fivegates.load(plan.game, tweaks=plan.tweaks)
    return game.start(plan.seed, **plan.options)


def _excuse(released: Played, start: int | None, number: int, names: list[str]) -> str:
    for earlier in range(number, -1 if start is None else start, -1):
        for cause in released.steps[earlier].causes:
            correction = CORRECTIONS[cause]
            if (correction.lingers or earlier == number) and {*names} & {*correction.first_seen_in}:
                return cause
    return ""


def _kept(pack: str) -> Path:
    """Writes a pack's content where it can be read, since it is too long to print."""
    path = process.CACHE / f"pack-{zlib.crc32(pack.encode()):08x}.toml"
    path.write_text(pack, encoding="utf-8")
    return path


def _report(
    released: Played, start: int | None, number: int, lines: list[str], events: list[str]
) -> str:
    plan, step = released.plan, released.steps[number]
    origin = "the start" if start is None else f"the save at step {start}"
    before = [it.command for it in released.steps[max(number - 5, 1) : number]]
    return "\n  ".join(
        [
            f"{plan.game} run {plan.seed}, from {origin}: step {number}, {step.command!r}, differs",
            f"options {plan.options}, tweaks {plan.tweaks}, after {before}",
            *([f"pack: {_kept(plan.pack)}"] if plan.pack else []),
            *lines,
            "events then:",
            *(f"  {it}" for it in step.events),
            "events now:",
            *(f"  {it}" for it in events),
        ]
    )
