"""The verbs that change where the party is and what stands there, or end the tale."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import ClassVar

from fivegates.kernel.content import Name
from fivegates.story.runner import Telling
from fivegates.story.step import Acted, Part, Step
from fivegates.tale import endings
from fivegates.tale.maps import THIS, Place, Way
from fivegates.tale.state import tale_of

CHECKPOINT = "map.checkpoint"


class End(Step, frozen=True, kw_only=True):
    """Ends the tale."""

    decides: ClassVar = True
    kinds: ClassVar = {"end": "ending"}
    end: Name

    def act(self, telling: Telling) -> Acted:
        return endings.reached(telling, self.end)


class Warp(Step, frozen=True, kw_only=True):
    """Puts the party on a map, and runs that map's script. What it lands on is not set off."""

    decides: ClassVar = True
    kinds: ClassVar = {"warp": "map"}
    warp: Name
    at: Place = ""
    """A thing, a mark, a Tiled object or `[column, row]`. By default the map's `@`."""
    facing: Way | None = None
    """By default as before."""

    def parts(self) -> Iterator[Part]:
        yield from super().parts()
        yield Part("at" if self.at else "warp", "place", self.at)

    def act(self, telling: Telling) -> Acted:
        scene = tale_of(telling)
        spot = scene.tale(telling.run).layouts[self.warp].spot_of(self.at)
        assert spot
        scene.facing = self.facing or scene.facing
        scene.arrive(telling.run, self.warp, spot)
        telling.run.tell("moved", "", scene.party[0], at=spot)
        return None


class Checkpoint(Step, frozen=True, kw_only=True):
    """After a defeat, the party wakes here, with the story as the defeat left it."""

    checkpoint: bool | Name
    """A thing or a mark on this map; with true, where the party stands; with false, none."""

    def parts(self) -> Iterator[Part]:
        yield from super().parts()
        if isinstance(self.checkpoint, str):
            yield Part("checkpoint", "place", self.checkpoint)

    def act(self, telling: Telling) -> Acted:
        scene = tale_of(telling)
        layout, named = scene.layout(telling.run), self.checkpoint
        spot = layout.spot_of(named) if isinstance(named, str) else scene.at
        if not named or (spot and (named is True or layout.is_open(spot))):
            scene.checkpoint = (scene.map, *spot) if named and spot else None
        return None

    def writes(self) -> Iterable[str]:
        return (CHECKPOINT,)


class Done(Step, frozen=True, kw_only=True):
    """Uses a thing up: it is gone, or stays with its `done_look` and no script."""

    kinds: ClassVar = {"of": "thing"}
    done: bool
    """With false, it is back."""
    of: str = THIS
    """A thing on this map. By default the one that set the script going."""

    def act(self, telling: Telling) -> Acted:
        if placed := tale_of(telling).thing_named(telling, self.of):
            tale_of(telling).change(placed, done=self.done)
        return None


class Look(Step, frozen=True, kw_only=True):
    """Changes how a thing looks, for good."""

    kinds: ClassVar = {"look": "look", "of": "thing"}
    look: Name
    of: str = THIS
    """As for `done`."""

    def act(self, telling: Telling) -> Acted:
        if placed := tale_of(telling).thing_named(telling, self.of):
            tale_of(telling).change(placed, look=self.look)
        return None
