"""The monsters' side of a round: announcing moves, striking, and then their other deeds.

Deeds wait for the last blow, and a blow at a fallen hero is lost, so that nothing makes a round
worse than it was shown.
"""

from fivegates.kernel.content import LARGEST
from fivegates.kernel.run import Run
from fivegates.rules.abilities import CHARGE
from fivegates.rules.actor import Actor, actors
from fivegates.rules.blows import heal
from fivegates.rules.gear import attack_with
from fivegates.rules.items import items_of
from fivegates.scenes.battle.content import Move
from fivegates.scenes.battle.state import BattleState, Intent, standing


def announce(battle: BattleState, run: Run) -> None:
    habits, heroes = battle.habits(run), standing(run, battle.heroes)
    if battle.fury(run) and battle.round == battle.rules(run).patience + 1:
        run.tell("noticed", "battle.fury", percent=battle.fury(run))
    for monster in standing(run, battle.foes) if heroes and not battle.sparring else ():
        if not (habit := habits.get(monster.kind)):
            continue
        if intent := battle.intents.get(monster.id):
            intent.step = (intent.step + 1) % len(battle.routine(run, monster))
        else:
            intent = battle.intents[monster.id] = Intent(run.dice.below(habit.openings))
        if turning(battle, run, monster):
            intent.step, intent.desperate = 0, True
            run.count(f"{monster.kind} desperate")
            run.tell("noticed", "battle.desperate", monster.id, name=monster.name)
        intent.stopped = False
        picky = battle.routine(run, monster)[intent.step].aim == "weakest"
        intent.target = (min(heroes, key=lambda it: it.hp) if picky else run.dice.pick(heroes)).id


def turning(battle: BattleState, run: Run, monster: Actor) -> bool:
    """Whether it takes up its desperate moves with the next round."""
    due = monster.hp * 2 <= monster.max_hp and not battle.intents[monster.id].desperate
    return due and bool(battle.habits(run)[monster.kind].desperate)


def victims(battle: BattleState, run: Run, monster: Actor, move: Move) -> list[Actor]:
    if not move.force:
        return []
    aimed = battle.intents[monster.id].target
    return standing(
        run, battle.heroes if move.aim == "all" else [battle.guardians.get(aimed, aimed)]
    )


def blow(battle: BattleState, run: Run, monster: Actor, hero: Actor, percent: int) -> int:
    """The harm of a blow with that percent of the monster's attack, before bracing."""
    force = (attack_with(items_of(run), monster, monster.gear) * percent + 50) // 100
    return battle.harm(run, monster, hero, battle.lowered(run, monster, "damage", force))


def blocked(battle: BattleState, run: Run, move: Move | None, harm: int) -> int:
    """How much of that harm bracing stops."""
    return 0 if move and move.pierces else (harm * battle.rules(run).brace + 50) // 100


def attack(battle: BattleState, run: Run, monster: Actor) -> None:
    if monster.id not in battle.intents:
        hero = run.dice.pick(standing(run, battle.heroes))
        hero = actors(run)[battle.guardians.get(hero.id, hero.id)]
        _hit(battle, run, monster, hero, None, 100)
    elif move := battle.move(run, monster):
        run.count(f"{monster.kind} {move.name}")
        for hero in victims(battle, run, monster, move) * move.hits:
            _hit(battle, run, monster, hero, move, move.force)


def counter(battle: BattleState, run: Run, monster: Actor, hero: Actor) -> None:
    if monster.hp and (move := battle.move(run, monster)) and move.counter:
        run.count(f"{monster.kind} countered")
        run.tell("said", "battle.counters", monster.id, name=monster.name)
        _hit(battle, run, monster, hero, move, move.counter)


def _hit(
    battle: BattleState, run: Run, monster: Actor, hero: Actor, move: Move | None, percent: int
) -> None:
    if not (monster.hp and hero.hp):
        return
    battle.cause = monster.name
    harm = blow(battle, run, monster, hero, percent)
    saved = blocked(battle, run, move, harm) if hero.id in battle.braced else 0
    line = "battle.hurt_braced" if saved else "battle.hurt"
    if battle.swing(run, monster, hero, harm - saved, line) and saved:
        held = hero.stats.get(CHARGE, 0)
        hero.stats[CHARGE] = held + riposte(battle, run, hero, saved)


def riposte(battle: BattleState, run: Run, hero: Actor, saved: int) -> int:
    """What stopping that much adds to the hero's next blow."""
    room = max(battle.attack(run, hero) - hero.stats.get(CHARGE, 0), 0)
    return min(saved * battle.rules(run).riposte // 100, room)


def deed_size(run: Run, monster: Actor, move: Move) -> int:
    """A rally, a mending or a drain in points; any other deed's `amount` as it is."""
    if move.deed == "mend":
        return monster.max_hp * move.amount // 100
    if move.deed not in ("rally", "drain"):
        return move.amount
    return (attack_with(items_of(run), monster, monster.gear) * move.amount + 50) // 100


def do_deeds(battle: BattleState, run: Run) -> None:
    for monster in standing(run, battle.foes) if battle.intents else ():
        if (move := battle.move(run, monster)) and move.deed != "none":
            _do(battle, run, monster, move)


def _do(battle: BattleState, run: Run, monster: Actor, move: Move) -> None:
    others = [each for each in standing(run, battle.foes) if each is not monster]
    size, line = deed_size(run, monster, move), f"battle.did_{move.deed}"
    purse = actors(run)[battle.heroes[0]].stats
    match move.deed:
        case "rally" if others:
            for each in others:
                each.stats["damage"] = min(each.stats.get("damage", 0) + size, LARGEST)
            run.tell("said", line, monster.id, amount=size, name=monster.name)
        case "mend" if hurt := [each for each in others if each.hp < each.max_hp]:
            patient = max(hurt, key=lambda each: each.max_hp - each.hp)
            heal(run, patient, size, line, by=monster.name)
        case "raise" if fallen := raisable(battle):
            risen = actors(run)[fallen[0]]
            battle.fainted.remove(risen.id)
            battle.spent.append(risen.id)
            battle.intents.pop(risen.id, None)
            heal(run, risen, max(risen.max_hp * size // 100, 1), line, by=monster.name)
        case "drain" if monster.hp < monster.max_hp:
            heal(run, monster, size, line)
        case "steal" if taken := min(size, purse.get("gold", 0)):
            purse["gold"] -= taken
            monster.stats["gold"] = monster.stats.get("gold", 0) + taken
            run.tell("said", line, monster.id, amount=taken, name=monster.name)
        case "flee" | "burst":
            monster.hp = 0
            battle.fainted.append(monster.id)
            battle.spent.append(monster.id)
            gold = monster.stats.pop("gold", 0)
            run.tell("defeated", line, monster.id, name=monster.name, gold=gold)


def raisable(battle: BattleState) -> list[str]:
    return [key for key in battle.foes if key in battle.fainted and key not in battle.spent]


def drop_gold(battle: BattleState, run: Run, fallen: Actor) -> None:
    if fallen.id in battle.intents and (gold := fallen.stats.pop("gold", 0)):
        purse = actors(run)[battle.heroes[0]].stats
        purse["gold"] = purse.get("gold", 0) + gold
        run.tell("gained", "battle.dropped", fallen.id, amount=gold, name=fallen.name)
