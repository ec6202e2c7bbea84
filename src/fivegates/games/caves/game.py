from pathlib import Path

from fivegates.kernel.content import Count, Name
from fivegates.kernel.ending import Ending
from fivegates.kernel.game import Blueprint
from fivegates.kernel.options import Option, Pick
from fivegates.kernel.run import Run
from fivegates.kernel.scene import Outcome
from fivegates.kernel.text import Text
from fivegates.rules.actor import actors, enlist
from fivegates.rules.effects.tables import Effects
from fivegates.rules.world import World
from fivegates.scenes.crawl import CRAWL
from fivegates.scenes.crawl.content import Caves
from fivegates.scenes.crawl.scene import Crawl

HERO = "hero"


class NineCaves(Caves, frozen=True, kw_only=True):
    hero_name: Name
    """Offered as the default when the player is asked for a name."""
    escape_score: Count
    """The points for getting out, except with the option `debug` on."""


def options(caves: NineCaves, text: Text) -> list[Option]:
    classes = tuple(Pick(key, it.name, it.about, it.look) for key, it in caves.classes.items())
    debug = text("option.debug", damage=caves.debug_damage)
    sandbox = text("option.sandbox")
    return [
        Option("hero", text("option.hero"), "choice", classes[0].value, classes),
        Option("name", text("option.name"), "text", caves.hero_name),
        Option("debug", debug, "flag", False, asked=False, ranked=False, secret=True),
        Option("sandbox", sandbox, "flag", False, asked=False, ranked=False, skips_title=True),
    ]


def begin(run: Run) -> Crawl:
    chosen = run.options
    key = str(chosen["hero"])
    hero_class = run.rules("", NineCaves).classes[key]
    hero = enlist(run, hero_class.actor(run, HERO, key, hero_class.levels[0].hp))
    hero.name = str(chosen["name"])
    return Crawl(HERO, key, debug=bool(chosen["debug"]), sandbox=bool(chosen["sandbox"]))


def end(run: Run, outcome: Outcome) -> Ending:
    hero, won = actors(run)[HERO], outcome.result == "won"
    if won and not run.options["debug"]:
        run.score += run.rules("", NineCaves).escape_score
    counts = {stat: run.stats.get(stat, 0) for stat in ("turns", "kills", "caves")}
    return Ending(
        "won" if won else "lost",
        {"name": hero.name, "level": hero.level, **counts, **outcome.values},
    )


GAME = Blueprint(
    id="caves",
    folder=Path(__file__).parent,
    content=NineCaves,
    shared=World,
    scenes=(CRAWL,),
    options=options,
    begin=begin,
    end=end,
    effects=Effects,
    rules_version=2,
)
