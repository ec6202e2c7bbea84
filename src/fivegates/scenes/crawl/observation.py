"""What a learner is shown: the tiles in sight around the hero, and a row of figures."""

from functools import lru_cache
from struct import Struct

from fivegates.kernel.run import Run
from fivegates.scenes.crawl.loot import restores
from fivegates.scenes.crawl.state import CrawlState, Visit

RADIUS = 8
SIDE = 2 * RADIUS + 1
SHAPE = (SIDE + 1, SIDE)
_REST = SIDE - 8
DARK, WALL, FLOOR, EXIT, POTION, WEAPON, SHIELD, FOE = range(8)

_TERRAIN = bytes.maketrans(b"01", bytes((WALL, FLOOR)))
_LIGHT = bytes.maketrans(b"01", b"\0\xff")


def observe(scene: CrawlState, run: Run) -> bytes:
    """17 rows of tiles with the hero in the middle; an enemy is `FOE` plus the blows it survives.

    The last row holds HP, maximum HP, MP, level, power, how many potions are carried, the HP and
    MP of the one at the cursor, and the room's number from 0. Figures stop at 255.
    """
    here = scene.here(run)
    hero, eye, stock = here.hero, scene.tile, (len(scene.potions), len(scene.gear))
    # During one visit the stock only dwindles, or is swapped for its like.
    if here.drawn[0] != stock:
        here.drawn = stock, _terrain(here), {}
    _, terrain, backdrops = here.drawn
    seen = bytearray(backdrops.get(eye) or backdrops.setdefault(eye, _backdrop(here, terrain)))
    cells, damage = cells_of(here.lit.stride), here.power()
    for foe in scene.foes:
        if (cell := cells.get(foe.tile - eye)) is not None and seen[cell]:
            seen[cell] = min(FOE + (foe.hp - 1) // damage, 255)
    figures = [hero.hp, hero.max_hp, here.pool["mana"], hero.level, damage, 0, 0, 0]
    if hero.items and (carried := here.carried()):
        figures[5:] = len(carried), *restores(here, carried[scene.cursor])
    try:
        return b"".join((seen, bytes(figures), terrain[-_REST:]))
    except ValueError:
        return b"".join((seen, bytes(min(it, 255) for it in figures), terrain[-_REST:]))


def _terrain(here: Visit) -> bytes:
    """A byte for each tile, with a margin; and then the end of the last row."""
    scene, rules, floor = here.scene, here.rules, here.cave.floor
    margin = RADIUS * floor.stride + RADIUS
    digits = f"{floor.bits << margin:0{(floor.height + SIDE + 1) * floor.stride}b}"
    marks = bytearray(digits[::-1].encode().translate(_TERRAIN))
    for tile in (*here.cave.exits, *scene.potions):
        marks[tile + margin] = POTION if tile in scene.potions else EXIT
    for tile, piece in scene.gear.items():
        marks[tile + margin] = WEAPON if rules.gear[piece.kind].hand == "weapon" else SHIELD
    return bytes(marks) + bytes([list(rules.rooms).index(scene.room)]).ljust(_REST, b"\0")


def _backdrop(here: Visit, terrain: bytes) -> bytes:
    """The terrain in sight. Binary digits put the last tile first, so they are read backwards."""
    rows, margin, window, lead = _window(here.lit.stride)
    lit, eye = here.lit.bits, here.scene.tile
    near = lit >> eye - margin if eye > margin else lit << margin - eye
    digits = b"".join(rows.unpack_from(bin(near & window | lead).encode(), len("0b1")))
    light = int.from_bytes(digits.translate(_LIGHT), "little")
    return (int.from_bytes(b"".join(rows.unpack_from(terrain, eye))) & light).to_bytes(SIDE * SIDE)


@lru_cache(maxsize=8)
def cells_of(stride: int) -> dict[int, int]:
    """Each place in the observation, by its tile's offset from the hero's."""
    reach = range(-RADIUS, RADIUS + 1)
    return {y * stride + x: (y + RADIUS) * SIDE + x + RADIUS for y in reach for x in reach}


@lru_cache(maxsize=8)
def _window(stride: int) -> tuple[Struct, int, int, int]:
    """What cuts its rows from a byte a tile; the tiles before the hero; its bits, and the next."""
    margin = RADIUS * stride + RADIUS
    lead = 2 << 2 * margin
    return Struct(f"{stride - SIDE}x".join([f"{SIDE}s"] * SIDE)), margin, lead - 1, lead
