"""Reads translations: gettext's `.po` files, one for each language, in a folder `locale`."""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from fivegates.kernel.errors import BadUsage, suggestion
from fivegates.kernel.text import placeholders
from fivegates.packs.decoding import BadLine, clean_text

if TYPE_CHECKING:
    import polib

FOLDER = "locale"
ENGLISH = "en"

_ENGINE = Path(__file__).parent / "base" / FOLDER
_CODE = re.compile(r"([a-z]{2,3}(?:_[a-z0-9]{2,8}){0,2})(?:[.@].*)?")
_LONGER_THAN_A_NAME = 300
_COUNTS_TRIED = 200


class Catalog(NamedTuple):
    lines: dict[tuple[str, str], str]
    """By a line's key and its original. A name or other content has no key."""
    plural: Callable[[int], int] | None


def language_code(written: str) -> str:
    """`pt-BR` and `pt_BR.UTF-8` are both `pt_br`. Empty if it is no language's code."""
    found = _CODE.fullmatch(written.strip().lower().replace("-", "_"))
    return found[1] if found else ""


def asked_code(typed: str) -> str:
    if not (code := language_code(typed)):
        raise BadUsage(f"{typed[:40]!r} is not a language's code, such as fr or pt_BR.")
    return code


def is_engines(key: str) -> bool:
    """Whether a line is shown by the screens around a game, and never by its rules."""
    return key.startswith(("front.", "scopes.", "actions."))


@cache
def engine_files() -> dict[str, Path]:
    """The translations of the engine's own menus, by language."""
    return {path.stem: path for path in sorted(_ENGINE.glob("*.po"))}


def parsed(data: bytes) -> "polib.POFile":
    import polib

    try:
        # polib takes text for a file's path if it can, which the first line rules out.
        return polib.pofile(
            f"{' ' * _LONGER_THAN_A_NAME}\n{clean_text(data)}", encoding="utf-8", wrapwidth=0
        )
    except (OSError, ValueError) as error:
        line = re.search(r"\(line (\d+)\)", str(error))
        cause = 'this line does not belong in a .po file. In a text, a quote is written \\".'
        raise BadLine(int(line[1]) - 1 if line else 1, cause) from None


@lru_cache(maxsize=16)
def catalog(data: bytes) -> Catalog:
    """Leaves out entries that are empty, fuzzy or obsolete."""
    file, lines = parsed(data), {}
    for entry in file.translated_entries():
        line, known = (entry.linenum or 2) - 1, placeholders(entry.msgid)
        if entry.msgid_plural:
            raise BadLine(line, "write a plural in the line itself, as in {count|room|rooms}.")
        for name in placeholders(entry.msgstr):
            if name not in known:
                others = suggestion(name, dict.fromkeys(known))
                raise BadLine(line, f"the original has no placeholder {{{name}}}. {others}".strip())
        lines[entry.msgctxt or "", entry.msgid] = entry.msgstr
    return Catalog(lines, _plural(file.metadata.get("Plural-Forms", "")))


def _plural(header: str) -> Callable[[int], int] | None:
    from gettext import c2py

    if not header:
        return None
    try:
        rule = c2py(header.partition("plural=")[2].partition(";")[0])
        for count in range(_COUNTS_TRIED):
            rule(count)
    except (ValueError, ArithmeticError, SyntaxError):
        example = "nplurals=2; plural=(n > 1);"
        raise BadLine(1, f"the header's Plural-Forms must be a rule such as {example}") from None
    return rule
