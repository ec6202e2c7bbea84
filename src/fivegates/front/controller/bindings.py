"""Which keys do what: the theme's, under the player's own."""

from collections.abc import Mapping, Sequence

from fivegates.front.controller.places import PLACES, Layout
from fivegates.kernel.text import Text

KeyTable = Mapping[str, Mapping[str, tuple[str, ...]]]

EVERYWHERE = "all"
ARROWS = ("up", "left", "down", "right")


class Bindings:
    """A theme's keys are places on the keyboard. A player's own are the characters they type."""

    def __init__(self, own: KeyTable, chosen: KeyTable, layout: Layout, text: Text) -> None:
        self._text = text
        self.own, self._chosen, self._layout = own, chosen, layout
        self.characters = {
            key for names in chosen.values() for keys in names.values() for key in keys
            if len(key) == 1
        }  # fmt: skip
        """Those that the player has bound."""
        self.table: dict[str, dict[str, tuple[str, ...]]] = {}
        """By scope and action, with each character put in its place."""
        self.lay_out()

    def lay_out(self) -> None:
        """To be called when more is known of the keyboard."""
        self.edition = object()
        """Another whenever a key or its name may have changed."""
        self._places = {char: self._layout.place_of(char) for char in sorted(self.characters)}
        for scope, names in self.own.items():
            chosen = self._chosen.get(scope, {})
            # Where the player's character lies on the place of a theme's key, theirs wins.
            theirs = (*chosen.values(), *self._chosen.get(EVERYWHERE, {}).values())
            taken = {self.place_of(key) for keys in theirs for key in keys if self._moved(key)}
            self.table[scope] = {
                **{name: tuple(k for k in keys if k not in taken) for name, keys in names.items()},
                **{name: tuple(map(self.place_of, keys)) for name, keys in chosen.items()},
            }

    def place_of(self, key: str) -> str:
        return self._layout.place_of(key) if len(key) == 1 else key

    def _moved(self, key: str) -> bool:
        return self.place_of(key) != key

    def key_at(self, place: str, char: str, shifted: bool, scopes: Sequence[str]) -> str:
        """The key that a press counts as: its place, unless only its character can be meant."""
        for typed in (char, char.lower()):
            if typed in self.characters:
                return self._places[typed]
        if shifted and char and not char.isalpha():
            return char

        def bound(key: str) -> bool:
            return any(self.meaning(key, scope) for scope in scopes)

        if place.isdecimal() or bound(place) or char.lower() in self._places.values():
            return place
        return char if bound(char) else place

    def shown(self, key: str) -> str:
        chosen = (char for char, place in self._places.items() if place == key)
        key = next(chosen, self._layout.legend(key) if key in PLACES else key)
        if named := self._text.templates.get(f"front.cap.{key}"):
            return named
        return key.capitalize() if len(key.upper()) == len(key) else key

    def keys(self, scope: str, name: str) -> tuple[str, ...]:
        return self.table.get(scope, {}).get(name, ())

    def typed_keys(self, scope: str, name: str) -> list[str]:
        """Those on a keyboard."""
        return [key for key in self.keys(scope, name) if not key.startswith("pad_")]

    def binds(self, scope: str, name: str, key: str) -> bool:
        # Caps Lock must not take the controls away.
        keys = self.keys(scope, name)
        return key in keys or key.lower() in keys

    def meaning(self, key: str, scope: str = EVERYWHERE) -> str:
        return next(
            (name for name in self.table.get(scope, {}) if self.binds(scope, name, key)), ""
        )

    def together(self, scope: str, names: Sequence[str]) -> list[str]:
        """The keys of four directions, a set at a time: `Arrows`, `WASD`."""
        sets = zip(*(self.typed_keys(scope, name) for name in names), strict=False)
        return [
            self.shown("arrows") if set(keys) <= set(ARROWS) else "".join(map(self.shown, keys))
            for keys in sets
        ]

    def clashes(self) -> list[tuple[str, str, str, str]]:
        """Scope, key, and two things that it is bound to there."""
        found = []
        for scope, names in self.table.items():
            owners: dict[str, str] = {}
            for name, keys in names.items():
                for key in keys:
                    if owners.setdefault(key, name) != name:
                        found.append((scope, key, owners[key], name))
        return found
