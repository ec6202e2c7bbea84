"""Both bots see positions and headings, but not when a monster will turn."""

from fivegates.kernel.bots import Bot
from fivegates.kernel.run import Run
from fivegates.kernel.view import Spot
from fivegates.rules.actor import actors
from fivegates.rules.ways import WAYS
from fivegates.scenes.arena import monsters
from fivegates.scenes.arena.content import ArenaRules
from fivegates.scenes.arena.ground import DOOR, EXIT, HALF, HEADINGS, PRIZE, UNIT, tile_at
from fivegates.scenes.arena.reach import TOUCH, in_blast, under_claws
from fivegates.scenes.arena.scene import Arena
from fivegates.scenes.arena.state import Monster

_THINKS_EVERY = 3
_FORESIGHT = (4, 9, 14)
_NEAR = 4 * UNIT
_WORTH_A_BOMB = 3


def careless(scene: Arena, run: Run, bot: Bot) -> str:
    """Runs straight for the goal with claws flying, and never dodges, braces or bombs."""
    if scene.now >= scene.claws_ready:
        return "attack"
    if _between_thoughts(scene):
        return "wait"
    rules = scene.rules(run)
    goal = _goal(scene, rules, greedy=True, daring=True)
    return _steer(scene, scene.ground(rules).way_to(scene.tile, goal))


def skilled(scene: Arena, run: Run, bot: Bot) -> str:
    """Claws what is ahead, steps round what is not, and braces when no way is safe."""
    if _between_thoughts(scene):
        return "wait"
    rules, hero = scene.rules(run), actors(run)[scene.hero]
    x, y = scene.x, scene.y
    near = scene.foes if scene.boss else [
        foe for foe in scene.monsters if -_NEAR < foe.x - x < _NEAR and -_NEAR < foe.y - y < _NEAR
    ]  # fmt: skip
    in_reach = bool(near and under_claws(scene, rules))
    if in_reach and scene.now >= scene.claws_ready and not _under_slam(scene, rules, x, y):
        return "attack"
    if scene.now >= scene.bomb_ready and len(near) >= _WORTH_A_BOMB and not scene.boss:
        return "bomb {} {}".format(*scene.tile)
    healthy = hero.hp * 3 > hero.max_hp * 2
    goal = _goal(scene, rules, greedy=healthy, daring=healthy and scene.bosses >= scene.goal)
    wanted = "stop" if scene.boss and in_reach else scene.ground(rules).way_to(scene.tile, goal)
    if near and _risk(scene, rules, near, wanted):
        if scene.now >= scene.brace_ready:
            return "brace"
        wanted = min((wanted, "stop", *WAYS), key=lambda way: _risk(scene, rules, near, way))
    return _steer(scene, wanted)


def _between_thoughts(scene: Arena) -> bool:
    return scene.mode != "step" and scene.now % _THINKS_EVERY != 0


def _steer(scene: Arena, way: str) -> str:
    return "wait" if way == scene.heading else way


def _goal(scene: Arena, rules: ArenaRules, greedy: bool, daring: bool) -> Spot:
    """`greedy` empties a finite hoard before going on, and `daring` takes the prize."""
    if boss := scene.boss:
        width, height = scene.foe_size(rules)
        return tile_at(boss.x + (width - 1) * HALF, boss.y + (height - 1) * HALF)
    marked, (column, row) = rules.field_ground.marked, scene.tile
    spots = scene.lying_coins if rules.coins.finite and greedy else []
    if not spots and scene.bosses < scene.goal:
        earned = scene.lying_coins if rules.keys.every else []
        spots = marked[DOOR] if scene.keys else scene.lying_keys or earned
    if not spots and daring and not scene.prize_taken:
        spots = marked[PRIZE]
    spots = spots or marked[EXIT]
    if rules.coins.finite:
        # A vault is a maze, where the nearest as the crow flies may be a long walk away.
        steps, width = rules.field_ground.steps_to(scene.tile), rules.field_ground.width
        goal = min(spots, key=lambda spot: steps[spot[1] * width + spot[0]])
    else:
        goal = min(spots, key=lambda spot: abs(spot[0] - column) + abs(spot[1] - row))
    # A door or a coin underfoot acts only on being walked into again.
    return rules.field_ground.start if goal == scene.tile and scene.heading == "stop" else goal


def _risk(scene: Arena, rules: ArenaRules, near: list[Monster], way: str) -> int:
    """How soon and how often going that way would meet a foe that keeps its heading."""
    ground, pace = scene.ground(rules), monsters.speed(scene, rules)
    (width, height), (dx, dy) = scene.foe_size(rules), HEADINGS[way]
    margin = TOUCH + pace * _THINKS_EVERY
    wide, tall = margin + (width - 1) * UNIT, margin + (height - 1) * UNIT
    x, y, risk, passed = scene.x, scene.y, 0, 0
    for ticks in _FORESIGHT:
        stride, passed = min(rules.speed * (ticks - passed), UNIT), ticks
        if dx or dy:
            x, y = ground.run(x, y, (dx, dy), stride)
        for foe in near:
            gap_x, gap_y = foe.x + foe.dx * pace * ticks - x, foe.y + foe.dy * pace * ticks - y
            if -wide < gap_x < margin and -tall < gap_y < margin:
                risk += UNIT * (20 - ticks)
    if scene.slam and _under_slam(scene, rules, x, y):
        column, row = scene.slam.tile
        risk += max(10 * UNIT - abs(x - column * UNIT) - abs(y - row * UNIT), 1)
    return risk


def _under_slam(scene: Arena, rules: ArenaRules, x: int, y: int) -> bool:
    if not (scene.slam and (slam := rules.boss.slam)):
        return False
    return any(in_blast(x, y, tile, slam.radius + 5) for tile in scene.slam.tiles)
