"""Announced moves, and the heroes' answers to them, in words."""

from collections.abc import Iterator, Sequence

from fivegates.kernel.run import Run
from fivegates.kernel.view import Choice, Control, Sign
from fivegates.rules.actor import Actor, actors
from fivegates.rules.effects import skills, wording
from fivegates.rules.effects.forecast import worst
from fivegates.rules.effects.rulebook import Effect, rulebook
from fivegates.rules.effects.steps import Step, flattened
from fivegates.rules.effects.triggers import profile_of
from fivegates.scenes.battle import casting, monsters, risks, striking, tactics
from fivegates.scenes.battle.content import WEAPON, Combo
from fivegates.scenes.battle.state import BattleState, move, stance, standing

_SEEN_DEEDS = ("", "strength", "heal", "revive", "heal self", "steal", "flee", "burst")
"""Learners see a deed's place here, or 8 for any other."""


def stakes(battle: BattleState, run: Run) -> tuple[str, ...]:
    """Left unsaid if any monster keeps its move to itself."""
    if not all(foe.intent for foe in standing(run, battle.foes)):
        return ()
    at_risk = risks.at_risk(battle, run)
    losses = [
        run.text("battle.loss_fatal" if harm >= it.hp else "battle.loss", name=it.name, harm=harm)
        for it in standing(run, battle.heroes)
        if (harm := at_risk[it.id])
    ]
    line = "battle.stakes" if losses else "battle.stakes_none"
    return (run.text(line, losses=", ".join(losses)),)


def notes(battle: BattleState, run: Run, actor: Actor) -> list[str]:
    text = run.text
    if not actor.intent:
        found = [text("battle.note_braced")] if actor.id in battle.braced else []
        if guardian := battle.guardians.get(actor.id):
            found.append(text("battle.note_covered", name=actors(run)[guardian].name))
        return found
    now = text("battle.move_stopped")
    if monsters.aim(run, actor):
        name = chosen.name if (chosen := move(run, actor)) else text("battle.move_plain")
        facts = ", ".join(filter(None, _facts(battle, run, actor, chosen)))
        now = text("battle.move", move=name, facts=facts or text("battle.move_idle"))
    gold = actor.stats.get("gold")
    return [now, text("battle.note_gold", amount=gold)] if gold else [now]


def signs(battle: BattleState, run: Run, actor: Actor) -> Iterator[Sign]:
    """The gist of `notes`."""
    if actor.id in battle.braced:
        yield Sign("items/shield")
    if guardian := battle.guardians.get(actor.id):
        yield Sign("items/shield", target=actors(run)[guardian].look)
    if not actor.intent:
        return
    if not monsters.aim(run, actor):
        yield Sign("items/hourglass", run.text("battle.move_stopped"))
        return
    chosen = move(run, actor)
    held, blows = stance(chosen), _heaviest(battle, run, actor)
    if blows:
        harm, struck = _harm(run, blows), monsters.victims(battle, run, actor)
        if len(struck) > 1:
            harm += f" {run.text('battle.move_all')}"
        whom = struck[0].look if len(struck) == 1 < len(battle.heroes) else ""
        yield Sign("items/skull" if held.pierces else "items/sword", harm, True, whom)
    if held.counter:
        yield Sign("items/spear", str(risks.answer(battle, run, actor, battle.hero(run))), True)
    if held.takes != 100:
        yield Sign("ui/bane" if held.takes > 100 else "items/shield", f"{held.takes - 100:+}%")
    is_told = blows or held.counter or held.takes != 100
    if chosen and (_besides_blows([*chosen.do, *chosen.then]) or not is_told):
        yield Sign(chosen.record.look or "items/star", "" if blows else chosen.name)


def _harm(run: Run, blows: list[int]) -> str:
    if len(blows) > 1 and len(set(blows)) == 1:
        return run.text("battle.move_times", hits=len(blows), harm=blows[0])
    return "+".join(map(str, blows))


def _besides_blows(steps: Sequence[Step]) -> list[Step]:
    return [it for it in flattened(steps) if not it.verb.strikes and it.verb.takes != "steps"]


def outlook(run: Run, monster: Actor) -> list[str]:
    """Its move in the next round, if it stays for one and has no skill to choose in its place."""
    chosen = move(run, monster)
    cycle = skills.cycle_of(run, monster)
    profile = profile_of(run, monster)
    leaves = chosen and any(it.verb.name in ("flee", "burst") for it in chosen.steps)
    if leaves or profile.skills or not (cycle and monster.intent and profile.enemy):
        return []
    following = cycle[(monster.intent.step + 1) % len(cycle)].name
    if skills.turning(run, monster):
        following = profile.enemy.record.desperate[0].name
    return [run.text("battle.move_next", move=following)]


def _heaviest(battle: BattleState, run: Run, monster: Actor) -> list[int]:
    """Each of its blows at whoever suffers most from them, wards aside."""
    chosen = move(run, monster)

    def dealt(hero: Actor, force: int) -> int:
        harm = battle.harm(run, monster, hero, force)
        saved = striking.blocked(battle, run, chosen, harm) * (hero.id in battle.braced)
        return worst(run, monster, hero, harm - saved, warded=False)

    forces = [*monsters.forces(run, monster, chosen)]
    struck = monsters.victims(battle, run, monster)
    return max(([dealt(hero, it) for it in forces] for hero in struck), key=sum, default=[])


def _facts(battle: BattleState, run: Run, monster: Actor, chosen: Effect | None) -> Iterator[str]:
    text, held = run.text, stance(chosen)
    if blows := _heaviest(battle, run, monster):
        struck = monsters.victims(battle, run, monster)
        yield text(
            "battle.move_blow" if len(battle.heroes) > 1 else "battle.move_blow_alone",
            harm=_harm(run, blows),
            name=text("battle.move_all") if len(struck) > 1 else struck[0].name,
        )
    if held.pierces:
        yield text("battle.move_pierces")
    if held.counter:
        yield text("battle.move_counter", harm=risks.answer(battle, run, monster, battle.hero(run)))
    if held.takes != 100:
        line = "battle.move_exposed" if held.takes > 100 else "battle.move_guarded"
        yield text(line, percent=abs(held.takes - 100))
    if chosen:
        besides = _besides_blows(chosen.do)
        yield wording.describe_steps(run, chosen, besides, monster, skills.aim_of(run, chosen))
        yield wording.describe_steps(run, chosen, chosen.then, monster)


def habit(run: Run, monster: Actor) -> str:
    moves = ", ".join(each.name for each in skills.cycle_of(run, monster))
    return moves and run.text("battle.habit", moves=moves)


def consequences(battle: BattleState, run: Run, foe: Actor, bolt: Effect | None) -> Iterator[str]:
    """The combination that this would set off or prepare, or else what is known of the foe."""
    text, elements = run.text, rulebook(run).tables.elements
    if combo := striking.combo(battle, run, foe, casting.element(bolt)):
        effect = _effect(run, combo, is_steady=not striking.stoppable(run, foe))
        yield text("battle.combo_now", combo=combo.name, effect=effect)
    elif bolt:
        team = (skills.known(run, it, in_battle=True) for it in standing(run, battle.heroes))
        known = [WEAPON, *(casting.element(it) for each in team for it in each.values())]
        for each in battle.rules(run).combos:
            if each.first == bolt.record.element and each.then in known:
                then = (
                    text("battle.combo_weapon") if each.then == WEAPON else elements[each.then].name
                )
                yield text(
                    "battle.combo_next", then=then, combo=each.name, effect=_effect(run, each)
                )
                break
    elif foe.intent and foe.id in battle.remarks:
        yield battle.remarks[foe.id]


def _effect(run: Run, combo: Combo, is_steady: bool = False) -> str:
    stops = "steady" if is_steady else "stops"
    parts = {"bonus": combo.bonus, "splash": combo.splash, stops: combo.stops}
    return ", ".join(run.text(f"battle.combo_{it}", percent=by) for it, by in parts.items() if by)


def choices(battle: BattleState, run: Run, foe: Actor) -> Iterator[Choice]:
    text, rules, hero = run.text, battle.rules(run), battle.hero(run)
    if battle.can_brace(run):
        before, after = (risks.losses(battle, run, it)[hero.id] for it in (False, True))
        line = "battle.brace_change" if after < before else "battle.brace_idle"
        change = (text(line, before=before, after=after),) if battle.is_announced(run) else ()
        detail = [text("battle.brace_detail", percent=rules.brace)]
        detail += [text("battle.riposte_detail", percent=rules.riposte)] if rules.riposte else []
        yield Choice("brace", text("battle.brace"), change, " ".join(detail), "battle_brace")
        for friend in tactics.exposed(battle, run, hero):
            yield Choice(
                f"cover {battle.heroes.index(friend.id) + 1}",
                text("battle.cover", friend=friend.name),
                (
                    text(
                        "battle.cover_change",
                        after=risks.losses(battle, run, True, friend.id)[hero.id],
                    ),
                ),
                text("battle.cover_detail", name=hero.name, friend=friend.name),
                "battle_brace",
                friend.id,
            )
    if rules.trips:
        cost, chosen = tactics.trip_cost(battle, run, hero), move(run, foe)
        possible = cost is not None and striking.stoppable(run, foe)
        line = "trip_used" if cost is None else "trip_change" if possible else "trip_steady"
        terms = "battle.trip_priced" if rules.trip_cost else "battle.trip_limited"
        detail = [
            text("battle.trip_detail", foe=foe.name),
            text(terms, count=rules.trips, cost=rules.trip_cost),
        ]
        harm = worst(run, hero, foe, tactics.trip_harm(battle, run, hero, foe))
        yield Choice(
            f"trip {battle.aim + 1}",
            text("battle.trip_paid" if cost else "battle.trip", cost=cost or 0),
            (text(f"battle.{line}", harm=harm, move=chosen.name if chosen else ""),),
            " ".join(detail),
            "battle_trip",
            foe.id,
            possible,
        )


def controls(battle: BattleState, run: Run) -> Iterator[Control]:
    if battle.can_brace(run):
        yield Control("brace", "brace", run.text("battle.brace_key"))
    if battle.rules(run).trips:
        yield Control("trip", f"trip {battle.aim + 1}", run.text("battle.trip_key"))


def words(battle: BattleState, run: Run) -> dict[str, str]:
    rules = battle.rules(run)
    verbs = {"cover": rules.brace, "trip": rules.trips}
    return {f"{verb} N": run.text(f"battle.{verb}_word") for verb, on in verbs.items() if on}


def seen(battle: BattleState, run: Run, monster: Actor) -> list[int]:
    """Its move for learners: its place in the habit, harm, hits, target (0 for all), and twists."""
    if not (monster.hp and monster.intent and (word := monsters.aim(run, monster))):
        return []
    chosen, blows = move(run, monster), _heaviest(battle, run, monster)
    held, deed = stance(chosen), 0
    for name, _ in monsters.deeds(chosen):
        deed = (*_SEEN_DEEDS, name).index(name)
    hits = max(len([*monsters.forces(run, monster, chosen)]), 1)
    target = 0 if word == "foes" else battle.heroes.index(monster.intent.target) + 1
    return [
        *(monster.intent.step + 1, max(blows, default=0), hits, target),
        *(held.takes, held.counter, held.pierces, bool(chosen and chosen.record.steady), deed),
    ]
