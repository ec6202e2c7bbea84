"""Reading a script, a node at a time, until a choice ends it."""

from collections.abc import Sequence

from fivegates.kernel.run import Run
from fivegates.kernel.scene import Next, Outcome, Scene, require
from fivegates.scenes.dialogue.content import Node, Script


class Dialogue(Scene):
    node: str = ""
    """Left empty, it begins at the script's `start`."""

    def script(self, run: Run) -> Script:
        return run.rules(self.table, Script)

    def page(self, run: Run) -> Node:
        return self.script(run).nodes[self.node]

    def enter(self, run: Run) -> Next:
        self.node = self.node or self.script(run).start
        return None

    def commands(self, run: Run) -> Sequence[str]:
        return tuple(self.page(run).choices)

    def apply(self, run: Run, command: str) -> Next:
        reply = self.page(run).choices.get(command)
        if reply is None:
            raise run.unknown(command)
        if reply.outcome:
            return Outcome(reply.outcome)
        self.node = reply.to
        return None

    def check(self, run: Run) -> None:
        require(self.node in self.script(run).nodes, f"the dialogue has no node {self.node!r}")
        require(run.scene is self, "a dialogue opens no other scene")
