"""An ordinary story RPG: maps, people, scripts and endings. docs/tales.md teaches it."""

from pathlib import Path

from fivegates.kernel.observer import SceneProbes
from fivegates.kernel.scene import SceneType
from fivegates.kernel.view import WAYS
from fivegates.scenes.battle.scene import Battle
from fivegates.scenes.belongings.scene import Belongings
from fivegates.scenes.gates.gate import Gate, passing
from fivegates.scenes.market import MARKET
from fivegates.story.verbs import MOST_CHOICES
from fivegates.tale import bots, shop, view
from fivegates.tale.encounters import encounters
from fivegates.tale.refit import refit
from fivegates.tale.scene import PAGES, Tale
from fivegates.tale.skirmish import Skirmish

TALE = SceneType(
    state=Tale,
    opens=(Belongings, shop.TaleShop, Gate),
    view=view.view,
    bots={"careless": bots.careless, "skilled": bots.skilled},
    actions=(
        *WAYS, "wait", "next", "pack", *PAGES, "back",
        *(f"answer {number + 1}" for number in range(MOST_CHOICES)),
    ),
    shape=view.SHAPE,
    observe=view.observe,
    defaults=Path(__file__).with_name("defaults.toml"),
    encounters=encounters,
    shows=SceneProbes(
        place=lambda it, run: it.layout(run).drawn.name, quests=lambda it, run: it.quests
    ),
    backstage=view.backstage,
    refit=refit,
    conceal=Tale.conceal,
)  # fmt: skip

COUNTER = SceneType(
    state=shop.TaleShop,
    opens=(),
    view=shop.view,
    bots={"careless": shop.careless, "skilled": bots.shop},
    actions=("leave", "buy", "sell", "next", *(f"#{index}" for index in range(1, 13))),
    shape=MARKET.shape,
    observe=MARKET.observe,
    defaults=MARKET.defaults,
    shows=SceneProbes(offers=lambda it, run: it.wares_listed),
)

TALE_SCENES = (TALE, COUNTER, passing(Skirmish, Battle))
