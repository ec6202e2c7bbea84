"""Reading a script, a node at a time, until a choice ends it."""

from collections.abc import Sequence

from msgspec import field

from fivegates.kernel.errors import Refused
from fivegates.kernel.run import Run
from fivegates.kernel.scene import Next, Scene, require
from fivegates.scenes.dialogue.content import Node, Script
from fivegates.scenes.outcomes import Answered


class Dialogue(Scene):
    node: str = ""
    """Left empty, it begins at the script's `start`."""
    barred: dict[str, str] = field(default_factory=dict)
    """Why a choice cannot be picked, by `node.choice`."""
    stakes: dict[str, str] = field(default_factory=dict)
    """A line to show with a choice, by `node.choice`."""
    asides: dict[str, list[str]] = field(default_factory=dict)
    """Further paragraphs, by node."""
    purse: str = ""
    """The actor whose life and gold are shown."""

    def script(self, run: Run) -> Script:
        return run.rules(self.table, Script)

    def page(self, run: Run) -> Node:
        return self.script(run).nodes[self.node]

    def enter(self, run: Run) -> Next:
        self.node = self.node or self.script(run).start
        return None

    def commands(self, run: Run) -> Sequence[str]:
        return [word for word in self.page(run).choices if f"{self.node}.{word}" not in self.barred]

    def apply(self, run: Run, command: str) -> Next:
        reply = self.page(run).choices.get(command)
        if reply is None:
            raise run.unknown(command)
        if why := self.barred.get(f"{self.node}.{command}"):
            raise Refused(why)
        if reply.outcome:
            return Answered(reply.outcome, node=self.node, choice=command)
        self.node = reply.to
        return None

    def check(self, run: Run) -> None:
        require(self.node in self.script(run).nodes, f"the dialogue has no node {self.node!r}")
        require(all(self.barred.values()), "a choice is barred for no reason")
        require(run.scene is self, "a dialogue opens no other scene")
