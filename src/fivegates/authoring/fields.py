"""The fields of content records with their descriptions, for the schemas and the reference."""

import ast
import inspect
import textwrap
from functools import cache
from itertools import pairwise
from typing import Any, NamedTuple

import msgspec

# Fields of these names mean the same in every record that has no docstring for them.
_CONVENTIONS = {
    "name": "What the player sees it called.",
    "about": "A line that describes it to the player.",
    "look": "A key of the theme's `looks`.",
    "card": "A key of the theme's `cards`.",
    "map": "A text grid of marks, or a Tiled map: its path, or a table with `tiled`.",
    "mark": "The one character that stands for it on a map.",
    "facing": "The way that the party then looks.",
    "multipliers": "How each pair of moves in a duel scales the damage of a blow.",
    "swings_per_second": "How fast a fight plays on screen. It does not change the odds.",
}


class Field(NamedTuple):
    name: str
    type: Any
    required: bool
    default: Any
    """As plain values; None if there is none."""
    description: str


@cache
def fields_of(record: type[msgspec.Struct]) -> list[Field]:
    notes = dict(_CONVENTIONS)
    for owner in reversed(record.__mro__):
        notes.update(_notes(owner))
    if verb := getattr(record, "verb", None):
        notes.setdefault(verb(), "The verb.")
    return [
        Field(it.encode_name, it.type, it.required, _default(it), notes.get(it.name, ""))
        for it in msgspec.structs.fields(record)
    ]


def summary(record: type) -> str:
    """The record's own docstring, on one line."""
    return " ".join((vars(record).get("__doc__") or "").split())


def _default(field: msgspec.structs.FieldInfo) -> Any:
    if field.required:
        return None
    made = field.default_factory() if field.default is msgspec.NODEFAULT else field.default
    return msgspec.json.decode(msgspec.json.encode(made))


def _notes(owner: type) -> list[tuple[str, str]]:
    """Python drops the docstrings under fields, so they are read from the source."""
    try:
        module = ast.parse(textwrap.dedent(inspect.getsource(owner)))
    except (OSError, TypeError):
        return []
    notes = []
    for pair in pairwise(getattr(module.body[0], "body", ())):
        match pair:
            case ast.AnnAssign(target=ast.Name(id=name)), ast.Expr(ast.Constant(str(note))):
                notes.append((name, " ".join(note.split())))
    return notes
