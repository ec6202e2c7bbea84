"""Both bots see positions and headings, but not when a monster will turn."""

from fivegates.kernel.bots import Bot
from fivegates.kernel.run import Run
from fivegates.kernel.view import WAYS, Spot
from fivegates.rules.actor import actors
from fivegates.scenes.arena import casting, monsters
from fivegates.scenes.arena.content import ArenaRules
from fivegates.scenes.arena.ground import DOOR, EXIT, HEADINGS, PRIZE, UNIT, clamp, tile_at
from fivegates.scenes.arena.reach import TOUCH, in_blast, middle, under_claws
from fivegates.scenes.arena.scene import Arena
from fivegates.scenes.arena.state import Body

_THINKS_EVERY = 3
_FORESIGHT = (4, 9, 14)
_NEAR = 4 * UNIT
_WORTH_A_BOMB = 3

Threat = tuple[int, int, int, int, int]
"""In how many ticks a box will be unsafe, and its left, right, top and bottom."""


def careless(scene: Arena, run: Run, bot: Bot) -> str:
    """Runs straight for the goal with claws flying, and never dodges, braces or bombs."""
    if scene.now >= scene.claws_ready and scene.hero not in scene.held:
        return "attack"
    if scene.now % _THINKS_EVERY and scene.mode != "step":
        return "wait"
    rules = scene.rules(run)
    goal = _goal(scene, rules, greedy=True, daring=True)
    return _steer(scene, scene.ground(rules).heading_to(scene.tile, goal))


def skilled(scene: Arena, run: Run, bot: Bot) -> str:
    """Claws what is ahead, steps round what is not, and braces when no way is safe."""
    idle = scene.now % _THINKS_EVERY and scene.mode != "step" and not bot.skips_ticks
    if idle or scene.hero in scene.held:
        return "wait"
    rules, hero = scene.rules(run), actors(run)[scene.hero]
    x, y = scene.x, scene.y
    left, right, top, bottom = x - _NEAR, x + _NEAR, y - _NEAR, y + _NEAR
    near = [it for it in scene.monsters if left < it.x < right and top < it.y < bottom]
    near = scene.foes if scene.boss else near
    if cast := casting.advice(scene, run, bot, bool(near)):
        return cast
    in_reach = near and under_claws(scene, rules)
    if in_reach and scene.now >= scene.claws_ready and not _under_slam(scene, rules, x, y):
        return "attack"
    if scene.now >= scene.bomb_ready and len(near) >= _WORTH_A_BOMB and not scene.boss:
        return "bomb {} {}".format(*scene.tile)
    healthy = hero.hp * 3 > hero.max_hp * 2
    # The way changes only with these, and so holds for several thoughts.
    footing = (
        scene.tile, healthy, scene.heading == "stop", scene.keys, scene.bosses, scene.prize_taken,
        scene.lying_keys.copy(), scene.lying_coins.copy(),
    )  # fmt: skip
    before, wanted = bot.memory.get("way", (None, ""))
    if scene.boss or footing != before:
        goal = _goal(scene, rules, greedy=healthy, daring=healthy and scene.bosses >= scene.goal)
        way = scene.ground(rules).heading_to(footing[0], goal)
        wanted = "stop" if scene.boss and in_reach else way
        bot.memory["way"] = footing, wanted
    threats = _threats(scene, rules, near) if near else []
    if (threats or scene.slam) and (least := _risk(scene, rules, threats, wanted)):
        if scene.now >= scene.brace_ready:
            return "brace"
        for way in [it for it in ("stop", *WAYS) if it != wanted]:
            if least and (risk := _risk(scene, rules, threats, way)) < least:
                least, wanted = risk, way
    return _steer(scene, wanted)


def _steer(scene: Arena, way: str) -> str:
    return "wait" if way == scene.heading else way


def _goal(scene: Arena, rules: ArenaRules, greedy: bool, daring: bool) -> Spot:
    """`greedy` empties a finite hoard before going on, and `daring` takes the prize."""
    if boss := scene.boss:
        return tile_at(*middle(scene, rules, boss))
    marked, here = rules.field_ground.marked, scene.tile
    spots = scene.lying_coins if rules.coins.finite and greedy else []
    if not spots and scene.bosses < scene.goal:
        earned = scene.lying_coins if rules.keys.every else []
        spots = marked[DOOR] if scene.keys else scene.lying_keys or earned
    if not spots and daring and not scene.prize_taken:
        spots = marked[PRIZE]
    spots = spots or marked[EXIT]
    column, row = here
    if rules.coins.finite:
        # A vault is a maze, where the nearest as the crow flies may be a long walk away.
        walks = [rules.field_ground.steps(spot, here) for spot in spots]
    else:
        walks = [abs(x - column) + abs(y - row) for x, y in spots]
    goal = spots[walks.index(min(walks))]
    # A door or a coin underfoot acts only on being walked into again.
    return rules.field_ground.start if goal == here and scene.heading == "stop" else goal


def _threats(scene: Arena, rules: ArenaRules, near: list[Body]) -> list[Threat]:
    """Where foes that keep their headings will be, if the hero could be there by then too."""
    pace, threats = monsters.speed(scene, rules), []
    margin = TOUCH + pace * _THINKS_EVERY
    for foe in near:
        width, height = scene.size_of(foe, rules)
        wide, tall = margin + (width - 1) * UNIT, margin + (height - 1) * UNIT
        for ticks in _FORESIGHT:
            x, far = foe.x + foe.dx * pace * ticks, rules.speed * ticks
            if -margin - far < scene.x - x < wide + far:
                y = foe.y + foe.dy * pace * ticks
                if -margin - far < scene.y - y < tall + far:
                    threats.append((ticks, x - margin, x + wide, y - margin, y + tall))
    return threats


def _risk(scene: Arena, rules: ArenaRules, threats: list[Threat], way: str) -> int:
    """How soon and how often going that way would meet one."""
    ground, x, y, risk, passed = scene.ground(rules), scene.x, scene.y, 0, 0
    for ticks in _FORESIGHT:
        if way != "stop":
            x, y = ground.run(x, y, HEADINGS[way], clamp(rules.speed * (ticks - passed), UNIT))
        passed = ticks
        for when, left, right, top, bottom in threats:
            if when == ticks and left < x < right and top < y < bottom:
                risk += UNIT * (20 - ticks)
    if scene.slam and _under_slam(scene, rules, x, y):
        column, row = scene.slam.tile
        risk += max(10 * UNIT - abs(x - column * UNIT) - abs(y - row * UNIT), 1)
    return risk


def _under_slam(scene: Arena, rules: ArenaRules, x: int, y: int) -> bool:
    if not (scene.slam and (slam := rules.boss.slam)):
        return False
    return any(in_blast(x, y, tile, slam.radius + 5) for tile in scene.slam.tiles)
