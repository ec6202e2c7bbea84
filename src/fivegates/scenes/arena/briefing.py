"""The line that says what is at stake: the nearest danger, or else what to do next."""

from msgspec.structs import replace

from fivegates.kernel.run import Run
from fivegates.rules.abilities import WARD, worst
from fivegates.rules.actor import actors
from fivegates.scenes.arena.content import ArenaRules
from fivegates.scenes.arena.ground import PRIZE, RATE, tile_at
from fivegates.scenes.arena.state import ArenaState, Monster

_NEAR = 7
_HURRY = 60 * RATE


def about(scene: ArenaState, run: Run, rules: ArenaRules, foe: Monster) -> str:
    kind = scene.kind_of(foe, rules)
    damage = _worst(scene, run, foe, kind.damage)
    if not kind.about:
        return run.text(f"arena.about.{kind.behaviour}", damage=damage)
    line = "arena.briefing.foe" if kind.damage or not kind.steals else "arena.briefing.thief"
    return run.text(line, name=kind.name, damage=damage, gold=kind.steals, about=kind.about)


def briefing(scene: ArenaState, run: Run, rules: ArenaRules) -> str:
    curfew, slam = rules.curfew, rules.boss.slam
    if scene.boss and scene.slam and slam:
        damage = _worst(scene, run, scene.boss, slam.damage)
        return run.text("arena.briefing.slam", attack=slam.name, damage=damage)
    if curfew and scene.now >= curfew.after:
        return run.text("arena.briefing.late", name=curfew.name)
    line = _danger(scene, run, rules)
    if curfew and (not line or curfew.after - scene.now <= _HURRY):
        seconds = scene.seconds_until(curfew.after)
        left = run.text("arena.briefing.curfew", name=curfew.name, seconds=seconds)
        return left if scene.boss else f"{_errand(scene, run, rules)} {left}"
    return line or _errand(scene, run, rules)


def _worst(scene: ArenaState, run: Run, foe: Monster, damage: int) -> int:
    """Leaves out the ward, which another blow may use up first."""
    hero = actors(run)[scene.hero]
    bare = replace(hero, stats={**hero.stats, WARD: 0})
    return damage and worst(foe.actor, bare, scene.harm(damage))


def _danger(scene: ArenaState, run: Run, rules: ArenaRules) -> str:
    if scene.boss:
        return about(scene, run, rules, scene.boss)
    ground, here = rules.field_ground, scene.tile
    prize = None if scene.prize_taken else rules.prize
    if prize and ground.walk(ground.marked[PRIZE][0], here) <= _NEAR:
        return run.text("arena.briefing.prize", prize=prize.name, warning=prize.warning)
    walks = [ground.walk(tile_at(foe.x, foe.y), here) for foe in scene.monsters]
    if walks and min(walks) <= _NEAR:
        return about(scene, run, rules, scene.monsters[walks.index(min(walks))])
    return ""


def _errand(scene: ArenaState, run: Run, rules: ArenaRules) -> str:
    if scene.bosses >= scene.goal:
        step = "exit"
    elif scene.keys or scene.lying_keys:
        step = "door" if scene.keys else "key"
    else:
        step = "coins" if rules.keys.every and scene.lying_coins else "exit"
    names = {"key": rules.keys.name, "door": rules.door.name, "exit": rules.exit.name}
    line, alarm = run.text(f"arena.briefing.{step}", **names), rules.alarm
    if alarm and scene.alarm < alarm.levels and scene.lying_coins:
        coins = alarm.coins_per_level - scene.coins % alarm.coins_per_level
        return f"{line} {run.text('arena.briefing.alarm', coins=coins)}"
    return line
