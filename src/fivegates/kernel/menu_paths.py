"""What can be done in a scene of menus, such as a shop, however many pages deep it lies."""

from contextlib import suppress

from fivegates.kernel.errors import Refused
from fivegates.kernel.run import Run
from fivegates.kernel.state import encode

_MOST_PAGES = 60


def leaves(run: Run, command: str) -> bool:
    """Whether the command closes the scene, and the run goes on. It is played on `run`."""
    depth = len(run.stack)
    with suppress(Refused):
        run.step(command)
    return len(run.stack) < depth and not run.outcome


def menu_paths(start: Run) -> list[tuple[str, ...]]:
    """Each way to turn pages, with no event, and then to do one thing without leaving."""
    pages, met = [(start, tuple[str, ...]())], {encode(start.stack)}
    found: dict[bytes, tuple[str, ...]] = {}
    for page, way in pages:
        snapshot = page.snapshot()
        for command in page.commands():
            run = start.game.thaw(snapshot)
            try:
                events = run.step(command)
            except Refused:
                continue
            if run.outcome or len(run.stack) != len(start.stack):
                continue
            if events:
                found.setdefault(encode(run.shared), (*way, command))
            elif len(pages) < _MOST_PAGES and (key := encode(run.stack)) not in met:
                met.add(key)
                pages.append((run, (*way, command)))
    return list(found.values())
