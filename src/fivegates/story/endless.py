"""Finds the scripts that plainly never end. Play stops any other that runs away."""

from __future__ import annotations

from typing import TYPE_CHECKING

from fivegates.kernel.content import Fault
from fivegates.story.step import Step
from fivegates.story.verbs import Ask, Do, Go, Run, Stop

if TYPE_CHECKING:
    from fivegates.story.compiled import CompiledStep, CompiledStory


def endless_faults(book: CompiledStory) -> list[Fault]:
    sure = {path: line for path in book.scripts if (line := _sure_jump(book, path))}
    faults: list[Fault] = []
    settled: set[str] = set()
    for path in sorted(sure):
        passed: dict[str, None] = {}
        while path in sure and path not in settled and path not in passed:
            passed[path] = None
            last = sure[path]
            path = last.blocks[last.step.verb()]
        if path in passed:
            why = f"this leads back to {path.rpartition('.')[2]!r} every time, so it never ends"
            faults.append(Fault(f"{last.path}.{last.step.verb()}", f"{why}. Give it an `if`"))
        settled.update(passed)
    return faults


def _sure_jump(book: CompiledStory, path: str) -> CompiledStep | None:
    """The `go` or `run` that a list of steps is sure to come to first."""
    for line in book.blocks[path]:
        step = line.step
        if isinstance(step, Go | Run) and _always(step):
            return line
        if isinstance(step, Do) and _always(step) and "do" in line.blocks:
            return _sure_jump(book, line.blocks["do"])
        if isinstance(step, Stop | Ask) or step.decides or line.blocks:
            return None
    return None


def _always(step: Step) -> bool:
    return step.condition is True and step.chance == 100 and not step.once
