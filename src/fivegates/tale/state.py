"""A tale's saved state, and what follows from it: which things are where."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, cast

from msgspec import Struct, field
from msgspec.structs import replace

from fivegates.kernel.content import Count
from fivegates.kernel.run import CutsceneFrame, Run
from fivegates.kernel.view import Spot
from fivegates.scenes.gates.gate import Tempo
from fivegates.story.runner import Frame, ScriptRunner, Telling
from fivegates.tale.layout import Layout, Placed
from fivegates.tale.maps import THIS

if TYPE_CHECKING:
    from fivegates.tale.content import TaleRules

_MOST_STILLS = 2000


class ThingState(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    at: Spot | None = None
    """None while it is at home."""
    facing: str = ""
    look: str = ""
    done: bool = False
    leg: Count = 0
    """How far it is along its patrol."""


UNCHANGED = ThingState()


class TaleState(ScriptRunner, kw_only=True):
    map: str
    at: Spot
    facing: str = "south"
    trail: list[Spot] = field(default_factory=list)
    """Where the leader last stood, the latest first, for the companions."""
    paces: Count = 0
    """How often things have had their turn to move, since the party came here."""
    things: dict[str, dict[str, ThingState]] = field(default_factory=dict)
    """By map and id, those that have changed."""
    checkpoint: tuple[str, int, int] | None = None
    tempo: Tempo = "real"
    tune: str | None = None
    """In place of the map's."""
    camera: Spot | None = None
    dark: bool = False
    page: str = "map"
    """`map`, `travel` or `journal`."""

    def tale(self, run: Run) -> TaleRules:
        rules: TaleRules = run.game.content
        return rules

    def layout(self, run: Run) -> Layout:
        return self.tale(run).layouts[self.map]

    def state_of(self, placed: Placed) -> ThingState:
        changed = self.things.get(placed.map)
        return changed.get(placed.id, UNCHANGED) if changed else UNCHANGED

    def change(self, placed: Placed, **fields: object) -> None:
        if fields.get("at") == placed.home:
            fields["at"] = None
        changed = self.things.setdefault(placed.map, {})
        changed[placed.id] = replace(self.state_of(placed), **fields)
        if changed[placed.id] == UNCHANGED:
            del changed[placed.id]

    def spot_of(self, placed: Placed) -> Spot:
        return self.state_of(placed).at or placed.home

    def present(self, run: Run, among: Iterable[Placed] | None = None) -> list[Placed]:
        """The things that are there now; by default of all on the map."""
        among = self.layout(run).things.values() if among is None else among
        telling = self.telling(run)
        return [
            it
            for it in among
            if (it.thing.condition is True or telling.holds(f"{it.path}.if"))
            and (it.thing.done_look or not self.state_of(it).done)
        ]

    def things_at(self, run: Run, spot: Spot) -> list[Placed]:
        layout = self.layout(run)
        here = [it for it in layout.at_home.get(spot, ()) if not self.state_of(it).at]
        here += (
            layout.things[key] for key, it in self.things.get(self.map, {}).items() if it.at == spot
        )
        return self.present(run, sorted(here, key=lambda it: it.order)) if here else here

    def is_scripted(self, placed: Placed) -> bool:
        return bool(placed.thing.script) and not self.state_of(placed).done

    def is_on(self, tale: TaleRules, one: str, other: str) -> bool:
        named = tale.layouts[self.map].named
        spots = [{self.spot_of(it) for it in named.get(key, ())[:1]} for key in (one, other)]
        return bool(spots[0] & spots[1])

    def thing_named(self, telling: Telling, key: str) -> Placed | None:
        """None if it is on another map."""
        layouts = self.tale(telling.run).layouts
        if key != THIS:
            return layouts[self.map].things.get(key)
        place, _, name = telling.thing.partition(".")
        return layouts[place].things.get(name) if place in layouts else None

    def cause(self, telling: Telling) -> str:
        placed = self.thing_named(telling, THIS)
        return placed.name if placed else self.layout(telling.run).drawn.name

    def begin(self, run: Run, path: str, placed: Placed | None = None) -> None:
        """Puts the script that content has at a path, if any, before all else."""
        if block := self.book(run).top.blocks.get(path):
            self.frames.append(Frame(block, thing=f"{placed.map}.{placed.id}" if placed else ""))

    def arrive(self, run: Run, place: str, spot: Spot) -> None:
        has_moved = place != self.map
        self.map, self.at, self.trail, self.camera = place, spot, [], None
        if has_moved:
            self.paces, self.tune = 0, None
            run.count(f"visited {place}")
        self.begin(run, f"maps.{place}.script")

    def conceal(self, run: Run) -> None:
        """In a copy for looking ahead, takes away the things that are hidden."""
        for layout in self.tale(run).layouts.values():
            for placed in layout.things.values():
                if placed.thing.hidden:
                    self.change(placed, done=True, at=None)

    def pause(self, run: Run, milliseconds: int) -> None:
        """Has front ends show things as they stand for a while."""
        if not run.imagined and len(run.stills) < _MOST_STILLS:
            things = {self.map: self.things.get(self.map, {}).copy()}
            still = replace(
                self, party=self.party.copy(), vars=self.vars.copy(), quests=self.quests.copy(),
                frames=[], things=things, trail=self.trail.copy(), page="map",
            )  # fmt: skip
            run.stills.append(CutsceneFrame(still, milliseconds, len(run.events)))


def tale_of(telling: Telling) -> TaleState:
    """The tale whose script is being told."""
    return cast(TaleState, telling.scene)
