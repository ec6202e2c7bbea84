"""Turns the steps in content into what the interpreter runs, and refuses any that cannot act."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, get_args

from msgspec import Struct, field

from fivegates.kernel.content import Fault, dangling
from fivegates.kernel.errors import suggestion
from fivegates.rules.actor import Actor
from fivegates.rules.effects.expressions import BadExpression, Expression, compiled
from fivegates.rules.effects.names import Scope
from fivegates.rules.effects.records import Target

if TYPE_CHECKING:
    from fivegates.rules.effects.triggers import StepContext

Takes = Literal["amount", "signed", "true", "flag", "status", "element", "enemy", "steps"]
"""An `amount` is a number above 0, and `signed` any but 0; either may be an expression."""

COMMON = ("if", "chance", "to", "times", "once", "name")
TARGETS = (*get_args(Target), "other")
BEFORE_A_BLOW = ("before_dealt", "before_taken")
OUTSIDE_FIGHTS = ("script", "reward")
DEEPEST_CALL = 4
MOST_IN_ALL = 400
"""The most steps in one list, counting those of the lists that it calls."""
LAST_STAGE = 9
LATE_STAGES = (4, 5)
"""Finishing and soaking wait until both sides have changed the blow."""
LATE = " late"
THIS_FIGHT = " this fight"


class Verb(Struct, frozen=True, kw_only=True):
    """A kind of step. docs/effects.md says how to add one."""

    name: str
    takes: Takes
    """The kind of value that content writes after the name."""
    act: Callable[[StepContext, Step, Actor], bool]
    """Acts on one target, and says whether that changed anything."""
    options: Mapping[str, Takes] = field(default_factory=dict)
    """Further keys that a step may have, with the kinds of their values."""
    stage: int = LAST_STAGE
    """Below `LAST_STAGE`, the verb modifies a blow that is about to land; lower stages go first."""
    harms: bool = False
    """Whether it is bad for its target. A skill with such a step is aimed at a foe by default."""
    strikes: bool = False
    """Whether it lands a blow, which the skill's later steps can read."""
    fight_only: bool = False
    """Whether a story's script or a reward is refused for using it."""
    wanted: Callable[[StepContext, Step, Actor], bool] | None = None
    """Whether it would do anything to that target now; by default it always would."""

    @property
    def keys(self) -> dict[str, Takes]:
        return {self.name: self.takes, "times": "amount", **self.options}


VERBS: dict[str, Verb] = {}


def add_verb(verb: Verb) -> None:
    """Makes a verb known to all content. Its line of text is `step.<name>`."""
    if VERBS.setdefault(verb.name, verb) is not verb or verb.name in COMMON:
        raise ValueError(f"a step already has a key named {verb.name!r}")


class Step(Struct, kw_only=True):
    """One compiled step: a verb, its values, and when and on whom it acts."""

    path: str
    verb: Verb
    values: dict[str, Any]
    """By key, the verb's and its options': an `Expression`, an id, a flag, or more steps."""
    condition: Expression | None = None
    chance: Expression | None = None
    to: str = ""
    once: Literal["", "run", "fight"] = ""
    name: str = ""

    @property
    def value(self) -> Any:
        return self.values[self.verb.name]

    @property
    def mark(self) -> str:
        """What `Actor.spent` holds once it has acted."""
        return self.path + THIS_FIGHT * (self.once == "fight")

    @property
    def is_arithmetic(self) -> bool:
        """Whether it only works out a blow's damage. Soaking uses a status up."""
        return self.verb.stage < LATE_STAGES[-1] and not (self.chance or self.once)

    @property
    def stage(self) -> int:
        return min(each.verb.stage for each in flattened([self]))


def flattened(steps: Sequence[Step]) -> Iterator[Step]:
    """The steps, each followed by those that it calls."""
    for step in steps:
        yield step
        if step.verb.takes == "steps":
            yield from flattened(step.value)


def names_in(steps: Sequence[Step]) -> set[str]:
    held = (
        it
        for step in flattened(steps)
        for it in (step.condition, step.chance, *step.values.values())
    )
    return {name for it in held if isinstance(it, Expression) for name in it.names}


class Compiler:
    """Compiles one list of steps. What is wrong goes to `faults`, and that step is left out."""

    def __init__(self, named: Mapping[str, Sequence[dict[str, Any]]], faults: list[Fault]) -> None:
        self.named, self.faults = named, faults
        self._calling: list[str] = []
        self._left = MOST_IN_ALL

    def steps(self, written: Sequence[dict[str, Any]], path: str, scope: Scope) -> list[Step]:
        made = []
        for index, each in enumerate(written):
            self._left -= 1
            if self._left < 0:
                self.faults.append(Fault(path, f"comes to more than {MOST_IN_ALL} steps"))
                break
            known = len(self.faults)
            step = self._step(each, f"{path}.{index}", scope)
            if step and self._is_sound(step, scope, known):
                made.append(step)
            if scope.place == "do" and step and _strikes(step):
                scope = scope._replace(blow=True)
        return made

    def step(self, written: dict[str, Any], path: str, scope: Scope) -> Step | None:
        known = len(self.faults)
        step = self._step(written, path, scope)
        return step if step and self._is_sound(step, scope, known) else None

    def _is_sound(self, step: Step, scope: Scope, faults_before: int) -> bool:
        if well_formed := len(self.faults) == faults_before:
            self.faults += _idle_faults(step, scope)
        return well_formed

    def expression(self, written: object, kind: type, path: str, scope: Scope) -> Expression | None:
        try:
            return compiled(written, kind, scope.term)
        except BadExpression as error:
            self.faults.append(Fault(path, str(error)))
            return None

    def _step(self, written: dict[str, Any], path: str, scope: Scope) -> Step | None:
        if (verb := self._verb(written, path)) is None:
            return None
        step = Step(path=path, verb=verb, values={})
        kinds = verb.keys
        for key, value in written.items():
            here = f"{path}.{key}"
            if key in kinds:
                step.values[key] = self._value(value, kinds[key], here, scope)
            elif key == "if":
                step.condition = self.expression(value, bool, here, scope)
            elif key == "chance":
                step.chance = self.expression(value, int, here, scope)
            elif key == "to" and self._among(value, TARGETS, here, "target"):
                step.to = value
            elif key == "once" and (value in ("run", "fight") or isinstance(value, bool)):
                step.once = "run" if value is True else value or ""
            elif key == "once":
                self.faults.append(Fault(here, 'must be true, or "fight" for once in each'))
            elif key == "name" and isinstance(value, str) and 0 < len(value) <= 40:
                step.name = value
            elif key == "name":
                self.faults.append(Fault(here, "must be text of 1 to 40 characters"))
            elif key != "to":
                others = suggestion(key, [*verb.options, *COMMON])
                self.faults.append(Fault(here, f"`{verb.name}` has no such key. {others}"))
        return step

    def _verb(self, written: dict[str, Any], path: str) -> Verb | None:
        verbs = [VERBS[key] for key in written if key in VERBS]
        if len(verbs) == 1:
            return verbs[0]
        if verbs:
            both = f"`{verbs[0].name}` and `{verbs[1].name}`"
            self.faults.append(Fault(path, f"a step has one verb: give {both} a step each"))
        elif strange := [key for key in written if key not in COMMON]:
            others = suggestion(strange[0], VERBS)
            self.faults.append(Fault(f"{path}.{strange[0]}", f"unknown verb. {others}"))
        else:
            self.faults.append(Fault(path, "needs a verb, such as `damage` or `heal`"))
        return None

    def _value(self, value: Any, kind: Takes, path: str, scope: Scope) -> Any:
        if kind in ("amount", "signed"):
            return self.expression(value, int, path, scope)
        if kind == "steps":
            return self._called(value, path, scope)
        if kind in ("true", "flag"):
            if value is not True and (kind == "true" or value is not False):
                self.faults.append(Fault(path, "must be true" + " or false" * (kind == "flag")))
            return value
        words = scope.vocabulary
        ids = {"status": words.statuses, "element": words.elements, "enemy": words.enemies}
        self._among(value, list(ids[kind]), path, kind)
        return value

    def _among(self, value: object, known: Sequence[str], path: str, what: str) -> bool:
        if isinstance(value, str):
            self.faults += dangling(path, value, known, what)
        else:
            self.faults.append(Fault(path, f"must be the id of a {what}, in quotes"))
        return value in known

    def _called(self, name: Any, path: str, scope: Scope) -> list[Step]:
        if not self._among(name, list(self.named), path, "list of steps"):
            return []
        if name in self._calling:
            self.faults.append(Fault(path, f"{name!r} would call itself without end"))
        elif len(self._calling) == DEEPEST_CALL:
            self.faults.append(Fault(path, f"calls nest deeper than the limit of {DEEPEST_CALL}"))
        else:
            self._calling.append(name)
            steps = self.steps(self.named[name], f"steps.{name}", scope)
            self._calling.pop()
            return steps
        return []


def _strikes(step: Step) -> bool:
    return any(each.verb.strikes for each in flattened([step]))


def _idle_faults(step: Step, scope: Scope) -> Iterator[Fault]:
    """Why a step that is well formed could still never act."""
    verb, place = step.verb, scope.place

    def never(key: str, why: str) -> Fault:
        return Fault(f"{step.path}.{key}", f"this step can never act: {why}")

    if step.condition and step.condition.constant is False:
        yield never("if", "its condition is always false")
    if step.chance and (chance := step.chance.constant) is not None and not 0 < chance <= 100:
        yield Fault(f"{step.path}.chance", f"must be from 1 to 100 percent, not {chance}")
    if step.to == "other" and not scope.other:
        yield never("to", scope.lacks("other fighter"))
    for key, kind in verb.keys.items():
        size = step.values[key].constant if isinstance(step.values.get(key), Expression) else None
        # Scaling or capping a blow to nothing is a thing to do.
        least = 0 if verb.name in ("scale", "cap", "strike") and key == verb.name else 1
        if size is not None and (size < least if kind == "amount" else size == 0):
            yield never(key, f"`{key}` is always {size}")
    if place == "steps":
        return
    if place == "reward" and (verb.fight_only or "foe" in step.to):
        yield Fault(step.path, "this step can act only in a fight")
    if verb.stage < LAST_STAGE and place not in BEFORE_A_BLOW:
        yield never(verb.name, "it changes a blow, which needs `before_dealt` or `before_taken`")
    elif verb.stage < LAST_STAGE and step.to:
        yield Fault(f"{step.path}.to", f"is never read: `{verb.name}` acts on the blow")
    if verb.name == "revive" and place not in ("do", *OUTSIDE_FIGHTS) and step.to in ("", "self"):
        if place != "fall":
            yield never("revive", "its owner has not fallen. Put it under `on.fall`")
        elif not (step.once or step.condition or step.chance):
            yield Fault(f"{step.path}.revive", "needs `once`, `if` or `chance`, or no fight ends")
