from pathlib import Path

from fivegates.games.party.catalogue import Party
from fivegates.kernel.ending import Ending
from fivegates.kernel.game import Blueprint
from fivegates.kernel.options import Option, Pick
from fivegates.kernel.run import Run
from fivegates.kernel.scene import Outcome
from fivegates.kernel.text import Text
from fivegates.rules.actor import actors
from fivegates.rules.effects.tables import Effects
from fivegates.rules.world import World
from fivegates.scenes.battle import BATTLE
from fivegates.scenes.belongings import BELONGINGS
from fivegates.scenes.market import MARKET
from fivegates.scenes.muster import MUSTER
from fivegates.scenes.overworld import OVERWORLD
from fivegates.scenes.overworld.scene import Overworld, Team


def options(party: Party, text: Text) -> list[Option]:
    heroes = tuple(
        Pick(key, party.name_of(hero), party.classes[hero.kind].name, hero.look)
        for key, hero in party.heroes.items()
    )
    most, highest = len(party.encounters.threat), party.levels.highest
    return [
        Option("team", text("option.team"), "list", "", heroes, high=most, asked=False),
        Option(
            "goal", text("option.goal"), "number", party.goal,
            low=1, high=highest, asked=False, ranked=False,
        ),
    ]  # fmt: skip


def begin(run: Run) -> Overworld:
    heroes = str(run.options["team"]).replace(",", " ").split()
    return Overworld(Team(heroes), int(run.options["goal"]))


def end(run: Run, outcome: Outcome) -> Ending:
    heroes = actors(run).values()
    return Ending(
        "won",
        {
            "names": ", ".join(hero.name for hero in heroes),
            "count": len(heroes),
            "cast": " ".join(dict.fromkeys(hero.look for hero in heroes)),
            "gold": sum(hero.stats.get("gold", 0) for hero in heroes),
            "victories": run.stats.get("victories", 0),
            "defeats": run.stats.get("defeats", 0),
            **outcome.values,
        },
    )


GAME = Blueprint(
    id="party",
    folder=Path(__file__).parent,
    content=Party,
    shared=World,
    scenes=(OVERWORLD, MUSTER, BELONGINGS, MARKET, BATTLE),
    options=options,
    begin=begin,
    end=end,
    effects=Effects,
    rules_version=3,
)
