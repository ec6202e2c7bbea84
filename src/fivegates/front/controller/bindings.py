"""Which keys do what: the theme's, under the player's own."""

from collections.abc import Mapping, Sequence

KeyTable = Mapping[str, Mapping[str, tuple[str, ...]]]

EVERYWHERE = "all"
ARROWS = ("up", "left", "down", "right")
_SHOWN = {
    "escape": "Esc", "pageup": "PgUp", "pagedown": "PgDn",
    "pad_x": "Pad X", "pad_y": "Pad Y", "pad_l": "Pad L", "pad_r": "Pad R", "pad_back": "Pad Back",
}  # fmt: skip


def shown(key: str) -> str:
    return _SHOWN.get(key) or (key.capitalize() if len(key.upper()) == len(key) else key)


class Bindings:
    def __init__(self, own: KeyTable, chosen: KeyTable) -> None:
        self.table = {scope: {**keys, **chosen.get(scope, {})} for scope, keys in own.items()}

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
            "Arrows" if set(keys) <= set(ARROWS) else "".join(map(shown, keys)) for keys in sets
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
