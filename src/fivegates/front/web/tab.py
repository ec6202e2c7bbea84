"""What the page's scripts call. Records cross over as JSON, with bytes in Base64."""

from collections.abc import Iterator
from typing import Any
from urllib.parse import parse_qsl, urlencode

import msgspec

from fivegates.front import describe
from fivegates.front.controller import Controller, Games
from fivegates.front.controller.play import Play
from fivegates.front.home import saves
from fivegates.front.home.store import MemoryStore, Store
from fivegates.front.pixel.presenter import Presenter
from fivegates.front.printable import printable
from fivegates.front.screen import Screen
from fivegates.front.web.site import Site
from fivegates.kernel.errors import BadFile, suggestion

_FIXED_BUTTONS = ("", "enter", "escape", "tab")
# Hints come most useful first, and the game's menus hold the rest.
_MOST_BUTTONS = 6
_LINES_TOLD = 4
_CHOICES_TOLD = 4


class Tab:
    def __init__(self, site: Site, games: Games, store: Store, query: str) -> None:
        """`query` is the link's, which may name a `game` and a `seed`."""
        self._site, self._games, self._store = site, games, store
        self._link = dict(parse_qsl(query.removeprefix("?")))
        self.controller = Controller(games, store)
        self.controller.releases = True
        self.presenter = Presenter(self.controller)
        self._told: Screen | None = None
        self._open()

    def frame(self, seconds: float) -> str:
        """The operations to carry out, the seconds until the next frame, and the page's text."""
        playing = self.controller.run is not None
        ops = self.presenter.frame(seconds)
        # A tab has nowhere to quit to, so the first screen comes back.
        if left := self.controller.done:
            self._open()
        screen = self.controller.screen()
        around = None if screen is self._told else self._around(screen)
        self._told = screen
        wait = 0.0 if left else self.presenter.wait()
        return _json({"ops": ops, "wait": wait, "around": around, "quit": left and not playing})

    def look_away(self) -> None:
        """Pauses and saves. A browser may end a hidden tab without a word."""
        self.controller.pause()
        for page in self.controller.desk.pages:
            if isinstance(page, Play):
                page.session.save()

    def link(self) -> str:
        """The query that deals the open run's dice again."""
        if (run := self.controller.run) is None:
            return ""
        game = {"game": run.game.id} if len(self._site.games) > 1 else {}
        return urlencode({**game, "seed": run.seed})

    def files(self) -> str:
        """What can be downloaded, the latest first within each kind."""
        return _json(list(self._files()))

    def download(self, name: str) -> str:
        try:
            return _json({"data": self._store.read(name) or self._store.read(name + saves.BACKUP)})
        except BadFile as error:
            return _json({"fault": str(error)})

    def open_file(self, name: str, text: str) -> str:
        """Goes on from a save that the player picked, or says why not."""
        picked = MemoryStore()
        picked.write(name, text.encode())
        try:
            self.controller.open_save(name, store=picked)
        except BadFile as error:
            return printable(str(error))
        return ""

    def abandon(self, error: Exception) -> str:
        return str(self.controller.abandon(error))

    def _open(self) -> None:
        site, controller = self._site, self.controller
        wanted = site.games[0]
        if len(site.games) > 1:
            controller.open_launcher()
            wanted = self._link.get("game", "").strip().lower()
        if wanted in site.games:
            seed = self._link.get("seed", "").strip() or None
            controller.open_title(self._games.load(wanted), site.options, seed)
        elif wanted:
            controller.warn(f"This site has no {wanted[:40]!r}. {suggestion(wanted, site.games)}")
        elif "seed" in self._link:
            controller.warn("The link has a seed but no game. Add &game= and a game's id.")

    def _around(self, screen: Screen) -> dict[str, Any]:
        """What the page shows beside the canvas: touch buttons, and the text at a readable size."""
        dialog, menu = screen.dialog, screen.menu
        text = dialog.text if dialog else (*screen.view.text, *(it.text for it in screen.log))
        lines = [(dialog or screen.view).title, *text[-_LINES_TOLD:], screen.notice]
        if not dialog:
            lines.insert(1, describe.hud_line(screen.view, screen.text))
        if menu and screen.cursor < len(menu.choices):
            first = max(min(screen.cursor - 1, len(menu.choices) - _CHOICES_TOLD), 0)
            for index, choice in list(enumerate(menu.choices))[first : first + _CHOICES_TOLD]:
                lines.append(f"{'▸' if index == screen.cursor else '·'} {choice.label}")
            lines.append(menu.choices[screen.cursor].detail)
        buttons = {hint.key: hint.label for hint in screen.hints if hint.key not in _FIXED_BUTTONS}
        return {
            "lines": [printable(line) for line in lines if line],
            "buttons": list(buttons.items())[:_MOST_BUTTONS],
            "typing": self.controller.typing,
            "fullScreen": screen.settings.full_screen,
        }

    def _files(self) -> Iterator[dict[str, Any]]:
        for each in saves.listed(self._store):
            facts = (each.title, each.cover.slot, each.cover.place, each.fault)
            label = printable(", ".join(filter(None, facts)))
            yield {"kind": "saves", "name": each.name, "label": label, "time": each.cover.time}
        for kind in ("recordings", "crashes"):
            for name in reversed(self._store.names(kind)):
                yield {"kind": kind, "name": name, "label": name.partition("/")[2], "time": 0}


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
