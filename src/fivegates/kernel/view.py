"""What a player sees: what things are, never how they look. The theme supplies the looks.

This is the whole vocabulary between scenes and front ends.
"""

from typing import Literal
from zlib import crc32

from msgspec import field

from fivegates.kernel.events import Frozen, Value

Side = Literal["ally", "foe", "thing"]
Tone = Literal["life", "magic", "progress", "danger"]
Spot = tuple[int, int]

WAYS = {"north": (0, -1), "south": (0, 1), "east": (1, 0), "west": (-1, 0)}
"""The four directions of every map. x grows to the east and y to the south."""

UNKNOWN = " "
LIT = "#"


class Badge(Frozen, frozen=True):
    """A status that lies on a fighter."""

    id: str
    name: str
    look: str = ""
    """A look of the theme, or a sprite's key. With neither, an arrow up or down is drawn."""
    turns: int = 0
    """How many are left; 0 if it does not run out."""
    amount: int = 0
    """Its strength or its stacks; 0 if there is none to show."""
    about: str = ""
    harmful: bool = False


class Sign(Frozen, frozen=True):
    """The gist of a figure's notes, for where there is room only for an icon and a number."""

    look: str
    """A look of the theme, or a sprite's key."""
    text: str = ""
    harmful: bool = False
    target: str = ""
    """The look of whom it is aimed at."""


class Meter(Frozen, frozen=True, tag="meter", tag_field="part"):
    label: str
    value: int
    most: int
    tone: Tone = "life"
    badges: tuple[Badge, ...] = ()
    """In the HUD, the statuses of the fighter whose meter it is. A figure has its own."""


class Counter(Frozen, frozen=True, tag="counter", tag_field="part"):
    label: str
    value: Value
    look: str = ""
    badges: tuple[Badge, ...] = ()
    """The statuses of the fighter whom it names."""
    ready: bool | None = None
    """For something that the player can use, whether it can be used now."""
    icon: str = ""
    """The look that the window shows for such a thing, if it has no `look`."""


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


class Figure(Frozen, frozen=True, gc=False):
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
    """A few words each: a weapon, a spell's effect, an intent."""
    about: str = ""
    """What inspecting it tells."""
    active: bool = False
    """Whether it is this figure's turn."""
    badges: tuple[Badge, ...] = ()
    holds: str = ""
    """What it has in hand. A sprite with a pose of this name shows that in place of `idle`."""
    click: tuple[str, ...] = ()
    """In a line-up, the commands that a click on it plays."""
    signs: tuple[Sign, ...] = ()
    """The window shows these in place of the notes, which then come on focus."""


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
    matrix: tuple[str, ...] = ()
    """A digit for each tile and a mark for the focus, which the control `map` shows and hides."""
    scenery: str = ""
    """The `scenery_key` of the map's drawing. The theme may hold pictures for it."""
    hidden: tuple[str, ...] = ()
    """The names of the objects among those pictures that are not to be drawn."""
    camera: Spot | None = None
    """The tile to look at, for a map that is a stage for a story and has the screen to itself."""
    dark: bool = False
    """Whether it has faded to black."""
    floor: str = ""
    """The look that shows through a tile whose own has gaps, and names no ground."""
    pictured: tuple[str, ...] = ()
    """The figures that are among the map's pictures. Where those show, their looks do not."""


def scenery_key(path: str, drawing: str) -> str:
    """By where content has a map and by its marks, so that a map laid over it has another."""
    return f"{path.lstrip('.')}#{crc32(drawing.encode(errors='replace')):08x}"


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
    price: int | None = None
    """What a ware costs or fetches, for its tag. Its columns must tell that too."""
    worn: bool = False
    """Whether the view's one figure has it on. Its columns must tell that too."""
    lack: str = ""
    """Why a ware is disabled, in a few words for its tag. Its detail must tell that too."""


class Menu(Frozen, frozen=True):
    """The cursor belongs to the front end. It starts at `default` whenever the title changes."""

    title: str
    choices: tuple[Choice, ...]
    default: int = 0
    headings: tuple[str, ...] = ()
    back: str = ""
    """The command for Esc."""
    icons: tuple[str, ...] = ()
    """For each heading, a look that can stand for it, or nothing."""
    stressed: int | None = None
    """The column that applies now, of several to compare. Its heading must tell that too."""


class Question(Frozen, frozen=True):
    """What a front end asks a player before it plays a command. Bots and programs are not asked."""

    title: str
    choices: tuple[Choice, ...] = ()
    """The commands that may be meant. With none, the answer is yes or no, and no is the default."""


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


class Speaker(Frozen, frozen=True):
    name: str
    """Empty for a narrator."""
    look: str = ""
    """Its sprite's `_face` is the portrait, or else its `_big`, or else the sprite."""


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
    questions: dict[str, Question] = field(default_factory=dict)
    """By command: those that are plainly a loss, or that leave something unsaid."""
    speaker: Speaker | None = None
    """Makes the text speech, which is drawn over the map together with the menu."""
    tune: str | None = None
    """In place of the theme's for this scene. Empty is silence."""
