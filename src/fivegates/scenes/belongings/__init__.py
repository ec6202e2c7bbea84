"""A team's statistics and belongings. Battles and markets use its wording for items too."""

from pathlib import Path

from fivegates.kernel.scene import SceneType
from fivegates.scenes.belongings.scene import Belongings
from fivegates.scenes.belongings.view import SEEN, observe, view

BELONGINGS = SceneType(
    state=Belongings,
    opens=(),
    view=view,
    bots=dict.fromkeys(("careless", "skilled"), lambda scene, run, bot: "leave"),
    actions=("leave", "next", *(f"#{index}" for index in range(12))),
    shape=(SEEN,),
    observe=observe,
    defaults=Path(__file__).with_name("defaults.toml"),
)
