"""Gives content its types, and finds every fault in it rather than the first."""

import types
from collections.abc import Iterator
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

import msgspec

from fivegates.kernel.content import Fault, Id, Word, join
from fivegates.kernel.errors import nearest, suggestion

T = TypeVar("T")

MISSING = "is missing"

_WANTED = {
    int: "a whole number",
    str: "text in quotes",
    bool: "true or false",
    dict: "a table",
    tuple: "a list",
    list: "a list",
}
_FORMS = {
    get_args(Id)[1].pattern: "an id: small letters, digits, _ and -",
    get_args(Word)[1].pattern: "a name that an expression can hold: letters, digits and _",
    r"^\S\Z": "a single character",
    r"^#[0-9a-fA-F]{6}\Z": 'a colour such as "#ff8800"',
    r"^([ -~]{2})?\Z": "two ASCII characters",
}


def converted(tree: Any, kind: type[T], path: str, faults: list[Fault]) -> T | None:
    """The typed content, or None with the reasons added to `faults`."""
    try:
        return msgspec.convert(tree, kind)
    except msgspec.ValidationError:
        # msgspec stops at the first error and drops table keys from its path, so look again.
        faults.extend(_type_faults(tree, kind, path))
        return None


def _type_faults(value: Any, kind: Any, path: str) -> list[Fault]:
    try:
        msgspec.convert(value, kind)
    except msgspec.ValidationError as error:
        if len(members := _members(kind)) > 1:
            return _union_faults(value, members, path)
        bare, limits = unwrapped(kind)
        inner = list(_faults_within(value, bare, path))
        plain = str(error).partition(" - at `")[0]
        return inner or [Fault(path, _complaint(value, bare, limits) or plain)]
    return []


def _members(kind: Any) -> list[Any]:
    is_union = get_origin(kind) in (Union, types.UnionType)
    return [it for it in get_args(kind) if it is not type(None)] if is_union else [kind]


def _shape(kind: Any) -> Any:
    """The plain type that a file's value has."""
    bare = unwrapped(kind)[0]
    if get_origin(bare) is Literal:
        return type(get_args(bare)[0])
    plain = dict if is_record_type(bare) else get_origin(bare) or bare
    return list if plain is tuple else plain


def _union_faults(value: Any, members: list[Any], path: str) -> list[Fault]:
    """The member of the value's own shape is the one that was meant."""
    shape = list if isinstance(value, tuple) else type(value)
    meant = [it for it in members if _shape(it) is shape]
    if meant and all(get_origin(it) is Literal for it in meant):
        known = (str(word) for it in meant for word in get_args(it))
        return [Fault(path, f"{_shown(value)} is unknown. {suggestion(str(value), known)}")]
    if meant:
        return _type_faults(value, meant[0], path)
    wanted = dict.fromkeys(_WANTED.get(_shape(it), "another value") for it in members)
    return [Fault(path, f"must be {' or '.join(wanted)}, not {_shown(value)}")]


def _shown(value: Any) -> str:
    shown = repr(value) if isinstance(value, str | list | dict) else str(value).lower()
    return shown if len(shown) < 60 else f"{shown[:56]} ..."


def unwrapped(kind: Any) -> tuple[Any, msgspec.Meta]:
    """A type without its `| None` and its limits, and those limits."""
    if len(members := _members(kind)) == 1:
        kind = members[0]
    if get_origin(kind) is Annotated:
        return get_args(kind)[0], get_args(kind)[-1]
    return kind, msgspec.Meta()


def is_record_type(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, msgspec.Struct)


def _faults_within(value: Any, kind: Any, path: str) -> Iterator[Fault]:
    origin, arguments = get_origin(kind), get_args(kind)
    if is_record_type(kind) and isinstance(value, dict):
        fields = {field.encode_name: field for field in msgspec.structs.fields(kind)}
        for key, child in value.items():
            if key in fields:
                yield from _type_faults(child, fields[key].type, join(path, key))
            else:
                yield Fault(join(path, key), f"unknown key. {suggestion(key, fields)}")
        mistyped = {nearest(key, fields) for key in value if key not in fields}
        for key, field in fields.items():
            if field.required and key not in value and key not in mistyped:
                yield Fault(join(path, key), MISSING)
    elif origin is dict and isinstance(value, dict):
        for key, child in value.items():
            yield from _type_faults(key, arguments[0], join(path, key))
            yield from _type_faults(child, arguments[1], join(path, key))
    elif origin in (tuple, list) and isinstance(value, list | tuple):
        if origin is list or arguments[-1] is Ellipsis:
            arguments = (arguments[0],) * len(value)
        if len(arguments) != len(value):
            yield Fault(path, f"needs {len(arguments)} entries, not {len(value)}")
        for index, (child, wanted) in enumerate(zip(value, arguments, strict=False)):
            yield from _type_faults(child, wanted, join(path, index))


def _complaint(value: Any, kind: Any, limits: msgspec.Meta) -> str:
    shown = _shown(value)
    if get_origin(kind) is Literal:
        return f"{shown} is unknown. {suggestion(str(value), map(str, get_args(kind)))}"
    plain = dict if is_record_type(kind) else get_origin(kind) or kind
    if plain not in _WANTED:
        return ""
    if type(value) is not plain and not (plain is tuple and isinstance(value, list)):
        return f"must be {_WANTED[plain]}, not {shown}"
    if isinstance(value, int):
        closest = limits.ge if limits.ge is not None and value < limits.ge else limits.le
        if closest is None:
            return ""
        return f"{shown} is out of range; the nearest valid value is {closest}"
    if limits.min_length and len(value) < limits.min_length:
        return "cannot be empty" if not value else f"needs a length of at least {limits.min_length}"
    if limits.max_length and len(value) > limits.max_length:
        return f"is too long: the limit is {limits.max_length}"
    return f"{shown} is not {form(limits.pattern)}" if limits.pattern else ""


def form(pattern: str) -> str:
    """A pattern in words."""
    return _FORMS.get(pattern, f"text of the form {pattern}")
