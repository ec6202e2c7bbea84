"""Reports faults in content at the file and line that they come from."""

from collections.abc import Sequence
from typing import Any

from fivegates.kernel.content import Fault
from fivegates.kernel.errors import BadFile
from fivegates.packs.sources import Source
from fivegates.packs.tree import entries


class ContentFaults(BadFile):
    """Its message has a line for each fault: `file:line: path: message`."""

    def __init__(self, faults: Sequence[Fault], sources: Sequence[Source]) -> None:
        self.faults = faults
        super().__init__(
            "\n".join(f"{_place(path, sources)}{path}: {message}" for path, message in faults)
        )


def _place(path: str, sources: Sequence[Source]) -> str:
    """The last file that reaches furthest along the path is the one that set the value."""
    if not sources:
        return ""
    parts = path.split(".")
    source = max(reversed(sources), key=lambda source: _reach(source.tree, parts))
    own = parts[len(source.under.split(".")) :] if source.under else parts
    return f"{source.file}:{_line(source, own)}: "


def _reach(node: Any, parts: list[str]) -> int:
    if not parts or parts[0] not in entries(node):
        return 0
    return 1 + _reach(entries(node)[parts[0]], parts[1:])


def _line(source: Source, parts: list[str]) -> int:
    if not source.file.endswith(".toml"):
        return 1
    import toml_rs

    node: Any = toml_rs.load_with_metadata(source.text).meta["nodes"]
    line = 1
    for part in parts:
        children = entries(node["value"] if "value_line" in node else node)
        if part not in children:
            break
        node = children[part]
        line = _first_line(node) or line
    return line


def _first_line(node: Any) -> int:
    if "value_line" in node:
        line = node.get("key_line", node["value_line"])
        return int(line[0] if isinstance(line, tuple) else line)
    return min(map(_first_line, node.values()), default=0)
