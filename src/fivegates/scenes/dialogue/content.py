"""A script: nodes to read, and choices that lead to other nodes or out."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta

from fivegates.kernel.content import Fault, Id, Name, Record, dangling

MOST_CHOICES = 6


class Reply(Record, frozen=True):
    label: Annotated[str, Meta(min_length=1, max_length=60)]
    """Its line in the menu."""
    to: str = ""
    """The node that it leads to."""
    outcome: str = ""
    """In place of `to`: the word that the dialogue ends with."""
    detail: str = ""
    """More words shown with it in the menu."""

    def faults(self) -> Iterator[Fault]:
        if bool(self.to) == bool(self.outcome):
            yield Fault("to", "a choice needs either `to` or `outcome`, and not both")


class Node(Record, frozen=True, kw_only=True):
    title: Name
    """The heading of its page."""
    card: Name
    text: str
    """A paragraph a line."""
    prompt: str = ""
    """The heading of its menu; by default the title."""
    choices: Annotated[dict[Id, Reply], Meta(min_length=1, max_length=MOST_CHOICES)]
    """By the command that picks each. The first is the default."""


class Script(Record, frozen=True):
    start: str
    """The id of the node that is read first."""
    nodes: dict[Id, Node]
    """Its pages, by the id that `start` and `to` name."""

    def ways_out(self) -> dict[str, str]:
        """For each node that has one, the choice that ends the dialogue soonest."""
        found: dict[str, str] = {}
        while nearest := {
            key: command
            for key, node in self.nodes.items()
            if key not in found
            for command, reply in reversed(node.choices.items())
            if reply.outcome or reply.to in found
        }:
            found.update(nearest)
        return found

    def faults(self) -> Iterator[Fault]:
        unknown = list(dangling("start", self.start, self.nodes, "node"))
        for key, node in self.nodes.items():
            for command, reply in node.choices.items():
                if reply.to:
                    path = f"nodes.{key}.choices.{command}.to"
                    unknown += dangling(path, reply.to, self.nodes, "node")
        ways_out = self.ways_out()
        yield from unknown or (
            Fault(f"nodes.{key}", "has no way out: lead a choice to one with an `outcome`")
            for key in self.nodes
            if key not in ways_out
        )
