"""What an exported site plays."""

from msgspec import Struct, field

from fivegates.kernel.options import Setting
from fivegates.kernel.save import Changes

SITE_FILE = "site.json"


class Site(Struct, frozen=True):
    games: tuple[str, ...]
    """More than one gives the launcher."""
    changes: Changes = field(default_factory=Changes)
    """Packs arrive resolved, as in a save, since their readers do not run in a browser."""
    options: dict[str, Setting] = field(default_factory=dict)
    assets: dict[str, bytes] = field(default_factory=dict)
    """Those of sounds are empty: the page fetches each from a file of its own when it is due."""

    @property
    def name(self) -> str:
        """Keeps apart the saves of sites that share a host. It outlasts a move or a new export."""
        if len(self.games) > 1:
            return "all"
        return "+".join([*self.games, *(pack.id for pack in self.changes.packs)])
