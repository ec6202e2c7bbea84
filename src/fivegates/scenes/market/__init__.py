"""Buying and selling. A game that uses it includes `BELONGINGS` too."""

from pathlib import Path

from fivegates.kernel.observer import SceneProbes
from fivegates.kernel.scene import SceneType
from fivegates.rules.items import CATEGORIES, items_of
from fivegates.scenes.market import bots
from fivegates.scenes.market.scene import Market
from fivegates.scenes.market.view import SHAPE, observe, view

MARKET = SceneType(
    state=Market,
    opens=(),
    view=view,
    bots={"careless": bots.careless, "skilled": bots.skilled},
    actions=(
        *("leave", "hero 1", "hero 2", "hero 3", "buy", "sell", "tidy"),
        *CATEGORIES,
        *(f"#{index}" for index in range(8)),
    ),
    shape=SHAPE,
    observe=observe,
    defaults=Path(__file__).with_name("defaults.toml"),
    shows=SceneProbes(offers=lambda it, run: items_of(run).by_id if it.stock is None else it.stock),
)
