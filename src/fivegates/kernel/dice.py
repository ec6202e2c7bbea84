"""The only source of chance. Every roll goes through `below`, `chance` or `weighted`.

That narrow interface is what lets the solver swap in dice that try every branch.
"""

import hashlib
from collections.abc import Sequence
from typing import Annotated, TypeVar

from msgspec import Meta, Struct

T = TypeVar("T")

_MASK = (1 << 64) - 1


class Dice(Struct, forbid_unknown_fields=True):
    """SplitMix64: one integer of state, and the same rolls on every Python and platform."""

    key: Annotated[int, Meta(ge=0)]
    state: Annotated[int, Meta(ge=0)]

    @staticmethod
    def seeded(seed: str) -> "Dice":
        digest = hashlib.blake2b(seed.encode(errors="backslashreplace"), digest_size=8).digest()
        key = int.from_bytes(digest)
        return Dice(key, key)

    def stream(self, name: str) -> "Dice":
        """Fresh dice that depend on the seed and `name` alone, not on the rolls made so far."""
        return Dice.seeded(f"{self.key}/{name}")

    def below(self, bound: int) -> int:
        """One of 0 … bound − 1, drawn evenly."""
        self.state = mixed = (self.state + 0x9E3779B97F4A7C15) & _MASK
        mixed = ((mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9) & _MASK
        mixed = ((mixed ^ (mixed >> 27)) * 0x94D049BB133111EB) & _MASK
        return ((mixed ^ (mixed >> 31)) * bound) >> 64

    def chance(self, times: int, of: int = 100) -> bool:
        return self.below(of) < times

    def weighted(self, weights: Sequence[int]) -> int:
        """An index into `weights`, drawn in proportion to them."""
        roll = self.below(sum(weights))
        index = 0
        while roll >= weights[index]:
            roll -= weights[index]
            index += 1
        return index

    def between(self, low: int, high: int) -> int:
        """One of low … high, both included."""
        return low + self.below(high - low + 1)

    def pick(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        left = list(items)
        return [left.pop(self.below(len(left))) for _ in items]

    def noise(self, count: int) -> bytes:
        """Many random bytes for the price of one roll."""
        return hashlib.shake_128(self.below(1 << 64).to_bytes(8)).digest(count)
