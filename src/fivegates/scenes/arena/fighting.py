"""Claws, bombs, collisions and slams. Each may fell either side, through abilities."""

from fivegates.kernel.content import LARGEST
from fivegates.kernel.run import Run
from fivegates.kernel.view import Spot
from fivegates.rules.abilities import worst
from fivegates.rules.actor import Actor, actors
from fivegates.rules.blows import fire, strike
from fivegates.rules.ways import WAYS
from fivegates.scenes.arena.content import ArenaRules, Curfew, Slam
from fivegates.scenes.arena.ground import RATE, UNIT
from fivegates.scenes.arena.loot import earn
from fivegates.scenes.arena.reach import TOUCH, best_facing, in_blast, under_claws
from fivegates.scenes.arena.state import ArenaState, Blast, Monster

# Long enough for a terminal's few frames a second to show it.
_SHOWN = 10


def claw(scene: ArenaState, run: Run, rules: ArenaRules) -> None:
    scene.claws_wanted = False
    scene.claws_ready = scene.now + rules.claws.every
    scene.swiping_until = scene.now + min(_SHOWN, rules.claws.every)
    run.count("swipes")
    if rules.claws.turns:
        scene.facing = best_facing(scene, rules) or scene.facing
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
            scene.slam.others = _extra_circles(scene, run, rules, boss, attack)
            most = worst(boss.actor, actors(run)[scene.hero], scene.harm(attack.damage))
            run.tell(
                "noticed", "arena.slam_coming", boss.actor.id, "", most,
                name=boss.actor.name, attack=attack.name,
            )  # fmt: skip
    elif scene.now >= scene.slam.lands:
        tiles, scene.slam, scene.slam_ready = scene.slam.tiles, None, scene.now + attack.every
        for index, (x, y) in enumerate(tiles):
            line = "arena.slam_too" if index else "arena.slam"
            run.tell("said", line, at=(x * UNIT, y * UNIT), attack=attack.name)
        caught = any(in_blast(scene.x, scene.y, tile, attack.radius) for tile in tiles)
        if caught and not _absorbs(scene, run, rules, boss):
            _hurt(scene, run, boss, attack.damage)


def enforce(scene: ArenaState, run: Run, curfew: Curfew) -> None:
    seconds, ticks = divmod(scene.now - curfew.after, RATE)
    hero = actors(run)[scene.hero]
    if hero.hp and not ticks:
        scene.last_foe = curfew.name
        run.count("curfew")
        source = Actor("", curfew.name, hero.look, LARGEST, LARGEST)
        strike(run, source, hero, curfew.damage * (seconds + 1), "arena.hurt")


def _extra_circles(
    scene: ArenaState, run: Run, rules: ArenaRules, boss: Monster, attack: Slam
) -> list[Spot]:
    """They leave one straight way out of the first circle clear."""
    count = (attack.extra + 1) * (boss.actor.max_hp - boss.actor.hp) // boss.actor.max_hp
    if not count:
        return []
    ground, (x, y), reach = rules.lair_ground, scene.tile, attack.radius // 10 + 1
    width, height = scene.foe_size(rules)
    body = boss.x // UNIT, boss.y // UNIT
    ways_out = [
        (x + dx * reach, y + dy * reach)
        for dx, dy in WAYS.values()
        if all(
            ground.is_open(column, row)
            and not (0 <= column - body[0] <= width and 0 <= row - body[1] <= height)
            for column, row in ((x + dx * far, y + dy * far) for far in range(1, reach + 1))
        )
    ]
    if not ways_out:
        return []
    safe_x, safe_y = run.dice.pick(ways_out)
    spots = [
        spot
        for spot in ground.free
        if reach < abs(spot[0] - x) + abs(spot[1] - y) <= 3 * reach
        and not in_blast(safe_x * UNIT, safe_y * UNIT, spot, attack.radius + 10)
    ]
    return [run.dice.pick(spots) for _ in range(count if spots else 0)]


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
    foe.red_until, foe.asleep = scene.now + _SHOWN, False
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
    if scene.rules(run).briefing:
        run.count(f"hit by {foe.actor.kind}")
    strike(run, foe.actor, actors(run)[scene.hero], scene.harm(damage), "arena.hurt")
    fire(run, "turn_end", foe.actor)
