"""The Last Ferry in headless Chromium, whose maps and pictures are in the game's own folder."""

import pytest
from ferry_walks import ENDINGS, walk_to
from web.test_browser import SCREEN, picture

pytestmark = pytest.mark.web

NAMES = {way: f"Arrow{way.title()}" for way in ("up", "down", "left", "right")} | {"enter": "Enter"}
READY = (
    "!controller.desk.pages.get(-1).type.endsWith('Cutscene')"
    " && !tab.presenter.painter.timeline.holding"
)
# Spares the wait after which a new screen takes a press.
LOOK = "[1, 1, 1].forEach((seconds) => controller.desk.guard.pass_time(seconds))"
SCARF = (0xD0, 0x3A, 0x3F)
RIVER = (0x1A, 0x2C, 0x5A)


@pytest.mark.parametrize("ending", ENDINGS)
def test_the_browser_reaches(ending, visit, sites):
    walk, me = walk_to(ending), visit()
    me.play(f"{sites}all/?game=ferry&seed={walk.seed}")
    me.press("Enter")
    for steps, key in enumerate(walk.keys):
        me.until(f"controller.run?.steps === {steps} && {READY}")
        if steps == 3:
            # One is from a sheet of sprites, and the other from a Tiled map.
            assert {SCARF, RIVER} <= {rgb for _, rgb in picture(me, SCREEN).getcolors(2**24)}
            me.reload()
            me.click_choice("continue")
        me.read(LOOK)
        me.page.keyboard.press(NAMES.get(key, key))
    me.until(f"controller.screen().view.title === '{walk.title}'")
    assert me.read("controller.run.digest()") == walk.digest
