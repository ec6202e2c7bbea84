"""A party's way across a fogged world, through its story and its encounters."""

from pathlib import Path

from fivegates.kernel.scene import SceneType
from fivegates.rules.ways import WAYS
from fivegates.scenes.journey.bots import careless, skilled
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
)
