"""The characters that stand for figures on a map that is printed as text."""

from collections.abc import Collection
from string import ascii_letters, digits

from fivegates.kernel.view import Map, View

_PLAYER = "*"
_GROUND = "!?%^;"
_SPARE = "&%$!?@" + ascii_letters + digits


class Letters:
    """Remembers those that it has given, so that none changes as figures come and go."""

    def __init__(self) -> None:
        self._by_scene: dict[str, dict[str, str]] = {}
        """Each name's letter. A rat keeps its own in the next cave."""
        self._ground_by_scene: dict[str, dict[str, str]] = {}

    def of_ground(self, view: View, stage: Map, look: str) -> str:
        """The sign for a kind of marked ground; empty once none is left."""
        given = self._ground_by_scene.setdefault(view.scene, {})
        taken = {*stage.legend, *self._by_scene.get(view.scene, {}).values()}
        if look not in given or given[look] in taken:
            given[look] = next((it for it in _GROUND if it not in {*taken, *given.values()}), "")
        return given[look]

    def of(self, view: View, stage: Map) -> dict[str, str]:
        """By figure id."""
        given = self._by_scene.setdefault(view.scene, {})
        names = {it.id: stem(it.name) for it in view.figures if it.id != stage.focus}
        for name in names.values():
            if name not in given or given[name] in stage.legend:
                letter = _free(name, {*stage.legend, *given.values()})
                # Once all are given out, one is taken back from a name that is not on this map.
                here = (given.get(it, "") for it in names.values())
                letter = letter or _free(name, {*stage.legend, *here}) or "?"
                for other in [it for it in given if given[it] == letter]:
                    del given[other]
                given[name] = letter
        return {key: given.get(name, "?") for key, name in names.items()} | {stage.focus: _PLAYER}


def stem(name: str) -> str:
    """A name without its state, so that `Gibbet, done` is still the gibbet."""
    return name.partition(", ")[0]


def _free(name: str, taken: Collection[str]) -> str:
    """An initial if it can be, or else another letter of the name."""
    initials = "".join(word[0] for word in name.split())
    own = (it for it in initials + initials.swapcase() + name if it.isalnum())
    return next((it for it in (*own, *_SPARE) if it not in taken), "")
