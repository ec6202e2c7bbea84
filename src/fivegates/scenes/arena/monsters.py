"""How monsters appear and move."""

from collections.abc import Iterable
from itertools import product

from fivegates.kernel.run import Run
from fivegates.kernel.view import WAYS, Spot
from fivegates.rules.actor import Actor
from fivegates.rules.effects import turns
from fivegates.rules.space.grid import spots_of
from fivegates.scenes.arena import clock
from fivegates.scenes.arena.content import ArenaRules, Creature
from fivegates.scenes.arena.ground import (
    BOSS,
    HALF,
    HEADINGS,
    ONE_TILE,
    TENTH,
    UNIT,
    Ground,
    clamp,
    corner_of,
    tile_at,
)
from fivegates.scenes.arena.reach import TOUCH, in_blast, middle, touches
from fivegates.scenes.arena.state import ArenaState, Body

_DRAWS = tuple(WAYS.values())


def speed(scene: ArenaState, rules: ArenaRules) -> int:
    """The monsters' common speed."""
    all_of = rules.monsters
    gained = scene.coins // all_of.coins_per_gain * all_of.speed_gain
    if rules.alarm:
        gained += scene.alarm * rules.alarm.speed_gain
    pace = all_of.speed + gained
    return pace if pace < all_of.top_speed else all_of.top_speed


def wave_size(scene: ArenaState, rules: ArenaRules) -> int:
    roused = scene.alarm * rules.alarm.guards if rules.alarm else 0
    return rules.monsters.wave + scene.coins // rules.monsters.coins_per_extra + roused


def post_guards(scene: ArenaState, run: Run, rules: ArenaRules) -> None:
    for key, kind in rules.kinds.items():
        for spot in spots_of(rules.field_ground.rows, kind.mark or ""):
            _arrive(scene, run, rules, key, spot).asleep = kind.hearing > 0


def spawn(scene: ArenaState, run: Run, rules: ArenaRules, count: int) -> None:
    """Adds monsters of kinds drawn by weight, as far as the limit allows."""
    keys, weights = list(rules.kinds), [kind.weight for kind in rules.kinds.values()]
    count = min(count, rules.monsters.most - len(scene.monsters))
    if count > 0 and any(weights):
        call_in(scene, run, rules, [keys[run.dice.weighted(weights)] for _ in range(count)])


def call_in(scene: ArenaState, run: Run, rules: ArenaRules, keys: Iterable[str]) -> None:
    near = _too_near(scene, rules)
    for key in keys:
        if spot := rules.field_ground.draw(run.dice, near):
            _arrive(scene, run, rules, key, spot)


def scatter(scene: ArenaState, run: Run, rules: ArenaRules) -> None:
    """Moves monsters off the hero, who has just come back and could not see them."""
    ground, near = rules.field_ground, _too_near(scene, rules)
    for monster in scene.monsters:
        monster.touching, tile = False, tile_at(monster.x, monster.y)
        if (tile in near or tile not in ground.free) and (spot := ground.draw(run.dice, near)):
            (monster.x, monster.y), monster.goes_to = corner_of(spot), None


def wake_boss(scene: ArenaState, run: Run, rules: ArenaRules) -> Actor:
    spot, extra = rules.lair_ground.marked[BOSS][0], scene.bosses * rules.boss.life_gain
    scene.boss = made(scene, run, rules, scene.rival or "boss", rules.boss, spot, extra)
    turns.begin_fight(run, [scene.boss.actor])
    return scene.boss.actor


def move(scene: ArenaState, run: Run, rules: ArenaRules) -> list[Body]:
    """Moves the hero's foes, and returns those that touch the hero."""
    pace, held, x, y = speed(scene, rules), scene.held, scene.x, scene.y
    ground = rules.lair_ground if scene.boss else rules.field_ground
    touching: list[Body] = []
    if boss := scene.boss:
        size = rules.boss.width, rules.boss.height
        if boss.actor.id not in held:
            _move(scene, run, rules, ground, boss, rules.boss, size, pace)
        if touches(boss, size, x, y):
            touching.append(boss)
        else:
            boss.touching = False
    left, right, top, bottom = x - TOUCH, x + TOUCH, y - TOUCH, y + TOUCH
    for it in scene.monsters:
        # Wanderers that keep their way are most of what a tick costs, so they skip `_move`.
        if it.keeps and (end := it.goes_to) is not None and not held:
            it.keeps -= 1
            if it.dx > 0:
                it.x = to if (to := it.x + pace) < end else end
            elif it.dx:
                it.x = to if (to := it.x - pace) > end else end
            elif it.dy > 0:
                it.y = to if (to := it.y + pace) < end else end
            elif it.dy:
                it.y = to if (to := it.y - pace) > end else end
        elif held and it.actor.id in held:
            pass
        elif not it.asleep:
            _move(scene, run, rules, ground, it, rules.kinds[it.actor.kind], ONE_TILE, pace)
        elif in_blast(x, y, (it.x // UNIT, it.y // UNIT), rules.kinds[it.actor.kind].hearing):
            _wake(run, rules, it)
        if left < it.x < right and top < it.y < bottom:
            touching.append(it)
        elif it.touching:
            it.touching = False
    return touching


def _move(
    scene: ArenaState,
    run: Run,
    rules: ArenaRules,
    ground: Ground,
    monster: Body,
    kind: Creature,
    size: Spot,
    common: int,
) -> None:
    pace = common if kind.haste == 100 else min(common * kind.haste // 100, HALF)
    behaviour, x, y = kind.behaviour, monster.x, monster.y
    if behaviour == "patrol":
        if not (monster.dx or monster.dy):
            _begin_patrol(monster, ground)
    elif behaviour != "wander" and _hunt(
        scene, monster, kind, ground, size, pace, (scene.x, scene.y)
    ):
        return
    else:
        if not monster.keeps:
            drawn = run.dice.below(len(_DRAWS) + rules.monsters.still)
            _head(monster, *(_DRAWS[drawn] if drawn < len(_DRAWS) else (0, 0)))
            monster.keeps = rules.monsters.heading_lasts
        monster.keeps -= 1
    if monster.dx:
        monster.x = ground.shift_x(x, y, monster.dx * pace, size)
    elif monster.dy:
        monster.y = ground.shift_y(x, y, monster.dy * pace, size)
    if behaviour == "patrol":
        if monster.x == x and monster.y == y and pace:
            _head(monster, -monster.dx, -monster.dy)
    elif behaviour == "wander" and kind.haste == 100 and size == ONE_TILE:
        monster.goes_to = ground.end(monster.x, monster.y, monster.dx, monster.dy)


def escort(scene: ArenaState, rules: ArenaRules, friend: Body) -> Body | None:
    """Runs at the nearest waking foe in sight, or after the hero. Returns a foe that it meets."""
    kind, ground = scene.kind_of(friend, rules), scene.ground(rules)
    pace = min(speed(scene, rules) * kind.haste // 100, HALF)
    awake = (it for it in scene.foes if it.actor.hp and not it.asleep)
    foe = min(awake, key=lambda it: abs(it.x - friend.x) + abs(it.y - friend.y), default=None)
    if not (foe and _hunt(scene, friend, kind, ground, ONE_TILE, pace, middle(scene, rules, foe))):
        if not touches(friend, ONE_TILE, scene.x, scene.y):
            _hunt(scene, friend, kind, ground, ONE_TILE, pace, (scene.x, scene.y))
        return None
    meets = touches(foe, scene.size_of(foe, rules), friend.x, friend.y)
    return foe if meets and scene.now >= friend.shy_until else None


def _wake(run: Run, rules: ArenaRules, sleeper: Body) -> None:
    sleeper.asleep = False
    run.count(f"woke {sleeper.actor.kind}")
    run.tell("noticed", "arena.wakes", sleeper.actor.id, name=rules.kinds[sleeper.actor.kind].name)


def _begin_patrol(monster: Body, ground: Ground) -> None:
    """It will march to and fro along the longer of the two lines through its post."""
    x, y = monster.x, monster.y
    across = ground.end(x, y, 1, 0) - ground.end(x, y, -1, 0)
    down = ground.end(x, y, 0, 1) - ground.end(x, y, 0, -1)
    _head(monster, *((1, 0) if across >= down else (0, 1)))


def _hunt(
    scene: ArenaState,
    monster: Body,
    kind: Creature,
    ground: Ground,
    size: Spot,
    pace: int,
    prey: Spot,
) -> bool:
    """Runs at that position, or away after a collision or a theft. False if it is too far."""
    x, y = monster.x + (size[0] - 1) * HALF, monster.y + (size[1] - 1) * HALF
    # Most hunters are far off at most ticks, and no walk is shorter than the straight way.
    if (abs(x - prey[0]) // UNIT + abs(y - prey[1]) // UNIT) * 10 > kind.sight:
        return False
    spot, goal = tile_at(x, y), tile_at(*prey)
    if ground.steps(spot, goal) * 10 > kind.sight:
        return False
    away = monster.loot > 0 or scene.now < monster.shy_until
    monster.keeps = 0
    if size == ONE_TILE and (away or spot != goal):
        heading = HEADINGS[ground.heading_to(spot, goal, away)]
        monster.x, monster.y = ground.run(x, y, heading, pace)
        _head(monster, *heading)
        return True
    dx, dy = clamp(prey[0] - x, pace), clamp(prey[1] - y, pace)
    if away:
        dx, dy = -dx, -dy
    if abs(dx) == abs(dy):
        dx, dy = dx * 7 // 10, dy * 7 // 10
    monster.x = ground.shift_x(monster.x, monster.y, dx, size)
    monster.y = ground.shift_y(monster.x, monster.y, dy, size)
    _head(monster, clamp(dx, 1), clamp(dy, 1))
    return True


def _head(monster: Body, dx: int, dy: int) -> None:
    monster.dx, monster.dy = dx, dy
    if dx:
        monster.faces_west = dx < 0


def _too_near(scene: ArenaState, rules: ArenaRules) -> list[Spot]:
    reach, x, y = rules.monsters.clearance * TENTH, scene.x, scene.y
    columns, rows = (range((it - reach) // UNIT, (it + reach) // UNIT + 1) for it in (x, y))
    return [it for it in product(columns, rows) if in_blast(x, y, it, rules.monsters.clearance)]


def _arrive(scene: ArenaState, run: Run, rules: ArenaRules, key: str, spot: Spot) -> Body:
    monster = made(scene, run, rules, key, rules.kinds[key], spot)
    scene.monsters.append(monster)
    if monster.actor.abilities:
        turns.begin_fight(run, [monster.actor])
        clock.wind(scene, run, rules)
    return monster


def made(
    scene: ArenaState,
    run: Run,
    rules: ArenaRules,
    key: str,
    kind: Creature,
    spot: Spot,
    extra_life: int = 0,
) -> Body:
    scene.spawned += 1
    life, damage = (scene.scaled(rules, it) for it in (kind.life + extra_life, kind.damage))
    if rules.briefing:
        run.count(f"met {kind.name.lower() if key == 'boss' else key}")
    actor = kind.actor(run, f"{key}#{scene.spawned}", key, life, damage=damage)
    return Body(actor, *corner_of(spot))
