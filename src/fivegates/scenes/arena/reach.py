"""What a swipe or a blast covers. The rules, the view and the bots all ask here."""

from functools import lru_cache
from itertools import product

from fivegates.kernel.run import Run
from fivegates.kernel.view import WAYS, Spot
from fivegates.rules.effects import skills
from fivegates.rules.space.shapes import within_range
from fivegates.scenes.arena.content import ArenaRules
from fivegates.scenes.arena.ground import HALF, TENTH, UNIT, Ground, tile_at
from fivegates.scenes.arena.state import ArenaState, Body

TOUCH = UNIT * 85 // 100
"""Two one-tile bodies collide when they are nearer than this both ways."""

# Claws must reach a body, not just the rim of its tile.
_RIM = UNIT // 3


def touches(monster: Body, size: Spot, x: int, y: int) -> bool:
    """Whether it collides with a one-tile body there."""
    wide, tall = TOUCH + (size[0] - 1) * UNIT, TOUCH + (size[1] - 1) * UNIT
    return -TOUCH < x - monster.x < wide and -TOUCH < y - monster.y < tall


def swipe(scene: ArenaState, rules: ArenaRules, way: str = "") -> tuple[int, int, int, int]:
    """Left, top, right and bottom of what the claws cover, measured from the hero's centre."""
    dx, dy = WAYS[way or scene.facing]
    ahead, aside = rules.claws.ahead * TENTH, rules.claws.across * TENTH // 2
    x, y = scene.x + HALF, scene.y + HALF
    if dx:
        left = x if dx > 0 else x - ahead
        return left, y - aside, left + ahead, y + aside
    top = y if dy > 0 else y - ahead
    return x - aside, top, x + aside, top + ahead


def under_claws(scene: ArenaState, rules: ArenaRules, way: str = "") -> list[Body]:
    left, top, right, bottom = swipe(scene, rules, way)
    left, top, right, bottom = left + _RIM - UNIT, top + _RIM - UNIT, right - _RIM, bottom - _RIM
    hit = [foe for foe in scene.monsters if left < foe.x < right and top < foe.y < bottom]
    if boss := scene.boss:
        left, top = left - (rules.boss.width - 1) * UNIT, top - (rules.boss.height - 1) * UNIT
        if left < boss.x < right and top < boss.y < bottom:
            hit.insert(0, boss)
    return hit


def best_facing(scene: ArenaState, rules: ArenaRules) -> str:
    """The way in which a swipe would go and hit something; empty if it would miss."""
    if under_claws(scene, rules):
        return scene.facing
    for way in WAYS if rules.claws.turns else ():
        if any(not foe.asleep for foe in under_claws(scene, rules, way)):
            return way
    return ""


def in_blast(x: int, y: int, centre: Spot, radius: int) -> bool:
    """Whether the middle of a one-tile body is within `radius` tenths of a tile's middle."""
    return (x - centre[0] * UNIT) ** 2 + (y - centre[1] * UNIT) ** 2 <= (radius * TENTH) ** 2


def aimed_at(scene: ArenaState, run: Run, rules: ArenaRules, foe: Body) -> frozenset[Spot]:
    """The tiles that the blow which it has announced would reach now, if that has a `range`."""
    skill = skills.announced(run, foe.actor)
    if not (skill and skill.record.range and any(it.verb.strikes for it in skill.steps)):
        return frozenset()
    body = tile_at(foe.x, foe.y), scene.size_of(foe, rules)
    return _in_range(scene.ground(rules), *body, skill.record.range)


@lru_cache(maxsize=64)
def _in_range(ground: Ground, corner: Spot, size: Spot, reach: int) -> frozenset[Spot]:
    (x, y), (width, height) = corner, size
    body = product(range(x, x + width), range(y, y + height))
    return frozenset[Spot]().union(*(_from_tile(ground, tile, reach) for tile in body))


@lru_cache(maxsize=1024)
def _from_tile(ground: Ground, tile: Spot, reach: int) -> tuple[Spot, ...]:
    """A large body that takes a step still stands on most of the same tiles."""
    return tuple(within_range(ground.is_open, tile, reach))


def bomb_spot(scene: ArenaState, rules: ArenaRules) -> Spot:
    """Where a bomb drops when no spot is named."""
    ground, (dx, dy), (x, y) = scene.ground(rules), WAYS[scene.facing], scene.tile
    for _ in range(rules.bomb.ahead // 10):
        if ground.is_open(x + dx, y + dy):
            x, y = x + dx, y + dy
    return x, y


def middle(scene: ArenaState, rules: ArenaRules, body: Body | ArenaState) -> Spot:
    """Where a one-tile body would stand to have the same centre."""
    width, height = scene.size_of(body, rules)
    return body.x + (width - 1) * HALF, body.y + (height - 1) * HALF
