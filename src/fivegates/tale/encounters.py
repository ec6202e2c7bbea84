"""For `odds`: each `fight` of a tale's scripts, each monster alone, and each encounter."""

from functools import partial

from fivegates.kernel.run import Run
from fivegates.kernel.scene import Opener, Scene
from fivegates.tale.state import TaleState
from fivegates.tale.verbs import Fight


def encounters(scene: TaleState, run: Run) -> dict[str, Opener]:
    tale = scene.tale(run)
    fights = {key: Fight(fight=key) for key in (*tale.monsters, *tale.encounters())}
    fights |= {it.path: it.step for it in scene.book(run).lines() if isinstance(it.step, Fight)}
    return {key: partial(_open, fight) for key, fight in fights.items()}


def _open(fight: Fight, scene: TaleState, run: Run) -> Scene:
    return fight.scene(scene, run)
