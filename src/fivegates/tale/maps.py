"""What content says of a tale's maps, and of the things on them."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta, field

from fivegates.kernel.content import Count, Fault, Id, Name, Record
from fivegates.rules.space.terrain import Mark, Tile
from fivegates.story.step import Part, Script, Test

THIS, PARTY = "this", "party"
START = "@"

Way = Literal["north", "south", "east", "west"]
Place = str | tuple[Count, Count]


class Thing(Record, frozen=True, kw_only=True):
    """A person, a door, a trap or a place to warp to. Each tile with its mark holds one."""

    mark: Mark | None = None
    """Where it stands. Floor lies beneath, unless the legend has this mark too."""
    at: Place = ""
    """In place of `mark`: `[column, row]`, or a Tiled object's name, by default its own id."""
    name: str = ""
    """By default it is made from the id, or for an exit from where it leads."""
    look: str = ""
    """By default its Tiled object's picture, or the look of the same id, or a plain marker."""
    portrait: str = ""
    """The look shown beside its speech, if that is not its own."""
    about: str = ""
    """What inspecting it tells."""
    hidden: bool = False
    """Whether it cannot be seen, as a trap cannot. Nor can one that is not solid and has no
    script, unless it has a look, be it that of its id."""
    solid: bool = True
    """Walking into a solid thing runs its script; walking onto another runs it on arrival."""
    condition: Test = field(default=True, name="if")
    """It is there only while this holds."""
    script: str | Script = ""
    """The id of a script, or its steps."""
    done_look: str = ""
    """After the step `done` it stays, with this look and no script. By default it is gone."""
    facing: Way | None = None
    """The way that it looks at first. With one, it turns to whoever walks into it."""
    wander: Annotated[int, Meta(ge=0, le=20)] = 0
    """How many steps from its place it strays. It keeps out of narrow ways, and off marks."""
    patrol: Annotated[tuple[Way, ...], Meta(max_length=200)] = ()
    """The steps of a round that it walks, one for each of the party's."""

    @property
    def turns(self) -> bool:
        return bool(self.facing or self.wander or self.patrol)

    def faults(self) -> Iterator[Fault]:
        if self.mark and self.at:
            yield Fault("at", "is in place of `mark`: keep one of them")
        if self.wander and self.patrol:
            yield Fault("patrol", "is in place of `wander`: keep one of them")


class TiledObject(Record, frozen=True):
    cells: tuple[tuple[Count, Count], ...]
    """Those that the objects of this name cover."""
    opens: tuple[tuple[Count, Count], ...] = ()
    """Those of them that have floor beneath, once a thing stands there."""
    pictured: bool = False
    """Whether the map has a picture for it."""


class TaleMap(Record, frozen=True, kw_only=True):
    name: Name
    tiles: str
    """A character a tile, or the path of a Tiled map."""
    legend: dict[Mark, Tile] = field(default_factory=dict)
    """Tiles by their marks, laid over the tale's own `legend`."""
    things: dict[Id, Thing] = field(default_factory=dict)
    """Where two stand on one tile, the first that has a script runs it."""
    script: str | Script = ""
    """Run each time the party comes here."""
    music: str = ""
    """The tune that plays here."""
    battle_card: str = ""
    """The picture behind the fights that list monsters."""
    objects: dict[str, TiledObject] = field(default_factory=dict)
    """A Tiled map's named objects. Reading the map fills this in."""

    def parts(self) -> Iterator[Part]:
        if self.script:
            yield Part("script", "script", self.script)
        if self.music:
            yield Part("music", "tune", self.music)
        for key, thing in self.things.items():
            if thing.condition is not True:
                yield Part(f"things.{key}.if", "test", thing.condition)
            if thing.script:
                yield Part(f"things.{key}.script", "script", thing.script)
            if thing.portrait:
                yield Part(f"things.{key}.portrait", "look", thing.portrait)

    def faults(self) -> Iterator[Fault]:
        for key in self.things.keys() & {THIS, PARTY}:
            yield Fault(f"things.{key}", "has a meaning of its own in scripts. Rename it")
