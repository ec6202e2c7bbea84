"""A canvas with all that the parts of a layout need to draw on it."""

from fivegates.front.screen import Screen
from fivegates.front.terminal.artist import Artist
from fivegates.front.terminal.canvas import Canvas
from fivegates.front.terminal.flashes import Flash


class Sheet(Canvas):
    def __init__(
        self,
        screen: Screen,
        size: tuple[int, int],
        artist: Artist,
        flashes: tuple[Flash, ...],
        first_choice: int,
    ) -> None:
        super().__init__(*size)
        self.screen, self.view, self.artist, self.flashes = screen, screen.view, artist, flashes
        self.first_choice = first_choice
        """How far the menu that takes input is scrolled. The next layout starts from it."""
        self.overshoot = 0
        """The scrolling that would bring a dialog's text back to where it last moved."""

    @property
    def cursor(self) -> int | None:
        """In the view's menu; None while a dialog has it."""
        return None if self.screen.dialog else self.screen.cursor

    @property
    def pointed(self) -> str:
        """The figure that the choice under the cursor is about."""
        choices = self.view.menu.choices if self.view.menu else ()
        if self.cursor is None or self.cursor >= len(choices):
            return ""
        return choices[self.cursor].figure
