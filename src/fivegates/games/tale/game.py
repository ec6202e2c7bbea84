from pathlib import Path

from fivegates import story
from fivegates.kernel.ending import Ending
from fivegates.kernel.game import Blueprint
from fivegates.kernel.run import Run
from fivegates.kernel.scene import Outcome
from fivegates.rules.effects.tables import Effects
from fivegates.rules.world import World
from fivegates.scenes.belongings.scene import Belongings
from fivegates.scenes.gates.kinds import GATE_SCENES
from fivegates.tale import TALE_SCENES, bots
from fivegates.tale.content import TaleRules
from fivegates.tale.opening import begin, options


def end(run: Run, outcome: Outcome) -> Ending:
    return Ending("won" if outcome.result == "won" else "lost", outcome.values)


GAME = Blueprint(
    id="tale",
    folder=Path(__file__).parent,
    bases=(story.DEFAULTS,),
    content=TaleRules,
    shared=World,
    scenes=tuple({kind.state: kind for kind in (*TALE_SCENES, *GATE_SCENES)}.values()),
    options=options,
    begin=begin,
    end=end,
    effects=Effects,
    bots={"skilled": {Belongings: bots.unpack}},
)
