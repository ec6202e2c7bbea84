"""A story's scripts, compiled once, and all that is wrong with them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, Protocol

from msgspec import Struct, field

from fivegates.kernel.content import Fault, dangling
from fivegates.kernel.conversion import converted
from fivegates.kernel.errors import suggestion
from fivegates.kernel.game import Game
from fivegates.kernel.text import placeholders
from fivegates.rules.effects import steps as effects
from fivegates.rules.effects.expressions import Expression
from fivegates.rules.effects.names import Scope
from fivegates.story.endless import endless_faults
from fivegates.story.names import Names
from fivegates.story.step import LEADER, Part, Step
from fivegates.story.verbs import EffectStep, Set

if TYPE_CHECKING:
    from fivegates.story.content import Story


class CompiledStep(Struct, eq=False):
    """A step, ready to run."""

    path: str
    step: Step
    values: dict[str, Expression] = field(default_factory=dict)
    """By their keys in the step."""
    blocks: dict[str, str] = field(default_factory=dict)
    """The paths of the lists of steps that it holds or names, likewise."""
    effect_step: effects.Step | None = None


class Listener(Protocol):
    """A proof, while it plays a script."""

    taken: list[str]
    """Gathers the paths of the steps that are taken."""

    def admits(self, line: CompiledStep) -> bool:
        """False for a step to pass by."""


class CompiledStory:
    def __init__(self, story: Story, game: Game) -> None:
        self.story, self.ids = story, story.ids(game)
        self.names = Names(story, self.ids)
        self.blocks: dict[str, list[CompiledStep]] = {}
        """Every list of steps, by its content path."""
        self.faults: list[Fault] = []
        self.sounds: list[Part] = []
        self.listener: Listener | None = None
        self._verbs = {kind.verb(): kind for kind in story.verbs}
        self._named_steps = game.rulebook.tables.steps
        self._scope = Scope(game.rulebook.vocabulary, "script", beyond=self.names.term)
        self._expressions: dict[tuple[object, type, type], Expression] = {}
        self.top = CompiledStep("", Step())
        """Holds the expressions and scripts that lie outside any step, by content path."""
        for part in story.parts():
            self._compile(self.top, part)
        self.scripts = frozenset(self.top.blocks.values())
        """The paths of the lists that are whole scripts, which `stop` ends."""
        self.faults += [] if self.faults else endless_faults(self)

    def lines(self) -> Iterator[CompiledStep]:
        return (line for block in self.blocks.values() for line in block)

    def line_at(self, path: str) -> CompiledStep | None:
        """None for the path of a choice."""
        block, _, index = path.rpartition(".")
        return self.blocks[block][int(index)] if block in self.blocks else None

    def facts(self, expression: Expression) -> set[str]:
        return {fact for name in expression.names for fact in self.names.facts(name)}

    def _compile(self, line: CompiledStep, part: Part) -> None:
        key, kind, value = part
        path = f"{line.path}.{key}".lstrip(".")
        if isinstance(line.step, Set) and kind == "var":
            if value not in self.story.vars:
                self.faults += dangling(path, value, self.story.vars, "variable under [vars] named")
                return
            kind = "test" if isinstance(self.story.vars[value], bool) else "number"
            value = line.step.set[value]
        if kind in ("number", "test"):
            if made := self._expression(value, int if kind == "number" else bool, path):
                line.values[key] = made
        elif kind == "steps" or (kind == "script" and not isinstance(value, str)):
            line.blocks[key] = path
            self.blocks[path] = list(self._lines(value, path))
        elif kind == "words":
            known = [*self.story.vars, LEADER, "gold"] if "{" in value else []
            for name in placeholders(value):
                self.faults += dangling(path, name, known, "variable named")
        elif kind in ("sound", "tune"):
            self.sounds.append(Part(path, kind, value))
        elif kind == "stage":
            quest = self.story.quests.get(getattr(line.step, "quest", ""))
            self.faults += dangling(path, value, quest.all_stages if quest else [value], kind)
        elif (own := self.story.part_faults(Part(path, kind, value), line.step)) is not None:
            self.faults += own
        elif kind != "speaker" or value == value.lower():
            self.faults += dangling(path, value, self.ids[kind], kind)
            if kind == "script":
                line.blocks[key] = f"scripts.{value}"

    def _expression(self, written: object, kind: type, path: str) -> Expression | None:
        key = written, type(written), kind
        if key not in self._expressions:
            made = effects.Compiler({}, self.faults).expression(written, kind, path, self._scope)
            if made is None:
                return None
            self._expressions[key] = made
        return self._expressions[key]

    def _lines(self, written: Sequence[dict[str, Any]], path: str) -> Iterator[CompiledStep]:
        for index, each in enumerate(written):
            if line := self._line(each, f"{path}.{index}"):
                for part in line.step.parts():
                    self._compile(line, part)
                self.faults += (Fault(f"{line.path}.{key}", why) for key, why in _idle(line))
                yield line

    def _line(self, written: dict[str, Any], path: str) -> CompiledStep | None:
        verbs = [key for key in written if key in self._verbs or key in effects.VERBS]
        own = [self._verbs[key] for key in verbs if key in self._verbs]
        options = {key for it in own for key in it.__struct_encode_fields__ if key != it.verb()}
        verbs = [key for key in verbs if key not in options]
        if len(verbs) > 1:
            both = f"`{verbs[0]}` and `{verbs[1]}`"
            self.faults.append(Fault(path, f"a step has one verb: give {both} a step each"))
        elif not verbs:
            self.faults.append(self._no_verb(written, path))
        elif verbs[0] not in self._verbs:
            return self._effect_step(written, path)
        elif step := converted(written, self._verbs[verbs[0]], path, self.faults):
            return CompiledStep(path, step)
        return None

    def _no_verb(self, written: dict[str, Any], path: str) -> Fault:
        for key in written:
            if not any(key in it.__struct_encode_fields__ for it in self._verbs.values()):
                others = suggestion(key, [*self._verbs, *effects.VERBS])
                return Fault(f"{path}.{key}", f"unknown verb. {others}")
        return Fault(path, "needs a verb, such as `say` or `set`")

    def _effect_step(self, written: dict[str, Any], path: str) -> CompiledStep | None:
        """A step of a skill's kind, such as `heal`."""
        common = {
            key: it for key, it in written.items() if key in EffectStep.__struct_encode_fields__
        }
        rest = {key: it for key, it in written.items() if key not in common}
        effect_step = effects.Compiler(self._named_steps, self.faults).step(rest, path, self._scope)
        step = converted(common, EffectStep, path, self.faults)
        if not (effect_step and step):
            return None
        line = CompiledStep(path, step, effect_step=effect_step)
        for each in effects.flattened([effect_step]):
            if each.verb.fight_only or "foe" in each.to:
                self.faults.append(Fault(each.path, "this step can act only in a fight"))
            held = (each.condition, each.chance, *each.values.values())
            for index, value in enumerate(held):
                if isinstance(value, Expression):
                    line.values[f"{each.path} {index}"] = value
        return line


def _idle(line: CompiledStep) -> Iterator[Fault]:
    yield from line.step.faults()
    condition, chance = line.values.get("if"), line.values.get("chance")
    if condition and condition.constant is False:
        yield Fault("if", "this step can never act: its condition is always false")
    if chance and chance.constant is not None and not 0 < chance.constant <= 100:
        yield Fault("chance", f"must be from 1 to 100 percent, not {chance.constant}")
