"""What the page's scripts call. Records cross over as JSON, with bytes in Base64."""

from collections.abc import Iterator, Sequence
from typing import Any
from urllib.parse import parse_qsl, urlencode

import msgspec

from fivegates.front.controller import Controller, Games
from fivegates.front.controller.places import BY_BROWSER_CODE
from fivegates.front.controller.play import Play
from fivegates.front.controller.session import Session
from fivegates.front.controller.stage import DIAGONALS
from fivegates.front.controller.title import Title
from fivegates.front.home import saves
from fivegates.front.home.store import MemoryStore, Store
from fivegates.front.pixel.presenter import Presenter
from fivegates.front.printable import printable
from fivegates.front.screen import Screen
from fivegates.front.web.reading import closer_look, reading
from fivegates.front.web.site import Site
from fivegates.kernel import recording_append, save
from fivegates.kernel.errors import BadFile, suggestion

# In real time the screen changes at every frame, and nobody reads that fast.
_LIVE_READING = 0.25
# Offered for download when the store could not take them.
_LIVE_SAVE, _LIVE_RECORDING = "saves/in-play.json", "recordings/in-play.json"


class Tab:
    def __init__(
        self, site: Site, games: Games, store: Store, query: str, languages: Sequence[str] = ()
    ) -> None:
        """`query` is the link's, which may name a `game`, a `seed` and a `lang`."""
        self._site, self._games, self._store = site, games, store
        self._link = dict(parse_qsl(query.removeprefix("?")))
        self.controller = Controller(games, store)
        self.controller.releases = True
        self.controller.desk.set_language(self._link.get("lang", "").strip()[:40], languages)
        self.presenter = Presenter(self.controller)
        self._told: Screen | None = None
        self._untold, self._was_racing = 0.0, False
        self._open()

    def press(self, key: str, code: str, shifted: bool) -> None:
        """`code` is the browser's name for a character key's place."""
        place = BY_BROWSER_CODE.get(code, "")
        if key or place:
            self.controller.press(key, place, shifted)

    def release(self, key: str, code: str) -> None:
        self.controller.release(key, BY_BROWSER_CODE.get(code, ""))

    def learn(self, code: str, char: str) -> None:
        self.controller.learn(BY_BROWSER_CODE.get(code, ""), char)

    def typed(self) -> str:
        """The line being typed, once the keys that wait have acted."""
        self.controller.tick(0)
        dialog = self.controller.screen().dialog
        return dialog.entry.text if dialog and dialog.entry else ""

    def frame(self, seconds: float) -> str:
        """The operations to carry out, the seconds until the next frame, and the page's text."""
        playing = self.controller.run is not None
        ops = self.presenter.frame(seconds)
        # A tab has nowhere to quit to, so the first screen comes back.
        if left := self.controller.done:
            self._open()
        around = self._around(seconds)
        wait = 0.0 if left else self.presenter.wait()
        part, quits = self.presenter.painter.part, left and not playing
        return _json({"ops": ops, "part": part, "wait": wait, "around": around, "quit": quits})

    def closer_look(self) -> str:
        return _json(closer_look(self.controller.screen()))

    def picture(self, look: str) -> str:
        width, rgba = self.presenter.painter.picture(look)
        return _json({"width": width, "rgba": rgba})

    def look_away(self) -> None:
        """Pauses and saves. A browser may end a hidden tab without a word."""
        self.controller.pause()
        if session := self._session:
            session.save()

    def words(self) -> str:
        """The page's own words, each with its translation."""
        lines, said = self._games.shell()[0].templates, self.controller.desk.text.templates
        return _json({it: said[key] for key, it in lines.items() if key.startswith("front.page.")})

    def has_unsaved_run(self) -> bool:
        session = self._session
        return session is not None and not (session.is_saved and self._store.lasts)

    def store_full_screen(self, full: bool) -> None:
        desk = self.controller.desk
        desk.change(msgspec.structs.replace(desk.stored, full_screen=full))

    def share(self) -> str:
        """The query that deals the same dice again and its seed, or the fault if none can."""
        pages, run = self.controller.desk.pages, self.controller.run
        game, seed = (run.game, run.seed) if run else (None, None)
        for page in pages:
            if isinstance(page, Title):
                game, seed = page.game, page.seed
        if game and game.changes != self._site.changes:
            return _json({"fault": self.controller.desk.say("no_link")})
        parts = {"game": game.id} if game and len(self._site.games) > 1 else {}
        return _json({"query": urlencode(parts | ({"seed": seed} if seed else {})), "seed": seed})

    def files(self) -> str:
        """What can be downloaded, the latest first within each kind."""
        return _json(list(self._files()))

    def download(self, name: str) -> str:
        try:
            return _json({"data": self._contents(name)})
        except BadFile as error:
            return _json({"fault": str(error)})

    def open_file(self, name: str, text: str) -> str:
        """Goes on from a save that the player picked, or says why not."""
        if (session := self._session) and not session.save():
            return self.controller.desk.say("unsaved_first")
        picked = MemoryStore()
        picked.write(name, text.encode())
        try:
            self.controller.open_save(name, store=picked)
        except BadFile as error:
            return printable(str(error))
        return ""

    def abandon(self, error: Exception) -> str:
        return str(self.controller.abandon(error))

    @property
    def _session(self) -> Session | None:
        pages = self.controller.desk.pages
        return next((page.session for page in pages if isinstance(page, Play)), None)

    def _contents(self, name: str) -> bytes | None:
        if (session := self._session) and name == _LIVE_SAVE:
            return save.dump(session.run, session.cover())
        if session and name in (_LIVE_RECORDING, session.autosave.own_recording()):
            return session.recorder.dump()
        data = self._store.read(name) or self._store.read(name + saves.BACKUP)
        return recording_append.merged(data) if data and name.startswith("recordings/") else data

    def _open(self) -> None:
        site, controller = self._site, self.controller
        wanted = site.games[0]
        if len(site.games) > 1:
            controller.open_launcher()
            wanted = self._link.get("game", "").strip().lower()
        if wanted in site.games:
            seed = self._link.get("seed", "").strip() or None
            controller.open_title(self._games.load(wanted), site.options, seed, from_link=True)
        elif wanted:
            controller.warn(f"This site has no {wanted[:40]!r}. {suggestion(wanted, site.games)}")
        elif "seed" in self._link:
            controller.warn("The link has a seed but no game. Add &game= and a game's id.")

    def _around(self, seconds: float) -> dict[str, Any] | None:
        """What the page shows beside the canvas, if that has changed."""
        screen, timeline = self.controller.screen(), self.presenter.painter.timeline
        dialog, clock = screen.dialog, screen.view.clock
        self._untold += seconds
        racing = bool(clock and clock.live and not dialog)
        early = racing and self._was_racing and self._untold < _LIVE_READING
        # While the last blows are shown, the page must not tell how the fight ended.
        if screen is self._told or timeline.holding or early:
            return None
        self._told, self._untold, self._was_racing = screen, 0.0, racing
        return reading(screen) | {
            "language": self.controller.desk.language,
            "looks": id(screen.theme),
            "playing": self.controller.run is not None,
            "entry": dialog.entry.text if dialog and dialog.entry else None,
            "fullScreen": screen.settings.full_screen,
            "corners": None if racing else self._corners(screen),
        }

    def _corners(self, screen: Screen) -> dict[str, str]:
        """The keys of the scene's diagonals. Out of real time, two arrows would be two turns."""
        view, keys = screen.view, self.controller.desk.bindings.keys
        ways = (it.name for it in view.controls if it.name in DIAGONALS)
        return {way: key for way in ways for key in keys(view.scene, way)[:1]}

    def _files(self) -> Iterator[dict[str, Any]]:
        session, label = self._session, self.controller.desk.say("live_run")
        if session and not session.is_saved:
            yield {"kind": "saves", "name": _LIVE_SAVE, "label": label, "time": saves.now()}
        if session and (not session.is_saved or session.autosave.recording_fault):
            yield {"kind": "recordings", "name": _LIVE_RECORDING, "label": label, "time": 0}
        for each in saves.listed(self._store):
            facts = (each.title, each.cover.slot, each.cover.place, each.fault)
            label = printable(", ".join(filter(None, facts)))
            yield {"kind": "saves", "name": each.name, "label": label, "time": each.cover.time}
        for kind in ("recordings", "crashes"):
            for name in reversed(self._store.names(kind)):
                yield {"kind": kind, "name": name, "label": name.partition("/")[2], "time": 0}


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
