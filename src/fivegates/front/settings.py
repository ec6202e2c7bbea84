"""A player's settings."""

from typing import Annotated

from msgspec import Meta, field

from fivegates.kernel.content import Name, Percent, Record


class Settings(Record, frozen=True):
    name: Name = "Player"
    """Signs the scores of games that ask for no name."""
    pace: Annotated[float, Meta(ge=0, le=10)] = 1.0
    """Scales every delay and animation; 0 removes them."""
    speed: Annotated[int, Meta(ge=10, le=200)] = 100
    """Of real-time scenes, in percent."""
    odds: bool = False
    colour_blind: bool = False
    ascii: bool = False
    reduced_motion: bool = False
    """No shaking, flashing or particles."""
    full_screen: bool = False
    close_camera: bool = True
    """Whether the window enlarges a large map and follows the player over it."""
    music: Percent = 60
    sounds: Percent = 80
    language: Annotated[str, Meta(max_length=40)] = ""
    """A code such as `fr`; if empty, the system's."""
    keys: dict[str, dict[str, tuple[str, ...]]] = field(default_factory=dict)
    """Laid over the theme's `keys`."""


# Reds move towards orange and greens towards blue, so that the two differ without red-green sight.
COLOUR_BLIND = {
    "maroon": "#6b3000",
    "red": "#c85400",
    "coral": "#ff8c26",
    "orange": "#f5b04c",
    "pine": "#12333f",
    "forest": "#1a5666",
    "moss": "#216b78",
    "green": "#2f97a3",
    "lime": "#8fe0e6",
}
