"""How a game's keys look and sound. Scenes name keys; only front ends read the theme."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta, field

from fivegates.kernel.content import Fault, Percent, Record, dangling
from fivegates.kernel.events import Event
from fivegates.kernel.sound import Sound

Show = Literal[
    "none", "blow", "miss", "heal", "fall", "sparkle", "alert",
    "ice", "fire", "lightning", "magic", "blast", "swipe",
]  # fmt: skip


class Look(Record, frozen=True):
    name: str = ""
    """What plain mode calls a tile with this look."""
    glyph: Annotated[str, Meta(min_length=1, max_length=2)] = "??"
    """Two columns of terminal."""
    ascii: Annotated[str, Meta(pattern=r"^([ -~]{2})?\Z")] = ""
    """Stands in for a glyph that is not ASCII."""
    colour: str = "white"
    """The glyph's colour, by its name in the palette."""
    back: str = ""
    """The terminal's background colour; by default that of the tile beneath."""
    sprite: str = ""
    """The sprite on maps and in lists. Line-ups use `<sprite>_big` where there is one."""
    under: str = ""
    """The look of the ground drawn beneath a prop."""
    shade: Percent = 0
    """How far the window darkens a tile towards night."""


class Picture(Record, frozen=True):
    picture: str
    """A picture's key, such as `pictures/lair`, or a PNG file."""
    figures: tuple[str, ...] = ()
    """Looks that pose in front of it."""


class Effect(Record, frozen=True):
    show: Show = "none"
    """The stock animation."""
    sound: str = ""
    """A built-in effect, or a key of `sounds`."""
    colour: str = ""
    """Of the event's line in the log."""
    sprite: str = ""
    """Played once where it happened."""


class Theme(Record, frozen=True):
    looks: dict[str, Look] = field(default_factory=dict)
    """How creatures, things and tiles are drawn."""
    cards: dict[str, Picture] = field(default_factory=dict)
    """Illustrations and backdrops."""
    effects: dict[str, dict[str, Effect]] = field(default_factory=dict)
    """By an event's line (`swings.hit`), or else by its kind (`kind.struck`)."""
    keys: dict[str, dict[str, tuple[str, ...]]] = field(default_factory=dict)
    """By scene and control. Those of `all` hold wherever the scene does not take the key."""
    tunes: dict[str, str] = field(default_factory=dict)
    """By scene, or else `default`."""
    palette: dict[str, Annotated[str, Meta(pattern=r"^#[0-9a-fA-F]{6}\Z")]] = field(
        default_factory=dict
    )
    """New values for the palette's colours, by name."""
    sprites: dict[str, dict[str, tuple[str, ...]]] = field(default_factory=dict)
    """By sprite and pose: frames, each a grid of marks or a PNG file."""
    sounds: dict[str, Sound] = field(default_factory=dict)
    """Effects, new or in place of the built-in ones of their names."""
    music: dict[str, Sound] = field(default_factory=dict)
    """Tunes, new or in place of the built-in ones of their names."""

    def effect(self, event: Event) -> Effect:
        group, _, name = event.line.partition(".")
        own = self.effects.get(group, {}).get(name)
        return own or self.effects.get("kind", {}).get(event.kind) or Effect()

    def faults(self) -> Iterator[Fault]:
        for key, look in self.looks.items():
            if look.under:
                yield from dangling(f"looks.{key}.under", look.under, self.looks, "look")
            if not look.glyph.isascii() and not look.ascii:
                yield Fault(f"looks.{key}.glyph", "is not ASCII, so the look needs `ascii` too")
        for key, card in self.cards.items():
            for index, figure in enumerate(card.figures):
                yield from dangling(f"cards.{key}.figures.{index}", figure, self.looks, "look")
