"""Effects in words and badges, written from their steps so that text cannot disagree with play."""

from collections.abc import Iterator, Sequence

from fivegates.kernel.odds import percent
from fivegates.kernel.run import Run
from fivegates.kernel.view import Badge
from fivegates.rules.actor import ActiveStatus, Actor
from fivegates.rules.effects import forecast, skills
from fivegates.rules.effects.fight import fight_of
from fivegates.rules.effects.phrases import listed
from fivegates.rules.effects.records import Source, Status
from fivegates.rules.effects.rulebook import Effect, rulebook
from fivegates.rules.effects.sentences import Sentences, sentence, shows_amount
from fivegates.rules.effects.steps import Step, flattened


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
    return " ".join(Sentences(run, effect, owner, status).whole())


def explained(run: Run, skill: Effect, user: Actor) -> str:
    """A skill's full description: its `about`, its steps, and the statuses that it inflicts.

    Where a step would read as a formula, `about` stands in for the steps.
    """
    record = skill.record
    if _is_told_by_about(Sentences(run, skill, user), skill, skill.do):
        steps = run.text("effect.cooldown", turns=record.cooldown) if record.cooldown else ""
    else:
        steps = described(run, skill, user)
    return " ".join(filter(None, (record.about, steps, *_glosses(run, skill, user, {skill}))))


def _is_told_by_about(wording: Sentences, effect: Effect, steps: Sequence[Step]) -> bool:
    amounts = (it.value for it in steps if it.verb.takes == "amount")
    return bool(effect.record.about) and not all(map(wording.can_read, amounts))


def nature(run: Run, kind: Effect, enemy: Actor) -> str:
    """What an enemy's steps say, and what the skills and statuses that they name are."""
    return " ".join((described(run, kind, enemy), *_glosses(run, kind, enemy, {kind}))).strip()


def _glosses(run: Run, effect: Effect, owner: Actor, told: set[Effect]) -> Iterator[str]:
    """A line for each skill and status that it names, and for those that they name in turn."""
    book = rulebook(run)
    named = [book.effect(f"skills.{key}") for key in effect.record.skills]
    named += (book.status(it.value) for it in flattened(effect.steps) if it.verb.name == "inflict")
    for each in named:
        if each not in told:
            told.add(each)
            if words := each.record.about or described(run, each, owner):
                yield run.text("effect.gloss", name=each.name, about=words)
            if (reach := getattr(each.record, "range", 0)) > 1:
                yield run.text("effect.reach", steps=reach)
            if not each.record.about:
                yield from _glosses(run, each, owner, told)


def summary(run: Run, effect: Effect, owner: Actor | None = None) -> str:
    """The effect's first step in words, short enough for a column, which a formula is not."""
    wording = Sentences(run, effect, owner)
    if not effect.do or _is_told_by_about(wording, effect, effect.do[:1]):
        return ""
    return wording.step(effect.do[0], skills.aim_of(run, effect))


def describe_rest(run: Run, effect: Effect, owner: Actor) -> str:
    """Its `about` and all that follows its first step, for a screen that has shown that step."""
    own = effect.record.about
    rest = Sentences(run, effect, owner).whole(skipped=1, triggers=not own)
    return " ".join((own, *rest)).strip()


def describe_steps(
    run: Run, effect: Effect, steps: Sequence[Step], owner: Actor | None = None, aim: str = ""
) -> str:
    """Some of its steps. `aim` is the word for whom they act on; by default their owner."""
    return Sentences(run, effect, owner).steps(steps, aim)


def describe_gain(run: Run, effect: Effect, step: Step) -> str:
    """A step of a script, as a thing that a choice brings."""
    return Sentences(run, effect, None).gain(step)


def price(run: Run, skill: Effect) -> str:
    costs = skill.record.cost.items()
    return ", ".join(f"{amount} {run.text(f'name.{what}')}" for what, amount in costs if amount)


def badges(run: Run, actor: Actor) -> tuple[Badge, ...]:
    """Its statuses, for every front end."""
    return tuple(_badge(run, actor, each) for each in actor.statuses if actor.hp)


def _badge(run: Run, actor: Actor, status: ActiveStatus) -> Badge:
    effect = rulebook(run).status(status.id)
    record = effect.record
    amount = status.amount if shows_amount(effect) else 0
    words = record.about or described(run, effect, actor, status)
    harmful = skills.is_harmful(rulebook(run), effect)
    return Badge(status.id, record.name, record.look, status.turns, amount, words, harmful)


def intent(run: Run, enemy: Actor) -> str:
    """What an enemy has announced; empty for a plain attack."""
    if enemy.hp and enemy.intent and enemy.intent.stopped:
        return run.text("skill.stopped")
    if not (enemy.hp and (skill := skills.announced(run, enemy))):
        return ""
    steps = Sentences(run, skill, enemy).deeds()
    return run.text("skill.intent" if steps else "skill.idle", skill=skill.name, steps=steps)


def forecast_text(run: Run, user: Actor, skill: Effect, aimed: Actor | None) -> str:
    """What using a skill would do to each fighter, from its real steps."""
    reached = forecast.futures(run, [forecast.using(user, skill, aimed)])
    whole = sum(chance for chance, _ in reached)
    fight, parts = fight_of(run), []
    for each in [*fight.opponents(run, user), *fight.allies(run, user)]:
        ends = [(chance / whole, after, forecast.find(after, each)) for chance, after in reached]
        if facts := [*_facts(run, each, ends)]:
            parts.append(run.text("skill.foreseen", name=each.name, facts=listed(run.text, facts)))
    return sentence("; ".join(parts)) if parts else run.text("skill.idle_now")


def _facts(run: Run, before: Actor, ends: list[tuple[float, Run, Actor]]) -> Iterator[str]:
    changes = {
        (after.hp - before.hp if after.hp else -forecast.taken(imagined, after))
        for _, imagined, after in ends
    }
    if changes != {0}:
        least, most = min(changes, key=abs), max(changes, key=abs)
        if least * most < 0:
            yield run.text("skill.shifts", least=f"{min(changes):+}", most=f"{max(changes):+}")
        else:
            span = run.text("skill.span", least=abs(least), most=abs(most))
            line = "skill.loses" if most < 0 else "skill.regains"
            yield run.text(line, amount=abs(most) if least == most else span)
    had = {(it.id, it.turns, it.amount) for it in before.statuses}
    gains: dict[str, float] = {}
    for chance, _, after in ends:
        new = [it.id for it in after.statuses if (it.id, it.turns, it.amount) not in had]
        for key in dict.fromkeys(new):
            gains[key] = gains.get(key, 0) + chance
    names = [
        rulebook(run).status(key).name + (f" ({percent(chance)})" if chance < 1 - 1e-9 else "")
        for key, chance in gains.items()
    ]
    if names:
        yield run.text("skill.gets", statuses=", ".join(names))
