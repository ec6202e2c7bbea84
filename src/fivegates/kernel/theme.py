"""How a game's keys look and sound. Scenes name keys; only front ends read the theme."""

from collections.abc import Iterator
from itertools import chain
from typing import Annotated, Literal

from msgspec import Meta, field

from fivegates.kernel.assets import kind_of
from fivegates.kernel.content import Fault, Percent, Record, dangling
from fivegates.kernel.events import Event
from fivegates.kernel.sound import Sound

Show = Literal[
    "none", "blow", "miss", "heal", "fall", "sparkle", "alert",
    "ice", "fire", "lightning", "magic", "blast", "swipe", "rise", "roar", "glare",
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
    boss: bool = False
    """Whether the window announces its entrance, and makes much of its fall."""
    blows: dict[str, Show] = field(default_factory=dict)
    """How the window shows its blows, by what it holds or by its tell in a duel."""
    sound: str = ""
    """Heard when a status with this look comes upon anyone."""
    calls: dict[str, str] = field(default_factory=dict)
    """The sound that it makes as it takes something in hand, or shows a tell in a duel."""
    glow: str = ""
    """On a dark map, the colour of a tile's light. A zone with one shows through the dark."""


class Picture(Record, frozen=True):
    picture: str
    """A picture's key, such as `pictures/lair`, or a PNG file."""
    figures: tuple[str, ...] = ()
    """Looks that pose in front of it."""
    shows: tuple[str, ...] = ()
    """Looks that it has in it already, and that the window does not draw over it again."""
    recolour: dict[str, str] = field(default_factory=dict)
    """In the window: colours of a built-in picture, each with the one that takes its place."""
    gap: Annotated[int, Meta(ge=0, le=240)] = 56
    """How far from its middle the figures keep, in the window's pixels."""


_Span = Annotated[int, Meta(ge=1, le=32)]


class Piece(Record, frozen=True):
    """A sprite of any size, set on a block of tiles with its foot on the block's."""

    sprites: Annotated[tuple[str, ...], Meta(min_length=1)]
    """One is picked by position."""
    on: str
    """The look that every tile of the block must have."""
    size: tuple[_Span, _Span] = (1, 1)
    """The block's tiles across and down."""
    at: tuple[tuple[int, int], ...] = ()
    """The top left tile of each block. With none, it is set wherever it fits."""
    every: Annotated[int, Meta(ge=1)] = 1
    """Of the blocks that fit, at most about one in so many gets it, and those lie apart."""
    under: str = ""
    """The look of another of the map's tiles, drawn in place of the block's."""
    fine: bool = False
    """Whether it is drawn with 24 pixels to a tile, for a map that is seen three times its size."""
    flat: bool = False
    """Whether it lies beneath the pieces that stand."""
    glow: str = ""
    """The colour of its light in the dusk."""
    reach: _Span = 4
    """Of that light, in tiles."""


class Dressing(Record, frozen=True):
    """What gives a map a look of its own in the window. None of it is in the rules."""

    recolour: dict[str, str] = field(default_factory=dict)
    """Colours of its built-in tiles, each with the one that takes its place."""
    floor: str = ""
    """The look of the tiles that `props` lie on."""
    props: tuple[str, ...] = ()
    """Sprites that are scattered there."""
    hangings: tuple[str, ...] = ()
    """Sprites that are scattered over the faces of walls."""
    decals: tuple[str, ...] = ()
    """Sprites of up to four tiles a side that are scattered flat on the ground, under all else."""
    landmarks: tuple[str, ...] = ()
    """Large sprites that stand here and there against thick walls, each in a pool of `light`."""
    rims: bool = False
    """Whether creatures have a rim in the colour of their side."""
    unseen: str = ""
    """A sprite that covers what the player has never seen."""
    clearing: str = ""
    """A sprite laid under each thing, which then has a lamp."""
    track: str = ""
    """A dab of path, repeated along the roads that join things wider than two tiles."""
    light: str = "orange"
    """The colour of the glow around the player, where the map is dark."""
    motes: tuple[str, ...] = ()
    """The colours of sparks that drift over it."""
    sprites: dict[str, str] = field(default_factory=dict)
    """Built-in sprites of tiles and figures, each with the one that takes its place."""
    pieces: tuple[Piece, ...] = ()
    """Furniture, and whatever else is larger than a tile."""
    dusk: Percent = 0
    """How dark it is where no piece glows."""
    beyond: str = ""
    """The card whose picture is seen past its edges."""
    roof: str = ""
    """Before that picture, a sprite that takes the place of each tile of its top row."""
    wing: str = ""
    """Before that picture, a sprite that stands at its west side, and mirrored at its east."""
    small_things: bool = False
    """Whether things are drawn a size smaller than creatures."""
    around: str = ""
    """A sprite that is repeated past the edges of a tale's map. By default, its outer wall's."""
    setting: str = ""
    """The card before which the party stands, where the sidebar has room for that."""
    painting: str = ""
    """A sprite of the whole map, in place of its tiles and pieces."""
    fine: bool = False
    """Whether `painting` has 24 pixels to a tile, for a map that is seen three times its size."""
    painted: tuple[str, ...] = ()
    """The rows of the map that `painting` shows. Any other map goes without it."""
    vistas: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """Sprites that stand in for a fork's map, each with the looks that the map must have."""
    chambers: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """For a keep: each look of a room's floor, with sprites of such a room seen from the side."""


class Effect(Record, frozen=True):
    show: Show = "none"
    """The stock animation."""
    sound: str = ""
    """A built-in effect, or a key of `sounds`."""
    colour: str = ""
    """Of the event's line in the log."""
    sprite: str = ""
    """Played once where it happened."""
    banner: bool = False
    """Whether the window shows the first sentence of its line large, across the stage."""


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
    """By the id of a gate or fight under way (`keep` for `keeps.keep`), by scene, or `default`."""
    palette: dict[str, Annotated[str, Meta(pattern=r"^#[0-9a-fA-F]{6}\Z")]] = field(
        default_factory=dict
    )
    """New values for the palette's colours, by name."""
    sprites: dict[str, dict[str, tuple[str, ...]]] = field(default_factory=dict)
    """By sprite and pose: frames, each a grid of marks or a PNG file."""
    sounds: dict[str, Sound | str] = field(default_factory=dict)
    """Effects, as notes or an OGG, MP3 or WAV file. One with a built-in's name replaces it."""
    music: dict[str, Sound | str] = field(default_factory=dict)
    """Tunes, likewise."""
    scenery: dict[str, str] = field(default_factory=dict)
    """The asset with each Tiled map's pictures. Reading a pack fills this in."""
    translations: dict[str, str] = field(default_factory=dict)
    """The language of each asset made from `locale/`. Reading a pack fills this in."""

    maps: dict[str, Dressing] = field(default_factory=dict)
    """By a map's id, or else by its scene."""

    def effect(self, event: Event) -> Effect:
        if not event.line and "sound" in event.values:
            return Effect(sound=str(event.values["sound"]))
        group, _, name = event.line.partition(".")
        own = self.effects.get(group, {}).get(name)
        return own or self.effects.get("kind", {}).get(event.kind) or Effect()

    def asset_names(self) -> list[str]:
        frames = (it for poses in self.sprites.values() for pose in poses.values() for it in pose)
        named = (*frames, *self.sounds.values(), *self.music.values(), *self.scenery.values())
        named += tuple(self.translations)
        return list(dict.fromkeys(it for it in named if isinstance(it, str) and kind_of(it)))

    def faults(self) -> Iterator[Fault]:
        for key, look in self.looks.items():
            if look.under:
                yield from dangling(f"looks.{key}.under", look.under, self.looks, "look")
            if not look.glyph.isascii() and not look.ascii:
                yield Fault(f"looks.{key}.glyph", "is not ASCII, so the look needs `ascii` too")
        for key, dressing in self.maps.items():
            if dressing.floor:
                yield from dangling(f"maps.{key}.floor", dressing.floor, self.looks, "look")
            for name in filter(None, (dressing.beyond, dressing.setting)):
                yield from dangling(f"maps.{key}", name, self.cards, "card")
            named = [look for it in dressing.pieces for look in (it.on, it.under) if look]
            for name in chain(named, *dressing.vistas.values()):
                yield from dangling(f"maps.{key}", name, self.looks, "look")
        for key, card in self.cards.items():
            for index, figure in enumerate(card.figures):
                yield from dangling(f"cards.{key}.figures.{index}", figure, self.looks, "look")
