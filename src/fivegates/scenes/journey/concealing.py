"""Leaves in a copy of a journey only what the party knows: under the fog is empty, open ground."""

from fivegates.kernel.run import Run
from fivegates.kernel.view import UNKNOWN
from fivegates.scenes.journey.state import JourneyState


def conceal(journey: JourneyState, run: Run) -> None:
    adventure = journey.adventure(run)
    journey.rows = [row.replace(UNKNOWN, adventure.world.ground.mark) for row in journey.seen]
    visiting = None if journey.site is None else journey.sites[journey.site]
    journey.sites = [site for site in journey.sites if site.known]
    journey.site = journey.sites.index(visiting) if visiting else None
    for site in journey.sites:
        if not site.visited or (site is visiting and run.scene_type.name == "dialogue"):
            site.stock = dict.fromkeys(adventure.places[site.place].always, 1)
            site.relics = []
    # The next pick is shown once the party is back on the map, and later ones after that.
    journey.lessons = journey.lessons[: run.scene is journey]
    journey.offers = journey.offers[: run.scene is journey and not journey.lessons]
