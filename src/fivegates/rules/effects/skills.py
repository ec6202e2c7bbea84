"""Using skills, spells and potions, and how a fighter that plays itself chooses among them."""

from collections.abc import Iterable, Iterator, Sequence

from fivegates.kernel.errors import Refused, nearest
from fivegates.kernel.run import Run
from fivegates.rules.actor import Actor, Intent, add_gold, gold_of
from fivegates.rules.blows import wound
from fivegates.rules.effects.fight import fight_of
from fivegates.rules.effects.rulebook import Effect, Rulebook, rulebook
from fivegates.rules.effects.steps import Step, flattened
from fivegates.rules.effects.targets import PICKED, at_foes, candidates, chosen
from fivegates.rules.effects.triggers import StepContext, chain_of, fire, perform, profile_of
from fivegates.rules.effects.verbs import force_of
from fivegates.rules.items import carried, items_of

Cast = tuple[Effect, Actor | None]
"""A skill, and whom it is aimed at."""


def known(run: Run, actor: Actor, in_battle: bool = False) -> dict[str, Effect]:
    """Its spells and then its skills, by id."""
    found, book, items = {}, rulebook(run), items_of(run)
    if items.spells and (in_battle or items.spells_anywhere):
        found = {key: book.of(it) for key, it in carried(actor, items.spells).items()}
    for each in profile_of(run, actor).skills:
        found[each.id] = each
    return found


def is_harmful(book: Rulebook, status: Effect, seen: tuple[Effect, ...] = ()) -> bool:
    """Whether a status works against its bearer."""
    lowers = (it.text.startswith("-") for it in status.changes.values())
    weakens = any(percent < 0 for percent in status.record.resists.values())
    own = [
        (trigger, step)
        for trigger, steps in status.on.items()
        for step in flattened(steps)
        if step.to in ("", "self")
    ]
    hurts = (harms(book, step, (*seen, status)) or _worsens(it, step) for it, step in own)
    return status.record.harmful or status.record.skips or weakens or any(lowers) or any(hurts)


def _worsens(trigger: str, step: Step) -> bool:
    if step.verb.name not in ("add", "scale") or (size := step.value.constant) is None:
        return False
    return bool(size > (100 if step.verb.name == "scale" else 0)) == (trigger == "before_taken")


def harms(book: Rulebook, step: Step, seen: tuple[Effect, ...] = ()) -> bool:
    if step.verb.name == "inflict":
        status = book.status(step.value)
        return status not in seen and is_harmful(book, status, seen)
    lowers = step.verb.takes == "signed" and step.value.text.startswith("-")
    return step.verb.harms or (lowers and step.verb.name != "add")


def aim_of(run: Run, skill: Effect) -> str:
    """The word for its targets."""
    if skill.record.target:
        return str(skill.record.target)
    book = rulebook(run)
    return book.aims.get(skill) or book.aims.setdefault(skill, _aim_by_steps(book, skill))


def _aim_by_steps(book: Rulebook, skill: Effect) -> str:
    aimed = [step for step in flattened(skill.do) if step.to in ("", "other")]
    if any(harms(book, step) for step in aimed):
        return "foe"
    return "fallen_ally" if any(step.verb.name == "revive" for step in aimed) else "self"


def choices(run: Run, user: Actor, skill: Effect) -> Sequence[Actor | None]:
    """Whom a player can aim it at: `None` alone where there is nothing to pick."""
    word = aim_of(run, skill)
    found = candidates(run, user, skill, word)
    return found if word in PICKED or not found else [None]


def named(run: Run, user: Actor, typed: str, among: dict[str, Effect]) -> Effect:
    """The skill that a player means by an id or a name, if it can be used now."""
    names = {" ".join(each.name.lower().split()): each for each in among.values()}
    if (skill := among.get(typed) or names.get(typed)) is None:
        close = nearest(typed[:40], names)
        guess = run.text("skill.guess", close=names[close].name) if close else ""
        unlearned = items_of(run).spells.get(typed)
        shown, guess = (unlearned.name, "") if unlearned else (repr(typed[:40]), guess)
        raise run.refusal("skill.unknown", name=user.name, skill=shown, guess=guess)
    if why := why_not(run, user, skill):
        raise Refused(why)
    return skill


def force(run: Run, user: Actor, skill: Effect) -> int:
    """Of its first blow, before the scene's formula; 0 if it strikes none."""
    step = next((it for it in flattened(skill.do) if it.verb.strikes), None)
    return force_of(StepContext(run, user, skill, user), step) if step else 0


def obstacle(run: Run, user: Actor, skill: Effect) -> str:
    """Why it cannot be used now, whoever is in reach; empty if it can."""
    record, text = skill.record, run.text
    if (level := getattr(record, "level", 1)) > user.level:
        return text(
            "skill.too_high", skill=skill.name, needed=level, name=user.name, level=user.level
        )
    if left := user.cooldowns.get(skill.path):
        return text("skill.cooling", skill=skill.name, turns=left)
    for what, price in record.cost.items():
        held = {"life": user.hp, "gold": gold_of(run, user)}.get(what, user.stats.get(what, 0))
        if price > held - (what == "life"):
            word = text(f"name.{what}")
            return text(
                "skill.too_dear", skill=skill.name, cost=price, what=word, name=user.name, held=held
            )
    if skill.condition and not skill.condition.read(StepContext(run, user, skill, user, "if")):
        return text("skill.not_now", skill=skill.name)
    return ""


def why_not(run: Run, user: Actor, skill: Effect) -> str:
    """An obstacle, or that nobody is in reach; empty if it is ready."""
    if (why := obstacle(run, user, skill)) or choices(run, user, skill):
        return why
    return run.text("skill.no_target", skill=skill.name)


def is_ready(run: Run, user: Actor, skill: Effect) -> bool:
    return not obstacle(run, user, skill) and bool(choices(run, user, skill))


def is_wanted(run: Run, user: Actor, skill: Effect, aimed: Actor | None = None) -> bool:
    """Whether any of its steps would do something. It rolls no dice."""
    context = StepContext(run, user, skill, user, other=aimed)
    for step in flattened(skill.do):
        if step.verb.takes == "steps" or (step.once and step.mark in user.spent):
            continue
        word = aim_of(run, skill) if step.to in ("", "other") else step.to
        for each in [aimed] if aimed and word in PICKED else candidates(run, user, skill, word):
            context.target = each
            allowed = not step.condition or step.condition.read(context)
            if allowed and (not step.verb.wanted or step.verb.wanted(context, step, each)):
                return True
    return False


def use(
    run: Run,
    user: Actor,
    skill: Effect,
    aimed: Actor | None = None,
    line: str = "skill.used",
    targets: Sequence[Actor] | None = None,
) -> None:
    """Pays for it and takes its steps. A scene that knows its `targets` may say so."""
    record, word = skill.record, aim_of(run, skill)
    if targets is None:
        targets = chosen(run, user, skill, word, aimed)
        if len(targets) == 1 and record.shape != "single":
            targets = fight_of(run).caught(run, user, skill, targets[0])
    other = aimed or next(iter(targets), None)
    cause, run.source = run.source, skill.id
    if line:
        run.tell("said", line, user.id, name=user.name, skill=skill.name, item=skill.name)
    if run.uses is not None:
        run.uses.append((user.id, skill.path))
    _pay(run, user, skill)
    take_steps(run, user, skill, skill.do, targets, other)
    run.source = cause
    fire(run, "skill_used", user, other=other)


def take_steps(
    run: Run,
    user: Actor,
    skill: Effect,
    steps: Sequence[Step],
    targets: Sequence[Actor],
    other: Actor | None = None,
) -> None:
    context = StepContext(run, user, skill, user, other=other, aimed=targets)
    with chain_of(run) as chain:
        outer, chain.using = chain.using, (user, skill)
        for step in steps:
            if user.hp:
                perform(context, step)
        chain.using = outer


def _pay(run: Run, user: Actor, skill: Effect) -> None:
    cost = skill.record.cost
    if cost.get("mana"):
        user.stats["mana"] = max(user.stats.get("mana", 0) - cost["mana"], 0)
    if "gold" in cost:
        add_gold(run, user, -cost["gold"])
    if "life" in cost and (life := min(cost["life"], user.hp - 1)) > 0:
        wound(run, user, user, life, skill.name)
    if skill.record.cooldown:
        # The turn of its use is counted too.
        user.cooldowns[skill.path] = skill.record.cooldown + 1


def wanted_uses(run: Run, user: Actor, among: Iterable[Effect]) -> Iterator[Cast]:
    """Each way to use one of these now that would do something."""
    for skill in among:
        for aimed in () if obstacle(run, user, skill) else choices(run, user, skill):
            if is_wanted(run, user, skill, aimed):
                yield skill, aimed


def turning(run: Run, enemy: Actor) -> bool:
    """Whether it takes up its desperate moves when it next chooses."""
    own = profile_of(run, enemy).enemy
    calm = not (enemy.intent and enemy.intent.desperate)
    return bool(own and own.record.desperate) and calm and enemy.hp * 2 <= enemy.max_hp


def cycle_of(run: Run, enemy: Actor) -> list[Effect]:
    own = profile_of(run, enemy).enemy if enemy.abilities else None
    if own is None:
        return []
    desperate = enemy.intent and enemy.intent.desperate
    return [*map(rulebook(run).of, own.record.desperate if desperate else own.record.moves)]


def announce(run: Run, enemy: Actor) -> None:
    """Has an enemy choose its next action. One with neither skills nor moves rolls no dice."""
    if not (enemy.hp and enemy.abilities):
        return
    profile = profile_of(run, enemy)
    record = profile.enemy and profile.enemy.record
    if not (record and (profile.skills or record.moves or record.desperate)):
        enemy.intent = None
        return
    intent = enemy.intent = enemy.intent or Intent()
    intent.skill, intent.stopped = "", False
    ready = [
        it for it in profile.skills if not obstacle(run, enemy, it) and _may_help(run, enemy, it)
    ]
    weights = [*(it.record.weight for it in ready), record.plain_weight]
    if ready and (index := run.dice.weighted(weights)) < len(ready):
        intent.skill = ready[index].path
        return
    if cycle := cycle_of(run, enemy):
        begun = intent.step >= 0
        intent.step = (intent.step + 1) % len(cycle) if begun else run.dice.below(record.openings)
    if turning(run, enemy):
        intent.step, intent.desperate = 0, True
        cycle = cycle_of(run, enemy)
        run.count(f"{enemy.kind} desperate")
        run.tell("noticed", "skill.desperate", enemy.id, name=enemy.name)
    for _ in cycle:
        if not obstacle(run, enemy, cycle[intent.step]):
            intent.skill = cycle[intent.step].path
            return
        intent.step = (intent.step + 1) % len(cycle)


def _may_help(run: Run, enemy: Actor, skill: Effect) -> bool:
    """One with no target in reach is still chosen, if that is a foe whom it can walk up to."""
    out_of_reach = at_foes(aim_of(run, skill)) and not choices(run, enemy, skill)
    return out_of_reach or is_wanted(run, enemy, skill)


def announced(run: Run, enemy: Actor) -> Effect | None:
    """The skill or move that it has chosen, unless that was stopped."""
    intent = enemy.intent
    if intent and intent.skill and not intent.stopped:
        return rulebook(run).effect(intent.skill)
    return None


def play_intent(run: Run, enemy: Actor) -> bool:
    """Plays what an enemy has announced. False leaves the turn to the scene's plain behaviour."""
    if enemy.intent and enemy.intent.stopped:
        return True
    skill = announced(run, enemy)
    if skill is None or not is_ready(run, enemy, skill):
        return False
    run.count(f"{enemy.kind} {skill.name}")
    use(run, enemy, skill)
    return True
