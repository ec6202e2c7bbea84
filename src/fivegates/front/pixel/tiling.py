"""Paints one patch of a map's tiles: ground, what lies on it, and walls."""

from collections.abc import Iterator
from functools import partial
from itertools import product

from fivegates.art.library import CLEAR
from fivegates.front.pixel import masses, sprites
from fivegates.front.pixel.canvas import Canvas
from fivegates.front.pixel.sprites import TILE
from fivegates.kernel.theme import Dressing
from fivegates.kernel.view import UNKNOWN, Map

PATCH = 8

_ROW = PATCH + 2
_SIDES = {"north": -_ROW, "east": 1, "south": _ROW, "west": -1}
_NINE = [down * _ROW + right for down in (-1, 0, 1) for right in (-1, 0, 1)]
_PROP_EVERY, _HANGING_EVERY = 9, 3  # One tile in so many has one.
_BLOCK = 4  # Tiles along the side of a square that has at most one decal.
_SAG = 4  # Pixels by which a hanging is lower on a body's face.


def layers_of(canvas: Canvas, dressing: Dressing, look: str, floor: str) -> tuple[str, ...]:
    """The sprites of a tile, its ground first."""
    under = sprites.look(canvas, look).under
    if masses.pose_of(sprites.poses(canvas, sprites.dressed(canvas, dressing, look))):
        under = under or dressing.floor or floor
    elif not under and floor not in ("", look):
        grid = sprites.frames(canvas, sprites.sprite_of(canvas, look))[0]
        under = floor if any(CLEAR in row for row in grid) else ""
    return tuple(sprites.dressed(canvas, dressing, name) for name in (under, look) if name)


class Patch:
    """`tiles` has a border of one. `corner` is the first tile inside that."""

    def __init__(
        self,
        canvas: Canvas,
        stage: Map,
        dressing: Dressing,
        tiles: str,
        corner: tuple[int, int],
        zoom: int,
        phase: int,
    ) -> None:
        self._canvas, self._stage, self._dressing, self._tiles = canvas, stage, dressing, tiles
        self._corner, self._zoom, self._phase = corner, zoom, phase
        self._recolour = tuple(dressing.recolour.items())
        self._layers: dict[str, tuple[str, ...]] = {}
        """Each mark's sprites, but for a body."""
        self._bodies: dict[str, set[str]] = {}
        """Each body's marks."""
        self._walls: set[str] = set()
        self._rock: set[str] = set()
        """The walls that are bodies."""
        for mark, look in stage.legend.items():
            keys = layers_of(canvas, dressing, look, stage.floor)
            poses = sprites.poses(canvas, keys[-1])
            if "face" in poses:
                self._walls.add(mark)
            if masses.is_wall(poses):
                self._rock.add(mark)
            if masses.pose_of(poses):
                self._bodies.setdefault(keys[-1], set()).add(mark)
                keys = keys[:-1]
            elif stage.lit and sprites.look(canvas, look).glow:
                keys = keys[:1]  # The rest is drawn later, over the darkness.
            self._layers[mark] = keys
        if self._rock:
            self._layers[UNKNOWN] = self._layers[min(self._rock)]

    def paint(self) -> None:
        side = PATCH * TILE * self._zoom
        self._canvas.fill((0, 0, side, side), "ink")
        for at, x, y in self._cells():
            for key in self._layers.get(self._tiles[at], ())[:1]:
                self._sprite(key, at, x, y, is_ground=True)
        self._decals("idle")
        self._masses(walls=False)
        for at, x, y in self._cells():
            for key in self._layers.get(self._tiles[at], ())[1:]:
                self._sprite(key, at, x, y, is_ground=False)
            if self._stage.legend.get(self._tiles[at]) == self._dressing.floor:
                self._scatter(self._dressing.props, _PROP_EVERY, at, x, y)
        self._masses(walls=True)
        for at, x, y in self._cells():
            self._finish(at, x, y)
        self._decals("shine", sprites.SHINE)

    def _cells(self) -> Iterator[tuple[int, int, int]]:
        """Each tile's index, and where it goes on the picture."""
        size = TILE * self._zoom
        for row, column in product(range(PATCH), repeat=2):
            yield (row + 1) * _ROW + column + 1, column * size, row * size

    def _spot(self, at: int) -> tuple[int, int]:
        return self._corner[0] + at % _ROW - 1, self._corner[1] + at // _ROW - 1

    def _sprite(self, key: str, at: int, x: int, y: int, is_ground: bool) -> None:
        canvas, zoom, size, own = self._canvas, self._zoom, TILE * self._zoom, self._tiles[at]
        poses, is_wall = sprites.poses(canvas, key), own in self._walls
        if "spread" in poses:
            self._mass(key, (True,) * 9, at, x, y)
            return
        picture = partial(sprites.image, canvas, recolour=self._recolour)
        # Ground runs on under walls and into the dark, with no edge of its own there.
        edges = {
            side: keys[0]
            for side, step in _SIDES.items()
            if (keys := self._layers.get(mark := self._tiles[at + step]))
            and key not in keys
            and (is_wall or mark not in self._walls)
        }
        pose = "variants" if "variants" in poses else "idle"
        if "face" in poses:
            pose = "face" if "south" in edges else "top"
        count, spot = len(sprites.frames(canvas, key, pose)), self._spot(at)
        index = self._phase % count if pose == "idle" else _variant(*spot, count)
        if not is_ground and own in self._stage.solid and not is_wall:
            under = sprites.shadow(canvas, TILE + 3, zoom)
            canvas.draw(under, x + zoom, y + size - under.h)
        tile = _tile_size(canvas, key, pose, is_ground)
        image = picture(key, pose, index, zoom, tile=tile)
        shrunk = tile != (TILE, TILE)
        canvas.draw(image, x + shrunk * (size - image.w) // 2, y + shrunk * (size - image.h))
        if is_ground and zoom > 2 and sum(spot) % 2:
            # Squares this large are counted one by one, as on a game board.
            canvas.fill((x, y, size, size), "ink", 22)
        for side, beside in edges.items():
            if side in poses:
                canvas.draw(picture(key, side, 0, zoom, tile=tile), x, y)
            elif is_ground and "fringe" in sprites.poses(canvas, beside):
                its = _tile_size(canvas, beside, "variants", is_ground=True)
                canvas.draw(picture(beside, "fringe", 0, zoom, side, tile=its), x, y)

    def _decals(self, pose: str, alpha: int = 255) -> None:
        keys, side = self._dressing.decals, _BLOCK * TILE * self._zoom
        for right, down in product(range(PATCH // _BLOCK), repeat=2) if keys else ():
            mixed = sprites.scattered(self._corner[0] + right + 3, self._corner[1] + down + 5)
            if not mixed % 3:
                continue
            key, facing = keys[mixed // 3 % len(keys)], "west" if mixed >> 12 & 1 else "east"
            if "shine" in sprites.poses(self._canvas, key):
                facing = "east"  # All daylight slants one way.
            elif pose == "shine":
                continue
            image = sprites.image(self._canvas, key, pose, scale=self._zoom, facing=facing)
            x, y = (
                max(0, side - own) * (mixed >> bits & 7) // 7 // self._zoom * self._zoom
                for own, bits in ((image.w, 5), (image.h, 9))
            )
            self._canvas.draw(image, right * side + x, down * side + y, alpha)

    def _masses(self, walls: bool) -> None:
        for key, marks in self._bodies.items():
            for at, x, y in self._cells() if walls == (marks <= self._rock) else ():
                nine = [self._tiles[at + step] for step in _NINE]
                if marks.isdisjoint(nine):
                    continue
                # Water lies right up to a cliff.
                near = _members(nine, marks if walls else marks | self._rock)
                self._mass(key, near, at, x, y)
                if walls and (shade := masses.depths(self._canvas, near, self._zoom)):
                    self._canvas.draw(shade, x, y)
                if near[4] and near[7] and not any(near[it] for it in (1, 3, 5)):
                    self._crown(key, x, y)

    def _crown(self, key: str, x: int, y: int) -> None:
        if "spur" in sprites.poses(self._canvas, key):
            self._canvas.draw(sprites.image(self._canvas, key, "spur", 0, self._zoom), x, y)

    def _mass(self, key: str, near: masses.Near, at: int, x: int, y: int) -> None:
        canvas, spot = self._canvas, self._spot(at)
        canvas.draw(
            masses.image(canvas, key, near, spot, self._phase, self._zoom, self._recolour), x, y
        )

    def _scatter(self, keys: tuple[str, ...], every: int, at: int, x: int, y: int) -> None:
        column, row = self._spot(at)
        which, skipped = divmod(sprites.scattered(row, column), every)
        if keys and not skipped:
            key = keys[which % len(keys)]
            self._canvas.draw(
                sprites.image(self._canvas, key, "idle", self._phase, self._zoom), x, y
            )

    def _finish(self, at: int, x: int, y: int) -> None:
        """Hangings, shade, and the shadows of walls that are made of tiles."""
        canvas, tiles, zoom, size = self._canvas, self._tiles, self._zoom, TILE * self._zoom
        own, tiled = tiles[at], self._walls - self._rock
        if own in self._walls and tiles[at + _ROW] not in (*self._walls, UNKNOWN):
            sag = _SAG * zoom * (own in self._rock)
            self._scatter(self._dressing.hangings, _HANGING_EVERY, at, x, y + sag)
        if shade := sprites.look(canvas, self._stage.legend.get(own, "")).shade:
            canvas.fill((x, y, size, size), "night", shade * 255 // 100)
        if tiles[at - _ROW] in tiled and own not in self._walls:
            canvas.fill((x, y, size, 3 * zoom), "ink", 80)
        if tiles[at - 1] in tiled and own not in self._walls:
            canvas.fill((x, y, 2 * zoom, size), "ink", 56)


def _members(nine: list[str], marks: set[str]) -> masses.Near:
    """A tile that has never been seen is taken to belong, unless it touches one that does not."""
    others = [divmod(at, 3) for at, it in enumerate(nine) if it != UNKNOWN and it not in marks]
    return tuple(
        all(abs(at // 3 - y) > 1 or abs(at % 3 - x) > 1 for y, x in others)
        if it == UNKNOWN
        else it in marks
        for at, it in enumerate(nine)
    )


def _tile_size(canvas: Canvas, key: str, pose: str, is_ground: bool) -> tuple[int, int]:
    """Ground of any size fills its tile. A prop that is too large is shrunk, keeping its shape."""
    grid = sprites.frames(canvas, key, pose)[0]
    longest = max(TILE, len(grid[0]), len(grid))
    return (len(grid[0]), len(grid)) if is_ground else (longest, longest)


def _variant(x: int, y: int, count: int) -> int:
    """Fixed by position. The first is the plainest and commonest, the last the rarest."""
    mixed = sprites.scattered(x, y)
    return min(mixed % count, (mixed >> 8) % count) if count > 2 else mixed % count
