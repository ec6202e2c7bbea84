"""Choosing a team from the heroes on offer. A game that uses it includes `BELONGINGS` too."""

from pathlib import Path

from fivegates.kernel.scene import SceneType
from fivegates.scenes.muster.scene import Muster
from fivegates.scenes.muster.view import OFFERED, observe, view

MUSTER = SceneType(
    state=Muster,
    opens=(),
    view=view,
    bots=dict.fromkeys(
        ("careless", "skilled"),
        lambda scene, run, bot: bot.dice.pick([it for it in run.commands() if it != "back"]),
    ),
    actions=tuple(f"#{index}" for index in range(OFFERED)),
    shape=(1 + OFFERED,),
    observe=observe,
    defaults=Path(__file__).with_name("defaults.toml"),
)
