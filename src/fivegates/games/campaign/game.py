from pathlib import Path
from typing import cast, get_args

from fivegates import story
from fivegates.games.campaign import book
from fivegates.kernel.ending import Ending
from fivegates.kernel.game import Blueprint
from fivegates.kernel.options import Option, Pick
from fivegates.kernel.run import Run
from fivegates.kernel.scene import Outcome
from fivegates.kernel.text import Text
from fivegates.rules.effects.tables import Effects
from fivegates.rules.world import Influenced
from fivegates.scenes.belongings import BELONGINGS
from fivegates.scenes.belongings.scene import Belongings
from fivegates.scenes.dialogue import DIALOGUE
from fivegates.scenes.dialogue.scene import Dialogue
from fivegates.scenes.gates.gate import Tempo
from fivegates.scenes.gates.kinds import GATE_SCENES
from fivegates.scenes.journey import JOURNEY, bots
from fivegates.scenes.journey.campaign import Campaign
from fivegates.scenes.journey.content import Adventure
from fivegates.scenes.journey.scene import Journey
from fivegates.scenes.market import MARKET
from fivegates.story.party import recruit

_RUNG = "rung"


def options(adventure: Adventure, text: Text) -> list[Option]:
    def choice(name: str, picks: list[Pick], asked: bool = True, ranked: bool = True) -> Option:
        label = text(f"option.{name}")
        return Option(name, label, "choice", picks[0].value, tuple(picks), 0, 0, asked, ranked)

    def worded(name: str) -> Pick:
        about = text.templates.get(f"option.{name}_is", "")
        return Pick(name, text.templates.get(f"option.{name}", name.capitalize()), about)

    heroes = [
        Pick(
            key,
            f"{it.name}, {adventure.classes[it.kind].name}",
            it.about,
            it.look,
            it.needs and f"deed {it.needs}",
        )
        for key, it in adventure.heroes.items()
    ]
    relics = tuple(Pick(key, relic.name) for key, relic in adventure.relics.items())
    has_real_time = adventure.has_step("fight", "vaults.")
    carried = adventure.relics_carried
    encounters = [Pick(path, it.name) for path, it in adventure.encounters().items()]
    rungs = [
        Pick(
            f"{_RUNG}{rung}", f"{text('book.rung', rung=rung)}: {twist.name}", twist.about,
            needs=f"won rung {rung - 1}", ranked=True,
        )
        for rung, twist in enumerate((adventure.twists[key] for key in adventure.ladder), 2)
    ]  # fmt: skip
    return [
        choice("hero", heroes),
        choice("difficulty", [*map(worded, adventure.threat.start), *rungs], ranked=False),
        choice("tempo", [*map(worded, get_args(Tempo))], asked=has_real_time),
        choice("practice", [worded("none"), *encounters], asked=False, ranked=False),
        Option("gates", text("option.gates"), "number", 0, high=20, asked=False, ranked=False),
        Option("relics", text("option.relics"), "list", "", relics, 0, carried, False, False),
    ]


def begin(run: Run) -> Journey:
    chosen = {name: str(value) for name, value in run.options.items()}
    gates = int(chosen["gates"])
    adventure, difficulty, rung = run.rules("", Adventure), chosen["difficulty"], 1
    if difficulty not in adventure.threat.start:
        difficulty, rung = next(iter(adventure.threat.start)), int(difficulty.removeprefix(_RUNG))
    hero = recruit(run, adventure, chosen["hero"], 1 + gates)
    hero.relics = [key for key in chosen["relics"].split(",") if key]
    return Journey(
        party=[hero.id],
        difficulty=difficulty,
        rung=rung,
        tempo=cast(Tempo, chosen["tempo"]),
        practice="" if chosen["practice"] == "none" else chosen["practice"],
        gates=gates,
    )


def end(run: Run, outcome: Outcome) -> Ending:
    values = dict(outcome.values)
    card = str(values.pop("card", ""))
    return Ending("won" if outcome.result == "won" else "lost", values, card)


_SCENES = (JOURNEY, DIALOGUE, MARKET, BELONGINGS, *GATE_SCENES)

GAME = Blueprint(
    id="campaign",
    folder=Path(__file__).parent,
    bases=(story.DEFAULTS,),
    content=Campaign,
    book=book.entries,
    shared=Influenced,
    scenes=tuple({kind.state: kind for kind in _SCENES}.values()),
    options=options,
    begin=begin,
    end=end,
    effects=Effects,
    rules_version=2,
    bots={
        "careless": {Dialogue: bots.talk_carelessly},
        "skilled": {Dialogue: bots.talk_skilfully, Belongings: bots.unpack},
        "farmer": {Journey: bots.farmer},
    },
)
