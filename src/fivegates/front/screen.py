"""All that a presenter has to show at one moment. The controller builds it; nothing else does."""

from msgspec import Struct

from fivegates.front.settings import Settings
from fivegates.kernel.assets import ReadAsset, no_assets
from fivegates.kernel.text import Text
from fivegates.kernel.theme import Theme
from fivegates.kernel.view import Map, Menu, View

_SHORT_MENU = 7
_MOST_OFFERED = 6
_FEW_WARES = 8


def second_column(menu: Menu) -> int:
    """Where a long plain menu divides into two columns, as an index; 0 if it stays whole."""
    count = len(menu.choices)
    plain = not (menu.title or any(each.columns for each in menu.choices))
    if not (plain and _SHORT_MENU < count <= 2 * _SHORT_MENU):
        return 0
    pictured = max((at + 1 for at, choice in enumerate(menu.choices) if choice.look), default=0)
    return pictured if count / 2 <= pictured < count else (count + 1) // 2


def offered(menu: Menu) -> int:
    """How many things a menu offers for comparing: a few with pictures, then only ways out."""
    things = [choice for choice in menu.choices if choice.look]
    rest = menu.choices[len(things) :]
    told = all((it.detail or it.columns) and not it.figure for it in things)
    plain = len(rest) <= 2 and not any(it.look or it.detail or it.columns for it in rest)
    return len(things) if told and plain and len(things) <= _MOST_OFFERED else 0


def wares(menu: Menu) -> int:
    """How many choices at the head of a menu have a price. Any at all make it a shop's."""
    return next((at for at, it in enumerate(menu.choices) if it.price is None), len(menu.choices))


def shelving(count: int) -> tuple[int, int]:
    """The columns and shelves of a stall with that many wares, which fill it column by column."""
    columns = 2 if count <= _FEW_WARES else 3
    return columns, min(4, max(2, -(-count // columns)))


def place(view: View) -> object:
    """Equal for two views of the same map, line-up or card."""
    return view.stage.id if isinstance(view.stage, Map) else view.stage


class Line(Struct, frozen=True):
    text: str
    colour: str = ""
    fresh: bool = True
    """Whether it came after the player's latest command; older lines are dimmed."""


class Hint(Struct, frozen=True):
    keys: str
    """As it is shown: `Enter`, `WASD`, `Arrows`."""
    label: str
    key: str = ""
    """The key that a click or a touch on the hint presses."""


class Entry(Struct, frozen=True):
    """A line being typed."""

    text: str
    placeholder: str = ""
    """What Enter alone gives."""


class Dialog(Struct, frozen=True):
    """A panel over the view that takes all input: text, then an entry or a menu."""

    title: str
    text: tuple[str, ...] = ()
    scroll: int = 0
    """How many paragraphs are scrolled off the top, or off the bottom if `from_end`."""
    from_end: bool = False
    table: tuple[tuple[str, ...], ...] = ()
    """Rows whose cells line up. They follow the text, and scroll as paragraphs do."""
    menu: Menu | None = None
    entry: Entry | None = None


class Screen(Struct, frozen=True):
    theme: Theme
    """The same object for as long as the looks stay the same, so presenters can cache by it."""
    settings: Settings
    text: Text
    """For the few words that only a presenter knows it needs."""
    view: View
    dialog: Dialog | None = None
    cursor: int = 0
    """In the dialog's menu if there is a dialog, else in the view's."""
    log: tuple[Line, ...] = ()
    """The latest lines, oldest first."""
    hints: tuple[Hint, ...] = ()
    """The keys that work now, most useful first. The last is help, which must always fit."""
    notice: str = ""
    """Why a command was refused, or a warning. It must be seen, so it outranks the log."""
    status: str = ""
    """A standing line: the odds of a fight, a replay's position."""
    tune: str = ""
    matrix: bool = False
    """Whether a map that has a matrix is shown as that."""
    read_asset: ReadAsset = no_assets

    @property
    def menu(self) -> Menu | None:
        """The menu that takes input."""
        return self.dialog.menu if self.dialog else self.view.menu
