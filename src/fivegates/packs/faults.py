"""Reports faults in content at the file and line that they come from."""

from collections.abc import Sequence

from fivegates.kernel.content import Fault
from fivegates.kernel.errors import BadFile
from fivegates.packs import limits
from fivegates.packs.source import Source
from fivegates.packs.tree import REMOVE, join, nodes, steps


class ContentFaults(BadFile):
    """Its message has a line for each fault: `file:line: path: message`.

    `sources` are the files to mend, and `beneath` the sound ones that they are laid over.
    `hold_back` says that some checks cannot be made until these faults are mended.
    """

    def __init__(
        self,
        faults: Sequence[Fault],
        sources: Sequence[Source],
        beneath: Sequence[Source] = (),
        *,
        hold_back: bool = False,
    ) -> None:
        self.hold_back = hold_back
        self.faults = list(dict.fromkeys(faults))
        found = [
            (it.file, it.unreadable.line, str(it.unreadable)) for it in sources if it.unreadable
        ]
        self.count = len(found) + len(self.faults)
        for fault in self.faults[: limits.LISTED_FAULTS]:
            told = f"{fault.path}: {fault.message}" if fault.path else fault.message
            found.append((*place_of(fault, sources, beneath), told))
        found.sort(key=lambda each: each[:2])
        lines = [f"{file}:{line}: {told}" if file else told for file, line, told in found]
        if self.count > len(lines):
            lines.append(f"… and {self.count - len(lines)} more.")
        super().__init__("\n".join(" ".join(line.splitlines()) for line in lines))


def place_of(
    fault: Fault, sources: Sequence[Source], beneath: Sequence[Source] = ()
) -> tuple[str, int]:
    """The last file that reaches furthest along the path is the one that set the value."""
    if not sources:
        return "", 0
    from fivegates.packs.lines import line_of

    def reach(source: Source) -> int:
        return len(join(*steps(source.tree, fault.path)))

    source = max(reversed(sources), key=reach)
    parts = steps(source.tree, fault.path)
    if join(*parts) != fault.path and beneath:
        below = max(reversed(beneath), key=reach)
        further = steps(below.tree, fault.path)
        if removal := _removal(fault, sources):
            source, parts = removal
        elif len(further) > (len(parts) + 1 if parts else 0):
            # No file to mend so much as touches the record.
            source, parts = below, further
    return source.file, line_of(source, parts, fault.message)


def _removal(fault: Fault, sources: Sequence[Source]) -> tuple[Source, list[str]] | None:
    """The entry of a `remove` list that took away what the fault misses."""
    missed = fault.message.partition(". ")[0]
    for source in reversed(sources):
        for parts, name in nodes(source.tree):
            if parts[-2:-1] == (REMOVE,):
                gone = join(*parts[:-2], name)
                if repr(name) in missed or f"{fault.path}.".startswith(f"{gone}."):
                    return source, list(parts)
    return None
