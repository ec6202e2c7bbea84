"""How monsters appear and move."""

from collections.abc import Iterable, Sequence

from fivegates.kernel.content import LARGEST
from fivegates.kernel.run import Run
from fivegates.kernel.view import Spot
from fivegates.rules.actor import Actor
from fivegates.rules.blows import fire
from fivegates.rules.terrain import spots_of
from fivegates.rules.ways import WAYS
from fivegates.scenes.arena.content import ArenaRules, Kind
from fivegates.scenes.arena.ground import (
    BOSS,
    HALF,
    HEADINGS,
    ONE_TILE,
    TENTH,
    UNIT,
    Ground,
    clamp,
    tile_at,
)
from fivegates.scenes.arena.reach import in_blast
from fivegates.scenes.arena.state import ArenaState, Monster

_DRAWS = tuple(WAYS.values())


def speed(scene: ArenaState, rules: ArenaRules) -> int:
    """The monsters' common speed."""
    all_of = rules.monsters
    gained = scene.coins // all_of.coins_per_gain * all_of.speed_gain
    if rules.alarm:
        gained += scene.alarm * rules.alarm.speed_gain
    return min(all_of.speed + gained, all_of.top_speed)


def wave_size(scene: ArenaState, rules: ArenaRules) -> int:
    roused = scene.alarm * rules.alarm.guards if rules.alarm else 0
    return rules.monsters.wave + scene.coins // rules.monsters.coins_per_extra + roused


def post_guards(scene: ArenaState, run: Run, rules: ArenaRules) -> None:
    for key, kind in rules.kinds.items():
        for spot in spots_of(rules.field_ground.rows, kind.mark or ""):
            scene.monsters.append(_monster(scene, run, key, kind, kind.life, spot))
            scene.monsters[-1].asleep = kind.hearing > 0


def spawn(scene: ArenaState, run: Run, rules: ArenaRules, count: int) -> None:
    """Adds monsters of kinds drawn by weight, as far as the limit allows."""
    keys, weights = list(rules.kinds), [kind.weight for kind in rules.kinds.values()]
    count = min(count, rules.monsters.most - len(scene.monsters))
    if count > 0 and any(weights):
        summon(scene, run, rules, [keys[run.dice.weighted(weights)] for _ in range(count)])


def summon(scene: ArenaState, run: Run, rules: ArenaRules, keys: Iterable[str]) -> None:
    if spots := _clear_spots(scene, rules):
        for key in keys:
            kind = rules.kinds[key]
            scene.monsters.append(_monster(scene, run, key, kind, kind.life, run.dice.pick(spots)))


def scatter(scene: ArenaState, run: Run, rules: ArenaRules) -> None:
    """Moves monsters off the hero, who has just come back and could not see them."""
    spots = _clear_spots(scene, rules)
    for monster in scene.monsters:
        monster.touching = False
        if spots and tile_at(monster.x, monster.y) not in spots:
            column, row = run.dice.pick(spots)
            monster.x, monster.y = column * UNIT, row * UNIT


def wake_boss(scene: ArenaState, run: Run, rules: ArenaRules) -> Monster:
    life = rules.boss.life + scene.bosses * rules.boss.life_gain
    return _monster(scene, run, "boss", rules.boss, life, rules.lair_ground.marked[BOSS][0])


def move(scene: ArenaState, run: Run, rules: ArenaRules) -> None:
    ground, size, common = scene.ground(rules), scene.foe_size(rules), speed(scene, rules)
    boss, kinds, hero = scene.boss, rules.kinds, scene.tile
    for monster in scene.foes:
        kind = rules.boss if boss else kinds[monster.actor.kind]
        if monster.asleep:
            if in_blast(scene.x, scene.y, (monster.x // UNIT, monster.y // UNIT), kind.hearing):
                monster.asleep = False
                run.count(f"woke {monster.actor.kind}")
                run.tell("noticed", "arena.wakes", monster.actor.id, name=kind.name)
            continue
        pace = common if kind.haste == 100 else min(common * kind.haste // 100, HALF)
        if kind.behaviour == "patrol":
            _patrol(monster, ground, size, pace)
        elif kind.behaviour == "wander" or not _hunt(
            scene, monster, kind, ground, size, pace, hero
        ):
            # Wandering is written out here since it is nearly all that a tick costs.
            if not monster.keeps:
                drawn = run.dice.below(len(_DRAWS) + rules.monsters.still)
                _head(monster, *(_DRAWS[drawn] if drawn < len(_DRAWS) else (0, 0)))
                monster.keeps = rules.monsters.heading_lasts
            monster.keeps -= 1
            if monster.dx:
                monster.x = ground.shift_x(monster.x, monster.y, monster.dx * pace, size)
            elif monster.dy:
                monster.y = ground.shift_y(monster.x, monster.y, monster.dy * pace, size)


def _patrol(monster: Monster, ground: Ground, size: Spot, pace: int) -> None:
    """Marches to and fro along the longer of the two lines through its post."""
    if not (monster.dx or monster.dy):
        post = tile_at(monster.x, monster.y)
        _head(monster, *max((1, 0), (0, 1), key=lambda line: _length(ground, post, line)))
    was = monster.x, monster.y
    if monster.dx:
        monster.x = ground.shift_x(monster.x, monster.y, monster.dx * pace, size)
    else:
        monster.y = ground.shift_y(monster.x, monster.y, monster.dy * pace, size)
    if (monster.x, monster.y) == was and pace:
        _head(monster, -monster.dx, -monster.dy)


def _length(ground: Ground, post: Spot, line: Spot) -> int:
    length = 0
    for sign in (1, -1):
        x, y = post
        while ground.is_open(x := x + sign * line[0], y := y + sign * line[1]):
            length += 1
    return length


def _hunt(
    scene: ArenaState,
    monster: Monster,
    kind: Kind,
    ground: Ground,
    size: Spot,
    pace: int,
    hero: Spot,
) -> bool:
    """Runs at the hero, or away after a collision or a theft. False if the hero is too far."""
    x, y = monster.x + (size[0] - 1) * HALF, monster.y + (size[1] - 1) * HALF
    spot = (x + HALF) // UNIT, (y + HALF) // UNIT
    if ground.steps_to(hero)[spot[1] * ground.width + spot[0]] * 10 > kind.sight:
        return False
    away = monster.loot > 0 or scene.now < monster.shy_until
    monster.keeps = 0
    if size == ONE_TILE and (away or spot != hero):
        heading = HEADINGS[ground.way_to(spot, hero, away)]
        monster.x, monster.y = ground.run(x, y, heading, pace)
        _head(monster, *heading)
        return True
    dx, dy = clamp(scene.x - x, pace), clamp(scene.y - y, pace)
    if away:
        dx, dy = -dx, -dy
    if abs(dx) == abs(dy):
        dx, dy = dx * 7 // 10, dy * 7 // 10
    monster.x = ground.shift_x(monster.x, monster.y, dx, size)
    monster.y = ground.shift_y(monster.x, monster.y, dy, size)
    _head(monster, clamp(dx, 1), clamp(dy, 1))
    return True


def _head(monster: Monster, dx: int, dy: int) -> None:
    monster.dx, monster.dy = dx, dy
    if dx:
        monster.faces_west = dx < 0


def _clear_spots(scene: ArenaState, rules: ArenaRules) -> Sequence[Spot]:
    least, x, y = (rules.monsters.clearance * TENTH) ** 2, scene.x, scene.y
    return [
        spot
        for spot in rules.field_ground.free
        if (spot[0] * UNIT - x) ** 2 + (spot[1] * UNIT - y) ** 2 > least
    ]


def _monster(scene: ArenaState, run: Run, key: str, kind: Kind, life: int, spot: Spot) -> Monster:
    scene.spawned += 1
    life = min(scene.scaled(life), LARGEST)
    actor = Actor(
        f"{key}#{scene.spawned}", kind.name, kind.look, life, life, key,
        abilities=list(kind.abilities),
    )  # fmt: skip
    if scene.rules(run).briefing:
        run.count(f"met {kind.name.lower() if key == 'boss' else key}")
    fire(run, "start", actor)
    return Monster(actor, spot[0] * UNIT, spot[1] * UNIT)
