"""Pages of story joined by choices."""

from pathlib import Path

from fivegates.kernel.scene import SceneType
from fivegates.scenes.dialogue.bots import leave
from fivegates.scenes.dialogue.content import MOST_CHOICES
from fivegates.scenes.dialogue.scene import Dialogue
from fivegates.scenes.dialogue.view import observe, view

DIALOGUE = SceneType(
    state=Dialogue,
    view=view,
    bots={"careless": leave, "skilled": leave},
    actions=tuple(f"#{index}" for index in range(MOST_CHOICES)),
    shape=(2,),
    observe=observe,
    defaults=Path(__file__).with_name("defaults.toml"),
)
