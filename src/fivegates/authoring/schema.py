"""JSON Schemas of a pack's files, made from the content types, for editors to complete and check.

A pack's tables merge into the game's, so their fields are all optional. Lists replace, so a record
in a list must be whole.
"""

import types
from collections.abc import Sequence
from typing import Annotated, Any, Literal, Union, get_args, get_origin

import msgspec

from fivegates.authoring.fields import fields_of, summary
from fivegates.kernel.content import About
from fivegates.kernel.conversion import is_record_type
from fivegates.kernel.game import Blueprint
from fivegates.kernel.theme import Theme
from fivegates.packs.pack import Manifest
from fivegates.packs.resolve import laid, own_sources
from fivegates.packs.sheets import Sheet
from fivegates.packs.tiled.legend import Legend
from fivegates.packs.tree import LIKE, REMOVE, Tree
from fivegates.rules.effects.records import Steps
from fivegates.rules.effects.steps import TARGETS, VERBS
from fivegates.story.step import Script, Step

Schema = dict[str, Any]

# The draft that editors support best.
_DRAFT = {"$schema": "http://json-schema.org/draft-07/schema#"}
_REMOVE = {
    "description": 'Entries of this table to delete first; "*" stands for all.',
    "type": "array",
    "items": {"type": "string"},
}
_LIKE = {"description": "Another entry of the same table, to start as a copy of.", "type": "string"}
_PLAIN = {int: "integer", str: "string", bool: "boolean"}
_LISTS_OF_STEPS: dict[Any, str] = {Steps: "step", Script: "script_step"}
_LENGTHS = {"string": "Length", "array": "Items"}


def schemas(blueprint: Blueprint) -> dict[str, Schema]:
    """By name: `pack` for pack.toml, `theme` for theme.toml, and `content` for all others."""
    own = laid(own_sources(blueprint))
    theme = _schema(Theme, merging=True)
    poses = theme["properties"]["sprites"]["additionalProperties"]
    frames = poses["additionalProperties"]
    poses["additionalProperties"] = {"anyOf": [frames, _schema(str), _schema(Sheet)]}
    theme["properties"]["sprites"]["additionalProperties"] = {"anyOf": [poses, _schema(str)]}
    content = _schema(blueprint.content, merging=True)
    if blueprint.effects:
        content["properties"] |= _schema(blueprint.effects, merging=True)["properties"]
    content["properties"].update(
        about=_schema(About, merging=True), text=_lines(own["text"]), theme=theme
    )
    content["definitions"] = _steps(getattr(blueprint.content, "verbs", ()))
    named = {"pack": _schema(Manifest), "theme": theme, "content": content}
    return {name: {**_DRAFT, **schema} for name, schema in named.items()}


def _steps(story_verbs: Sequence[type[Step]]) -> Schema:
    """A step is one of many tables, told apart by the verb that each requires."""
    number, text = _schema(int | str), _schema(str)
    common = {"if": _schema(bool | str), "chance": number, "name": text, "times": number}
    common |= {"to": {"enum": list(TARGETS)}, "once": {"enum": [True, False, "run", "fight"]}}
    kinds = {"amount": number, "signed": number, "true": {"const": True}, "flag": _schema(bool)}
    effects = {
        name: {
            "type": "object",
            "additionalProperties": False,
            "required": [name],
            "properties": common | {key: kinds.get(it, text) for key, it in verb.keys.items()},
        }
        for name, verb in VERBS.items()
    }
    story = effects | {verb.verb(): _record(verb, False, ()) for verb in story_verbs}
    found = {"step": {"anyOf": [*effects.values()]}}
    return found | ({"script_step": {"anyOf": [*story.values()]}} if story_verbs else {})


def _lines(text: Tree) -> Schema:
    known = {
        key: _lines(line) if isinstance(line, dict) else {"type": "string", "default": line}
        for key, line in text.items()
    }
    return {"type": "object", "properties": known}


def _schema(kind: Any, *, merging: bool = False, within: tuple[type, ...] = ()) -> Schema:
    origin, arguments = get_origin(kind), get_args(kind)

    def inner(part: Any, merging: bool = merging) -> Schema:
        return _schema(part, merging=merging, within=within)

    if kind in _LISTS_OF_STEPS:
        return {"type": "array", "items": {"$ref": f"#/definitions/{_LISTS_OF_STEPS[kind]}"}}
    if origin is Annotated:
        schema = inner(arguments[0])
        for limits in arguments[1:]:
            schema |= _limits(limits, schema.get("type", ""))
        return schema
    if origin in (Union, types.UnionType):
        members = [inner(member) for member in arguments if member is not type(None)]
        return {"anyOf": members} if members[1:] else members[0]
    if origin is Literal:
        return {"enum": list(arguments)}
    if origin is dict:
        table = {"type": "object", "additionalProperties": inner(arguments[1])}
        if (keys := inner(arguments[0])) != {"type": "string"}:
            table["propertyNames"] = {"anyOf": [keys, {"const": REMOVE}]}
        return table | {"properties": {REMOVE: _REMOVE} if merging else {}}
    if origin in (list, tuple):
        items = [inner(part, merging=False) for part in arguments if part is not Ellipsis]
        if origin is list or arguments[-1] is Ellipsis:
            return {"type": "array", "items": items[0]}
        return {"type": "array", "items": items, "minItems": len(items), "maxItems": len(items)}
    if is_record_type(kind):
        # A record that holds its own kind is described once.
        return {"type": "object"} if kind in within else _record(kind, merging, (*within, kind))
    return {"type": _PLAIN[kind]} if kind in _PLAIN else {}


def _record(kind: type[msgspec.Struct], merging: bool, within: tuple[type, ...]) -> Schema:
    properties: Schema = {}
    for field in fields_of(kind):
        schema = properties[field.name] = _schema(field.type, merging=merging, within=within)
        if field.name == "map" and field.type is str:
            schema = properties[field.name] = {"anyOf": [schema, _schema(Legend)]}
        if field.description:
            schema["description"] = field.description
        if field.default is not None:
            schema["default"] = field.default
    config = kind.__struct_config__
    if config.tag_field:
        properties[config.tag_field] = {"const": config.tag}
    record: Schema = {"type": "object", "additionalProperties": False, "properties": properties}
    if merging:
        properties |= {REMOVE: _REMOVE, LIKE: _LIKE}
    elif required := [field.name for field in fields_of(kind) if field.required]:
        record["required"] = required
    return record | ({"description": summary(kind)} if summary(kind) else {})


def _limits(limits: msgspec.Meta, json_type: str) -> Schema:
    found: Schema = {"minimum": limits.ge, "maximum": limits.le}
    if limits.pattern:
        found["pattern"] = limits.pattern.replace(r"\Z", "$")
    if unit := _LENGTHS.get(json_type):
        found |= {f"min{unit}": limits.min_length, f"max{unit}": limits.max_length}
    return {key: value for key, value in found.items() if value is not None}
