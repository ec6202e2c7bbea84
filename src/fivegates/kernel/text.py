"""A game's wording: templates by dotted key, filled in when something is to be shown."""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache

from fivegates.kernel.events import Event, Value

# Not str.format: templates come from packs, and format would let them reach into objects.
PLACEHOLDER = re.compile(r"\{(\w+)((?:\|[^|{}]*){2,6})?\}")

Plural = Callable[[Value], int]
"""Which form goes with a count, from 0."""


def english_plural(count: Value) -> int:
    return int(count != 1)


def fill(template: str, values: Mapping[str, Value], plural: Plural = english_plural) -> str:
    """Puts values for `{name}`, and the singular or plural for `{count|room|rooms}`."""
    if "{" not in template:
        return template
    told, parts = _parsed(template)
    for whole, name, forms, following in parts:
        if name not in values:
            told += whole + following
        elif forms:
            told += forms[min(plural(values[name]), len(forms) - 1)] + following
        else:
            told += str(values[name]) + following
    return told


@lru_cache(4096)
def _parsed(template: str) -> tuple[str, list[tuple[str, str, list[str], str]]]:
    """The opening words; then each placeholder, its name, its forms and the words that follow."""
    found, words = list(PLACEHOLDER.finditer(template)), PLACEHOLDER.split(template)[::3]
    return words[0], [
        (it[0], it[1], (it[2] or "").split("|")[1:], following)
        for it, following in zip(found, words[1:], strict=True)
    ]


def placeholders(template: str) -> list[str]:
    return [match[1] for match in PLACEHOLDER.finditer(template)]


class MissingText(LookupError):
    """Code asked for a line that no content has."""

    def __init__(self, key: str) -> None:
        self.key = key

    def __str__(self) -> str:
        file = "its scene's defaults.toml, or the game's content"
        if self.key.startswith("front."):
            file = "packs/base/front.toml"
        return f"There is no line of text {self.key!r}. Add it under [text] in {file}."


class Text:
    def __init__(self, templates: Mapping[str, str]) -> None:
        self.templates = templates

    def __call__(self, key: str, /, **values: Value) -> str:
        return self.filled(key, values)

    def filled(self, key: str, values: Mapping[str, Value]) -> str:
        return fill(self.template(key), values)

    def template(self, key: str) -> str:
        try:
            return self.templates[key]
        except KeyError:
            raise MissingText(key) from None

    def phrase(self, text: str) -> str:
        """Words from content. While a front end builds a view, in the player's language."""
        return text

    def fill(self, phrase: str, values: Mapping[str, Value]) -> str:
        """Fills in what `phrase` gave."""
        return fill(phrase, values)

    def tell(self, event: Event) -> str:
        """The event in words; empty for one that needs none."""
        if not event.line:
            return ""
        return self.filled(event.line, {"amount": event.amount, **event.values})
