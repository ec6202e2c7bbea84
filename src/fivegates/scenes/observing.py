"""What every scene's observation for learners is made with."""

from collections.abc import Iterable


def as_bytes(numbers: Iterable[int], size: int = 0) -> bytes:
    """A byte for each number, which stops at 255, and then zeros up to `size`."""
    return bytes([min(number, 255) for number in numbers]).ljust(size, b"\0")
