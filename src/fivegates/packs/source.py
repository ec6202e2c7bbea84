"""A file as it was read, kept so that a fault can be traced to its line."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from fivegates.kernel.content import Fault
from fivegates.packs.decoding import BadLine
from fivegates.packs.tree import Tree


class Source(NamedTuple):
    """One file, and the content that it holds."""

    file: str
    text: str
    tree: Tree
    under: str = ""
    """The path at which the file's own top level stands in `tree`."""
    faults: tuple[Fault, ...] = ()
    """Of the maps and pictures that it names."""
    unreadable: BadLine | None = None
    warnings: tuple[Fault, ...] = ()
    """What `fivegates check` tells of, although the game can run."""
    assets: Mapping[str, bytes] = MappingProxyType({})
    """Those that `tree` names."""
