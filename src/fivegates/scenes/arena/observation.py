"""What a learner sees: counters, the walls nearby, and where the nearest things are."""

from collections.abc import Sequence

from fivegates.kernel.run import Run
from fivegates.kernel.view import WAYS, Spot
from fivegates.rules.actor import actors
from fivegates.scenes.arena.ground import DOOR, EXIT, HEADINGS, PRIZE, UNIT, clamp
from fivegates.scenes.arena.scene import Arena

_FOES, _COINS, _SINGLES = 8, 4, 6
_AROUND = range(-2, 3)
_QUARTER = UNIT // 4
_WAYS, _HEADINGS = list(WAYS), list(HEADINGS)

SHAPE = (13 + len(_AROUND) ** 2 + 4 * _FOES + 2 * (_COINS + _SINGLES),)


def observe(scene: Arena, run: Run) -> bytes:
    """Offsets are in quarter tiles around 128; what is absent is all zeros."""
    rules, now = scene.rules(run), scene.now
    ground, (column, row) = scene.ground(rules), scene.tile
    braced_until = scene.brace_ready - rules.brace.returns
    waits = (scene.claws_ready, braced_until, scene.brace_ready, scene.bomb_ready)
    counters = (
        actors(run)[scene.hero].hp,
        scene.coins,
        scene.keys,
        scene.bosses,
        scene.alarm,
        scene.boss.actor.hp if scene.boss else 0,
        int(scene.may_leave(rules)),
        _HEADINGS.index(scene.heading),
        _WAYS.index(scene.facing),
        *(max(ready - now + 1, 0) // 2 for ready in waits),
    )
    seen = [min(number, 255) for number in counters]
    seen += (not ground.is_open(column + dx, row + dy) for dy in _AROUND for dx in _AROUND)
    foes = sorted(scene.foes, key=lambda foe: abs(foe.x - scene.x) + abs(foe.y - scene.y))[:_FOES]
    for foe in foes:
        seen += (*_offset(scene, foe.x, foe.y), foe.dx + 2, foe.dy + 2)
    seen += [0] * (4 * (_FOES - len(foes)))
    seen += _nearest(scene, () if scene.boss else scene.lying_coins, _COINS)
    for spots in (
        () if scene.boss else scene.lying_keys,
        ground.marked[DOOR],
        ground.marked[EXIT],
        () if scene.prize_taken else ground.marked[PRIZE],
        [scene.bomb.tile] if scene.bomb else (),
        [scene.slam.tile] if scene.slam else (),
    ):
        seen += _nearest(scene, spots, 1)
    return bytes(seen)


def _nearest(scene: Arena, spots: Sequence[Spot], count: int) -> list[int]:
    column, row = scene.tile
    near = sorted(spots, key=lambda spot: abs(spot[0] - column) + abs(spot[1] - row))[:count]
    offsets = [number for x, y in near for number in _offset(scene, x * UNIT, y * UNIT)]
    return offsets + [0] * (2 * (count - len(near)))


def _offset(scene: Arena, x: int, y: int) -> Spot:
    return 128 + clamp((x - scene.x) // _QUARTER, 127), 128 + clamp((y - scene.y) // _QUARTER, 127)
