"""A game's text in the player's language. What has no translation stays as it is."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import islice
from typing import Any, NamedTuple, TypeVar

from msgspec.structs import replace

from fivegates.front.language.patterns import Pattern, patterns_of
from fivegates.kernel import view
from fivegates.kernel.events import Value
from fivegates.kernel.options import Option, Pick
from fivegates.kernel.run import Run
from fivegates.kernel.scene import Scene
from fivegates.kernel.text import Text, english_plural, fill
from fivegates.kernel.theme import Look
from fivegates.packs.catalogs import Catalog, is_engines

T = TypeVar("T")

_SHOWN: dict[type, tuple[str, ...]] = {
    view.View: (
        *("title", "figures", "hud", "text", "menu", "controls", "words", "questions"),
        "speaker",
    ),
    view.Speaker: ("name",),
    view.Figure: ("name", "meters", "notes", "about", "badges"),
    view.Badge: ("name", "about"),
    view.Meter: ("label", "badges"),
    view.Counter: ("label", "value", "badges"),
    view.Slots: ("label", "items"),
    view.Slot: ("label",),
    view.Plan: ("label", "places"),
    view.Place: ("name",),
    view.Menu: ("title", "choices", "headings"),
    view.Choice: ("label", "columns", "detail"),
    view.Question: ("title", "choices"),
    view.Control: ("label",),
    Option: ("label", "choices"),
    Pick: ("label", "detail"),
    Look: ("name",),
}
# Placeholders for what a player typed, or is to type.
_VERBATIM = ("typed", "close")
_SENTENCE_END = re.compile(r"(?<=[.!?]) ")
_JOINS = (r"(\n)", r"((?<=[.!?]) )", r"([:;,] | · | \(|\)$)", r"( ?[+x×-]?\d[\d/%]* ?)")
_DEEPEST = 12
_MOST_READINGS = 8
_LONGEST_SENTENCE = 500
_LONGEST_NAME = 40
_LONG = 20  # Characters from which a text is known inside another.


class _Reading(NamedTuple):
    text: str
    missed: int = 0
    """How many letters were left as they stood."""


class Wording(Text):
    def __init__(
        self, text: Text, catalogs: Sequence[Catalog] = (), typed: Collection[str] = ()
    ) -> None:
        """`typed` holds the player's own words, such as a hero's name."""
        self._lines = {key: it for each in catalogs for key, it in each.lines.items()}
        self._rule = next((it.plural for it in reversed(catalogs) if it.plural), None)
        self._typed = typed
        lines = text.templates.items() if catalogs else ()
        self._keyed = {key: self._lines[key, it] for key, it in lines if (key, it) in self._lines}
        self._originals = text.templates
        self._phrase = lru_cache(maxsize=4096)(self._translated)
        super().__init__({**text.templates, **self._keyed} if catalogs else text.templates)

    def filled(self, key: str, values: Mapping[str, Value]) -> str:
        if not self._lines:
            return super().filled(key, values)
        if is_engines(key):
            # Front ends hand in what is translated already, or a player's own, but for a title.
            values = {**values, "game": self.phrase(str(values.get("game", "")))}
            plural = self._plural if key in self._keyed else english_plural
            return fill(self.template(key), values, plural)
        if key in self._keyed:
            return self._fill(self._keyed[key], values, 0).text
        named = {name: self._name(name, it) for name, it in values.items()}
        return super().filled(key, named)

    def phrase(self, text: str) -> str:
        """A name from content, or a sentence that was made in the original language."""
        return self._phrase(text, 0).text if self._lines else text

    def fill(self, phrase: str, values: Mapping[str, Value]) -> str:
        return self._fill(phrase, values, 0).text if self._lines else fill(phrase, values)

    def shown(self, part: T) -> T:
        """A view, an option or a look, or any part of one, with its phrases translated."""
        return self._within(part) if self._lines else part

    def view(self, run: Run, still: Scene | None = None) -> view.View:
        own, run.text = run.text, self if self._lines else run.text
        try:
            return self.shown(run.scene_view(still) if still else run.view())
        finally:
            run.text = own

    def _within(self, part: Any) -> Any:
        if isinstance(part, str):
            return self._phrase(part, 0).text
        if isinstance(part, tuple):
            return tuple(map(self._within, part))
        if isinstance(part, dict):
            return {key: self._within(each) for key, each in part.items()}
        fields = _SHOWN.get(type(part))
        return (
            replace(part, **{it: self._within(getattr(part, it)) for it in fields})
            if fields
            else part
        )

    def _name(self, placeholder: str, value: Value) -> Value:
        if isinstance(value, str) and placeholder not in _VERBATIM and value not in self._typed:
            return self._lines.get(("", value), value)
        return value

    def _fill(self, template: str, values: Mapping[str, Value], depth: int) -> _Reading:
        parts = {
            name: self._phrase(it, depth)
            for name, it in values.items()
            if isinstance(it, str) and name not in _VERBATIM
        }
        translated = {**values, **{name: it.text for name, it in parts.items()}}
        missed = sum(it.missed for it in parts.values())
        return _Reading(fill(template, translated, self._plural), missed)

    def _plural(self, count: Value) -> int:
        try:
            return max(0, self._rule(abs(int(count)))) if self._rule else english_plural(count)
        except (ValueError, ArithmeticError):
            return english_plural(count)

    def _translated(self, text: str, depth: int) -> _Reading:
        """A sentence may fit lines that did not make it, so the reading that leaves least wins."""
        if text in self._typed:
            return _Reading(text)
        if found := self._whole.get(text):
            return _Reading(found)
        best = _Reading(text, sum(map(str.isalpha, text)))
        if best.missed and depth <= _DEEPEST:
            for reading in islice(self._readings(text, depth + 1), _MOST_READINGS):
                if not reading.missed:
                    return reading
                best = min(best, reading, key=lambda it: it.missed)
        return best

    def _readings(self, text: str, depth: int) -> Iterator[_Reading]:
        yield from self._by_pattern(text, depth, across_sentences=False)
        for end in _SENTENCE_END.finditer(text[:_LONGEST_SENTENCE]):
            first = text[: end.start()]
            if first in self._whole or any(self._by_pattern(first, depth, False)):
                yield self._joined((first, " ", text[end.end() :]), depth)
                break
        yield from self._by_pattern(text, depth, across_sentences=True)
        if original := next((it for it in self._long if it in text), ""):
            yield self._joined(text.partition(original), depth)
        if parts := next((it for join in _JOINS if (it := re.split(join, text))[1:]), None):
            yield self._joined(parts, depth)
        if (named := self._after_a_name(text, depth)) and not named.missed:
            yield named

    def _after_a_name(self, text: str, depth: int) -> _Reading | None:
        """As in a forecast, where a fighter's name is followed by a status."""
        starts = (text[: it.start()] for it in re.finditer(" ", text[: _LONGEST_NAME + 1]))
        if not (name := max(filter(self._whole.get, starts), key=len, default="")):
            return None
        rest = text[len(name) + 1 :].removesuffix(".")
        return self._joined((name, " ", rest, "." * text.endswith(".")), depth)

    def _joined(self, parts: Iterable[str], depth: int) -> _Reading:
        readings = [self._phrase(part, depth) for part in parts]
        return _Reading("".join(it.text for it in readings), sum(it.missed for it in readings))

    def _by_pattern(self, text: str, depth: int, across_sentences: bool) -> Iterator[_Reading]:
        for pattern in self._patterns:
            if (values := pattern.values(text)) is not None and across_sentences == any(
                _SENTENCE_END.search(str(it)) for it in values.values()
            ):
                yield self._fill(pattern.translated, values, depth)

    @cached_property
    def _whole(self) -> dict[str, str]:
        """By the original alone. Scenes split texts into lines, and change capitals and stops."""
        keyed = {self._originals[key]: it for key, it in self._keyed.items() if not is_engines(key)}
        exact = keyed | {original: it for (key, original), it in self._lines.items() if not key}
        near: dict[str, str] = {}
        for original, translated in exact.items():
            before, after = original.strip().splitlines(), translated.strip().splitlines()
            if len(before) == len(after):
                near |= zip(before, after, strict=True)
            near[original.rstrip(".")] = translated.rstrip(".")
            near[original.lower()] = translated.lower()
            near[original[:1].upper() + original[1:]] = translated[:1].upper() + translated[1:]
        # A view comes with its keyed lines translated, and one may look like an English word.
        done = set(self._keyed.values())
        return {text: it for text, it in near.items() if text not in done} | exact

    @cached_property
    def _long(self) -> list[str]:
        return sorted((it for it in self._whole if len(it) >= _LONG), key=len, reverse=True)

    @cached_property
    def _patterns(self) -> list[Pattern]:
        return patterns_of(self._whole.items())
