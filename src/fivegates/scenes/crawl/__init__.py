"""A turn-based crawl through generated caves, joined by one-way exits."""

from pathlib import Path

from msgspec.structs import replace

from fivegates.kernel.observer import SceneProbes
from fivegates.kernel.scene import SceneType
from fivegates.kernel.view import WAYS
from fivegates.scenes.crawl.bots import careless, skilled
from fivegates.scenes.crawl.concealing import conceal
from fivegates.scenes.crawl.encounters import encounters
from fivegates.scenes.crawl.observation import SHAPE, observe
from fivegates.scenes.crawl.scene import Crawl
from fivegates.scenes.crawl.view import view
from fivegates.scenes.crawl.wilds import observation as wild_observation

CRAWL = SceneType(
    state=Crawl,
    opens=(),
    view=view,
    bots={"careless": careless, "skilled": skilled},
    actions=(
        *WAYS, "attack", "rest", "exit", "weapon", "shield", "use", "drop", "previous", "next",
    ),
    more_actions=("explore", "travel", "stop", "cast", "look", "chart"),
    carries_on="onward",
    shape=SHAPE,
    observe=observe,
    defaults=Path(__file__).with_name("defaults.toml"),
    encounters=encounters,
    conceal=conceal,
    shows=SceneProbes(place=Crawl.room_name, offers=Crawl.loot_in_sight),
)  # fmt: skip

WILD_CRAWL = replace(CRAWL, actions=(*CRAWL.actions, "throw"), observe=wild_observation.observe)
"""For a game with wilds: learners see the terrain, and can throw."""
