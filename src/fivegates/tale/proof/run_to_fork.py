"""Plays a script from one fork to the next, passing by the steps that do not matter."""

from collections.abc import Container

from fivegates.kernel.errors import Runaway
from fivegates.kernel.run import Run
from fivegates.kernel.scene import Next, Outcome
from fivegates.scenes.outcomes import lost, won
from fivegates.story.compiled import CompiledStep
from fivegates.story.verbs import Ask
from fivegates.tale.proof.facts import scene_of
from fivegates.tale.shop import TaleShop

WON, LOST = "(won)", "(lost)"
"""In place of a command, how a fight is taken to end."""
FALLEN, ENDLESS = "(fallen)", "(endless)"
"""In place of an ending's id."""


class _SecondRoll(Exception):
    pass


class _Listener:
    def __init__(self, heeded: Container[CompiledStep]) -> None:
        self.taken: list[str] = []
        self._heeded, self._has_rolled = heeded, False

    def admits(self, line: CompiledStep) -> bool:
        if line not in self._heeded:
            return False
        if "chance" in line.values:
            # Ways that meet again after one roll must not be told apart at the next.
            if self._has_rolled:
                raise _SecondRoll
            self._has_rolled = True
        return True


def run_to_fork(
    run: Run, choice: str, heeded: Container[CompiledStep]
) -> tuple[str, list[str], bool]:
    """Gives the ending, if any, the steps taken, and whether it stopped before a step."""
    scene, run.imagined = scene_of(run), True
    book = scene.book(run)
    book.listener = listener = _Listener(heeded)
    taken, heard = listener.taken, set[CompiledStep]()
    if choice.startswith("answer") and isinstance((line := scene.waiting(run).line).step, Ask):
        taken.append(f"{line.path}.choices.{int(choice.split()[1]) - 1}")
    try:
        following = _first(run, choice)
        while not following and scene.frames and run.scene is scene:
            if (line := scene.waiting(run).line) in heard or scene.answers(run) != ["next"]:
                break
            heard.add(line)
            following = scene.answer(run, "next")
    except _SecondRoll:
        scene.frames[-1].taken -= 1
        return "", taken, True
    except Runaway:
        return ENDLESS, taken, False
    finally:
        book.listener = None
    if isinstance(following, Outcome):
        return str(following.values.get("ending", FALLEN)), taken, False
    if isinstance(following, TaleShop):
        run.stack.append(following)
    return "", taken, False


def _first(run: Run, choice: str) -> Next:
    scene = scene_of(run)
    if choice in (WON, LOST):
        return scene.resume(run, won() if choice == WON else lost("", ""))
    if not choice:
        return scene.play(run)
    following = run.scene.apply(run, choice)
    if run.scene is not scene and isinstance(following, Outcome):
        run.stack.pop()
        return scene.resume(run, following)
    return following
