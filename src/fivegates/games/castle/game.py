from pathlib import Path

from fivegates.games.castle import odds
from fivegates.kernel.ending import Ending
from fivegates.kernel.game import Blueprint
from fivegates.kernel.options import Option, Pick
from fivegates.kernel.run import Run
from fivegates.kernel.scene import Outcome
from fivegates.kernel.text import Text
from fivegates.rules.actor import actors, enlist, gold_of
from fivegates.rules.effects.tables import Effects
from fivegates.rules.world import World
from fivegates.scenes.rooms import ROOMS
from fivegates.scenes.rooms.content import Castle
from fivegates.scenes.rooms.scene import Rooms
from fivegates.scenes.swings import SWINGS
from fivegates.scenes.swings.content import armed

HERO = "hero"


def options(castle: Castle, text: Text) -> list[Option]:
    weapons = [
        Pick(key, it.name, text("option.stats", damage=it.damage, chance=it.chance), it.look)
        for key, it in castle.weapons.items()
    ]
    by_dice = Pick("random", text("option.random"), text("option.random_detail"))
    return [
        Option("name", text("option.name"), "text", castle.hero.name),
        Option("weapon", text("option.weapon"), "choice", "random", (*weapons, by_dice)),
    ]


def begin(run: Run) -> Rooms:
    castle = run.rules("", Castle)
    chosen = castle.weapons.get(str(run.options["weapon"]))
    weapon = chosen or run.dice.pick(list(castle.weapons.values()))
    hero = enlist(run, armed(run, HERO, castle.hero, weapon))
    hero.name = str(run.options["name"])
    run.tell(
        "said", "castle.armed",
        name=hero.name, weapon=weapon.name, damage=weapon.damage, chance=weapon.chance,
    )  # fmt: skip
    return Rooms(HERO)


def end(run: Run, outcome: Outcome) -> Ending:
    hero = actors(run)[HERO]
    return Ending(
        "won" if outcome.result == "won" else "lost",
        {"name": hero.name, "gold": gold_of(run, hero), "hits": hero.hp, **outcome.values},
    )


GAME = Blueprint(
    id="castle",
    folder=Path(__file__).parent,
    content=Castle,
    shared=World,
    scenes=(ROOMS, SWINGS),
    options=options,
    begin=begin,
    end=end,
    effects=Effects,
    rules_version=2,
    odds=odds.answer,
)
