"""Puts an effect's steps together into sentences. `wording.py` says which a screen is given."""

import ast
from collections.abc import Iterator, Sequence
from itertools import groupby

from fivegates.kernel.run import Run
from fivegates.rules.actor import ActiveStatus, Actor
from fivegates.rules.effects import skills
from fivegates.rules.effects.expressions import Expression
from fivegates.rules.effects.phrases import Phrases, listed, parsed
from fivegates.rules.effects.records import Status, Usable
from fivegates.rules.effects.rulebook import Effect, rulebook
from fivegates.rules.effects.steps import Step, names_in
from fivegates.rules.effects.targets import at_foes
from fivegates.rules.effects.triggers import StepContext, profile_of
from fivegates.rules.effects.verbs import force_of
from fivegates.rules.fighters import Enemy

_GAINS = ("mana", "gold", "grow", "strength", "dexterity", "agility", "inflict")
"""Verbs whose lines name a thing, which `step.gain` and its like then give or take."""
_UNITS = {"heal": "life", "revive": "life", "damage": "damage", "soak": "damage", "steal": "gold"}
_OTHERS = {
    **dict.fromkeys(("taken", "before_taken", "fall"), "attacker"),
    **dict.fromkeys(("dealt", "before_dealt"), "target"),
}
_STEADY = ("level", "max_life", "max_mana", "strength", "dexterity", "agility", "attack", "rank")


def sentence(words: str) -> str:
    return f"{words[:1].upper()}{words[1:]}."


def shows_amount(status: Effect) -> bool:
    """Whether a status's amount makes any difference."""
    read = names_in(status.steps).union(*(it.names for it in status.changes.values()))
    return "status.amount" in read or status.record.stacking == "add"


class Sentences:
    def __init__(
        self, run: Run, effect: Effect, owner: Actor | None, status: ActiveStatus | None = None
    ) -> None:
        self.run, self.text, self.effect, self.book = run, run.text, effect, rulebook(run)
        self.context = owner and StepContext(run, owner, effect, owner, status=status)
        self.of_enemy = isinstance(effect.record, Enemy) or bool(
            owner and owner.abilities and profile_of(run, owner).enemy
        )
        is_it = self.of_enemy or isinstance(effect.record, Status)
        bearer = "it" if is_it else "user" if isinstance(effect.record, Usable) else "bearer"
        self.roles = {"self": bearer, "other": "foe", "target": "target"}
        self.phrases = Phrases(self.text, self.book.tables, self.roles)

    def whole(self, skipped: int = 0, triggers: bool = True) -> Iterator[str]:
        text, effect, record = self.text, self.effect, self.effect.record
        if isinstance(record, Usable) and (deeds := self.deeds(skipped)):
            yield sentence(deeds)
            if record.cooldown:
                yield text("effect.cooldown", turns=record.cooldown)
            if effect.condition:
                holds = self.phrases.condition(parsed(effect.condition.text))
                yield text("effect.only_if", condition=holds)
        if isinstance(record, Status) and record.skips:
            yield text("effect.skips")
        if effect.changes:
            yield sentence(listed(text, (self._change(*it) for it in effect.changes.items())))
        for trigger, steps in effect.on.items():
            if steps and triggers:
                self.roles["other"] = _OTHERS.get(trigger, "foe")
                yield sentence(text(f"trigger.{trigger}", steps=self.steps(steps, "")))
        if record.skills:
            names = (self.book.tables.skills[key].name for key in record.skills)
            yield text(
                "effect.uses" if self.of_enemy else "effect.teaches", skills=listed(text, names)
            )
        yield from self._resistances()

    def deeds(self, skipped: int = 0) -> str:
        """What using it does. The steps of `then` act on its user."""
        aim = skills.aim_of(self.run, self.effect)
        parts = self.steps(self.effect.do[skipped:], aim), self.steps(self.effect.then, "")
        return "; ".join(filter(None, parts))

    def steps(self, steps: Sequence[Step], aim: str) -> str:
        """`aim` is the word for whom they act on; empty for their owner."""
        told: list[str] = []
        for (is_cure, _), group in groupby(steps, lambda it: (_is_plain_cure(it), it.to)):
            if is_cure:
                cures = list(group)
                names = listed(self.text, (self.book.status(it.value).name for it in cures))
                told.append(self._line("cure", names, cures[0], aim))
            else:
                told += (self._qualified(it, aim) for it in group)
        # A condition must not seem to cover the steps that follow it.
        if any(it.condition or it.chance or it.once for it in steps):
            return "; ".join(told)
        return listed(self.text, told) if told else ""

    def _qualified(self, step: Step, aim: str) -> str:
        text, words = self.text, self.step(step, aim)
        if step.chance and step.chance.constant != 100:
            words = text("effect.chance", chance=self._number(step.chance), step=words)
        if step.condition and step.condition.constant is None:
            node = parsed(step.condition.text)
            if step.once == "run" and not step.chance:
                return text("effect.first", condition=self.phrases.condition(node), step=words)
            words = self.phrases.proviso(node, words)
        return text(f"effect.once_{step.once}", step=words) if step.once else words

    def step(self, step: Step, aim: str) -> str:
        """Without its conditions."""
        text, verb = self.text, step.verb
        if verb.takes == "steps":
            return self.steps(step.value, step.to or aim)
        words = self._deed(step, aim)
        element = self.effect.element_of(step)
        if element and "element" in verb.options:
            name = self.book.tables.elements[element].name
            words = text("effect.element", step=words, element=name)
        if "times" in step.values and (times := self._number(step.values["times"])) != 1:
            words = text("effect.twice" if times == 2 else "effect.times", step=words, times=times)
        return words

    def gain(self, step: Step) -> str:
        """A step as a thing that is brought or lost, where it names one."""
        name = step.verb.name
        if name == "inflict":
            return self._subject(step)
        if name == "cure":
            return self.text("step.cure_gain", value=self._subject(step))
        if name in _GAINS and self.can_read(step.value):
            return self.text(f"step.{name}", value=abs(step.value.read(self.context)))
        return self.step(step, "self")

    def _deed(self, step: Step, aim: str) -> str:
        verb = step.verb
        if verb.takes not in ("amount", "signed"):
            return self._line(verb.name, self._subject(step), step, aim)
        if verb.name == "strike" and self.context and self.can_read(step.value):
            return self._sized(force_of(self.context, step), step, aim)
        if self.can_read(step.value):
            return self._sized(step.value.read(self.context), step, aim)
        return self._worked(parsed(step.value.text), step, aim)

    def _worked(self, node: ast.expr, step: Step, aim: str) -> str:
        """A step whose size is known only when it is taken."""
        match node:
            case ast.Constant(value=int(size)):
                return self._sized(size, step, aim)
            case ast.IfExp(test=test, body=body, orelse=otherwise):
                first = self.phrases.proviso(test, self._worked(body, step, aim))
                last = self._worked(otherwise, step, aim)
                return self.text("effect.otherwise", first=first, last=last)
        name, is_loss = step.verb.name, False
        if isinstance(node, ast.UnaryOp) and step.verb.takes == "signed":
            is_loss, node = isinstance(node.op, ast.USub), node.operand
        words = self.phrases.amount(node)
        if unit := _UNITS.get(name, name * (name in _GAINS)):
            what = self.text(f"name.{'max_life' if name == 'grow' else unit}")
            words = self.text("phrase.worth", what=what, value=words)
        elif name != "add":
            words = f"({words})"
        return self._line(name, words, step, aim, is_loss)

    def _sized(self, size: int, step: Step, aim: str) -> str:
        name, text = step.verb.name, self.text
        if name == "scale":
            line = "scale_none" if size <= 0 else "scale_up" if size >= 100 else "scale_down"
            return text(f"step.{line}", value=abs(size - 100))
        if name == "attack" and size == 100:
            return self._line("attack_plain", size, step, aim)
        if name in _GAINS:
            return self._line(name, text(f"step.{name}", value=abs(size)), step, aim, size < 0)
        if name in _UNITS:
            return self._line(name, text(f"phrase.{_UNITS[name]}", value=size), step, aim)
        if step.verb.takes != "signed":
            return self._line(name, size, step, aim)
        # A package's verb may have one line for both signs.
        has_two = f"step.{name}_less" in text.templates
        return self._line(name, abs(size) if has_two else f"{size:+}", step, aim, size < 0)

    def _subject(self, step: Step) -> str:
        """The status or the enemy that a step names."""
        if step.verb.takes == "enemy":
            return self.book.enemy_name(step.value)
        if step.verb.takes != "status":
            return ""
        status = self.book.status(step.value)
        if step.verb.name != "inflict":
            return status.name
        words, own = self.text("step.inflict", value=status.name), status.record
        if "amount" in step.values:
            words += f" {self._number(step.values['amount'])}"
        elif shows_amount(status):
            words += f" {own.amount}"
        turns = self._number(step.values["turns"]) if "turns" in step.values else own.turns
        return self.text("effect.for", step=words, turns=turns) if turns else words

    def _line(self, verb: str, value: str | int, step: Step, aim: str, less: bool = False) -> str:
        """The verb's line, in the form that suits its sign and whom it acts on."""
        text, whom = self.text, step.to or aim
        line = f"step.{'gain' if verb in _GAINS else verb}"
        if less and f"{line}_less" in text.templates:
            line += "_less"
        if line not in text.templates:
            return verb
        # A potion or a spell that is used on oneself needs no target named.
        if whom == "foe" or (whom == "self" and not step.to and not self.of_enemy):
            hostile = verb == "inflict" and at_foes(whom)
            return text("step.gain_foe" if hostile else line, value=value)
        if whom in ("", "self"):
            return text(f"{line}_self" if f"{line}_self" in text.templates else line, value=value)
        if f"{line}_on" in text.templates:
            return text(f"{line}_on", value=value, target=self._target(whom))
        return text("effect.to", step=text(line, value=value), target=self._target(whom))

    def _target(self, whom: str) -> str:
        if whom == "other":
            return self.text(f"who.{self.roles['other']}")
        own = f"target.enemys_{whom}"
        return self.text(own if self.of_enemy and own in self.text.templates else f"target.{whom}")

    def can_read(self, expression: Expression) -> bool:
        """Whether it stays the same from one use to the next, as life and gold do not."""
        names = [f"self.{it}" for it in _STEADY] if self.context else []
        names += ["status.amount"] if self.context and self.context.status else []
        return expression.names <= set(names)

    def _number(self, expression: Expression) -> str | int:
        if self.can_read(expression):
            return expression.read(self.context)
        return f"({self.phrases.amount(parsed(expression.text))})"

    def _change(self, stat: str, by: Expression) -> str:
        size = str(self._number(by))
        line = "effect.lowers" if size.startswith(("-", "(-")) else "effect.raises"
        size = size.replace("-", "", line == "effect.lowers")
        return self.text(line, what=self.text(f"name.{stat}"), value=size)

    def _resistances(self) -> Iterator[str]:
        tables, names = self.book.tables, dict[int, list[str]]()
        for key, share in self.effect.record.resists.items():
            names.setdefault(share, []).append(
                (tables.elements.get(key) or tables.statuses[key]).name
            )
        for share, what in names.items():
            line = "immune" if share == 100 else "resists" if share > 0 else "weak"
            yield self.text(f"effect.{line}", what=listed(self.text, what), percent=abs(share))


def _is_plain_cure(step: Step) -> bool:
    return step.verb.name == "cure" and not (step.condition or step.chance or step.once)
