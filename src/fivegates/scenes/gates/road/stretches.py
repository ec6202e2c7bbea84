"""Draws a stretch of road: a barrier across it, and a duellist on each crossing."""

from msgspec import Struct

from fivegates.kernel.content import Count
from fivegates.kernel.dice import Dice
from fivegates.kernel.view import Spot
from fivegates.scenes.gates.road.content import OFFERED, Way

WIDTH, HEIGHT = 21, 7
MARKS = ".:t~="
VERGE, ROAD, BORDER, BARRIER, CROSSING = tuple(MARKS)
_PERCENT_DOTTED, _PERCENT_RAGGED = 7, 55


class Post(Struct, forbid_unknown_fields=True):
    """A duellist who waits."""

    kind: str
    at: Spot
    spoil: Count | None
    """An index of the way's `spoils`. The boss and the danger have none."""


class Stretch(Struct, forbid_unknown_fields=True):
    number: Count
    country: Count
    rows: list[str]
    fork: Spot
    """Where the leader stands to choose."""
    posts: list[Post]


def draw_stretch(way: Way, number: int, boss: str, fought: str, dice: Dice) -> Stretch:
    """`dice` is the whole road's. Whoever was just `fought` is not met again at once."""
    countries = dice.stream("countries").shuffled(range(len(way.countries)))
    dice = dice.stream(str(number))
    spoils: list[int | None] = [None] * OFFERED
    if number < len(way.stages):
        drawn = dice.shuffled(list(dict.fromkeys(way.stages[number])))
        kinds = sorted(drawn, key=lambda kind: kind == fought)[:OFFERED]
        spoils = [*dice.shuffled(range(len(way.spoils)))]
    else:
        kinds = [boss, *dice.shuffled(way.dangers)[:1]]
    middle = HEIGHT // 2
    lanes = [dice.between(1, middle - 1), dice.between(middle + 1, HEIGHT - 2)]
    rows, fork, spots = _land(lanes if len(kinds) > 1 else [middle], dice)
    posts = [Post(*it) for it in zip(kinds, spots, spoils, strict=False)]
    return Stretch(number, countries[number % len(countries)], rows, fork, posts)


def _land(lanes: list[int], dice: Dice) -> tuple[list[str], Spot, list[Spot]]:
    """The rows, the fork, and the middle of each lane's crossing."""
    rows, banks, bank, middle = [], [], WIDTH // 2, HEIGHT // 2
    for y in range(HEIGHT):
        odds = _PERCENT_RAGGED if y in (0, HEIGHT - 1) else _PERCENT_DOTTED
        row = [BORDER if dice.chance(odds) else VERGE for _ in range(WIDTH)]
        bank = min(max(bank + dice.between(-1, 1), WIDTH // 2 - 1), WIDTH // 2 + 1)
        row[bank - 1 : bank + 2] = BARRIER * 3
        rows.append(row)
        banks.append(bank)
    fork, join = dice.between(4, 6), WIDTH - 1 - dice.between(3, 6)
    paved = [(x, middle) for x in range(WIDTH) if not fork < x < join]
    for lane in lanes:
        paved += [(x, lane) for x in range(fork, join)]
        paved += [
            (x, y) for x in (fork, join) for y in range(min(lane, middle), max(lane, middle) + 1)
        ]
    for x, y in dict.fromkeys(paved):
        rows[y][x] = CROSSING if rows[y][x] == BARRIER else ROAD
    return ["".join(row) for row in rows], (fork, middle), [(banks[y], y) for y in lanes]
