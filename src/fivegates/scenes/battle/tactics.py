"""What heroes can do where content allows it: brace, step in and trip."""

from collections.abc import Iterator

from fivegates.kernel.run import Run
from fivegates.rules.actor import Actor, actors
from fivegates.rules.blows import strike
from fivegates.rules.effects.triggers import stat_of
from fivegates.rules.items import numbered
from fivegates.scenes.battle import monsters
from fivegates.scenes.battle.state import BattleState, standing
from fivegates.scenes.battle.striking import stop, stoppable


def commands(battle: BattleState, run: Run) -> Iterator[str]:
    hero = battle.hero(run)
    if battle.can_brace(run):
        yield "brace"
        yield from (f"cover {battle.heroes.index(it.id) + 1}" for it in exposed(battle, run, hero))
    if trip_cost(battle, run, hero) is not None:
        foes = battle.targets(run).items()
        yield from (f"trip {index + 1}" for index, foe in foes if stoppable(run, foe))


def brace(battle: BattleState, run: Run, hero: Actor) -> None:
    battle.braced.append(hero.id)
    run.count("braces")
    run.tell("said", "battle.braces", hero.id, name=hero.name)


def exposed(battle: BattleState, run: Run, hero: Actor) -> list[Actor]:
    """The others at whom a blow is aimed, and for whom this hero could step in."""
    aimed = [
        foe.intent.target
        for foe in standing(run, battle.foes)
        if foe.intent and monsters.aim(run, foe) in ("foe", "weakest_foe", "random_foe")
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


def demand_trip(battle: BattleState, run: Run, hero: Actor, foe: Actor) -> None:
    if trip_cost(battle, run, hero) is None:
        raise run.refusal("battle.no_trips", name=hero.name)
    if not stoppable(run, foe):
        raise run.refusal("battle.no_tripping", foe=foe.name)


def trip_harm(battle: BattleState, run: Run, hero: Actor, foe: Actor) -> int:
    return battle.harm(run, hero, foe) * battle.rules(run).trip_force // 100


def trip(battle: BattleState, run: Run, hero: Actor, foe: Actor) -> None:
    """It is never dodged, so that a plan can rest on it."""
    if cost := trip_cost(battle, run, hero):
        hero.stats["mana"] -= cost
    battle.trippers.append(hero.id)
    run.count("trips")
    terms = battle.harm_terms(run, hero, foe, stat_of(run, hero, "attack"))
    harm = trip_harm(battle, run, hero, foe)
    strike(run, hero, foe, harm, "battle.trips", **terms, blocked=0)
    stop(run, foe)
