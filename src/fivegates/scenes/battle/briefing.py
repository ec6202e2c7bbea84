"""Announced moves, and the heroes' answers to them, in words."""

from collections.abc import Iterator
from typing import get_args

from fivegates.kernel.run import Run
from fivegates.kernel.view import Choice, Control
from fivegates.rules.abilities import worst
from fivegates.rules.actor import Actor, actors
from fivegates.rules.items import Spell, carried, items_of
from fivegates.scenes.battle import monsters, tactics
from fivegates.scenes.battle.content import Combo, Deed, Move
from fivegates.scenes.battle.stakes import answer, at_risk, per_hit
from fivegates.scenes.battle.state import BattleState, standing


def stakes(battle: BattleState, run: Run) -> tuple[str, ...]:
    """Left unsaid if any monster keeps its move to itself."""
    if any(foe.id not in battle.intents for foe in standing(run, battle.foes)):
        return ()
    losses = [
        run.text("battle.loss_fatal" if harm >= it.hp else "battle.loss", name=it.name, harm=harm)
        for it in standing(run, battle.heroes)
        if (harm := at_risk(battle, run, it))
    ]
    line = "battle.stakes" if losses else "battle.stakes_none"
    return (run.text(line, losses=", ".join(losses)),)


def notes(battle: BattleState, run: Run, actor: Actor) -> list[str]:
    text = run.text
    if actor.id not in battle.intents:
        found = [text("battle.note_braced")] if actor.id in battle.braced else []
        if guardian := battle.guardians.get(actor.id):
            found.append(text("battle.note_covered", name=actors(run)[guardian].name))
        return found
    now = text("battle.move_stopped")
    if move := battle.move(run, actor):
        facts = ", ".join(_facts(battle, run, actor, move))
        now = text("battle.move", move=move.name, facts=facts) if facts else move.name
    gold = actor.stats.get("gold")
    return [now, text("battle.note_gold", amount=gold)] if gold else [now]


def outlook(battle: BattleState, run: Run, monster: Actor) -> list[str]:
    """Its move in the next round, if it stays for one."""
    if (move := battle.move(run, monster)) and move.deed in ("flee", "burst"):
        return []
    routine = battle.routine(run, monster)
    following = routine[(battle.intents[monster.id].step + 1) % len(routine)]
    if monsters.turning(battle, run, monster):
        following = battle.habits(run)[monster.kind].desperate[0]
    return [run.text("battle.move_next", move=following.name)]


def _heaviest(battle: BattleState, run: Run, monster: Actor, move: Move) -> int:
    struck = monsters.victims(battle, run, monster, move)
    blows = (per_hit(battle, run, monster, it, move, it.id in battle.braced) for it in struck)
    return max(blows, default=0)


def _times(run: Run, hits: int, harm: int) -> str:
    return run.text("battle.move_times", hits=hits, harm=harm) if hits > 1 else str(harm)


def _facts(battle: BattleState, run: Run, monster: Actor, move: Move) -> Iterator[str]:
    text = run.text
    if struck := monsters.victims(battle, run, monster, move):
        yield text(
            "battle.move_blow" if len(battle.heroes) > 1 else "battle.move_blow_alone",
            harm=_times(run, move.hits, _heaviest(battle, run, monster, move)),
            name=text("battle.move_all") if len(struck) > 1 else struck[0].name,
        )
    if move.pierces:
        yield text("battle.move_pierces")
    if move.counter:
        yield text("battle.move_counter", harm=answer(battle, run, monster, battle.hero(run)))
    if move.takes != 100:
        line = "battle.move_exposed" if move.takes > 100 else "battle.move_guarded"
        yield text(line, percent=abs(move.takes - 100))
    if move.deed != "none":
        yield text(f"battle.move_{move.deed}", amount=monsters.deed_size(run, monster, move))


def habit(battle: BattleState, run: Run, monster: Actor) -> str:
    return run.text("battle.habit", moves=", ".join(it.name for it in battle.routine(run, monster)))


def consequences(battle: BattleState, run: Run, foe: Actor, spell: Spell | None) -> Iterator[str]:
    """The combination that this would set off or prepare, or else what is known of the foe."""
    text, spells = run.text, items_of(run).spells
    if combo := tactics.combo(battle, run, foe, spell):
        yield text("battle.combo_now", combo=combo.name, effect=_effect(run, combo))
    elif spell:
        team = standing(run, battle.heroes)
        known = [it.element for hero in team for it in carried(hero, spells).values()]
        for each in battle.rules(run).combos:
            if each.first == spell.element and each.then in (*known, "weapon"):
                then, effect = text(f"battle.combo_{each.then}"), _effect(run, each)
                yield text("battle.combo_next", then=then, combo=each.name, effect=effect)
                break
    elif foe.id in battle.intents and foe.id in battle.remarks:
        yield battle.remarks[foe.id]


def _effect(run: Run, combo: Combo) -> str:
    parts = {"bonus": combo.bonus, "splash": combo.splash, "stops": combo.stops}
    return ", ".join(run.text(f"battle.combo_{it}", percent=by) for it, by in parts.items() if by)


def choices(battle: BattleState, run: Run, foe: Actor) -> Iterator[Choice]:
    text, rules, hero = run.text, battle.rules(run), battle.hero(run)
    if battle.can_brace(run):
        before, after = at_risk(battle, run, hero), at_risk(battle, run, hero, bracing=True)
        line = "battle.brace_change" if after < before else "battle.brace_idle"
        change = (text(line, before=before, after=after),) if battle.intents else ()
        detail = [text("battle.brace_detail", percent=rules.brace)]
        detail += [text("battle.riposte_detail", percent=rules.riposte)] if rules.riposte else []
        yield Choice("brace", text("battle.brace"), change, " ".join(detail), "battle_brace")
        for friend in tactics.exposed(battle, run, hero):
            yield Choice(
                f"cover {battle.heroes.index(friend.id) + 1}",
                text("battle.cover", friend=friend.name),
                (text("battle.cover_change", after=at_risk(battle, run, hero, True, friend.id)),),
                text("battle.cover_detail", name=hero.name, friend=friend.name),
                "battle_brace",
                friend.id,
            )
    if rules.trips:
        cost, move = tactics.trip_cost(battle, run, hero), battle.move(run, foe)
        possible = cost is not None and tactics.stoppable(battle, run, foe)
        line = "trip_used" if cost is None else "trip_change" if possible else "trip_steady"
        terms = "battle.trip_priced" if rules.trip_cost else "battle.trip_limited"
        detail = [
            text("battle.trip_detail", foe=foe.name),
            text(terms, count=rules.trips, cost=rules.trip_cost),
        ]
        harm = worst(hero, foe, tactics.trip_harm(battle, run, hero, foe))
        yield Choice(
            f"trip {battle.aim + 1}",
            text("battle.trip_paid" if cost else "battle.trip", cost=cost or 0),
            (text(f"battle.{line}", harm=harm, move=move.name if move else ""),),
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
    if not (monster.hp and (move := battle.move(run, monster))):
        return []
    intent = battle.intents[monster.id]
    target = 0 if move.aim == "all" else battle.heroes.index(intent.target) + 1
    return [
        *(intent.step + 1, _heaviest(battle, run, monster, move), move.hits, target),
        *(move.takes, move.counter, move.pierces, move.steady, get_args(Deed).index(move.deed)),
    ]
