"""What heroes can do where content allows it: brace, step in, trip, and combine spells."""

from collections.abc import Iterator

from fivegates.kernel.events import Value
from fivegates.kernel.run import Run
from fivegates.rules.actor import Actor, actors
from fivegates.rules.blows import strike
from fivegates.rules.items import Spell, carried, items_of, numbered
from fivegates.scenes.battle.content import Combo
from fivegates.scenes.battle.state import BattleState, standing


def commands(battle: BattleState, run: Run) -> Iterator[str]:
    hero = battle.hero(run)
    if battle.can_brace(run):
        yield "brace"
        yield from (f"cover {battle.heroes.index(it.id) + 1}" for it in exposed(battle, run, hero))
    if trip_cost(battle, run, hero) is not None:
        foes = battle.targets(run).items()
        yield from (f"trip {index + 1}" for index, foe in foes if stoppable(battle, run, foe))


def brace(battle: BattleState, run: Run, hero: Actor) -> None:
    battle.braced.append(hero.id)
    run.count("braces")
    run.tell("said", "battle.braces", hero.id, name=hero.name)


def exposed(battle: BattleState, run: Run, hero: Actor) -> list[Actor]:
    """The others at whom a blow is aimed, and for whom this hero could step in."""
    aimed = [
        battle.intents[foe.id].target
        for foe in standing(run, battle.foes)
        if (move := battle.move(run, foe)) and move.force and move.aim != "all"
    ]
    others = (each for each in standing(run, battle.heroes) if each is not hero)
    return [each for each in others if each.id in aimed and each.id not in battle.guardians]


def cover(battle: BattleState, run: Run, hero: Actor, typed: str) -> None:
    friend = actors(run)[battle.heroes[numbered(run, typed, battle.heroes)]]
    if friend not in exposed(battle, run, hero):
        raise run.refusal("battle.no_cover", name=hero.name, friend=friend.name)
    battle.guardians[friend.id] = hero.id
    battle.braced.append(hero.id)
    run.count("covers")
    run.tell("said", "battle.covers", hero.id, name=hero.name, friend=friend.name)


def trip_cost(battle: BattleState, run: Run, hero: Actor) -> int | None:
    """The mana that the hero's next trip takes; None if they have no more."""
    rules = battle.rules(run)
    if battle.trippers.count(hero.id) < rules.trips:
        return 0
    affordable = rules.trips and 0 < rules.trip_cost <= hero.stats.get("mana", 0)
    return rules.trip_cost if affordable else None


def stoppable(battle: BattleState, run: Run, foe: Actor) -> bool:
    move = battle.move(run, foe)
    return move is not None and not move.steady


def demand_trip(battle: BattleState, run: Run, hero: Actor, foe: Actor) -> None:
    if trip_cost(battle, run, hero) is None:
        raise run.refusal("battle.no_trips", name=hero.name)
    if not stoppable(battle, run, foe):
        raise run.refusal("battle.no_tripping", foe=foe.name)


def trip_harm(battle: BattleState, run: Run, hero: Actor, foe: Actor) -> int:
    return battle.harm(run, hero, foe) * battle.rules(run).trip_force // 100


def trip(battle: BattleState, run: Run, hero: Actor, foe: Actor) -> None:
    """It is never dodged, so that a plan can rest on it."""
    if cost := trip_cost(battle, run, hero):
        hero.stats["mana"] -= cost
    battle.trippers.append(hero.id)
    run.count("trips")
    strike(run, hero, foe, trip_harm(battle, run, hero, foe), "battle.trips")
    _stop(battle, run, foe)


def _stop(battle: BattleState, run: Run, foe: Actor) -> None:
    if foe.hp and (move := battle.move(run, foe)) and not move.steady:
        battle.intents[foe.id].stopped = True
        run.tell("said", "battle.stopped", foe.id, name=foe.name, move=move.name)


def castable(run: Run, hero: Actor) -> dict[str, Spell]:
    spells, mana = carried(hero, items_of(run).spells), hero.stats.get("mana", 0)
    return {key: it for key, it in spells.items() if it.level <= hero.level and it.cost <= mana}


def combo(battle: BattleState, run: Run, foe: Actor, spell: Spell | None) -> Combo | None:
    """What this spell, or a weapon, would set off on the foe."""
    if not battle.hexes:
        return None
    spells, then = items_of(run).spells, spell.element if spell else "weapon"
    lying = [spells[each.spell].element for each in battle.hexes if each.target == foe.id]
    combos = battle.rules(run).combos
    return next((each for each in combos if each.then == then and each.first in lying), None)


def force(battle: BattleState, run: Run, hero: Actor, spell: Spell | None) -> int:
    if spell is None:
        return battle.attack(run, hero)
    return spell.damage(hero) * (100 + battle.rules(run).spell_growth * (hero.level - 1)) // 100


def harm(battle: BattleState, run: Run, hero: Actor, foe: Actor, spell: Spell | None) -> int:
    """What a spell or a weapon deals with its combination, before abilities."""
    joined = combo(battle, run, foe, spell)
    percent = 100 + (joined.bonus if joined else 0)
    return battle.harm(run, hero, foe, force(battle, run, hero, spell) * percent // 100)


def land(
    battle: BattleState, run: Run, hero: Actor, foe: Actor, means: Spell | None, line: str,
    **values: Value,
) -> None:  # fmt: skip
    if joined := combo(battle, run, foe, means):
        run.count(f"combo {joined.name}")
        run.tell("said", "battle.combined", foe.id, combo=joined.name)
    strike(run, hero, foe, harm(battle, run, hero, foe, means), line, **values)
    if joined and joined.stops:
        _stop(battle, run, foe)
    if joined and joined.splash:
        spread = force(battle, run, hero, means) * joined.splash // 100
        for other in battle.targets(run).values():
            if other is not foe:
                strike(run, hero, other, battle.harm(run, hero, other, spread), line, **values)
