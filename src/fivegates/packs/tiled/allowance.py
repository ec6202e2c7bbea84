"""A small file can describe endless work, so what it asks for is counted before it is done."""

from fivegates.kernel.errors import BadFile


class Allowance:
    def __init__(self, most: int, refusal: str) -> None:
        self.left = most
        self._refusal = refusal

    def spend(self, amount: int) -> None:
        self.left -= amount
        if self.left < 0:
            raise BadFile(self._refusal)
