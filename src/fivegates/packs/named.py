"""Checks changes to what the code asks for by name: lines of text, looks, cards and keys."""

from collections.abc import Iterator, Mapping, Sequence
from typing import get_args

from fivegates.kernel.content import Fault, dangling
from fivegates.kernel.errors import suggestion
from fivegates.kernel.events import Kind
from fivegates.kernel.text import placeholders
from fivegates.kernel.theme import Theme
from fivegates.packs.tree import Tree, at, flattened, nodes, steps

_KEYS = [
    *("up", "down", "left", "right", "enter", "escape", "space", "tab", "backspace", "delete"),
    *("pageup", "pagedown", "home", "end", "pad_x", "pad_y", "pad_l", "pad_r", "pad_back"),
    *(f"f{number}" for number in range(1, 13)),
]


def naming_faults(
    layers: Sequence[Tree], original: Tree, tree: Tree, text: Mapping[str, str], theme: Theme
) -> Iterator[Fault]:
    """`layers` are the game's own files, which make up `original`."""
    lines = flattened(original["text"])
    for path, before, now in (
        ("text", lines, text),
        ("theme.looks", original["theme"]["looks"], theme.looks),
        ("theme.cards", original["theme"]["cards"], theme.cards),
        ("theme.tunes", ["default"], theme.tunes),
        ("theme.keys", flattened(original["theme"]["keys"]), flattened(theme.keys)),
    ):
        for key in before:
            if key not in now:
                yield Fault(f"{path}.{key}", "cannot be removed, only changed")
    if changed := [key for key in text if key in lines and text[key] != lines[key]]:
        # A game that rewords a scene's line may leave out placeholders that are still filled.
        wordings = [flattened(layer.get("text", {})) for layer in layers]
        for key in changed:
            yield from _placeholder_faults(key, text[key], wordings)
    if new := [key for key in text if key not in lines]:
        yield from _unused_lines(new, original, tree)
    yield from _theme_faults(original["theme"], theme, text)


def _placeholder_faults(key: str, template: str, wordings: list[Tree]) -> Iterator[Fault]:
    alike, known = [key], []
    if key.startswith("ending."):
        # An ending's title and text are filled from the same values.
        card = key.rpartition(".")[0]
        alike, known = [f"{card}.title", f"{card}.text"], ["score"]
    known += placeholders(" ".join(lines.get(line, "") for lines in wordings for line in alike))
    for name in placeholders(template):
        if name not in known:
            others = suggestion(name, dict.fromkeys(known))
            yield Fault(f"text.{key}", f"this line has no placeholder {{{name}}}. {others}")


def _unused_lines(new: list[str], original: Tree, tree: Tree) -> Iterator[Fault]:
    """A new line is a typo unless content names it, or it is named after something in content."""
    words: set[str] = set()
    for parts, value in nodes({**tree, "text": {}}):
        words.add(value if isinstance(value, str) else parts[-1])
    for key in new:
        known = steps(original["text"], key)
        strange = key.split(".")[len(known) :]
        if key not in words and words.isdisjoint(strange):
            beside = at(original["text"], known)
            others = suggestion(strange[0], beside) if isinstance(beside, dict) and strange else ""
            yield Fault(f"text.{key}", f"the game has no such line. {others}".strip())


def _theme_faults(original: Tree, theme: Theme, text: Mapping[str, str]) -> Iterator[Fault]:
    for group, effects in theme.effects.items():
        lines = (key.removeprefix(f"{group}.") for key in text if key.startswith(f"{group}."))
        names = get_args(Kind) if group == "kind" else list(lines)
        for name in effects:
            if at(original, ("effects", group, name)) is None:
                yield from dangling(f"theme.effects.{group}.{name}", name, names, "line or kind")
    for scene, controls in theme.keys.items():
        yield from dangling(f"theme.keys.{scene}", scene, original["keys"], "scene with keys named")
        for control, keys in controls.items():
            path, before = (
                f"theme.keys.{scene}.{control}",
                at(original, ("keys", scene)) or controls,
            )
            yield from dangling(path, control, before, "control")
            if not keys and before.get(control):
                yield Fault(path, "needs a key")
            for key in keys:
                if len(key) != 1 and key not in (at(original, ("keys", scene, control)) or ()):
                    yield from dangling(path, key, _KEYS, "key")
