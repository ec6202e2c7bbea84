"""Setting up the overworld's battles and sparring bouts, and settling them afterwards."""

from copy import deepcopy

from fivegates.kernel.run import Run
from fivegates.rules.actor import Actor, add_gold, enlist
from fivegates.rules.effects import wording
from fivegates.rules.levels import gain_experience, restore
from fivegates.scenes.battle.scene import Battle
from fivegates.scenes.overworld.content import Realm


def encounter(run: Run, realm: Realm, table: str, heroes: list[Actor], only: str = "") -> Battle:
    level = max(hero.level for hero in heroes)
    threat = realm.encounters.threat[len(heroes) - 1]
    count = run.dice.between(1, len(heroes) + realm.encounters.extra_monsters)
    foes, remarks = [], {}
    for number in range(1, count + 1):
        key = only or run.dice.pick(list(realm.monsters))
        monster, kind = realm.monsters[key], realm.kinds[realm.monsters[key].kind]
        # No content id holds a dot, so these cannot be a hero's.
        foes.append(enlist(run, realm.monster(run, f"foe.{number}", key, heroes)))
        remarks[foes[-1].id] = (
            f"{run.text('overworld.kind', kind=kind.name)} {wording.about(run, monster)}".strip()
        )
    names = ", ".join(foe.name for foe in foes)
    run.tell("noticed", "overworld.ambush", foes[0].id, count=count, level=level, names=names)
    ids = [hero.id for hero in heroes], [foe.id for foe in foes]
    return Battle(
        *ids,
        realm.world.name,
        realm.world.battle_card,
        damage_percent=threat,
        remarks=remarks,
        table=table,
    )


def bout(run: Run, realm: Realm, table: str, first: Actor, second: Actor) -> Battle:
    """Doubles fight it, so that nothing they drink or suffer lasts."""
    sides = []
    for hero in (first, second):
        double = deepcopy(hero)
        double.id = f"double.{hero.id}"
        restore(enlist(run, double))
        sides.append([double.id])
    run.tell("said", "overworld.sparring", name=first.name, foe=second.name)
    place, card = run.text("overworld.ring"), realm.world.battle_card
    return Battle(sides[0], sides[1], place, card, sparring=True, table=table)


def settle(run: Run, realm: Realm, heroes: list[Actor], foes: list[Actor], result: str) -> None:
    rules = realm.encounters
    run.count("battles")
    if result == "won":
        run.count("victories")
        run.count("monsters", len(foes))
        worth = sum(foe.level for foe in foes)
        gold, experience = rules.gold * worth, rules.experience * worth
        run.tell("gained", "overworld.victory", gold=gold, experience=experience)
        for hero in heroes:
            add_gold(run, hero, gold)
            fainted = not hero.hp
            gain_experience(run, hero, experience, realm.class_of(hero), realm.levels)
            if fainted:
                hero.hp = 0
            else:
                restore(hero)
    elif result == "lost":
        run.count("defeats")
        before = sum(hero.stats.get("gold", 0) for hero in heroes)
        for hero in heroes:
            hero.stats["gold"] = hero.stats.get("gold", 0) * rules.defeat_keeps // 100
        lost = before - sum(hero.stats["gold"] for hero in heroes)
        run.tell("said", "overworld.defeat", gold=lost)
        for hero in heroes:
            if most := hero.stats.get("max_mana"):
                hero.stats["mana"] = max(hero.stats.get("mana", 0), most * rules.recovery // 100)
    share = rules.recovery if result == "lost" else rules.revival
    for hero in heroes:
        if not hero.hp:
            hero.hp = max(hero.max_hp * share // 100, 1)
            run.tell("healed", "overworld.revived", hero.id, amount=hero.hp, name=hero.name)
