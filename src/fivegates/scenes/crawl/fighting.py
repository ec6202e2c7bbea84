"""Blows between the hero and enemies, what follows from them, and new enemies' coming."""

import math
from functools import lru_cache

from msgspec.structs import replace

from fivegates.rules.actor import Actor, add_gold
from fivegates.rules.blows import strike
from fivegates.rules.effects import skills, turns
from fivegates.rules.effects.triggers import change
from fivegates.scenes.crawl.hero import earn
from fivegates.scenes.crawl.state import Foe, Visit
from fivegates.scenes.crawl.wilds.content import ALIGHT

MILLION = 1_000_000


def target(here: Visit) -> Foe | None:
    """Whom an attack would hit: the nearest in reach and sight, and of those the weakest."""
    best, least, eye, reach = None, (0, 0), here.scene.tile, here.reach
    for foe in here.scene.foes:
        if foe.tile - eye in reach:
            rank = (reach[foe.tile - eye], foe.hp)
            if (best is None or rank < least) and here.lit.bits >> foe.tile & 1:
                best, least = foe, rank
    return best


def can_pay(here: Visit) -> bool:
    return here.pool["mana"] >= here.level().cost


def harm_to(here: Visit, victim: Actor, force: int) -> int:
    """What a blow deals if it lands, before triggers."""
    return max(force - here.stat_of(victim, "defence"), 0)


def hit(here: Visit, attacker: Actor, victim: Actor, force: int, line: str, **values: str) -> bool:
    """Any blow that can be dodged. Defence is taken off, and a sleeper is ambushed."""
    run, dodge = here.run, here.stat_of(victim, "dodge")
    if dodge and run.dice.chance(dodge):
        run.tell("missed", "crawl.dodged", attacker.id, victim.id, foe=victim.name)
        return False
    if isinstance(victim, Foe) and victim.asleep:
        force, line = force * here.wilds.ambush // 100, "wilds.ambush"
        victim.asleep, victim.stalled = False, True
        run.count("ambush blows")
    harm = harm_to(here, victim, force)
    line = "crawl.blocked" if not harm and victim is here.hero else line
    dealt = strike(run, attacker, victim, harm, line, **values)
    if victim is here.hero:
        run.count("damage", dealt)
    return True


def attack(here: Visit, foe: Foe | None) -> None:
    cost = here.level().cost
    if foe is None:
        raise here.run.refusal("crawl.no_target", reach=here.hero_class.reach)
    if not can_pay(here):
        raise here.run.refusal("crawl.no_mana", cost=cost, mp=here.pool["mana"])
    here.pool["mana"] -= cost
    force = here.rules.debug_damage if here.scene.debug else here.power()
    landed = hit(here, here.hero, foe, force, "crawl.cast" if cost else "crawl.hit")
    settle(here)
    if landed and foe.hp > 1 and foe.halved < here.habits(foe).splits:
        _split(here, foe)


def _split(here: Visit, foe: Foe) -> None:
    floor, scene, taken = here.cave.floor, here.scene, here.occupied()
    if free := [tile for tile in floor.beside(foe.tile) if tile in floor and tile not in taken]:
        foe.halved += 1
        scene.spawned += 1
        twin = replace(
            foe.twin(), id=f"foe{scene.spawned}", hp=foe.hp // 2, tile=min(free, key=here.gap),
            stalled=True, fuse=0, loot=0, stats={},
        )  # fmt: skip
        twin.statuses = [it for it in twin.statuses if it.id == ALIGHT]
        foe.hp -= twin.hp
        scene.foes.append(twin)
        here.run.count(f"split {foe.kind}")
        here.run.tell("noticed", "wilds.splits", twin.id, name=foe.name)


def strike_at(here: Visit, foe: Foe, victim: Actor, line: str = "crawl.hurt") -> None:
    """A creature's plain blow. A forecast takes its dice at their worst."""
    run, kind = here.run, here.kind(foe)
    rolled = 0
    for _ in range(kind.dice):
        rolled += kind.sides if run.imagined else run.dice.below(kind.sides) + 1
    if not foe.noticed:
        _notice(here, foe)
    force = force_of(here, foe, rolled)
    hit(here, foe, victim, force, line if victim is here.hero else "crawl.clash")
    settle(here)


def force_of(here: Visit, foe: Foe, rolled: int) -> int:
    """Of its plain blow when its dice come to `rolled`, with what effects have added."""
    force = here.scaled(rolled + here.kind(foe).bonus) + foe.stats.get("strength", 0)
    return force + (change(here.run, foe, "attack") if foe.abilities or foe.statuses else 0)


def remove(here: Visit, foe: Foe) -> None:
    (here.scene.friends if foe in here.scene.friends else here.scene.foes).remove(foe)
    if here.scene.wild:
        here.taken.discard(foe.tile)


def settle(here: Visit, among: list[Foe] | None = None) -> None:
    """Deals with whoever has been felled. The summoned are worth nothing."""
    scene, run, hero = here.scene, here.run, here.hero
    if scene.sandbox and not hero.hp:
        hero.hp = 1
    for foe in among or here.creatures():
        if foe.hp or not hero.hp or foe not in here.creatures():
            continue
        remove(here, foe)
        kind = here.kind(foe)
        xp, gold = (0, 0) if foe.summoned else (kind.xp, kind.gold >> foe.halved)
        run.count("kills", not foe.summoned)
        if not (scene.debug or scene.sandbox):
            run.score += xp
        line = "crawl.slain" if xp else "crawl.felled"
        run.tell("defeated", line, foe.id, at=here.lit.spot(foe.tile), name=foe.name, xp=xp)
        if not scene.guest:
            earn(here, xp)
        if gold + foe.loot:
            pocket(here, gold + foe.loot)
        if kind.habits.prize and not foe.summoned:
            scene.prize = True
            run.tell("gained", "wilds.prize", hero.id, name=foe.name)


def pocket(here: Visit, gold: int) -> None:
    add_gold(here.run, here.hero, gold)
    here.run.tell("gained", "wilds.pocketed", here.hero.id, amount=gold)


def notice_foes(here: Visit) -> None:
    for foe in here.scene.foes:
        if not foe.noticed and here.lit.bits >> foe.tile & 1:
            _notice(here, foe)


def _notice(here: Visit, foe: Foe) -> None:
    foe.noticed = True
    run, line, about = here.run, "crawl.appeared", here.kind(foe).about
    if about:
        line = "" if f"met {foe.kind}" in run.stats else "crawl.introduced"
        run.count(f"met {foe.kind}")
    run.tell("noticed", line, foe.id, name=foe.name, hp=foe.hp, about=about)


@lru_cache(maxsize=1024)
def spawn_chance(percent: int, steepness: int, hp: int, max_hp: int) -> int:
    """In millionths, so that the last digits of `exp` cannot differ between platforms."""
    return round(MILLION * percent / 100 * (1 - math.exp(-steepness * hp / max_hp)))


def roll_spawn(here: Visit) -> None:
    scene, hero, dice, plan = here.scene, here.hero, here.run.dice, here.rules.spawning
    if len(scene.foes) >= plan.most or here.run.imagined:
        return
    if not dice.chance(spawn_chance(plan.chance, plan.steepness, hero.hp, hero.max_hp), MILLION):
        return
    enemies = here.rules.enemies
    kinds = [key for key, it in enemies.items() if it.levels[0] <= hero.level <= it.levels[1]]
    hidden = here.cave.floor - here.lit - here.lit.only(here.occupied())
    if kinds and hidden:
        spawn(here, dice.pick(kinds), hidden.pick(dice))


def made(here: Visit, key: str, tile: int) -> Foe:
    scene, kind = here.scene, here.rules.enemies[key]
    scene.spawned += 1
    hp, able = here.scaled(kind.hp), kind.abilities(here.run)
    return Foe(f"foe{scene.spawned}", kind.name, kind.look, hp, hp, key, abilities=able, tile=tile)


def spawn(here: Visit, key: str, tile: int) -> Foe:
    here.scene.foes.append(foe := made(here, key, tile))
    if foe.abilities:
        turns.begin_fight(here.run, [foe])
        skills.announce(here.run, foe)
    return foe
