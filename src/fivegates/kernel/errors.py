"""Every error that Fivegates raises on purpose. Each message names the cause and the mend."""

import re
import sys
from collections.abc import Iterable
from typing import Any

from fivegates.kernel.shell import command_line

_LISTED_BESIDE_A_GUESS = 8
_LISTED_IN_FULL = 40
_LISTED_AT_MOST = 200
_SYNONYMS = (
    ("life", "hp", "hits", "health", "hit_points"),
    ("experience", "xp", "exp"),
    ("damage", "attack", "atk", "dmg"),
    ("defence", "armour", "armor", "def"),
    ("kind", "class", "type", "job"),
    ("mana", "mp"),
    ("gold", "money", "coins"),
    ("price", "cost"),
    ("about", "description"),
    ("look", "sprite", "image"),
)


class Error(Exception):
    """The base of every error that Fivegates raises."""

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle would call a subclass's `__init__` with the message, whatever that takes."""
        return type(self).__new__, (type(self), *self.args), vars(self)


class Refused(Error):
    """A command that cannot be played now. The run is unchanged."""


class Runaway(Refused):
    """A command set off something that would never end, and was taken back."""


class BadUsage(Error):
    """An unknown game, option, bot or tweak, or a value out of range."""


class BadFile(Error):
    """A save, recording, pack or other file that cannot be read or written."""


def install_line(extra: str) -> str:
    """For this Python's own pip, which under make or pipx is not the one on the PATH."""
    return f'{command_line(sys.executable)} -m pip install "fivegates[{extra}]"'


def nearest(word: str, valid: Iterable[str]) -> str | None:
    """What the word is a slip for, a synonym of, or the start of. None if nothing is that close."""
    from difflib import get_close_matches

    word, names = word.casefold(), {name.casefold(): name for name in valid}
    # What all paths share would make any two of them look alike.
    while "." in word and names:
        head = word[: word.index(".") + 1]
        if not all(name.startswith(head) for name in names):
            break
        word, names = word[len(head) :], {key[len(head) :]: it for key, it in names.items()}
    close = (
        [it for group in _SYNONYMS if word in group for it in (word, *group) if it in names]
        or get_close_matches(word, names, n=1, cutoff=0.7)
        or [name for name in names if _is_slip(word, name)]
        or [name for name in names if len(word) > 2 and _is_part(word, name)]
    )
    return names[close[0]] if close else None


def _is_slip(word: str, name: str) -> bool:
    """One wrong letter or two that changed places, which a ratio misses in a short word."""
    if len(word) != len(name) or len(word) < 2:
        return False
    wrong = sum(typed != meant for typed, meant in zip(word, name, strict=True))
    return sorted(word) == sorted(name) if wrong == 2 else wrong == 1 and len(word) > 2


def _is_part(word: str, name: str) -> bool:
    """As `atta` is of `attack`, `troll` of `castle/troll`, and `hit` of `hit troll`."""
    return name.startswith(word) or word in _words(name) or name == _words(word)[0]


def _words(name: str) -> list[str]:
    return re.split(r"[ /._-]", name)


def suggestion(word: str, valid: Iterable[str], listed_by: str = "") -> str:
    """The sentences that follow "unknown X": the nearest valid name, and what else there is.

    `listed_by` is the command to point to if the names are too many.
    """
    names = list(dict.fromkeys(valid))
    if not names:
        return "There are none to choose from."
    close = nearest(word, names)
    guess = f"Did you mean {close!r}? " if close else ""
    if guess and len(names) > _LISTED_BESIDE_A_GUESS:
        return guess.rstrip()
    if listed_by and len(names) > _LISTED_IN_FULL:
        return f"`{listed_by}` lists all {len(names)}."
    more = f" and {len(names) - _LISTED_AT_MOST} more" if len(names) > _LISTED_AT_MOST else ""
    return f"{guess}Choose from: {', '.join(names[:_LISTED_AT_MOST])}{more}."
