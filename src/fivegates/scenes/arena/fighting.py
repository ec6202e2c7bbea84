"""Claws, bombs, collisions and slams. Each may fell either side, through abilities."""

from fivegates.kernel.run import Run
from fivegates.rules.actor import actors
from fivegates.rules.blows import fire, strike
from fivegates.scenes.arena.content import ArenaRules, Slam
from fivegates.scenes.arena.ground import UNIT
from fivegates.scenes.arena.loot import earn
from fivegates.scenes.arena.reach import TOUCH, in_blast, under_claws
from fivegates.scenes.arena.state import ArenaState, Blast, Monster

# Long enough for a terminal's few frames a second to show it.
_SHOWN = 10


def claw(scene: ArenaState, run: Run, rules: ArenaRules) -> None:
    scene.claws_wanted = False
    scene.claws_ready = scene.now + rules.claws.every
    scene.swiping_until = scene.now + min(_SHOWN, rules.claws.every)
    run.count("swipes")
    hit = under_claws(scene, rules)
    run.tell("said", "arena.swipe", scene.hero)
    for foe in hit:
        _wound(scene, run, foe, rules.claws.damage)
    if hit:
        fire(run, "turn_end", actors(run)[scene.hero])


def explode(scene: ArenaState, run: Run, rules: ArenaRules, bomb: Blast) -> None:
    scene.bomb = None
    radius = rules.bomb.radius
    caught = (
        [] if scene.boss else [m for m in scene.monsters if in_blast(m.x, m.y, bomb.tile, radius)]
    )
    at = bomb.tile[0] * UNIT, bomb.tile[1] * UNIT
    run.tell("said", "arena.blast_boss" if scene.boss else "arena.blast", amount=len(caught), at=at)
    for monster in caught:
        _wound(scene, run, monster, rules.bomb.damage)


def collide(scene: ArenaState, run: Run, rules: ArenaRules) -> None:
    width, height = scene.foe_size(rules)
    left, right = scene.x - TOUCH - (width - 1) * UNIT, scene.x + TOUCH
    top, bottom = scene.y - TOUCH - (height - 1) * UNIT, scene.y + TOUCH
    for foe in scene.foes:
        if not (left < foe.x < right and top < foe.y < bottom):
            foe.touching = False
        elif not foe.touching and foe.actor.hp and actors(run)[scene.hero].hp:
            foe.touching = True
            _bump(scene, run, rules, foe)


def slam(scene: ArenaState, run: Run, rules: ArenaRules, boss: Monster, attack: Slam) -> None:
    if scene.slam is None:
        if scene.now >= scene.slam_ready:
            scene.slam = Blast(scene.tile, scene.now + attack.warning)
            run.tell(
                "noticed", "arena.slam_coming", boss.actor.id, "", scene.scaled(attack.damage),
                name=boss.actor.name, attack=attack.name,
            )  # fmt: skip
    elif scene.now >= scene.slam.lands:
        tile, scene.slam, scene.slam_ready = scene.slam.tile, None, scene.now + attack.every
        run.tell("said", "arena.slam", at=(tile[0] * UNIT, tile[1] * UNIT), attack=attack.name)
        if in_blast(scene.x, scene.y, tile, attack.radius) and not _absorbs(
            scene, run, rules, boss
        ):
            _hurt(scene, run, boss, attack.damage)


def clear_fallen(scene: ArenaState, run: Run) -> None:
    for monster in scene.monsters:
        if not monster.actor.hp:
            run.count("monsters")
            fell(scene, run, monster, "arena.fell")
    scene.monsters = [monster for monster in scene.monsters if monster.actor.hp]


def fell(scene: ArenaState, run: Run, foe: Monster, line: str) -> None:
    run.tell("defeated", line, foe.actor.id, at=(foe.x, foe.y), name=foe.actor.name)
    if foe.loot:
        earn(scene, run, foe.loot)
        run.tell("gained", "arena.recovered", scene.hero, amount=foe.loot)


def _wound(scene: ArenaState, run: Run, foe: Monster, damage: int) -> None:
    foe.red_until = scene.now + _SHOWN
    scene.last_foe = foe.actor.name
    line = "arena.wounded" if foe.actor.max_hp > 1 else ""
    strike(run, actors(run)[scene.hero], foe.actor, damage + scene.power, line)


def _bump(scene: ArenaState, run: Run, rules: ArenaRules, foe: Monster) -> None:
    kind = scene.kind_of(foe, rules)
    foe.red_until, foe.shy_until = scene.now + _SHOWN, scene.now + kind.recoil
    if _absorbs(scene, run, rules, foe):
        return
    if kind.damage:
        _hurt(scene, run, foe, kind.damage)
    stolen = min(kind.steals, actors(run)[scene.hero].stats.get("gold", 0))
    if stolen > 0:
        foe.loot += stolen
        earn(scene, run, -stolen)
        run.count("stolen", stolen)
        run.tell("said", "arena.stolen", foe.actor.id, scene.hero, stolen, name=foe.actor.name)


def _absorbs(scene: ArenaState, run: Run, rules: ArenaRules, foe: Monster) -> bool:
    if scene.now >= scene.braced_until:
        return False
    scene.braced_until, scene.brace_ready = scene.now, scene.now + rules.brace.returns
    run.count("absorbed")
    run.tell("missed", "arena.absorbed", foe.actor.id, scene.hero, name=foe.actor.name)
    return True


def _hurt(scene: ArenaState, run: Run, foe: Monster, damage: int) -> None:
    scene.last_foe = foe.actor.name
    run.count("hits_taken")
    strike(run, foe.actor, actors(run)[scene.hero], scene.scaled(damage), "arena.hurt")
    fire(run, "turn_end", foe.actor)
