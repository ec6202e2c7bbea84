"""Turns text files, as people's editors save them, into clean text and tables."""

import json
import re
import unicodedata
from typing import Any

import tomli

from fivegates.kernel.errors import BadFile
from fivegates.packs import limits
from fivegates.packs.tree import Tree

_TOO_DEEP = f"nests deeper than the limit of {limits.NESTING}"
# tomli's time and memory grow with the square of a dotted key's length.
_ENDLESS_KEY = r"""(?:^|[{,])[ \t\[]*+(?:(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+){200}"""
_HINTS = (
    (r"[“”‘’„]", 'Use straight quotes (") around text, not curly ones.'),
    (r"[\u200b\u202f\u3000]", "The line holds an invisible or unusual space; retype it."),
    (r'"[^"]*\\[^"\\nt]', "Write / in a file's path, and \\\\ for a backslash in text."),
    (r"=\s*(True|False|TRUE|FALSE)\b", "Write true and false in small letters."),
    (r"=\s*-?\d+(,\d|\s\d|\s*%)", "Write a number with digits alone."),
    (r"=\s*(?!true|false)[^\W\d]", 'Text needs quotes: name = "Troll".'),
    (r"^\s*[\w.-]+\s*:", "Write key = value, with = and not a colon."),
    (r"^\s*(//|;)", "A comment starts with #."),
    (r'^[^"]*("[^"]*"[^"]*)*"[^"]*$', "A closing quote is missing."),
)


class BadLine(BadFile):
    def __init__(self, line: int, message: str) -> None:
        super().__init__(message)
        self.line = line


def clean_text(data: bytes) -> str:
    """The same text whatever the encoding, line ends, trailing spaces and form of accents."""
    encoding = json.detect_encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        # Older encodings cannot be told apart, and a wrong guess would garble names.
        line = error.object[: error.start].decode(encoding, "replace").count("\n") + 1
        raise BadLine(
            line, "is not UTF-8 or UTF-16 text. Save the file again with the encoding UTF-8."
        ) from None
    if text.startswith("{\\rtf") or "\0" in text:
        raise BadLine(1, "is not plain text. Save it from a text editor, as plain text in UTF-8.")
    text = text.replace("\ufeff", "").removesuffix("\x1a").replace("\r\n", "\n").replace("\r", "\n")
    text = text.replace("\u00a0", " ")
    return unicodedata.normalize("NFC", "\n".join(line.rstrip() for line in text.split("\n")))


def numbered_names(text: str) -> list[tuple[int, str]]:
    """A list's names with their lines. Blank lines and comments are left out."""
    lines = (" ".join(line.split()) for line in text.split("\n"))
    return [(number, name) for number, name in enumerate(lines, 1) if name and name[0] != "#"]


def tables(text: str) -> Tree:
    """Reads TOML 1.1, which the standard library does only from Python 3.15."""
    for number, line in enumerate(text.split("\n"), 1):
        if line.count(".") >= 200 and re.search(_ENDLESS_KEY, line):
            raise BadLine(number, _TOO_DEEP)
    try:
        tree = tomli.loads(text)
    except tomli.TOMLDecodeError as error:
        raise _syntax_fault(text, error) from None
    except RecursionError:
        raise BadLine(1, _TOO_DEEP) from None
    except ValueError:
        raise BadLine(1, "holds a number with thousands of digits") from None
    level: list[Any] = [tree]
    for _ in range(limits.NESTING):
        level = [
            child
            for node in level
            for child in (node.values() if isinstance(node, dict) else node)
            if isinstance(child, dict | list)
        ]
    if level:
        raise BadLine(1, _TOO_DEEP)
    return tree


def _syntax_fault(text: str, error: tomli.TOMLDecodeError) -> BadLine:
    lines, cause = text.rstrip("\n").split("\n"), error.msg
    number = min(error.lineno, len(lines))
    if error.pos >= len(text) and text.count('"""') % 2:
        number = text.count("\n", 0, text.rindex('"""')) + 1
        hint = 'The text that starts here needs a closing """.'
    elif re.search("twice|overwrite|Duplicate", cause):
        hint = "A key or a table may stand only once in a file."
    elif cause.startswith("Unclosed") and not text[: error.pos].rpartition("\n")[2].strip():
        hint = "The entry before this line needs a comma, or a closing bracket, after it."
    else:
        line = lines[number - 1][:500]
        hint = next((hint for sign, hint in _HINTS if re.search(sign, line)), "")
    return BadLine(
        number, f"this is not valid TOML: {cause[:1].lower()}{cause[1:]}. {hint}".strip()
    )
