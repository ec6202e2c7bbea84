"""A party's way across a fogged world, through its story and its encounters."""

from functools import partial
from pathlib import Path

from fivegates.kernel.observer import SceneProbes
from fivegates.kernel.scene import SceneType
from fivegates.kernel.view import WAYS
from fivegates.scenes.journey.bots import careless, skilled
from fivegates.scenes.journey.concealing import conceal
from fivegates.scenes.journey.offers import on_offer
from fivegates.scenes.journey.scene import PAGES, Journey
from fivegates.scenes.journey.view import SEEN, observe, view

JOURNEY = SceneType(
    state=Journey,
    view=view,
    bots={"careless": careless, "skilled": skilled},
    actions=(*WAYS, "rest", "pack", *PAGES, "explore", "back", *(f"#{n}" for n in range(12))),
    shape=(SEEN,),
    observe=observe,
    defaults=Path(__file__).with_name("defaults.toml"),
    encounters=lambda it, run: {
        path: partial(Journey.encounter, path=path) for path in it.adventure(run).encounters()
    },
    conceal=conceal,
    shows=SceneProbes(place=Journey.place_name, offers=on_offer),
)
