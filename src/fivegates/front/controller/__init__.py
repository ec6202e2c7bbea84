"""The one controller behind every front end. It never blocks: its host brings input and time."""

from fivegates.front.controller.controller import Controller
from fivegates.front.controller.desk import Games

__all__ = ["Controller", "Games"]
