"""What a player sees: what things are, never how they look. The theme supplies the looks.

This is the whole vocabulary between scenes and front ends.
"""

from typing import Literal

from msgspec import field

from fivegates.kernel.events import Frozen, Value

Side = Literal["ally", "foe", "thing"]
Tone = Literal["life", "magic", "progress", "danger"]
Spot = tuple[int, int]

UNKNOWN = " "
LIT = "#"


class Meter(Frozen, frozen=True, tag="meter", tag_field="part"):
    label: str
    value: int
    most: int
    tone: Tone = "life"


class Counter(Frozen, frozen=True, tag="counter", tag_field="part"):
    label: str
    value: Value
    look: str = ""


class Slot(Frozen, frozen=True):
    label: str
    look: str = ""


class Slots(Frozen, frozen=True, tag="slots", tag_field="part"):
    """Things carried or worn."""

    label: str
    items: tuple[Slot, ...]
    size: int = 0
    """How many fit; 0 if there is no limit."""
    cursor: int | None = None


class Place(Frozen, frozen=True):
    name: str
    x: int
    y: int
    state: Literal["here", "done", "ahead"]


class Plan(Frozen, frozen=True, tag="plan", tag_field="part"):
    """A small diagram of places on a grid. A link joins two neighbours, by index."""

    label: str
    places: tuple[Place, ...]
    links: tuple[tuple[int, int], ...]


Part = Meter | Counter | Slots | Plan


class Figure(Frozen, frozen=True):
    """A creature or a thing on the stage. Its id lasts as long as it does; events name it."""

    id: str
    look: str
    name: str
    side: Side = "thing"
    x: int = 0
    y: int = 0
    """On a map, the figure's top left corner, in the map's units."""
    size: Spot = (1, 1)
    """In tiles."""
    facing: str = ""
    """north, south, east or west; empty leaves it to the front end."""
    pose: str = "idle"
    """A pose of its sprite (walk, attack, brace, open), or `hurt` (turns red) or `fallen`."""
    meters: tuple[Meter, ...] = ()
    notes: tuple[str, ...] = ()
    """A few words each, always shown in a line-up: a weapon, a spell's effect, an intent."""
    about: str = ""
    """What inspecting it tells."""
    active: bool = False
    """Whether it is this figure's turn."""


class Zone(Frozen, frozen=True):
    """Tiles marked on a map: a bomb's reach, the sweep of an attack."""

    look: str
    tiles: tuple[Spot, ...]


class Map(Frozen, frozen=True, tag="map", tag_field="stage"):
    id: str
    """Changes when the place does."""
    rows: tuple[str, ...]
    """A character a tile; `UNKNOWN` where the player has never seen it."""
    legend: dict[str, str]
    """Each character's look."""
    solid: str
    """The characters that cannot be walked on."""
    focus: str
    """The figure that the camera follows and distances are told from."""
    unit: int = 1
    """How many steps of a figure's position make a tile."""
    lit: tuple[str, ...] = ()
    """`LIT` for each tile in sight, where others are only remembered; empty if all is in sight."""
    zones: tuple[Zone, ...] = ()
    click: str = ""
    """The command for a click on a tile, with `{x}` and `{y}` in it."""
    minimap: bool = False


class Lineup(Frozen, frozen=True, tag="lineup", tag_field="stage"):
    """Allies on the left, foes and things on the right, before the picture of a theme's card."""

    card: str


class Card(Frozen, frozen=True, tag="card", tag_field="stage"):
    """An illustration from the theme, under the view's title. The view's figures join it."""

    card: str


class Choice(Frozen, frozen=True):
    command: str
    label: str
    columns: tuple[str, ...] = ()
    """Short facts that line up under the menu's headings."""
    detail: str = ""
    """Shown while the cursor is on it."""
    look: str = ""
    figure: str = ""
    """The figure that it is about, which is marked while the cursor is on it."""
    enabled: bool = True
    """A disabled choice is dimmed; picking it gets the scene's refusal."""


class Menu(Frozen, frozen=True):
    """The cursor belongs to the front end. It starts at `default` whenever the title changes."""

    title: str
    choices: tuple[Choice, ...]
    default: int = 0
    headings: tuple[str, ...] = ()
    back: str = ""
    """The command for Esc."""


class Control(Frozen, frozen=True):
    """A command with a key of its own. The theme binds `name` in `keys.<scene>`.

    Controls named north, south, east and west are shown as one hint and can be held down. Two held
    together mean the control named northeast or its like, where there is one.
    """

    name: str
    command: str
    label: str


class Clock(Frozen, frozen=True):
    """How a scene moves on without the player."""

    rate: int
    """Steps a second."""
    live: bool = False
    """True where the player races it. Otherwise it is a show that `--pace` scales."""
    command: str = "wait"
    """The command of a step with no input."""
    stop: str = ""
    """The command for letting go of the last direction, where a heading lasts."""
    stretch: int = 1
    """How many steps a line of plain mode lasts."""


class View(Frozen, frozen=True):
    scene: str
    title: str
    stage: Map | Lineup | Card | None = None
    """None leaves all the room to the text and the menu."""
    figures: tuple[Figure, ...] = ()
    hud: tuple[Part, ...] = ()
    text: tuple[str, ...] = ()
    """Paragraphs that hold for as long as the view does. What happened is told by events."""
    menu: Menu | None = None
    controls: tuple[Control, ...] = ()
    words: dict[str, str] = field(default_factory=dict)
    """Commands with an argument, for help and plain mode: `bomb X Y`, and what it does."""
    clock: Clock | None = None
