"""A band across the stage for a great moment: a boss's entrance, its rage, a new level."""

import re

from fivegates.front.box import Box
from fivegates.front.pixel import lettering, sprites
from fivegates.front.pixel.frame import Frame
from fivegates.front.pixel.lettering import LINE
from fivegates.front.pixel.timeline import Cue
from fivegates.kernel.view import Map

_SECONDS = 2.0


class Peaks:
    def __init__(self) -> None:
        self._met: set[tuple[str, str]] = set()
        self._since: float | None = None
        self._words, self._colour = "", ""

    def arrive(self) -> None:
        self._met.clear()

    def draw(self, frame: Frame, cues: list[Cue]) -> None:
        self._notice(frame, cues)
        done, area = frame.timeline.progress(self._since, _SECONDS), frame.part
        if done is None or area is None or frame.screen.dialog:
            return
        frame.wake()
        canvas, shown = frame.canvas, min(1.0, 6 * done, 5 * (1 - done))
        size = 2 if lettering.heading_width(self._words, 2) < area.w - 24 else 1
        words = lettering.fit_heading(self._words, area.w - 24, size)
        band = Box(area.x, area.y + 12, area.w, size * LINE + 10)
        if not frame.timeline.calm:
            band = band.centred(int(area.w * shown), band.h)
        canvas.fill(band, "ink", 215)
        for y in (band.y, band.bottom - 1):
            canvas.fill((band.x, y, band.w, 1), self._colour)
        if (across := lettering.heading_width(words, size)) < band.w:
            lettering.heading(canvas, words, band.middle - across // 2, band.y + 3, size)

    def _notice(self, frame: Frame, cues: list[Cue]) -> None:
        view = frame.screen.view
        for cue in (cue for cue in cues if cue.effect.banner):
            sentence = re.split(r"(?<=[.!?])\s", frame.screen.text.tell(cue.event), maxsplit=1)[0]
            self._raise(frame, sentence.rstrip("."), cue.effect.colour or "gold")
        # On a map with a menu, the figures only stand for fights that are to come.
        if isinstance(view.stage, Map) and view.menu:
            return
        looks = {figure.look for figure in view.figures if figure.meters}
        bosses = {look for look in looks if sprites.look(frame.canvas, look).boss}
        for figure in view.figures if bosses else ():
            met = (view.scene, figure.look)
            if figure.look in bosses and figure.meters and met not in self._met:
                self._met.add(met)
                self._raise(frame, figure.name.lstrip("0123456789 "), "coral")

    def _raise(self, frame: Frame, words: str, colour: str) -> None:
        self._since, self._words, self._colour = frame.timeline.now, words, colour
