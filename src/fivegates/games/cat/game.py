from pathlib import Path
from typing import Annotated, cast, get_args

from msgspec import Meta

from fivegates.kernel.content import Positive
from fivegates.kernel.ending import Ending
from fivegates.kernel.game import Blueprint
from fivegates.kernel.options import LONGEST_TEXT, Option, Pick
from fivegates.kernel.run import Run
from fivegates.kernel.scene import Outcome
from fivegates.kernel.text import Text
from fivegates.rules.actor import actors, enlist
from fivegates.rules.effects.tables import Effects
from fivegates.rules.fighters import Fighter
from fivegates.rules.world import World
from fivegates.scenes.arena import ARENA
from fivegates.scenes.arena.content import ArenaRules
from fivegates.scenes.arena.scene import Arena
from fivegates.scenes.arena.state import Mode

CAT = "cat"
MOST_BOSSES = 99


class Cat(Fighter, frozen=True, kw_only=True):
    name: Annotated[str, Meta(pattern=r"^\S(.*\S)?\Z", max_length=LONGEST_TEXT)]
    lives: Positive
    """Its life at the start, from which each hit takes its damage."""


class CoinCat(ArenaRules, frozen=True, kw_only=True):
    cat: Cat
    """The player's figure, whose `name` is offered as the default."""
    goal: Annotated[int, Meta(ge=1, le=MOST_BOSSES)]
    """How many bosses must be beaten to open the exit, unless the player picks another number."""


def options(content: CoinCat, text: Text) -> list[Option]:
    modes = tuple(
        Pick(mode, text(f"option.{mode}"), text(f"option.{mode}_detail")) for mode in get_args(Mode)
    )
    return [
        Option("name", text("option.name"), "text", content.cat.name),
        Option(
            "goal",
            text("option.goal"),
            "number",
            content.goal,
            low=1,
            high=MOST_BOSSES,
            ranked=False,
        ),
        Option("mode", text("option.mode"), "choice", "live", modes, ranked=False),
    ]


def begin(run: Run) -> Arena:
    content = run.rules("", CoinCat)
    cat, goal = content.cat.actor(run, CAT, "", content.cat.lives), int(run.options["goal"])
    enlist(run, cat).name = str(run.options["name"])
    run.tell("said", "cat.begun", amount=goal, coins=content.keys.every)
    return Arena(hero=CAT, goal=goal, mode=cast(Mode, run.options["mode"]))


def end(run: Run, outcome: Outcome) -> Ending:
    cat = actors(run)[CAT]
    return Ending(
        "lost" if outcome.result == "lost" else "won",
        {"name": cat.name, "lives": cat.hp, **outcome.values},
    )


GAME = Blueprint(
    id="cat",
    folder=Path(__file__).parent,
    content=CoinCat,
    shared=World,
    scenes=(ARENA,),
    options=options,
    begin=begin,
    ranks_speed=True,
    end=end,
    effects=Effects,
    rules_version=2,
)
