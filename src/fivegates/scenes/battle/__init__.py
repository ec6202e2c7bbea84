"""A team against monsters, in rounds. A game that uses it includes `BELONGINGS` too."""

from pathlib import Path

from msgspec.structs import replace

from fivegates.kernel.observer import SceneProbes
from fivegates.kernel.scene import SceneType
from fivegates.scenes.battle import bots
from fivegates.scenes.battle.scene import Battle
from fivegates.scenes.battle.view import SHAPE, TACTICAL_SHAPE, observe, observe_tactics, view

BATTLE = SceneType(
    state=Battle,
    opens=(),
    view=view,
    bots={"careless": bots.careless, "skilled": bots.skilled},
    actions=(
        *(f"attack {number}" for number in range(1, 5)),
        *("cast", "drink", "equip"),
        *(f"#{index}" for index in range(20)),
    ),
    shape=SHAPE,
    observe=observe,
    defaults=Path(__file__).with_name("defaults.toml"),
    shows=SceneProbes(place=lambda it, run: it.place),
)

TACTICAL_BATTLE = replace(
    BATTLE,
    actions=(
        *BATTLE.actions,
        "brace",
        *(f"{verb} {number}" for verb in ("cover", "trip") for number in range(1, 5)),
    ),
    shape=TACTICAL_SHAPE,
    observe=observe_tactics,
)
"""The same scene, for games whose learners must see monsters' moves and answer them."""
