"""For `odds`: one enemy, met as far off as the hero can see."""

from functools import partial

from fivegates.kernel.run import Run
from fivegates.kernel.scene import Judge, Opener
from fivegates.scenes.crawl import fighting
from fivegates.scenes.crawl.state import CrawlState


def encounters(scene: CrawlState, run: Run) -> dict[str, Opener]:
    return {key: partial(_meet, key) for key in scene.here(run).rules.enemies}


def _meet(key: str, scene: CrawlState, run: Run) -> Judge:
    here = scene.here(run)
    scene.foes, scene.doing, scene.route = [], "", []
    free = (here.lit & here.cave.floor) - here.lit.only(here.occupied())
    foe = fighting.spawn(here, key, max(free, key=here.gap))
    fighting.notice_foes(here)
    return lambda: "won" if not foe.hp else None if scene.here(run) is here else "left"
