"""A recording grows by additions to its file, so that keeping it costs the same at any length.

Each addition is a JSON text after a record separator, as in RFC 7464. A crash can tear only the
last, which is then left out.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

import msgspec

from fivegates.kernel.errors import BadFile

if TYPE_CHECKING:
    from fivegates.kernel.replay import Chapter

_SEPARATOR = b"\x1e"
_END = b"\n"
_Index = Annotated[int, msgspec.Meta(ge=0)]


class AppendPosition(NamedTuple):
    """A point in a recording: a chapter's index, and the lengths of its commands and checks."""

    chapter: _Index
    commands: _Index
    checks: _Index


class _Addition(msgspec.Struct, array_like=True):
    after: AppendPosition
    commands: list[str]
    checks: str
    """These two go on with the marked chapter."""
    chapters: list[Any]


def end_of(chapters: list[Chapter]) -> AppendPosition:
    return AppendPosition(len(chapters) - 1, len(chapters[-1].commands), len(chapters[-1].checks))


def since(mark: AppendPosition, chapters: list[Chapter]) -> bytes:
    """What to append to a file that holds the recording up to the mark."""
    marked, *later = chapters[mark.chapter :]
    added = _Addition(mark, marked.commands[mark.commands :], marked.checks[mark.checks :], later)
    return _SEPARATOR + msgspec.json.encode(added) + _END


def merged(data: bytes) -> bytes:
    """A file's recording and additions as one JSON document."""
    first, *additions = data.split(_SEPARATOR)
    if not additions:
        return data
    if _END not in additions[-1]:
        additions.pop()
    try:
        document = msgspec.json.decode(first.removeprefix(b"\xef\xbb\xbf"))
        for addition in additions:
            _add(document["chapters"], msgspec.json.decode(addition, type=_Addition))
        return msgspec.json.encode(document)
    except (msgspec.MsgspecError, ValueError, LookupError, TypeError, RecursionError) as error:
        raise BadFile(f"it is damaged, or not a Fivegates recording ({error})") from None


def _add(chapters: list[Any], addition: _Addition) -> None:
    mark = addition.after
    marked = chapters[mark.chapter]
    if len(marked["commands"]) < mark.commands:
        raise ValueError("steps are missing")
    marked["commands"][mark.commands :] = addition.commands
    marked["checks"] = marked["checks"][: mark.checks] + addition.checks
    chapters[mark.chapter + 1 :] = addition.chapters
