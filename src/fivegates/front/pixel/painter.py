"""Screens, events and elapsed time in; a frame's operations out."""

from collections.abc import Hashable, Sequence

from msgspec.structs import replace

from fivegates.art.library import CLEAR
from fivegates.front.box import Box
from fivegates.front.pixel import (
    badges,
    card,
    cutaway,
    dialog,
    ending,
    lineup,
    messages,
    speech,
    sprites,
    table,
)
from fivegates.front.pixel.audio import Audio
from fivegates.front.pixel.canvas import Canvas, Image
from fivegates.front.pixel.effects import Effects
from fivegates.front.pixel.frame import Aim, Frame, Tiles
from fivegates.front.pixel.map_stage import MapStage
from fivegates.front.pixel.ops import CANVAS, HEIGHT, SCREEN, WIDTH, Op
from fivegates.front.pixel.peaks import Peaks
from fivegates.front.pixel.timeline import Cue, Timeline
from fivegates.front.screen import Screen, place
from fivegates.kernel.events import Event
from fivegates.kernel.view import Card, Lineup, Map

_FADE = 0.3


class Painter:
    def __init__(self, audible: bool = True) -> None:
        self.timeline = Timeline()
        self.pointer: tuple[int, int] | None = None
        self.bare = False
        """Whether to leave out the words and choices."""
        self.part: Box | None = SCREEN
        """What there is to show of the latest frame."""
        self.wait: float | None = 0.0
        """Seconds until the picture changes by itself."""
        self._canvas = Canvas()
        self._audio = Audio() if audible else None
        self._effects = Effects()
        self._map = MapStage(self._effects)
        self._peaks = Peaks()
        self._kept: dict[Hashable, float] = {}
        self.aims: list[tuple[Box, Aim | Tiles | None]] = []
        self._screen: Screen | None = None
        self._changed = 0.0
        self._place: object = None
        self._fading: tuple[float, object] | None = None

    def aim_at(self, x: int, y: int) -> Aim | None:
        """What a click there would have meant in the latest frame."""
        aim = next((aim for box, aim in reversed(self.aims) if box.holds(x, y)), None)
        if aim and aim[0] == "tiles":
            _, left, top, size = aim
            return ("tile", (x - left) // size, (y - top) // size)
        return aim

    def paint(self, screen: Screen, events: Sequence[Event], seconds: float) -> list[Op]:
        canvas, timeline, first = self._canvas, self.timeline, self._screen is None
        cues = timeline.advance(screen, events, seconds)
        if screen is not self._screen:
            self._screen, self._changed = screen, timeline.now
        shown = timeline.shown(screen)
        if self.bare:
            shown = _wordless(shown)
        library = canvas.library
        canvas.begin(screen.theme, screen.read_asset)
        if library is not canvas.library:
            self._map = MapStage(self._effects)
        frame = Frame(canvas, shown, timeline, seconds, self.pointer, self._kept, bare=self.bare)
        frame.idle = timeline.now - self._changed
        if (here := place(shown.view)) != self._place:
            self._place = here
            self._arrive(frame, fade=not first)
        frame.still = shown.dialog is not None
        banners = self._stage(frame, cues)
        frame.still = False
        self._peaks.draw(frame, cues)
        self._fade(frame)
        if shown.dialog:
            top = dialog.draw(frame, shown.dialog).y
            banners = Box(40, max(0, top - 44), WIDTH - 80, HEIGHT)
        elif self.bare and screen.dialog:
            frame.aims.clear()
            dialog.close_on_click(frame, screen)
        messages.banners(frame, banners)
        messages.hints(frame)
        badges.draw_tip(frame)
        if self._audio:
            self._sound(frame, self._audio, cues, first)
        if timeline.busy:
            frame.wake()
        self._kept, self.aims, self.wait = frame.kept, frame.aims, frame.wait
        self.part = frame.part if self.bare else SCREEN
        return canvas.ops

    def picture(self, look: str) -> tuple[int, bytes]:
        """A look's width and its RGBA bytes: of its portrait, if it has one."""
        canvas = self._canvas
        grid = sprites.frames(canvas, speech.portrait_of(canvas, look))[0]
        inks = {mark: bytes((*rgb, 255)) for mark, rgb in canvas.library.marks.items()}
        return len(grid[0]), b"".join(map((inks | {CLEAR: bytes(4)}).__getitem__, "".join(grid)))

    def _stage(self, frame: Frame, cues: list[Cue]) -> Box:
        stage = frame.screen.view.stage
        if isinstance(stage, Map) and cutaway.suits(frame, stage):
            return cutaway.draw(frame, stage, cues, self._effects)
        if isinstance(stage, Map):
            return self._map.draw(frame, stage, cues)
        if isinstance(stage, Lineup):
            return lineup.draw(frame, stage, cues, self._effects)
        if isinstance(stage, Card) and (layout := ending.lay_out(frame)):
            return ending.draw(frame, stage, layout)
        if isinstance(stage, Card):
            return card.draw(frame, stage)
        return table.draw(frame)

    def _arrive(self, frame: Frame, fade: bool) -> None:
        self._effects.clear()
        self._peaks.arrive()
        self._map = MapStage(self._effects)
        frame.recalled = {}
        if fade and self.timeline.pace:
            canvas, last = self._canvas, Image(CANVAS, WIDTH, HEIGHT)
            self._fading = (self.timeline.now, object())
            canvas.layer(self._fading, WIDTH, HEIGHT, lambda: canvas.draw(last, 0, 0), opaque=True)

    def _fade(self, frame: Frame) -> None:
        """The place before is drawn over the new one, ever more faintly."""
        if self._fading:
            done = self.timeline.progress(self._fading[0], _FADE)
            image = self._canvas.find(self._fading)
            if done is None or image is None:
                self._fading = None
            else:
                self._canvas.draw(image, 0, 0, round(230 * (1 - done)))
                frame.wake()

    def _sound(self, frame: Frame, audio: Audio, cues: list[Cue], first: bool) -> None:
        ops = self._canvas.ops
        sounds = [cue.effect.sound for cue in cues] + audio.changes(frame.screen)
        ops += audio.effects(frame.screen, sounds)
        if audio.tune_is_due(frame.screen):
            # Making a tune takes several frames' time, which must not hold up a new picture.
            if first or self._fading or self.timeline.busy:
                frame.wake()
            else:
                ops += audio.tune(frame.screen)


def _wordless(screen: Screen) -> Screen:
    """Line-ups and maps keep their menus, out of sight, so that their figures can be picked."""
    view = screen.view
    if not isinstance(view.stage, Lineup | Map):
        view = replace(view, menu=None, text=())
    return replace(
        screen,
        view=view,
        dialog=None,
        log=(),
        notice="",
        status="",
        hints=(),
        cursor=(-1 if screen.dialog else screen.cursor),
    )
