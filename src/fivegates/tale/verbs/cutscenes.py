"""The verbs of cutscenes: moving figures, the camera, the light and the sound."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from fivegates.kernel.content import Fault, Name
from fivegates.kernel.search import trail
from fivegates.kernel.view import Spot
from fivegates.story.runner import Telling
from fivegates.story.step import Acted, Part, Step
from fivegates.tale import walking
from fivegates.tale.layout import Placed, ahead, way_between
from fivegates.tale.maps import PARTY, Place, Way
from fivegates.tale.state import TaleState, tale_of

FACING = "facing"
STRIDE = 170
"""The milliseconds that a step of a cutscene is shown for."""
FADE, _PAN = 450, 600

Milliseconds = Annotated[int, Meta(ge=1, le=10_000)]


class Move(Step, frozen=True, kw_only=True):
    """Walks a thing, or the `party`. Nothing on the way is set off."""

    kinds: ClassVar = {"move": "figure", "to": "place"}
    move: Name
    to: Place = ""
    """The place where a thing belongs, a mark, `[column, row]`, or beside the `party`."""
    by: Annotated[tuple[Way | Literal["ahead", "back"], ...], Meta(max_length=200)] = ()
    """In place of `to`: steps, up to the first that is barred. `ahead` is as the party faces."""
    pace: Annotated[int, Meta(ge=0, le=10_000)] = STRIDE
    """The milliseconds for each step. With 0 it is there at once."""

    def faults(self) -> Iterator[Fault]:
        if bool(self.to) == bool(self.by):
            yield Fault("move", "needs either `to` or `by`, and not both")

    def act(self, telling: Telling) -> Acted:
        scene, run = tale_of(telling), telling.run
        placed = scene.thing_named(telling, self.move)
        if self.move != PARTY and not (placed and placed.map == scene.map):
            return None
        facing = scene.facing
        for spot in self._walked(scene, telling, placed):
            if placed:
                scene.change(placed, at=spot, facing=way_between(scene.spot_of(placed), spot))
            else:
                walking.move_party(scene, spot)
                scene.facing = facing if "back" in self.by else scene.facing
            if self.pace:
                scene.pause(run, self.pace)
        return None

    def _walked(self, scene: TaleState, telling: Telling, placed: Placed | None) -> Iterator[Spot]:
        run, layout = telling.run, scene.layout(telling.run)
        here, facing = scene.spot_of(placed) if placed else scene.at, scene.facing
        turned = {"ahead": facing, "back": way_between(ahead(here, facing), here)}
        for way in self.by:
            if not walking.is_free(scene, run, here := ahead(here, turned.get(way, way))):
                return
            yield here
        goal = scene.at if self.to == PARTY else self.to and layout.spot_of(self.to)
        if not goal or not layout.is_open(goal):
            return
        solid = {scene.spot_of(it) for it in scene.present(run) if it.thing.solid} | {scene.at}
        found = walking.routes(layout, here, solid)
        path = trail(found, goal) if goal in found else [goal]
        yield from path[:-1] if self.to == PARTY else path


class Turn(Step, frozen=True, kw_only=True):
    """Turns a thing, or the `party`."""

    kinds: ClassVar = {"turn": "figure"}
    turn: Name
    facing: Way | Literal["party"]
    """A way, or towards the `party`."""

    def act(self, telling: Telling) -> Acted:
        scene = tale_of(telling)
        if placed := scene.thing_named(telling, self.turn):
            toward = way_between(scene.spot_of(placed), scene.at)
            scene.change(placed, facing=toward if self.facing == PARTY else self.facing)
        elif self.turn == PARTY and self.facing != PARTY:
            scene.facing = self.facing
        return None


class Camera(Step, frozen=True, kw_only=True):
    """Looks at a place until the scripts end, or back at the `party`."""

    kinds: ClassVar = {"camera": "place"}
    camera: Place

    def act(self, telling: Telling) -> Acted:
        scene, name = tale_of(telling), self.camera
        placed = scene.thing_named(telling, name) if isinstance(name, str) else None
        layout = scene.layout(telling.run)
        scene.camera = scene.spot_of(placed) if placed else layout.spot_of(name)
        scene.pause(telling.run, _PAN)
        return None


class Wait(Step, frozen=True, kw_only=True):
    """Holds the picture for some milliseconds. A player can skip it, and a bot never sees it."""

    wait: Milliseconds

    def act(self, telling: Telling) -> Acted:
        tale_of(telling).pause(telling.run, self.wait)
        return None


class Fade(Step, frozen=True, kw_only=True):
    """Darkens the map until the scripts end, or brings it back."""

    fade: Literal["out", "in"]

    def act(self, telling: Telling) -> Acted:
        scene = tale_of(telling)
        if self.fade == "in" and scene.dark:
            # A map that was changed in the dark must be seen dark first.
            scene.pause(telling.run, 1)
        scene.dark = self.fade == "out"
        scene.pause(telling.run, FADE)
        return None


class Music(Step, frozen=True, kw_only=True):
    """Plays a tune until the party leaves the map. `none` is silence, and `map` the map's own."""

    music: Name

    def parts(self) -> Iterator[Part]:
        yield from super().parts()
        if self.music not in ("none", "map"):
            yield Part("music", "tune", self.music)

    def act(self, telling: Telling) -> Acted:
        tale_of(telling).tune = {"none": "", "map": None}.get(self.music, self.music)
        return None


class Sound(Step, frozen=True, kw_only=True):
    """Plays an effect."""

    kinds: ClassVar = {"sound": "sound"}
    sound: Name

    def act(self, telling: Telling) -> Acted:
        telling.run.tell("said", "", sound=self.sound)
        return None
