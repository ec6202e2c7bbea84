"""`--vary PATH=A:B[:STEP]`: a content number and the values to try for it."""

from collections.abc import Mapping, Sequence
from itertools import product
from math import prod
from typing import NamedTuple

from fivegates.kernel.errors import BadUsage
from fivegates.kernel.game import Game
from fivegates.lab.batch import Variant
from fivegates.packs import resolve
from fivegates.packs.tweaks import current_path, value_at

MOST_VARIANTS = 500


class Span(NamedTuple):
    path: str
    values: range


def span(game: Game, written: str) -> Span:
    path, _, limits = written.partition("=")
    try:
        numbers = [int(number) for number in limits.split(":")]
    except ValueError:
        numbers = []
    if len(numbers) not in (2, 3) or any(abs(number) > 10**9 for number in numbers):
        raise BadUsage(f"--vary takes PATH=A:B or PATH=A:B:STEP in whole numbers, not {written!r}.")
    first, last, step = (*numbers, 1)[:3]
    if first > last or step < 1:
        raise BadUsage(
            f"--vary {written} has no values. Put the lesser first, and step by 1 or more."
        )
    path = current_path(path, game.blueprint.renamed)
    if type(value_at(resolve.tree_with(game, path), path)) is not int:
        raise BadUsage(f"{path} is not a number. See its value: fivegates show {game.id} {path}")
    return Span(path, range(first, last + 1, step))


def grid(spans: Sequence[Span]) -> list[dict[str, int]]:
    """Every pairing of the spans' values; for no spans, one that changes nothing."""
    paths = [each.path for each in spans]
    if len(paths) > 2 or len(set(paths)) < len(paths):
        raise BadUsage("--vary can be given at most twice, for two different paths.")
    if (size := prod(len(each.values) for each in spans)) > MOST_VARIANTS:
        raise BadUsage(
            f"--vary asks for {size:,} variants, and the most is {MOST_VARIANTS}. "
            "Take longer steps with PATH=A:B:STEP."
        )
    return [dict(zip(paths, row, strict=True)) for row in product(*(it.values for it in spans))]


def varied(game: Game, values: Mapping[str, int]) -> Variant:
    """Refuses now a value that the content does not allow, before any run is played."""
    variant = Variant.of(game, values)
    if values:
        resolve.from_changes(game.blueprint, variant.decoded())
    return variant
