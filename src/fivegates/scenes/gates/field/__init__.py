"""Party battles in a row, against monsters that show what they will do next."""

from pathlib import Path

from fivegates.kernel.scene import SceneType
from fivegates.scenes.battle import TACTICAL_BATTLE
from fivegates.scenes.battle.scene import Battle
from fivegates.scenes.belongings import BELONGINGS
from fivegates.scenes.belongings.scene import Belongings
from fivegates.scenes.gates.field.bots import careless, skilled
from fivegates.scenes.gates.field.content import OFFERED, FieldRules
from fivegates.scenes.gates.field.scene import Field
from fivegates.scenes.gates.field.view import SHAPE, observe, view

__all__ = ["FIELD_SCENES", "Field", "FieldRules"]

FIELD = SceneType(
    state=Field,
    opens=(Battle, Belongings),
    view=view,
    bots={"careless": careless, "skilled": skilled},
    actions=(*(f"#{index}" for index in range(OFFERED + 1)), "pack"),
    shape=SHAPE,
    observe=observe,
    defaults=Path(__file__).with_name("defaults.toml"),
)

FIELD_SCENES = (FIELD, TACTICAL_BATTLE, BELONGINGS)
