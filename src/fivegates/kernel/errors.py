"""Every error that Fivegates raises on purpose. Each message names the cause and the mend."""

import sys
from collections.abc import Iterable

_LISTED_IN_FULL = 8


class Error(Exception):
    """The base of every error that Fivegates raises."""


class Refused(Error):
    """A command that cannot be played now. The run is unchanged."""


class BadUsage(Error):
    """An unknown game, option, bot or tweak, or a value out of range."""


class BadFile(Error):
    """A save, recording, pack or other file that cannot be read or written."""


def install_line(extra: str) -> str:
    """For this Python's own pip, which under make or pipx is not the one on the PATH."""
    return f'{sys.executable} -m pip install "fivegates[{extra}]"'


def nearest(word: str, valid: Iterable[str]) -> str | None:
    from difflib import get_close_matches

    names = {name.casefold(): name for name in valid}
    close = get_close_matches(word.casefold(), names, n=1, cutoff=0.5)
    return names[close[0]] if close else None


def suggestion(word: str, valid: Iterable[str]) -> str:
    """The sentences that follow "unknown X": the nearest valid name, and what else there is."""
    names = list(valid)
    close = nearest(word, names)
    guess = f"Did you mean {close!r}?" if close else ""
    if not names:
        return "There are none to choose from."
    if len(names) <= _LISTED_IN_FULL:
        return f"{guess} Choose from: {', '.join(names)}.".lstrip()
    return guess or f"Choose from: {', '.join(names[:_LISTED_IN_FULL])} and others."
