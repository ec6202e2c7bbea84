"""Claws, bombs, collisions and slams. Each may fell either side, through triggers."""

from fivegates.kernel.content import LARGEST
from fivegates.kernel.events import Event
from fivegates.kernel.run import Run
from fivegates.kernel.view import WAYS, Spot
from fivegates.rules.actor import Actor, actors
from fivegates.rules.blows import dodges, strike
from fivegates.rules.effects.forecast import worst
from fivegates.rules.effects.triggers import change, stat_of
from fivegates.scenes.arena import clock
from fivegates.scenes.arena.content import BRACED, ArenaRules, Curfew, Slam
from fivegates.scenes.arena.ground import RATE, UNIT, corner_of
from fivegates.scenes.arena.loot import earn
from fivegates.scenes.arena.reach import best_facing, in_blast, under_claws
from fivegates.scenes.arena.state import ArenaState, Blast, Body, harm

# Long enough for a terminal's few frames a second to show it.
_SHOWN = 10


def claw(scene: ArenaState, run: Run, rules: ArenaRules) -> None:
    scene.claws_wanted = False
    scene.claws_ready = scene.now + rules.claws.every
    scene.swiping_until = scene.now + min(_SHOWN, rules.claws.every)
    run.count("swipes")
    if rules.claws.turns:
        scene.facing = best_facing(scene, rules) or scene.facing
    hit, hero = under_claws(scene, rules), actors(run)[scene.hero]
    run.tell("said", "arena.swipe", scene.hero)
    if not hit and scene.mode == "step":
        run.tell("said", "arena.claws_miss", scene.hero)
    if hit and not clock.replaces_blow(run, rules, hero):
        for foe in hit:
            _wound(scene, run, hero, foe)
        clock.after_blow(run, rules, hero)


def explode(scene: ArenaState, run: Run, rules: ArenaRules, bomb: Blast) -> None:
    scene.bomb = None
    caught = [it for it in scene.monsters if in_blast(it.x, it.y, bomb.tile, rules.bomb.radius)]
    line = "arena.blast_boss" if scene.boss and not caught else "arena.blast"
    run.tell("said", line, amount=len(caught), at=corner_of(bomb.tile))
    for monster in caught:
        _wound(scene, run, actors(run)[scene.hero], monster, rules.bomb.damage - rules.claws.damage)


def collide(scene: ArenaState, run: Run, rules: ArenaRules, foe: Body) -> None:
    """One unbroken contact is one collision."""
    hero, kind = actors(run)[scene.hero], scene.kind_of(foe, rules)
    if foe.touching or not (foe.actor.hp and hero.hp):
        return
    foe.touching = True
    foe.red_until, foe.shy_until = scene.now + _SHOWN, scene.now + kind.recoil
    if clock.replaces_blow(run, rules, foe.actor) or absorbs(scene, run, rules, foe.actor):
        return
    if force := stat_of(run, foe.actor, "attack"):
        _hurt(scene, run, rules, foe.actor, force)
    stolen = min(kind.steals, hero.stats.get("gold", 0))
    if stolen > 0:
        foe.loot += stolen
        earn(scene, run, -stolen)
        run.count("stolen", stolen)
        run.tell("said", "arena.stolen", foe.actor.id, scene.hero, stolen, name=foe.actor.name)


def brawl(scene: ArenaState, run: Run, rules: ArenaRules, friend: Body, foe: Body) -> None:
    """One of the hero's side has run into a foe. They trade blows, and it backs off."""
    friend.shy_until = scene.now + max(scene.kind_of(friend, rules).recoil, _SHOWN)
    for attacker, target in ((friend, foe), (foe, friend)):
        able = attacker.actor.hp and target.actor.hp and attacker.actor.id not in scene.held
        if able and not clock.replaces_blow(run, rules, attacker.actor):
            _wound(scene, run, attacker.actor, target)
            clock.after_blow(run, rules, attacker.actor)


def slam_force(scene: ArenaState, run: Run, rules: ArenaRules, boss: Actor, attack: Slam) -> int:
    return max(scene.scaled(rules, attack.damage) + change(run, boss, "attack"), 0)


def slam(scene: ArenaState, run: Run, rules: ArenaRules, boss: Body, attack: Slam) -> None:
    if scene.slam is None:
        if scene.now >= scene.slam_ready:
            scene.slam = Blast(scene.tile, scene.now + attack.warning)
            scene.slam.others = _extra_circles(scene, run, rules, boss, attack)
            hero, force = actors(run)[scene.hero], slam_force(scene, run, rules, boss.actor, attack)
            most = worst(run, boss.actor, hero, harm(run, force, hero))
            run.tell(
                "noticed", "arena.slam_coming", boss.actor.id, "", most,
                name=boss.actor.name, attack=attack.name,
            )  # fmt: skip
    elif scene.now >= scene.slam.lands:
        tiles, scene.slam, scene.slam_ready = scene.slam.tiles, None, scene.now + attack.every
        for index, tile in enumerate(tiles):
            line = "arena.slam_too" if index else "arena.slam"
            run.tell("said", line, at=corner_of(tile), attack=attack.name)
        caught = any(in_blast(scene.x, scene.y, tile, attack.radius) for tile in tiles)
        if caught and not absorbs(scene, run, rules, boss.actor):
            _hurt(scene, run, rules, boss.actor, slam_force(scene, run, rules, boss.actor, attack))


def enforce(scene: ArenaState, run: Run, curfew: Curfew) -> None:
    seconds, ticks = divmod(scene.now - curfew.after, RATE)
    hero = actors(run)[scene.hero]
    if hero.hp and not ticks:
        run.count("curfew")
        source = Actor("", curfew.name, hero.look, LARGEST, LARGEST)
        strike(run, source, hero, curfew.damage * (seconds + 1), "arena.hurt")


def _extra_circles(
    scene: ArenaState, run: Run, rules: ArenaRules, boss: Body, attack: Slam
) -> list[Spot]:
    """They leave one straight way out of the first circle clear."""
    count = (attack.extra + 1) * (boss.actor.max_hp - boss.actor.hp) // boss.actor.max_hp
    if not count:
        return []
    ground, (x, y), reach = rules.lair_ground, scene.tile, attack.radius // 10 + 1
    width, height = scene.size_of(boss, rules)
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


def take_in(scene: ArenaState, run: Run, events: list[Event]) -> None:
    """What steps did to monsters: one that is hurt wakes, and a thief runs off with its takings."""
    hurt = {it.target for it in events if it.kind == "struck"}
    robbed = any(it.line == "ability.stolen" for it in events)
    for foe in scene.foes:
        if foe.actor.id in hurt:
            foe.red_until, foe.asleep = scene.now + _SHOWN, False
        if robbed and (gold := foe.actor.stats.pop("gold", 0)):
            foe.loot += gold
            run.score -= gold


def clear_fallen(scene: ArenaState, run: Run) -> None:
    for side, stat in ((scene.monsters, "monsters"), (scene.friends, "friends lost")):
        if fallen := [it for it in side if not it.actor.hp]:
            side[:] = [it for it in side if it.actor.hp]
            for monster in fallen:
                run.count(stat)
                fell(scene, run, monster, "arena.fell")


def fell(scene: ArenaState, run: Run, foe: Body, line: str) -> None:
    run.tell("defeated", line, foe.actor.id, at=(foe.x, foe.y), name=foe.actor.name)
    if foe.loot:
        earn(scene, run, foe.loot)
        run.tell("gained", "arena.recovered", scene.hero, amount=foe.loot)


def absorbs(scene: ArenaState, run: Run, rules: ArenaRules, foe: Actor) -> bool:
    if not drop_guard(scene, run):
        return False
    scene.brace_ready = min(scene.brace_ready, scene.now + rules.brace.returns)
    run.count("absorbed")
    run.tell("missed", "arena.absorbed", foe.id, scene.hero, name=foe.name)
    return True


def drop_guard(scene: ArenaState, run: Run) -> bool:
    """False if the hero was not braced."""
    hero = actors(run)[scene.hero]
    before, hero.statuses = hero.statuses, [it for it in hero.statuses if it.id != BRACED]
    return len(hero.statuses) < len(before)


def _wound(scene: ArenaState, run: Run, attacker: Actor, foe: Body, extra: int = 0) -> None:
    foe.red_until, foe.asleep = scene.now + _SHOWN, False
    force = max(stat_of(run, attacker, "attack") + extra, 0)
    _blow(run, attacker, foe.actor, force, "arena.wounded" if foe.actor.max_hp > 1 else "")


def _hurt(scene: ArenaState, run: Run, rules: ArenaRules, foe: Actor, force: int) -> None:
    run.count("hits_taken")
    if rules.briefing:
        run.count(f"hit by {foe.kind}")
    _blow(run, foe, actors(run)[scene.hero], force, "arena.hurt")
    clock.after_blow(run, rules, foe)


def _blow(run: Run, attacker: Actor, target: Actor, force: int, line: str) -> None:
    if dodges(run, target):
        names = {"name": attacker.name, "foe": target.name}
        run.tell("missed", "arena.dodged", attacker.id, target.id, 0, None, **names)
    else:
        strike(run, attacker, target, harm(run, force, target), line)
