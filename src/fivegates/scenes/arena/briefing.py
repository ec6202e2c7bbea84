"""The line that says what is at stake: the nearest danger, or else what to do next."""

from fivegates.kernel.run import Run
from fivegates.rules.actor import Actor, actors
from fivegates.rules.effects import aiming, wording
from fivegates.rules.effects.forecast import effects_state_key, worst
from fivegates.rules.effects.rulebook import Effect, has_effects
from fivegates.rules.effects.triggers import stat_of
from fivegates.scenes.arena.content import ArenaRules
from fivegates.scenes.arena.fighting import slam_force
from fivegates.scenes.arena.ground import PRIZE, RATE, tile_at
from fivegates.scenes.arena.state import ArenaState, Body, harm

_NEAR = 7
_FORECASTS_KEPT = 256
_HURRY = 60 * RATE


def about(scene: ArenaState, run: Run, rules: ArenaRules, foe: Body) -> str:
    kind = scene.kind_of(foe, rules)
    damage = _worst(scene, run, foe, stat_of(run, foe.actor, "attack"))
    if not kind.about:
        return run.text(f"arena.about.{kind.behaviour}", damage=damage)
    line = "arena.briefing.foe" if kind.damage or not kind.steals else "arena.briefing.thief"
    return run.text(line, name=kind.name, damage=damage, gold=kind.steals, about=kind.about)


def behind_door(scene: ArenaState, run: Run, rules: ArenaRules) -> str:
    life = scene.scaled(rules, rules.boss.life + scene.bosses * rules.boss.life_gain)
    return run.text("arena.behind_door", name=rules.boss.name, life=life)


def outlook(scene: ArenaState, run: Run, user: Actor, skill: Effect) -> str:
    """What it does, and would do now to the nearest target. A frame of real time is too short to
    try every branch of its chances."""
    choices = aiming.uses(run, user, skill)
    tried = choices and (scene.mode == "step" or not any(it.chance for it in skill.steps))
    now = wording.forecast_text(run, user, skill, choices[0]) if tried else ""
    if user.id != scene.hero:
        # A monster's note has told what the skill does.
        return now and f"{skill.name}: {now}"
    return f"{skill.name}: {wording.about(run, skill.record, user)} {now}".strip()


def briefing(scene: ArenaState, run: Run, rules: ArenaRules) -> str:
    curfew, slam = rules.curfew, rules.boss.slam
    if scene.boss and scene.slam and slam:
        force = slam_force(scene, run, rules, scene.boss.actor, slam)
        damage = _worst(scene, run, scene.boss, force)
        line = run.text("arena.briefing.slam", attack=slam.name, damage=damage)
        lands = run.text("arena.briefing.lands", steps=scene.steps_until(rules, scene.slam.lands))
        return f"{line} {lands}" if scene.mode == "step" else line
    if curfew and scene.now >= curfew.after:
        return run.text("arena.briefing.late", name=curfew.name)
    line = _danger(scene, run, rules)
    if curfew and (not line or curfew.after - scene.now <= _HURRY):
        seconds = scene.seconds_until(curfew.after)
        left = run.text("arena.briefing.curfew", name=curfew.name, seconds=seconds)
        return left if scene.boss else f"{_errand(scene, run, rules)} {left}"
    return line or _errand(scene, run, rules)


def _worst(scene: ArenaState, run: Run, foe: Body, force: int) -> int:
    """Leaves out the ward, which another blow may use up first."""
    hero, kept = actors(run)[scene.hero], scene.rules(run).forecasts
    if not (force and (has_effects(run, hero) or has_effects(run, foe.actor))):
        return harm(run, force, hero)
    crowd = len(scene.foes), len(scene.friends)
    key = (
        force,
        scene.power,
        hero.hp,
        foe.actor.hp,
        crowd,
        effects_state_key(run, (hero, foe.actor)),
    )
    if key not in kept:
        if len(kept) >= _FORECASTS_KEPT:
            kept.clear()
        kept[key] = worst(run, foe.actor, hero, harm(run, force, hero), warded=False)
    return kept[key]


def _danger(scene: ArenaState, run: Run, rules: ArenaRules) -> str:
    if scene.boss:
        return about(scene, run, rules, scene.boss)
    ground, here = rules.field_ground, scene.tile
    prize = None if scene.prize_taken else rules.prize
    if prize and ground.steps(ground.marked[PRIZE][0], here) <= _NEAR:
        return run.text("arena.briefing.prize", prize=prize.name, warning=prize.warning)
    walks = [ground.steps(tile_at(foe.x, foe.y), here) for foe in scene.monsters]
    if walks and min(walks) <= _NEAR:
        return about(scene, run, rules, scene.monsters[walks.index(min(walks))])
    return ""


def _errand(scene: ArenaState, run: Run, rules: ArenaRules) -> str:
    if scene.bosses >= scene.goal:
        step = "exit"
    elif scene.keys or scene.lying_keys:
        step = "door" if scene.keys else "parts" if rules.keys.in_parts else "key"
    else:
        step = "coins" if rules.keys.every and scene.lying_coins else "exit"
    names = {"key": rules.keys.name, "door": rules.door.name, "exit": rules.exit.name}
    line = run.text(f"arena.briefing.{step}", left=len(scene.lying_keys), **names)
    if step == "door":
        return f"{line} {behind_door(scene, run, rules)}"
    alarm = rules.alarm
    if alarm and scene.alarm < alarm.levels and scene.lying_coins:
        coins = alarm.coins_per_level - scene.coins % alarm.coins_per_level
        return f"{line} {run.text('arena.briefing.alarm', coins=coins)}"
    return line
