"""A set of tiles held as one integer, a bit a tile, so that a shift moves every tile at once.

A tile is the number of its bit. Rows lie end to end, `stride` bits apart, so a tile's neighbours
are 1 and `stride` away. An empty row comes first and empty bits end each row: whatever is shifted
over an edge lands there, and the next `&` wipes it. A 4 by 2 board numbers its tiles like this:

    .  .  .  .  .
    5  6  7  8  .
   10 11 12 13  .

The stride is odd, so that even and odd tiles alternate like the squares of a chessboard.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import accumulate
from struct import unpack

from fivegates.kernel.dice import Dice
from fivegates.kernel.view import Spot


class Board:
    """Never changed once made. `&`, `|`, `-`, `in` and `len` work as they do for sets."""

    __slots__ = ("_colours", "bits", "height", "stride", "width")

    def __init__(self, width: int, height: int, bits: int = 0) -> None:
        self.width = width
        self.height = height
        self.stride = (width + 1) | 1
        self.bits = bits

    @staticmethod
    @lru_cache(maxsize=16)
    def full(width: int, height: int) -> Board:
        stride, row = Board(width, height).stride, (1 << width) - 1
        return Board(width, height, sum(row << (y + 1) * stride for y in range(height)))

    def holding(self, bits: int) -> Board:
        return Board(self.width, self.height, bits)

    def only(self, tiles: Iterable[int]) -> Board:
        """A board of this size with just those tiles."""
        bits = 0
        for tile in tiles:
            bits |= 1 << tile
        return self.holding(bits)

    def tile(self, x: int, y: int) -> int:
        return (y + 1) * self.stride + x

    def spot(self, tile: int) -> Spot:
        return tile % self.stride, tile // self.stride - 1

    def beside(self, tile: int) -> tuple[int, int, int, int]:
        """The tiles to the north, south, east and west, whether on the board or not."""
        return tile - self.stride, tile + self.stride, tile + 1, tile - 1

    def has(self, x: int, y: int) -> bool:
        return 0 <= x < self.width and self.tile(x, y) in self

    def __contains__(self, tile: int) -> bool:
        return tile >= 0 and self.bits >> tile & 1 == 1

    def __len__(self) -> int:
        return self.bits.bit_count()

    def __bool__(self) -> bool:
        return self.bits != 0

    def __iter__(self) -> Iterator[int]:
        digits, tile = f"{self.bits:b}"[::-1], -1
        while (tile := digits.find("1", tile + 1)) >= 0:
            yield tile

    def __and__(self, other: Board) -> Board:
        return Board(self.width, self.height, self.bits & other.bits)

    def __or__(self, other: Board) -> Board:
        return Board(self.width, self.height, self.bits | other.bits)

    def __sub__(self, other: Board) -> Board:
        return Board(self.width, self.height, self.bits ^ (self.bits & other.bits))

    def __invert__(self) -> Board:
        return Board.full(self.width, self.height) - self

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Board) and bytes(self) == bytes(other)

    def scattered(self, dice: Dice, share: int) -> Board:
        """These tiles, each kept with a chance of `share` in 256.

        Each binary digit of the share, from the lowest, mixes in a board of coin tosses: `|` takes
        the chance so far half way to 1, and `&` half way to 0.
        """
        size, kept = self.bits.bit_length() // 8 + 1, 0
        noise = dice.noise(8 * size)
        for digit in range(8):
            tosses = int.from_bytes(noise[digit * size : (digit + 1) * size])
            kept = kept | tosses if share >> digit & 1 else kept & tosses
        return self if share == 256 else self.holding(self.bits & kept)

    def smoothed(self) -> Board:
        """Keeps each tile whose 3 by 3 block is mostly in the set; beyond the edge nothing is.

        This is the 4-5 rule. The nine are counted for all tiles at once, as an adding circuit
        would: along the rows first, then down the columns, with a board for each binary digit.
        """
        row_ones, row_twos = _three_added(self.bits, 1)
        ones, carried_twos = _three_added(row_ones, self.stride)
        twos, fours = _three_added(row_twos, self.stride)
        five_or_more = fours & (ones | twos | carried_twos) | ones & twos & carried_twos
        return self.holding(five_or_more & Board.full(self.width, self.height).bits)

    def flooded(self, start: int) -> Board:
        """The tiles of the set that steps in four directions join to `start`.

        The flood leaps 1, 2 and 4 tiles at a time, wherever a straight run of the set allows it.
        Eastwards, the carry of an addition takes it to the end of the run at once.
        """
        ground, one = self.bits, self.stride
        two, four = 2 * one, 4 * one
        # Where a leap of 2 or 4 can land: each needs the tiles that it passes over.
        south_2, north_2, west_2 = (
            ground & it for it in (ground << one, ground >> one, ground >> 1)
        )
        south_4, north_4 = south_2 & south_2 << two, north_2 & north_2 >> two
        west_4 = west_2 & west_2 >> 2
        wet, before = 1 << start & ground, 0
        while wet != before:
            before = wet
            wet |= (ground + wet ^ ground) & ground
            wet |= wet << one & ground
            wet |= wet << two & south_2
            wet |= wet << four & south_4
            wet |= wet >> 1 & ground
            wet |= wet >> 2 & west_2
            wet |= wet >> 4 & west_4
            wet |= wet >> one & ground
            wet |= wet >> two & north_2
            wet |= wet >> four & north_4
        return self.holding(wet)

    def pick(self, dice: Dice) -> int:
        """One of the tiles, drawn evenly with one roll, and found by its word and then its bit."""
        count = self.bits.bit_length() // 64 + 1
        words = unpack(f"<{count}Q", self.bits.to_bytes(8 * count, "little"))
        totals = [*accumulate(map(int.bit_count, words))]
        skip = dice.below(totals[-1])
        index = bisect_right(totals, skip)
        word: int = words[index]
        for _ in range(totals[index] - skip - 1):
            word ^= 1 << word.bit_length() - 1
        return 64 * index + word.bit_length() - 1

    def colours(self) -> tuple[tuple[int, int], ...]:
        """Its even tiles and then its odd ones, packed as `Wave` holds them; and the reverse."""
        try:
            return self._colours
        except AttributeError:
            own, other = (f"00{it:b}"[::-1] for it in (self.bits, self.bits << self.stride))
            packed = ((int(own[at::2][::-1], 2), int(other[at::2][::-1], 2)) for at in (0, 1))
            self._colours: tuple[tuple[int, int], ...] = tuple(packed)
            return self._colours

    def rows(self) -> list[str]:
        """A `1` for each tile in the set and a `0` for the others."""
        end = (self.height + 1) * self.stride
        digits = f"{self.bits:0{end}b}"[::-1]
        return [digits[at : at + self.width] for at in range(self.stride, end, self.stride)]

    def drawn(self, other: Board, marks: str) -> tuple[str, ...]:
        """Rows with the first, second or third mark for a tile in neither set, in one, in both."""
        return _drawn(self.width, self.height, self.bits, other.bits, marks)

    def __bytes__(self) -> bytes:
        packed = self.bits.to_bytes((self.bits.bit_length() + 7) // 8, "little")
        return bytes((self.width, self.height)) + packed

    @staticmethod
    def from_bytes(saved: bytes) -> Board:
        width, height = saved[:2]
        board = Board(width, height, int.from_bytes(saved[2:], "little"))
        if board - Board.full(width, height):
            raise ValueError("a board has tiles beyond its edge")
        return board


@lru_cache(maxsize=256)
def _drawn(width: int, height: int, one: int, other: int, marks: str) -> tuple[str, ...]:
    """Most steps show nothing new, so drawings are kept."""
    stride = Board(width, height).stride
    end = (height + 1) * stride
    digits, zero = f"{one:0{end}b}".encode(), ord("0")
    if one == other:
        text = digits[::-1].translate(bytes.maketrans(b"01", marks[::2].encode())).decode()
    else:
        # Binary digits, read as bytes, add up tile by tile.
        sums = int.from_bytes(digits) + int.from_bytes(f"{other:0{end}b}".encode())
        marking = bytes.maketrans(bytes(range(2 * zero, 2 * zero + 3)), marks.encode())
        text = sums.to_bytes(end, "little").translate(marking).decode()
    return tuple([text[at : at + width] for at in range(stride, end, stride)])


def spread(bits: int, stride: int) -> int:
    """All that lies one step from `bits`. A diagonal pair, shifted twice, covers the four ways."""
    pair = bits | bits << stride + 1
    return pair >> stride | pair >> 1


def _three_added(middle: int, apart: int) -> tuple[int, int]:
    """Each bit added to those `apart` before and after it: the sums' ones, and their twos."""
    before, after = middle << apart, middle >> apart
    either = before ^ after
    return either ^ middle, before & after | either & middle
