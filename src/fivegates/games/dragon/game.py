from pathlib import Path

from fivegates.games.dragon import odds
from fivegates.kernel.content import Count
from fivegates.kernel.ending import Ending
from fivegates.kernel.game import Blueprint
from fivegates.kernel.options import Option
from fivegates.kernel.run import Run
from fivegates.kernel.scene import Outcome
from fivegates.kernel.text import Text
from fivegates.rules.actor import actors, enlist
from fivegates.rules.effects.tables import Effects
from fivegates.rules.world import World
from fivegates.scenes.dialogue import DIALOGUE
from fivegates.scenes.dialogue.content import Script
from fivegates.scenes.duel import DUEL
from fivegates.scenes.duel.content import Hero
from fivegates.scenes.duel.scene import Kit
from fivegates.scenes.walk import WALK
from fivegates.scenes.walk.content import LiveRoute
from fivegates.scenes.walk.scene import Walk

HERO = "hero"


class DragonsRoad(LiveRoute, frozen=True, kw_only=True):
    hero: Hero
    """The player's fighter, as at the start."""
    opening: Script
    """The dialogue that is read before the walk begins."""
    score_per_hp: Count
    """For the life that a winner has left."""


def options(content: DragonsRoad, text: Text) -> list[Option]:
    return [Option("levels", text("option.levels"), "flag", False, ranked=False)]


def begin(run: Run) -> Walk:
    hero = run.rules("", DragonsRoad).hero
    enlist(run, hero.actor(run, HERO, HERO, hero.hp, damage=hero.damage))
    return Walk(HERO, Kit(hero.heal), levels=bool(run.options["levels"]), opening="opening")


def end(run: Run, outcome: Outcome) -> Ending:
    hero = actors(run)[HERO]
    run.score += hero.hp * run.rules("", DragonsRoad).score_per_hp
    return Ending(
        "won" if outcome.result == "won" else "lost",
        {"name": hero.name, "hp": hero.hp, **outcome.values},
    )


GAME = Blueprint(
    id="dragon",
    folder=Path(__file__).parent,
    content=DragonsRoad,
    shared=World,
    scenes=(DIALOGUE, WALK, DUEL),
    options=options,
    begin=begin,
    end=end,
    effects=Effects,
    rules_version=2,
    odds=odds.answer,
)
