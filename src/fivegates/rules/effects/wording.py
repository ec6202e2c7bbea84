"""Effects in words and badges, written from their steps so that text cannot disagree with play."""

import re
from collections.abc import Iterator, Sequence

from fivegates.kernel.odds import percent
from fivegates.kernel.run import Run
from fivegates.kernel.view import Badge
from fivegates.rules.actor import ActiveStatus, Actor
from fivegates.rules.effects import forecast, skills
from fivegates.rules.effects.expressions import Expression
from fivegates.rules.effects.fight import fight_of
from fivegates.rules.effects.records import Source, Status, Usable
from fivegates.rules.effects.rulebook import Effect, rulebook
from fivegates.rules.effects.steps import Step, names_in
from fivegates.rules.effects.triggers import StepContext
from fivegates.rules.effects.verbs import force_of

_NAME = re.compile(r"[a-z_]+(?:\.\w+)+")
_JOINER = re.compile(r"(?<![\w.])(?:and|or|not|if|else)\b")
_SIGNS = {"//": "/", "*": "x", "==": "=", "!=": "<>"}


def about(run: Run, record: Source, owner: Actor | None = None) -> str:
    """Its own `about`, or else what its steps say. One that is used up says so."""
    if not (record.has_effects or isinstance(record, Status)):
        return record.about
    effect = rulebook(run).of(record)
    if owner and is_spent(effect, owner):
        return run.text("effect.spent")
    return record.about or described(run, effect, owner)


def is_spent(effect: Effect, owner: Actor) -> bool:
    steps = effect.steps
    done = bool(steps) and all(it.once == "run" and it.mark in owner.spent for it in steps)
    return done and not (effect.changes or effect.record.skills or effect.record.resists)


def described(
    run: Run, effect: Effect, owner: Actor | None = None, status: ActiveStatus | None = None
) -> str:
    """An effect in words. Given an owner, numbers that depend only on them are worked out."""
    return " ".join(_Wording(run, effect, owner, status).sentences())


def explained(run: Run, skill: Effect, user: Actor) -> str:
    """A skill's full description: its `about`, its steps, and the statuses that it inflicts.

    Where a step would read as a formula, `about` stands in for the steps.
    """
    wording, book, record = _Wording(run, skill, user, None), rulebook(run), skill.record
    amounts = (it.value for it in skill.do if it.verb.takes == "amount")
    if record.about and not all(map(wording.can_read, amounts)):
        steps = run.text("effect.cooldown", turns=record.cooldown) if record.cooldown else ""
    else:
        steps = described(run, skill, user)
    laid = dict.fromkeys(it.value for it in skill.steps if it.verb.name == "inflict")
    glossed = [it for it in (book.status(key).record for key in laid) if it.about]
    glosses = (run.text("effect.gloss", name=it.name, about=it.about) for it in glossed)
    return " ".join(filter(None, (record.about, steps, *glosses)))


def summary(run: Run, effect: Effect, owner: Actor | None = None) -> str:
    """The effect's first step in words, short enough for a column."""
    return describe_step(run, effect, effect.do[0], owner) if effect.do else ""


def describe_rest(run: Run, effect: Effect, owner: Actor) -> str:
    """Its `about` and all that follows its first step, for a screen that has shown that step."""
    own = effect.record.about
    rest = _Wording(run, effect, owner, None).sentences(skipped=1, triggers=not own)
    return " ".join((own, *rest)).strip()


def describe_step(run: Run, effect: Effect, step: Step, owner: Actor | None = None) -> str:
    """One step, without its conditions."""
    return _Wording(run, effect, owner, None).describe_step(step, "")


def price(run: Run, skill: Effect) -> str:
    costs = skill.record.cost.items()
    return ", ".join(f"{amount} {run.text(f'name.{what}')}" for what, amount in costs if amount)


class _Wording:
    def __init__(
        self, run: Run, effect: Effect, owner: Actor | None, status: ActiveStatus | None
    ) -> None:
        self.run, self.text, self.effect, self.book = run, run.text, effect, rulebook(run)
        self.context = owner and StepContext(run, owner, effect, owner, status=status)

    def sentences(self, skipped: int = 0, triggers: bool = True) -> Iterator[str]:
        text, effect, record = self.text, self.effect, self.effect.record
        if isinstance(record, Usable) and (steps := [*effect.do[skipped:], *effect.then]):
            yield _sentence(self.steps(steps, skills.aim_of(self.run, effect)))
            if record.cooldown:
                yield text("effect.cooldown", turns=record.cooldown)
            if effect.condition:
                yield text("effect.only_if", condition=self.worded(effect.condition))
        if isinstance(record, Status) and record.skips:
            yield text("effect.skips")
        if effect.changes:
            changes = (
                f"{text(f'name.{it}')} {self.signed(by)}" for it, by in effect.changes.items()
            )
            yield _sentence(", ".join(changes))
        for trigger, steps in effect.on.items():
            if steps and triggers:
                yield _sentence(text(f"trigger.{trigger}", steps=self.steps(steps, "")))
        if record.skills:
            names = (self.book.tables.skills[key].name for key in record.skills)
            yield text("effect.teaches", skills=", ".join(names))
        for key, share in record.resists.items():
            what = (self.book.tables.elements.get(key) or self.book.tables.statuses[key]).name
            line = "immune" if share == 100 else "resists" if share > 0 else "weak"
            yield text(f"effect.{line}", what=what, percent=abs(share))

    def steps(self, steps: Sequence[Step], aim: str) -> str:
        return "; ".join(self.step(each, aim) for each in steps)

    def step(self, step: Step, aim: str) -> str:
        text, words = self.text, self.describe_step(step, aim)
        if step.chance and step.chance.constant != 100:
            words = text("effect.chance", chance=self.number(step.chance), step=words)
        if step.condition and step.condition.constant is None:
            words = text("effect.if", step=words, condition=self.worded(step.condition))
        return text(f"effect.once_{step.once}", step=words) if step.once else words

    def describe_step(self, step: Step, aim: str) -> str:
        text, verb, aim = self.text, step.verb, step.to or aim
        if verb.takes == "steps":
            return self.steps(step.value, aim)
        line = f"step.{verb.name}"
        words = text(line, value=self.value(step)) if line in text.templates else verb.name
        if verb.name == "inflict" and "amount" in step.values:
            words += f" {self.number(step.values['amount'])}"
        if "times" in step.values:
            words = text("effect.times", step=words, times=self.number(step.values["times"]))
        if verb.name == "inflict":
            own = self.book.status(step.value).record.turns
            if turns := self.number(step.values["turns"]) if "turns" in step.values else own:
                words = text("effect.for", step=words, turns=turns)
        element = step.values.get("element") or getattr(self.effect.record, "element", "")
        if element and "element" in verb.options:
            words = text(
                "effect.element", step=words, element=self.book.tables.elements[element].name
            )
        if aim in ("", "foe") or (aim == "self" and not step.to):
            return words
        return text("effect.to", step=words, target=text(f"target.{aim}"))

    def value(self, step: Step) -> str | int:
        verb = step.verb
        if verb.takes == "status":
            return self.book.status(step.value).name
        if verb.takes == "enemy":
            return self.book.enemy_name(step.value)
        if verb.takes == "signed":
            return self.signed(step.value)
        if verb.name == "strike" and self.context and self.can_read(step.value):
            return force_of(self.context, step)
        return self.number(step.value) if verb.takes == "amount" else ""

    def can_read(self, expression: Expression) -> bool:
        """Whether it stays the same from one use to the next, as life and gold do not."""
        steady = ("level", "max_life", "max_mana", "strength", "dexterity", "agility", "attack")
        names = [f"self.{it}" for it in (*steady, "rank")] if self.context else []
        names += ["status.amount"] if self.context and self.context.status else []
        return expression.names <= set(names)

    def number(self, expression: Expression) -> str | int:
        if self.can_read(expression):
            return expression.read(self.context)
        words = self.worded(expression)
        return words if _NAME.fullmatch(expression.text.lstrip("-")) else f"({words})"

    def signed(self, expression: Expression) -> str:
        size = str(self.number(expression))
        return size if size.startswith("-") else f"+{size}"

    def worded(self, expression: Expression) -> str:
        joined = _JOINER.sub(lambda it: self.text(f"name.{it[0]}"), expression.text)
        words = _NAME.sub(lambda it: self.name(it[0]), joined)
        return re.sub(r"//|\*|==|!=", lambda it: _SIGNS[it[0]], words)

    def name(self, dotted: str) -> str:
        role, *rest = dotted.split(".")
        if (line := f"name.{role}_{rest[0]}") in self.text.templates:
            return self.text(line, what=rest[-1].replace("_", " "))
        if role == "gained":
            return self.text("name.gained", what=rest[0].replace("_", " "))
        word = self.text(f"name.{rest[0]}", what=rest[-1].replace("_", " "))
        return self.text(f"name.of_{role}", what=word)


def _sentence(words: str) -> str:
    return f"{words[:1].upper()}{words[1:]}."


def badges(run: Run, actor: Actor) -> tuple[Badge, ...]:
    """Its statuses, for every front end."""
    return tuple(_badge(run, actor, each) for each in actor.statuses if actor.hp)


def _badge(run: Run, actor: Actor, status: ActiveStatus) -> Badge:
    effect = rulebook(run).status(status.id)
    record = effect.record
    read = names_in(effect.steps).union(*(it.names for it in effect.changes.values()))
    amount = status.amount if "status.amount" in read or record.stacking == "add" else 0
    words = record.about or described(run, effect, actor, status)
    harmful = skills.is_harmful(rulebook(run), effect)
    return Badge(status.id, record.name, record.look, status.turns, amount, words, harmful)


def intent(run: Run, enemy: Actor) -> str:
    """What an enemy has announced; empty for a plain attack."""
    if enemy.hp and enemy.intent and enemy.intent.stopped:
        return run.text("skill.stopped")
    if not (enemy.hp and (skill := skills.announced(run, enemy))):
        return ""
    steps = summary(run, skill, enemy)
    return run.text("skill.intent" if steps else "skill.idle", skill=skill.name, steps=steps)


def forecast_text(run: Run, user: Actor, skill: Effect, aimed: Actor | None) -> str:
    """What using a skill would do to each fighter, from its real steps."""
    reached = forecast.futures(run, [forecast.using(user, skill, aimed)])
    whole = sum(chance for chance, _ in reached)
    fight, parts = fight_of(run), []
    for each in [*fight.opponents(run, user), *fight.allies(run, user)]:
        ends = [(chance / whole, after, forecast.find(after, each)) for chance, after in reached]
        if facts := ", ".join(_facts(run, each, ends)):
            parts.append(f"{each.name} {facts}")
    return _sentence("; ".join(parts)) if parts else run.text("skill.idle_now")


def _facts(run: Run, before: Actor, ends: list[tuple[float, Run, Actor]]) -> Iterator[str]:
    changes = {
        (after.hp - before.hp if after.hp else -forecast.taken(imagined, after))
        for _, imagined, after in ends
    }
    if changes != {0}:
        least, most = min(changes, key=abs), max(changes, key=abs)
        yield (
            f"{most:+}" if least == most else run.text("skill.span", least=least, most=f"{most:+}")
        )
    had = {(it.id, it.turns, it.amount) for it in before.statuses}
    gains: dict[str, float] = {}
    for chance, _, after in ends:
        new = [it.id for it in after.statuses if (it.id, it.turns, it.amount) not in had]
        for key in dict.fromkeys(new):
            gains[key] = gains.get(key, 0) + chance
    for key, chance in gains.items():
        name = rulebook(run).status(key).name
        yield name if chance > 1 - 1e-9 else f"{name} {percent(chance)}"
