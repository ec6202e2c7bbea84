"""Thins a script's results. A shop that buys may leave any sum in the purse, from any other, and
an edge for each would be the cube of the ceiling on gold."""

from collections.abc import Hashable, Sequence

from fivegates.tale.proof.outcomes import Result
from fivegates.tale.proof.run_to_fork import LOST

_MANY = 8


def thinned(results: list[Result], facts: Sequence[str]) -> tuple[list[Result], Hashable]:
    """Drops the unsure results that a more general (blurred) result covers.

    If many are unsure it also gives their span, which is equal where all lead to the same states.
    """
    if sum(not it.sure for it in results) < _MANY:
        return results, None
    widest: dict[Hashable, list[Result]] = {}
    kept, span = [], set[Hashable]()
    # A result comes before any that it covers.
    for result in sorted(results, key=lambda it: (-len(it.blurred), _counts(it))):
        way = result.map, result.at, result.ending, frozenset(result.taken), LOST in result.choices
        if any(_takes_in(it, result, facts) for it in widest.get(way, ())):
            kept += [result] * result.sure
            continue
        kept.append(result)
        span.add((way, result.values, result.blurred))
        if result.blurred:
            widest.setdefault(way, []).append(result)
    places = set(map(id, kept))
    return [it for it in results if id(it) in places], frozenset(span)


def _counts(result: Result) -> list[int]:
    return [it for it in result.values if type(it) is int]


def _takes_in(wide: Result, other: Result, facts: Sequence[str]) -> bool:
    return other.blurred <= wide.blurred and all(
        least <= value if fact in wide.blurred else least == value
        for fact, least, value in zip(facts, wide.values, other.values, strict=True)
    )
