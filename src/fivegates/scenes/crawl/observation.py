"""What a learner is shown: the tiles in sight around the hero, and a row of figures."""

from functools import lru_cache
from operator import itemgetter
from typing import Any

from fivegates.kernel.run import Run
from fivegates.scenes.crawl.hero import gear_of, potions_of
from fivegates.scenes.crawl.state import Delve, Here

RADIUS = 8
SIDE = 2 * RADIUS + 1
SHAPE = (SIDE + 1, SIDE)
DARK, WALL, FLOOR, EXIT, POTION, WEAPON, SHIELD, FOE = range(8)

_FROM_DIGITS = bytes.maketrans(bytes(2 * ord("0") + n for n in range(3)), bytes(range(3)))


def observe(scene: Delve, run: Run) -> bytes:
    """17 rows of tiles with the hero in the middle; an enemy is `FOE` plus the blows it survives.

    The last row holds HP, maximum HP, MP, level, power, how many potions are carried, the HP and
    MP of the one at the cursor, and the room's number from 0. Figures stop at 255.
    """
    here = scene.here(run)
    hero, lit, eye = here.hero, here.lit.bits, scene.tile
    # During one visit the stock only dwindles, or is swapped for its like.
    key = (eye, len(scene.potions), len(scene.gear))
    if key not in here.backdrops:
        here.backdrops[key] = _backdrop(here)
    seen = bytearray(here.backdrops[key])
    cells, damage = cells_of(here.lit.stride), here.power()
    for foe in scene.foes:
        if foe.tile - eye in cells and lit >> foe.tile & 1:
            seen[cells[foe.tile - eye]] = min(FOE + (foe.hp - 1) // damage, 255)
    figures = [hero.hp, hero.max_hp, hero.stats["mp"], hero.level, damage, 0, 0, 0]
    if hero.items and (carried := potions_of(hero, here.rules)):
        potion = here.rules.potions[carried[scene.cursor]]
        figures[-3:] = len(carried), potion.hp, potion.mp
    try:
        seen[-SIDE : 8 - SIDE] = figures
    except ValueError:
        seen[-SIDE : 8 - SIDE] = [min(figure, 255) for figure in figures]
    return bytes(seen)


def _backdrop(here: Here) -> bytes:
    """All of an observation that does not move."""
    scene, rules, lit, eye = here.scene, here.rules, here.lit, here.scene.tile
    seen, cells = _terrain(here), cells_of(lit.stride)
    for tile in (*here.cave.exits, *scene.potions, *scene.gear):
        if tile - eye in cells and tile in lit:
            mark = POTION if tile in scene.potions else EXIT
            if tile in scene.gear:
                hand = rules.gear[gear_of(scene.gear[tile]).kind].hand
                mark = WEAPON if hand == "weapon" else SHIELD
            seen[cells[tile - eye]] = mark
    seen[8 - SIDE] = list(rules.rooms).index(scene.room)
    return bytes(seen)


def _terrain(here: Here) -> bytearray:
    stride, eye = here.lit.stride, here.scene.tile
    corner, length = RADIUS * stride + RADIUS, SIDE * stride
    # Binary digits, read as bytes, add up tile by tile: 1 for a lit wall and 2 for lit floor.
    digits = 0
    for bits in (here.lit.bits, here.lit.bits & here.cave.floor.bits):
        digits += int.from_bytes(f"{bits << corner >> eye:0{length}b}"[-length:].encode())
    rows = _row_cutter(stride)(digits.to_bytes(length, "little"))
    return bytearray(b"".join(rows).translate(_FROM_DIGITS) + bytes(SIDE))


@lru_cache(maxsize=8)
def cells_of(stride: int) -> dict[int, int]:
    """Each place in the observation, by its tile's offset from the hero's."""
    reach = range(-RADIUS, RADIUS + 1)
    return {y * stride + x: (y + RADIUS) * SIDE + x + RADIUS for y in reach for x in reach}


@lru_cache(maxsize=8)
def _row_cutter(stride: int) -> Any:
    return itemgetter(*(slice(y * stride, y * stride + SIDE) for y in range(SIDE)))
