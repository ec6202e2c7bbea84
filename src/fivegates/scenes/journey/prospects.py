"""What a choice's steps hold out, for the line under it, for bots, and for checking a story."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from fivegates.kernel.run import Run
from fivegates.scenes.journey.state import JourneyState
from fivegates.story.compiled import CompiledStep, CompiledStory
from fivegates.story.verbs import Do, Go, Stop

_DEEPEST = 4


class Gamble(NamedTuple):
    chance: int
    gain: list[CompiledStep]
    loss: list[CompiledStep]


class Prospect(NamedTuple):
    sure: list[CompiledStep]
    gambles: list[Gamble]

    @property
    def hoped(self) -> list[CompiledStep]:
        return [*self.sure, *(line for it in self.gambles for line in it.gain)]


def prospect(
    book: CompiledStory, path: str, chance_of: Callable[[CompiledStep], int], depth: int = 0
) -> Prospect:
    """Of the steps at a path. `chance_of` gives the percent chance that a step is taken."""
    found = Prospect([], [])

    def under(line: CompiledStep, *keys: str) -> Prospect:
        block = next((line.blocks[key] for key in keys if key in line.blocks), None)
        is_read = block is not None and depth < _DEEPEST
        return prospect(book, str(block), chance_of, depth + 1) if is_read else Prospect([], [])

    for line in book.blocks[path]:
        chance = chance_of(line)
        if chance == 100 and not (line.blocks or isinstance(line.step, Do | Stop | Go)):
            found.sure.append(line)
            continue
        otherwise = under(line, "else")
        holds = line.blocks or isinstance(line.step, Do)
        taken = under(line, "do", "run", "go") if holds else Prospect([line], [])
        if 0 < chance < 100:
            found.gambles.append(Gamble(chance, taken.hoped, otherwise.hoped))
            continue
        found.sure.extend((taken if chance else otherwise).sure)
        found.gambles.extend((taken if chance else otherwise).gambles)
        if chance and isinstance(line.step, Stop | Go):
            break
    return found


def as_it_stands(journey: JourneyState, run: Run, choice: str) -> Prospect:
    """Of the choice at a content path, with its conditions as they are now."""

    def chance_of(line: CompiledStep) -> int:
        if not (line.step.once or "if" in line.values or "chance" in line.values):
            return 100
        telling = journey.telling(run, line)
        if not telling.holds("if") or (line.step.once and line.path in journey.spent):
            return 0
        return max(min(telling.number("chance"), 100), 0) if "chance" in line.values else 100

    return prospect(journey.book(run), f"{choice}.do", chance_of)


def in_any_case(book: CompiledStory, choice: str) -> Prospect:
    """Of the choice at a content path. Whatever has a condition is a gamble."""
    return prospect(
        book, f"{choice}.do", lambda it: 50 if it.values.keys() & {"if", "chance"} else 100
    )


def deeds(
    journey: JourneyState, run: Run, lines: list[CompiledStep]
) -> Iterator[tuple[str, int, CompiledStep]]:
    """Each step's verb, and its number where it has one."""
    for line in lines:
        telling = journey.telling(run, line)
        if line.effect_step:
            numeric = line.effect_step.verb.takes in ("amount", "signed")
            yield (
                line.effect_step.verb.name,
                telling.amount(line.effect_step) if numeric else 0,
                line,
            )
        else:
            verb = line.step.verb()
            own = getattr(line.step, verb)
            number = telling.number(verb) if verb in line.values else own if type(own) is int else 0
            yield verb, number, line
