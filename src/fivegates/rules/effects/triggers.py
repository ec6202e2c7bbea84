"""The interpreter: it runs steps, and lets one trigger set off another within stated limits."""

from collections.abc import Iterable, Sequence

from msgspec import Struct, field

from fivegates.kernel.content import LARGEST
from fivegates.kernel.run import Run
from fivegates.rules.actor import ActiveStatus, Actor
from fivegates.rules.effects.fight import Fight, fight_of
from fivegates.rules.effects.records import Trigger
from fivegates.rules.effects.rulebook import NO_EFFECTS, Effect, Profile, Rulebook, has_effects
from fivegates.rules.effects.steps import LATE, Step
from fivegates.rules.effects.targets import chosen

DEEPEST = 4
"""How many triggers deep a chain goes. A fall is always answered, so that a revival is sure."""
MOST_TIMES = 9
MOST_ACTS = 1000
"""How often steps can act on a target in one chain."""


class Blow(Struct):
    attacker: Actor
    target: Actor
    amount: int
    element: str = ""
    changes: tuple[str, ...] = ()
    """What each source has added to it, as `Owl's Eye +6`."""
    soaked: int = 0


class Chain(Struct):
    """All that follows from one blow, skill or trigger."""

    run: Run
    acts: int = 0
    opened: int = 0
    acting: list[tuple[int, Effect, str]] = field(default_factory=list)
    """The owner, source and trigger of each step under way. None sets itself off again."""
    using: tuple[Actor, Effect] | None = None
    engaged: list[Actor] = field(default_factory=list)
    """The attackers and targets of unfinished blows. Their `fall` triggers wait for the blow."""
    fallen: list[Actor] = field(default_factory=list)
    element: str = ""
    """The element of the current `strike` or `attack` step."""
    striking: int = 0
    """The length of `engaged` when that step began, which tells its blows from nested ones."""
    dealt: int = 0
    """The damage that this step's own blows have dealt."""

    def __enter__(self) -> "Chain":
        self.opened += 1
        return self

    def __exit__(self, *error: object) -> None:
        self.opened -= 1
        if not self.opened:
            self.run.chain = None


def chain_of(run: Run) -> Chain:
    """For `with`: the chain under way, or a new one."""
    if run.chain is None:
        run.chain = Chain(run)
    chain: Chain = run.chain
    return chain


class StepContext(Struct):
    """What a step and its expressions can see."""

    run: Run
    owner: Actor
    effect: Effect
    target: Actor
    place: str = "do"
    status: ActiveStatus | None = None
    blow: Blow | None = None
    other: Actor | None = None
    gained: str = ""
    aimed: Sequence[Actor] | None = None
    """Whom a step with no `to` acts on, if not the owner."""
    dodgers: tuple[Actor, ...] = ()
    struck: tuple[Actor, ...] = ()

    @property
    def fight(self) -> Fight:
        return fight_of(self.run)

    def stat_of(self, actor: Actor, name: str) -> int:
        return stat_of(self.run, actor, name)

    def profile(self, actor: Actor) -> Profile:
        return profile_of(self.run, actor)

    def amount(self, step: Step, key: str = "", otherwise: int = 0) -> int:
        """The number under a step's verb or one of its options."""
        expression = step.values.get(key or step.verb.name)
        if expression is None:
            return otherwise
        size: int = expression.read(self)
        return size if -LARGEST < size < LARGEST else LARGEST if size > 0 else -LARGEST

    def times(self, step: Step) -> int:
        return min(self.amount(step, "times", 1), MOST_TIMES)

    def name(self, step: Step) -> str:
        return step.name or self.effect.name_for(self.owner)


def profile_of(run: Run, actor: Actor) -> Profile:
    book: Rulebook = run.game.rulebook
    if run.chain is not None and (using := run.chain.using) and using[0] is actor:
        return book.profile(actor, using[1])
    return book.profile(actor) if actor.abilities or has_effects(run, actor) else NO_EFFECTS


def change(run: Run, actor: Actor, name: str) -> int:
    """What the actor's statuses, gear and relics add to a stat."""
    if not ((book := run.game.rulebook) and name in book.changed):
        return 0
    profile = profile_of(run, actor)
    return _change(run, actor, profile, name) if name in profile.changes else 0


def _change(run: Run, actor: Actor, profile: Profile, name: str) -> int:
    total = 0
    for expression, effect, index in profile.changes.get(name, ()):
        status = actor.statuses[index] if index >= 0 else None
        total += expression.read(StepContext(run, actor, effect, actor, "changes", status))
    return min(total, LARGEST)


def stat_of(run: Run, actor: Actor, name: str) -> int:
    """The actor's attack, defence or dodge, with all that changes it now."""
    total = fight_of(run).base_figure(run, actor, name) + change(run, actor, name)
    return total if total > 0 else 0


def stats_of(run: Run, actor: Actor, *names: str) -> list[int]:
    """Like `stat_of` for several stats, looking the actor's profile up only once."""
    fight, profile = fight_of(run), profile_of(run, actor)
    totals = []
    for name in names:
        added = _change(run, actor, profile, name) if name in profile.changes else 0
        totals.append(max(fight.base_figure(run, actor, name) + added, 0))
    return totals


def fire(
    run: Run,
    trigger: Trigger,
    owner: Actor,
    blow: Blow | None = None,
    other: Actor | None = None,
    gained: str = "",
    late: bool = False,
) -> None:
    if not (
        (book := run.game.rulebook)
        and trigger in book.answered
        and (hooks := profile_of(run, owner).hooks.get(trigger + LATE if late else trigger))
    ):
        return
    held = owner.statuses.copy()
    with chain_of(run) as chain:
        if len(chain.acting) >= DEEPEST and trigger != "fall":
            return
        for step, effect, index in hooks:
            status = held[index] if index >= 0 else None
            if status and not _due(owner, status, trigger):
                continue
            if (key := (id(owner), effect, trigger)) in chain.acting:
                continue
            chain.acting.append(key)
            context = StepContext(run, owner, effect, owner, trigger, status, blow, other, gained)
            if perform(context, step):
                run.count(f"used {context.name(step)}")
                if run.uses is not None and not getattr(effect.record, "do", ()):
                    run.uses.append((owner.id, effect.path))
            chain.acting.pop()


def _due(owner: Actor, status: ActiveStatus, trigger: str) -> bool:
    borne = any(each is status for each in owner.statuses)
    return borne and not (status.fresh and trigger == "turn_end")


def perform(context: StepContext, step: Step) -> bool:
    """Runs a step on each of its targets, within a chain. Says whether it changed anything."""
    run, owner, chain = context.run, context.owner, context.run.chain
    if step.once and step.mark in owner.spent:
        return False
    cause, run.source, acted = run.source, context.effect.id, False
    for target in (_each_time if "times" in step.values else _targets)(context, step):
        chain.acts += 1
        if chain.acts > MOST_ACTS and not (context.place == "fall" and step.verb.name == "revive"):
            break
        context.target = target
        if step.condition and not step.condition.read(context):
            continue
        if step.chance and (odds := step.chance.read(context)) < 100 and not run.dice.chance(odds):
            continue
        acted |= step.verb.act(context, step, target)
    run.source = cause
    if acted and step.once and context.status:
        owner.statuses = [each for each in owner.statuses if each is not context.status]
    elif acted and step.once:
        owner.spent = sorted([*owner.spent, step.mark])
    return acted


def _each_time(context: StepContext, step: Step) -> Iterable[Actor]:
    targets, times = _targets(context, step), context.times(step)
    # A word is looked up anew each time, so that a random foe is drawn anew.
    rounds = (_targets(context, step) if again and step.to else targets for again in range(times))
    return (target for each in rounds for target in each)


def _targets(context: StepContext, step: Step) -> Sequence[Actor]:
    if step.to == "other":
        return [context.other] if context.other else []
    if step.to:
        return chosen(context.run, context.owner, context.effect, step.to, context.other)
    if context.aimed is None:
        return (context.owner,)
    if not context.dodgers:
        return context.aimed
    # Whoever has dodged all of a skill's blows is spared the rest of it.
    spared = {id(each) for each in context.dodgers} - {id(each) for each in context.struck}
    return [each for each in context.aimed if id(each) not in spared]
