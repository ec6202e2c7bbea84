"""The hero's attack, and the enemies' side of a turn: pursuit, blows and spawning."""

import math
from functools import lru_cache

from fivegates.rules.blows import fire, strike
from fivegates.rules.paths import Wave, apart
from fivegates.scenes.crawl.hero import bonus, earn, level_of, power
from fivegates.scenes.crawl.state import Foe, Here

MILLION = 1_000_000


def target(here: Here) -> Foe | None:
    """Whom an attack would hit: the nearest in reach and sight, and of those the weakest."""
    best, least = None, (here.calling.reach + 1, 0)
    for foe in here.foes_in_sight():
        rank = (apart(here.lit, here.scene.tile, foe.tile), foe.hp)
        if rank < least:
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
    damage = here.rules.debug_damage if here.scene.debug else power(hero, calling)
    strike(run, hero, foe, damage, "crawl.cast" if cost else "crawl.hit")
    _settle(here, foe)


def _settle(here: Here, foe: Foe) -> None:
    """Deals with whoever a blow between the hero and `foe` has felled."""
    scene, run, hero = here.scene, here.run, here.hero
    if hero.hp == 0 and scene.sandbox:
        hero.hp = 1
    if hero.hp == 0:
        scene.slain_by = foe.name
    elif foe.hp == 0:
        xp = here.rules.enemies[foe.kind].xp
        scene.foes.remove(foe)
        run.count("kills")
        if not (scene.debug or scene.sandbox):
            run.score += xp
        at = here.lit.spot(foe.tile)
        run.tell("defeated", "crawl.slain", foe.id, at=at, name=foe.name, xp=xp)
        earn(run, hero, here.calling, xp)


def foes_act(here: Here) -> None:
    scene = here.scene
    beside = here.lit.beside(scene.tile)
    taken = [foe.tile for foe in scene.foes]
    wave = here.cave.wave_to(scene.tile)
    for foe in scene.foes.copy():
        if foe.tile in beside:
            _strike_hero(here, foe)
            if here.hero.hp == 0:
                return
        else:
            _pursue(here, foe, wave, taken)
        if foe.abilities and foe.hp:
            fire(here.run, "turn_end", foe)


def _pursue(here: Here, foe: Foe, wave: Wave, taken: list[int]) -> None:
    for step in wave.steps(foe.tile):
        tile = foe.tile + step
        if tile not in taken:
            taken[taken.index(foe.tile)] = tile
            foe.tile = tile
            if here.lit.bits >> tile & 1:
                here.run.tell("moved", "", foe.id, at=here.lit.spot(tile))
            return


def _strike_hero(here: Here, foe: Foe) -> None:
    run, kind = here.run, here.rules.enemies[foe.kind]
    damage = kind.bonus + kind.dice - bonus(here.hero, "defence")
    for _ in range(kind.dice):
        damage += run.dice.below(kind.sides)
    if not foe.noticed:
        _notice(here, foe)
    line = "crawl.hurt" if damage > 0 else "crawl.blocked"
    run.count("damage", strike(run, foe, here.hero, max(damage, 0), line))
    _settle(here, foe)


def notice_foes(here: Here) -> None:
    for foe in here.scene.foes:
        if not foe.noticed and here.lit.bits >> foe.tile & 1:
            _notice(here, foe)


def _notice(here: Here, foe: Foe) -> None:
    foe.noticed = True
    here.run.tell("noticed", "crawl.appeared", foe.id, name=foe.name, hp=foe.hp)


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
        key = dice.pick(kinds)
        kind = enemies[key]
        scene.spawned += 1
        foe = Foe(
            f"foe{scene.spawned}", kind.name, kind.look, kind.hp, kind.hp, key,
            abilities=list(kind.abilities), tile=hidden.pick(dice),
        )  # fmt: skip
        scene.foes.append(foe)
        fire(here.run, "start", foe)
