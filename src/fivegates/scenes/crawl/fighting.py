"""The hero's attack, and the enemies' side of a turn: pursuit, blows and spawning."""

import math
from functools import lru_cache

from fivegates.rules.blows import fire, strike
from fivegates.scenes.crawl.hero import earn, level_of
from fivegates.scenes.crawl.state import Foe, Here

MILLION = 1_000_000


def target(here: Here) -> Foe | None:
    """Whom an attack would hit: the nearest in reach and sight, and of those the weakest."""
    best, least, eye, reach = None, (0, 0), here.scene.tile, here.reach
    for foe in here.scene.foes:
        if foe.tile - eye in reach:
            rank = (reach[foe.tile - eye], foe.hp)
            if (best is None or rank < least) and here.lit.bits >> foe.tile & 1:
                best, least = foe, rank
    return best


def can_pay(here: Here) -> bool:
    return here.hero.stats["mp"] >= level_of(here.hero, here.calling).cost


def attack(here: Here, foe: Foe | None) -> None:
    run, hero, calling = here.run, here.hero, here.calling
    cost = level_of(hero, calling).cost
    if foe is None:
        raise run.refusal("crawl.no_target", reach=calling.reach)
    if not can_pay(here):
        raise run.refusal("crawl.no_mana", cost=cost, mp=hero.stats["mp"])
    hero.stats["mp"] -= cost
    damage = here.rules.debug_damage if here.scene.debug else here.power()
    line = "crawl.cast" if cost else "crawl.hit"
    if foe.asleep:
        damage, line = damage * here.wilds.ambush // 100, "wilds.ambush"
        run.count("ambush blows")
    strike(run, hero, foe, damage, line)
    settle(here, foe)


def settle_hero(here: Here, cause: str) -> None:
    if here.hero.hp == 0 and here.scene.sandbox:
        here.hero.hp = 1
    if here.hero.hp == 0:
        here.scene.slain_by = cause


def settle(here: Here, foe: Foe) -> None:
    """Deals with whoever a blow between the hero and `foe` has felled."""
    scene, run, hero = here.scene, here.run, here.hero
    if hero.hp == 0:
        settle_hero(here, foe.name)
    if hero.hp and foe.hp == 0:
        kind = here.rules.enemies[foe.kind]
        xp = kind.xp
        scene.foes.remove(foe)
        run.count("kills")
        if not (scene.debug or scene.sandbox):
            run.score += xp
        at = here.lit.spot(foe.tile)
        line = "crawl.slain" if xp else "crawl.felled"
        run.tell("defeated", line, foe.id, at=at, name=foe.name, xp=xp)
        if not scene.outfit:
            earn(run, hero, here.calling, xp)
        if gold := (kind.gold >> foe.halved) + foe.loot:
            pocket(here, gold)
        if kind.habits.prize:
            scene.prize = True
            run.tell("gained", "wilds.prize", hero.id, name=foe.name)


def pocket(here: Here, gold: int) -> None:
    hero = here.hero
    hero.stats["gold"] = hero.stats.get("gold", 0) + gold
    here.run.tell("gained", "wilds.pocketed", hero.id, amount=gold)


def foes_act(here: Here) -> None:
    scene, lit = here.scene, here.lit
    beside = lit.beside(scene.tile)
    taken = {foe.tile for foe in scene.foes}
    steps_from = here.cave.wave_to(scene.tile).steps
    for foe in scene.foes.copy():
        tile = foe.tile
        if tile in beside:
            strike_hero(here, foe)
            if here.hero.hp == 0:
                return
        else:
            for step in steps_from(tile):
                if (to := tile + step) not in taken:
                    taken.discard(tile)
                    taken.add(to)
                    foe.tile = to
                    if lit.bits >> to & 1:
                        here.run.tell("moved", "", foe.id, "", 0, lit.spot(to))
                    break
        if foe.abilities and foe.hp:
            fire(here.run, "turn_end", foe)


def strike_hero(here: Here, foe: Foe, line: str = "crawl.hurt") -> None:
    run, kind = here.run, here.rules.enemies[foe.kind]
    damage = kind.bonus + kind.dice
    for _ in range(kind.dice):
        damage += run.dice.below(kind.sides)
    damage = here.scaled(damage) - here.defence()
    if not foe.noticed:
        _notice(here, foe)
    line = line if damage > 0 else "crawl.blocked"
    run.count("damage", strike(run, foe, here.hero, max(damage, 0), line))
    settle(here, foe)


def notice_foes(here: Here) -> None:
    for foe in here.scene.foes:
        if not foe.noticed and here.lit.bits >> foe.tile & 1:
            _notice(here, foe)


def _notice(here: Here, foe: Foe) -> None:
    foe.noticed = True
    run, line, about = here.run, "crawl.appeared", here.rules.enemies[foe.kind].about
    if about:
        line = "" if f"met {foe.kind}" in run.stats else "crawl.introduced"
        run.count(f"met {foe.kind}")
    run.tell("noticed", line, foe.id, name=foe.name, hp=foe.hp, about=about)


@lru_cache(maxsize=1024)
def spawn_chance(percent: int, steepness: int, hp: int, max_hp: int) -> int:
    """In millionths, so that the last digits of `exp` cannot differ between platforms."""
    return round(MILLION * percent / 100 * (1 - math.exp(-steepness * hp / max_hp)))


def roll_spawn(here: Here) -> None:
    scene, hero, dice, plan = here.scene, here.hero, here.run.dice, here.rules.spawning
    if len(scene.foes) >= plan.most:
        return
    if not dice.chance(spawn_chance(plan.chance, plan.steepness, hero.hp, hero.max_hp), MILLION):
        return
    enemies = here.rules.enemies
    kinds = [key for key, it in enemies.items() if it.levels[0] <= hero.level <= it.levels[1]]
    hidden = here.cave.floor - here.lit - here.lit.only(foe.tile for foe in scene.foes)
    if kinds and hidden:
        spawn(here, dice.pick(kinds), hidden.pick(dice))


def spawn(here: Here, key: str, tile: int) -> Foe:
    scene, kind = here.scene, here.rules.enemies[key]
    scene.spawned += 1
    hp = here.scaled(kind.hp)
    foe = Foe(
        f"foe{scene.spawned}", kind.name, kind.look, hp, hp, key,
        abilities=list(kind.abilities), tile=tile,
    )  # fmt: skip
    scene.foes.append(foe)
    fire(here.run, "start", foe)
    return foe
