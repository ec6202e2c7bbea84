"""What a learner is shown: the tiles in sight around the hero, and a row of figures."""

from functools import lru_cache
from operator import itemgetter

from fivegates.kernel.run import Run
from fivegates.scenes.crawl.hero import gear_of, potions_of, power
from fivegates.scenes.crawl.state import Delve, Here

RADIUS = 8
SIDE = 2 * RADIUS + 1
SHAPE = (SIDE + 1, SIDE)
DARK, WALL, FLOOR, EXIT, POTION, WEAPON, SHIELD, FOE = range(8)


def observe(scene: Delve, run: Run) -> bytes:
    """17 rows of tiles with the hero in the middle; an enemy is `FOE` plus the blows it survives.

    The last row holds HP, maximum HP, MP, level, power, the room's number from 0, how many potions
    are carried, and the HP and MP of the one at the cursor. Figures stop at 255.
    """
    here = Here(scene, run)
    hero, rules, lit, eye = here.hero, here.rules, here.lit.bits, scene.tile
    cells, stride = _cells(here.lit.stride), here.lit.stride
    seen = bytearray(_terrain(lit, here.cave.floor.bits, eye, stride))
    for tile in here.cave.exits:
        if tile - eye in cells and lit >> tile & 1:
            seen[cells[tile - eye]] = EXIT
    for tile in scene.potions:
        if tile - eye in cells and lit >> tile & 1:
            seen[cells[tile - eye]] = POTION
    for tile, code in scene.gear.items():
        if tile - eye in cells and lit >> tile & 1:
            is_weapon = rules.gear[gear_of(code).kind].hand == "weapon"
            seen[cells[tile - eye]] = WEAPON if is_weapon else SHIELD
    damage = power(hero, here.calling)
    for foe in scene.foes:
        if foe.tile - eye in cells and lit >> foe.tile & 1:
            seen[cells[foe.tile - eye]] = min(FOE + (foe.hp - 1) // damage, 255)
    figures = [hero.hp, hero.max_hp, hero.stats["mp"], hero.level, damage]
    figures.append(list(rules.rooms).index(scene.room))
    if hero.items and (carried := potions_of(hero, rules)):
        potion = rules.potions[carried[scene.cursor]]
        figures += (len(carried), potion.hp, potion.mp)
    if max(figures) > 255:
        figures = [min(figure, 255) for figure in figures]
    seen[SIDE * SIDE : SIDE * SIDE + len(figures)] = figures
    return bytes(seen)


@lru_cache(maxsize=8)
def _cells(stride: int) -> dict[int, int]:
    """Each place in the observation, by its tile's offset from the hero's."""
    reach = range(-RADIUS, RADIUS + 1)
    return {y * stride + x: (y + RADIUS) * SIDE + x + RADIUS for y in reach for x in reach}


@lru_cache(maxsize=8)
def _cut_rows(stride: int) -> "itemgetter[tuple[slice, ...]]":
    return itemgetter(*(slice(y * stride, y * stride + SIDE) for y in range(SIDE)))


def _terrain(lit: int, floor: int, eye: int, stride: int) -> bytes:
    corner = RADIUS * stride + RADIUS
    return _drawn(lit << corner >> eye, (lit & floor) << corner >> eye, stride)


@lru_cache(maxsize=1024)
def _drawn(lit: int, floor: int, stride: int) -> bytes:
    length = SIDE * stride
    # Binary digits, read as bytes, add up tile by tile: 1 for a lit wall and 2 for lit floor.
    digits = sum(int.from_bytes(f"{bits:0{length}b}"[-length:].encode()) for bits in (lit, floor))
    tiles = digits.to_bytes(length, "little").translate(_FROM_DIGITS)
    return b"".join(_cut_rows(stride)(tiles)) + bytes(SIDE)


_FROM_DIGITS = bytes.maketrans(
    bytes(2 * ord("0") + n for n in range(3)), bytes((DARK, WALL, FLOOR))
)
