"""Finds which line a finished sentence was made from, and with what values.

Rules put some sentences together before a front end sees them, such as a refusal.
"""

import re
from collections.abc import Iterable
from functools import cached_property

from fivegates.kernel.events import Value
from fivegates.kernel.text import PLACEHOLDER

# With fewer letters of its own, a line would fit sentences that it did not make.
_LEAST_LETTERS = 3


class Pattern:
    def __init__(self, original: str, translated: str) -> None:
        self.translated = translated
        self._parts = PLACEHOLDER.split(original)
        self.longest: str = max(self._parts[::3], key=len)
        own = "".join([*self._parts[::3], *filter(None, self._parts[2::3])])
        self.letters = sum(map(str.isalpha, own))

    def values(self, sentence: str) -> dict[str, Value] | None:
        if self.longest not in sentence or not (found := self._regex.fullmatch(sentence)):
            return None
        values: dict[str, Value] = {}
        for name, forms, text in zip(
            self._parts[1::3], self._parts[2::3], found.groups(), strict=True
        ):
            if forms:
                values.setdefault(name, 1 if text == forms.split("|")[1] else 2)
            else:
                values[name] = int(text) if re.fullmatch(r"0|-?[1-9][0-9]{0,8}", text) else text
        return values

    @cached_property
    def _regex(self) -> re.Pattern[str]:
        """Each value ends where the words after it first follow, so matching never backtracks."""
        first, *rest = map(re.escape, self._parts[::3])
        steps = []
        for forms, after in zip(self._parts[2::3], rest, strict=True):
            words = sorted(forms.split("|")[1:], key=len, reverse=True) if forms else ()
            steps.append(f"({'|'.join(map(re.escape, words)) or '.+?'}){after}")
        held = "".join(f"(?>{step})" for step in steps[:-1])
        return re.compile(first + held + steps[-1], re.DOTALL)


def patterns_of(lines: Iterable[tuple[str, str]]) -> list[Pattern]:
    """From originals and their translations; the most particular first."""
    every = (Pattern(*line) for line in lines if PLACEHOLDER.search(line[0]))
    telling = (it for it in every if it.letters >= _LEAST_LETTERS)
    return sorted(telling, key=lambda it: -it.letters)
