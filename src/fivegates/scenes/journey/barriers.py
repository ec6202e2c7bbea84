"""What the places of a drawn map shut off, for checking an adventure before it is played."""

from collections.abc import Collection, Iterator

from fivegates.kernel.content import Fault
from fivegates.rules.space.grid import Grid, beside, spots_of
from fivegates.rules.space.terrain import rows_of
from fivegates.scenes.journey.content import START, Adventure
from fivegates.scenes.journey.pages import DONE


def places_within_reach(adventure: Adventure, shut: Collection[str]) -> list[str]:
    """An id for each site that a party can get to, if it cannot pass the places in `shut`."""
    rows, keys = rows_of(adventure.world.map), adventure.marked()
    solid = {*adventure.world.solid, *(mark for mark, key in keys.items() if key in shut)}
    reached = set(Grid(rows, solid).reachable(*spots_of(rows, START)))
    return [
        keys[rows[y][x]] for x, y in spots_of(rows, keys) if not reached.isdisjoint(beside((x, y)))
    ]


def open_doors(adventure: Adventure) -> Iterator[Fault]:
    """A locked place that stands in the only way to another was surely meant to bar it."""
    if not adventure.world.map:
        return
    everywhere = dict.fromkeys(places_within_reach(adventure, ()))
    for key in everywhere:
        place = adventure.places[key]
        deeds = [
            it for it in adventure.story.nodes[place.node].choices.values() if it.outcome == DONE
        ]
        if place.kind != "barrier" and deeds and all(it.needs or it.gates for it in deeds):
            near = places_within_reach(adventure, [key])
            if beyond := next((it for it in everywhere if it not in near), None):
                yield Fault(
                    f"places.{key}",
                    f"warning: it is locked, but can be walked through to {beyond!r}. "
                    'To stop that, give it `kind = "barrier"`',
                )
