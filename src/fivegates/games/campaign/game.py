from pathlib import Path
from typing import cast, get_args

from fivegates.kernel.ending import Ending
from fivegates.kernel.game import Blueprint
from fivegates.kernel.options import Option, Pick
from fivegates.kernel.run import Run
from fivegates.kernel.scene import Outcome
from fivegates.kernel.text import Text
from fivegates.rules.actor import World
from fivegates.scenes.belongings import BELONGINGS
from fivegates.scenes.belongings.scene import Belongings
from fivegates.scenes.dialogue import DIALOGUE
from fivegates.scenes.dialogue.scene import Dialogue
from fivegates.scenes.gates.deep import DEEP_SCENES
from fivegates.scenes.gates.field import FIELD_SCENES
from fivegates.scenes.gates.gate import Tempo
from fivegates.scenes.gates.keep import KEEP_SCENES
from fivegates.scenes.gates.road import ROAD_SCENES
from fivegates.scenes.gates.vault import VAULT_SCENES
from fivegates.scenes.journey import JOURNEY, bots
from fivegates.scenes.journey.content import Adventure
from fivegates.scenes.journey.party import recruit
from fivegates.scenes.journey.scene import Journey
from fivegates.scenes.market import MARKET


def options(adventure: Adventure, text: Text) -> list[Option]:
    def choice(name: str, picks: list[Pick], asked: bool = True, ranked: bool = True) -> Option:
        label = text(f"option.{name}")
        return Option(name, label, "choice", picks[0].value, tuple(picks), 0, 0, asked, ranked)

    def worded(name: str) -> Pick:
        about = text.templates.get(f"option.{name}_is", "")
        return Pick(name, text.templates.get(f"option.{name}", name.capitalize()), about)

    heroes = [
        Pick(key, f"{it.name}, {adventure.classes[it.kind].name}", it.about, it.look)
        for key, it in adventure.heroes.items()
    ]
    relics = tuple(Pick(key, relic.name) for key, relic in adventure.relics.items())
    has_real_time = any(it.fight.startswith("vaults.") for _, it in adventure.choices())
    carried = adventure.relics_carried
    encounters = [Pick(path, it.name) for path, it in adventure.encounters().items()]
    return [
        choice("hero", heroes),
        choice("difficulty", [*map(worded, adventure.threat.start)], ranked=False),
        choice("tempo", [*map(worded, get_args(Tempo))], asked=has_real_time),
        choice("practice", [worded("none"), *encounters], asked=False, ranked=False),
        Option("gates", text("option.gates"), "number", 0, high=20, asked=False, ranked=False),
        Option("relics", text("option.relics"), "list", "", relics, 0, carried, False, False),
    ]


def begin(run: Run) -> Journey:
    chosen = {name: str(value) for name, value in run.options.items()}
    gates = int(chosen["gates"])
    hero = recruit(run, run.rules("", Adventure), chosen["hero"], 1 + gates)
    return Journey(
        party=[hero.id],
        difficulty=chosen["difficulty"],
        tempo=cast(Tempo, chosen["tempo"]),
        practice="" if chosen["practice"] == "none" else chosen["practice"],
        gates=gates,
        relics=[key for key in chosen["relics"].split(",") if key],
    )


def end(run: Run, outcome: Outcome) -> Ending:
    values = dict(outcome.values)
    card = str(values.pop("card", ""))
    return Ending("won" if outcome.result == "won" else "lost", values, card)


_SCENES = (
    JOURNEY, DIALOGUE, MARKET, BELONGINGS,
    *KEEP_SCENES, *FIELD_SCENES, *ROAD_SCENES, *DEEP_SCENES, *VAULT_SCENES,
)  # fmt: skip

GAME = Blueprint(
    id="campaign",
    folder=Path(__file__).parent,
    content=Adventure,
    shared=World,
    scenes=tuple({kind.state: kind for kind in _SCENES}.values()),
    options=options,
    begin=begin,
    end=end,
    bots={
        "careless": {Dialogue: bots.talk_carelessly},
        "skilled": {Dialogue: bots.talk_skilfully, Belongings: bots.unpack},
        "farmer": {Journey: bots.farmer},
    },
)
