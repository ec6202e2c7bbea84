"""What a program passes to the public API, as plain values or else a `BadUsage` that names it."""

import os
import reprlib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from fivegates.kernel.documents import DEEPEST
from fivegates.kernel.errors import BadUsage


def wrong(subject: str, wanted: str, given: object) -> BadUsage:
    return BadUsage(f"{subject} must be {wanted}, not {brief(given)}.")


def brief(given: object) -> str:
    try:
        return reprlib.repr(given)
    except ValueError:
        return "a number of thousands of digits"


def text(given: object, subject: str) -> str:
    """A subclass, such as NumPy's, becomes a `str`: JSON holds no other."""
    if not isinstance(given, str):
        raise wrong(subject, "text", given)
    return str.__str__(given)


def written(given: object, subject: str) -> str:
    """Any value as the text that a command line would give for it."""
    try:
        return str.__str__(str(given))
    except ValueError:
        raise wrong(subject, "shorter", given) from None


def path(given: object, subject: str) -> Path:
    name = os.fspath(given) if isinstance(given, os.PathLike) else given
    if not isinstance(name, str):
        raise wrong(subject, "a path", given)
    return Path(name)


def paths(given: object, subject: str) -> list[Path]:
    """One path, or any number of them. None is none."""
    if isinstance(given, str | bytes) or not isinstance(given, Iterable):
        return [] if given is None else [path(given, subject)]
    return [path(each, subject) for each in given]


def named(given: object, subject: str) -> dict[str, Any]:
    """Values by name, from a mapping or from pairs. None is none."""
    try:
        pairs: Any = () if given is None else given
        return {text(name, f"A name in {subject}"): value for name, value in dict(pairs).items()}
    except (TypeError, ValueError):
        raise wrong(subject, "a dict", given) from None


def content(given: object, subject: str, depth: int = 0) -> object:
    """A value for content, which a save must be able to hold."""
    if depth > DEEPEST:
        raise BadUsage(f"{subject} nests deeper than the limit of {DEEPEST}.")
    # NumPy's numbers and arrays have this, and so do those of its kin.
    value = given.tolist() if hasattr(given, "tolist") else given
    if isinstance(value, Mapping):
        return {
            content(key, subject): content(each, subject, depth + 1)
            for key, each in named(value, subject).items()
        }
    if isinstance(value, list | tuple):
        return [content(each, subject, depth + 1) for each in value]
    if isinstance(value, str):
        if any("\ud800" <= char <= "\udfff" for char in value):
            raise wrong(subject, "valid Unicode", value)
        return text(value, subject)
    if isinstance(value, int):
        written(value, subject)
    return value
