"""What a swipe or a blast covers. The rules, the view and the bots all ask here."""

from fivegates.kernel.view import Spot
from fivegates.rules.ways import WAYS
from fivegates.scenes.arena.content import ArenaRules
from fivegates.scenes.arena.ground import HALF, TENTH, UNIT
from fivegates.scenes.arena.state import ArenaState, Monster

TOUCH = UNIT * 85 // 100
"""Two one-tile bodies collide when they are nearer than this both ways."""

# Claws must reach a body, not just the rim of its tile.
_RIM = UNIT // 3


def swipe(scene: ArenaState, rules: ArenaRules, way: str = "") -> tuple[int, int, int, int]:
    """Left, top, right and bottom of what the claws cover, measured from the hero's centre."""
    dx, dy = WAYS[way or scene.facing]
    ahead, aside = rules.claws.ahead * TENTH, rules.claws.across * TENTH // 2
    x, y = scene.x + HALF, scene.y + HALF
    if dx:
        return min(x, x + dx * ahead), y - aside, max(x, x + dx * ahead), y + aside
    return x - aside, min(y, y + dy * ahead), x + aside, max(y, y + dy * ahead)


def under_claws(scene: ArenaState, rules: ArenaRules, way: str = "") -> list[Monster]:
    left, top, right, bottom = swipe(scene, rules, way)
    width, height = scene.foe_size(rules)
    left, top = left - width * UNIT + _RIM, top - height * UNIT + _RIM
    right, bottom = right - _RIM, bottom - _RIM
    return [foe for foe in scene.foes if left < foe.x < right and top < foe.y < bottom]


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


def bomb_spot(scene: ArenaState, rules: ArenaRules) -> Spot:
    """Where a bomb drops when no spot is named."""
    ground, (dx, dy), (x, y) = scene.ground(rules), WAYS[scene.facing], scene.tile
    for _ in range(rules.bomb.ahead // 10):
        if ground.is_open(x + dx, y + dy):
            x, y = x + dx, y + dy
    return x, y
