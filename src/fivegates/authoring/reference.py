"""The reference pages of the docs, made from the content types."""

import json
import re
import types
from collections.abc import Iterable, Iterator
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from fivegates.authoring.fields import fields_of, summary
from fivegates.kernel.content import About, Id
from fivegates.kernel.conversion import form, is_record_type
from fivegates.kernel.game import Game
from fivegates.kernel.theme import Theme
from fivegates.packs.pack import Manifest
from fivegates.packs.sheets import Sheet
from fivegates.packs.tiled.legend import Legend
from fivegates.rules.effects.records import Steps
from fivegates.rules.effects.tables import Effects
from fivegates.story.step import Script

_GENERATED = "`make reference` writes this page from the content types."
_PLAIN = {int: "whole number", str: "text", bool: "true or false"}


def pages(games: Iterable[Game]) -> dict[str, str]:
    """Markdown by file name."""
    shared: dict[str, type] = {
        "pack.toml": Manifest,
        "[about]": About,
        "theme.toml": Theme,
        "a PNG pose": Sheet,
        "a Tiled map": Legend,
        "the top level": Effects,
    }
    written = {"common.md": _page("What every pack may hold", shared)}
    index = ["| [Common](common.md) | `pack.toml`, `[about]`, the theme, statuses and skills |"]
    # Games that share their content's types share the page of the last, which is their base.
    for game in {it.blueprint.content: it for it in games}.values():
        content = game.blueprint.content
        verbs = {f"a step with `{it.verb()}`": it for it in getattr(content, "verbs", ())}
        written[f"{game.id}.md"] = _page(game.about.title, {"the top level": content, **verbs})
        index.append(f"| [{game.about.title}]({game.id}.md) | The content of `{game.id}` |")
    written["README.md"] = "\n".join(
        [
            "# Content reference\n",
            f"{_GENERATED} [Packs](../packs.md) explains the files,",
            "and `fivegates show GAME` lists the current values.\n",
            "| Page | Holds |\n|---|---|",
            *index,
            "",
        ]
    )
    return written


def _page(title: str, roots: dict[str, type]) -> str:
    places: dict[type, list[str]] = {record: [name] for name, record in roots.items()}
    for root in roots.values():
        for path, record in _records_under(root, "", (root,)):
            places.setdefault(record, []).append(f"`{path}`")
    names = _headings(places)
    lines = [f"# {title}\n", _GENERATED, "A new entry needs every field that has no default."]
    for record, paths in places.items():
        lines += [f"\n## {names[record]}\n", f"At {', '.join(paths)}. {summary(record)}".strip()]
        lines.append("\n| Field | Type | Default | Meaning |\n|---|---|---|---|")
        for field in fields_of(record):
            default = "" if field.required else _default(field.default)
            cells = (f"`{field.name}`", _words(field.type, names), default, field.description)
            lines.append("| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |")
    return "\n".join(lines) + "\n"


def _headings(places: dict[type, list[str]]) -> dict[type, str]:
    """Scenes may each have a record of one name. Those are told apart by where they stand."""
    names = {}
    for record, (path, *_) in places.items():
        rivals = [it[0] for other, it in places.items() if other.__name__ == record.__name__]
        own, *words = (re.findall(r"\b[a-z]\w*", each) for each in (path, *rivals))
        depth = 1
        while depth < len(own) and sum(it[:depth] == own[:depth] for it in words) > 1:
            depth += 1
        name, where = record.__name__, " ".join(own[:depth])
        if len(rivals) == 1 or where.removesuffix("s") == name.lower():
            names[record] = name
        else:
            names[record] = f"{name} in {where}" if path.startswith("`") else f"{name} step"
    return names


def _default(value: Any) -> str:
    if value in (None, "", [], {}):
        return "none"
    return "its defaults" if isinstance(value, dict) else f"`{json.dumps(value)}`"


def _records_under(record: type, path: str, within: tuple[type, ...]) -> Iterator[tuple[str, type]]:
    for field in fields_of(record):
        for here, inner in _records_in(field.type, f"{path}{field.name}"):
            yield here, inner
            if inner not in within:
                yield from _records_under(inner, f"{here}.", (*within, inner))


def _records_in(kind: Any, path: str) -> Iterator[tuple[str, type]]:
    if is_record_type(kind):
        yield path, kind
    step = {dict: ".ID", list: ".N", tuple: ".N"}.get(get_origin(kind), "")
    for part in get_args(kind):
        yield from _records_in(part, path + step)


def _words(kind: Any, names: dict[type, str]) -> str:
    origin, arguments = get_origin(kind), get_args(kind)
    if kind == Id:
        return "id"
    if kind in (Steps, Script):
        return "list of steps"
    if origin is Annotated:
        return _words(arguments[0], names) + _limits(arguments[-1])
    if origin is Literal:
        return " or ".join(f"`{choice}`" for choice in arguments)
    parts = [_words(part, names) for part in arguments if part not in (Ellipsis, type(None))]
    if origin in (Union, types.UnionType):
        return " or ".join(parts)
    if origin is dict:
        return f"table of {parts[1]}"
    if origin in (list, tuple):
        endless = origin is list or arguments[-1] is Ellipsis
        return f"list of {parts[0]}" if endless else f"\\[{', '.join(parts)}\\]"
    if kind in names:
        return f"[{names[kind]}](#{names[kind].lower().replace(' ', '-')})"
    return _PLAIN.get(kind, "any value")


def _limits(limits: Any) -> str:
    if limits.pattern:
        return f" ({form(limits.pattern)})"
    for low, high, unit in (
        (limits.ge, limits.le, ""),
        (limits.min_length, limits.max_length, "length "),
    ):
        if low is not None or high is not None:
            ends = (("from", low), ("to" if low is not None else "up to", high))
            told = " ".join(f"{word} {end:,}" for word, end in ends if end is not None)
            return f" ({unit}{told})"
    return ""
