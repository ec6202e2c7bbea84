"""A run as text or as pixels, by the code that shows it to players."""

import numpy as np
from numpy.typing import NDArray

from fivegates.front import describe
from fivegates.front.printable import printable
from fivegates.kernel import arguments
from fivegates.kernel.errors import BadUsage, suggestion
from fivegates.kernel.run import Run

MODES = ("ansi", "rgb_array")


def checked(mode: str | None) -> str | None:
    if mode is not None and arguments.text(mode, "render_mode") not in MODES:
        raise BadUsage(f"Unknown render mode {mode!r}. {suggestion(mode, MODES)}")
    return mode


def rendered(mode: str | None, run: Run) -> str | NDArray[np.uint8] | None:
    return None if mode is None else (words if mode == "ansi" else pixels)(run)


def words(run: Run) -> str:
    view = run.view()
    lines = [
        *filter(None, map(run.text.tell, run.events)),
        *describe.view_lines(view, run.game.theme, run.text),
        *(describe.menu_lines(view.menu, run.text) if view.menu else ()),
    ]
    return "".join(f"{printable(line)}\n" for line in lines)


def pixels(run: Run) -> NDArray[np.uint8]:
    """The window's picture, by rows. The controller gets a copy, so the episode is untouched."""
    from fivegates.front.controller import Controller
    from fivegates.front.home.store import MemoryStore
    from fivegates.front.window.camera import Camera
    from fivegates.installed import GAMES

    shown = run.game.thaw(run.snapshot())
    shown.events = run.events
    controller = Controller(GAMES, MemoryStore(), pace=0)
    controller.open_run(shown)
    controller.take_events()
    by_columns = np.asarray(Camera(controller).shoot().get_view("3"), np.uint8)
    return by_columns.swapaxes(0, 1).copy()
