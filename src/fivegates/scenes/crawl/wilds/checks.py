"""Refuses saved wilds that play could never have reached."""

from fivegates.kernel.scene import require
from fivegates.scenes.crawl.state import Visit


def check_wilds(here: Visit) -> None:
    scene, floor = here.scene, here.cave.floor
    require((scene.wild is None) == (here.rules.wilds is None), "its terrain is out of place")
    if scene.wild is None:
        require(scene.doing != "aiming", "there is nothing to throw")
        return
    wild = scene.wild
    for board in (wild.grass, wild.water):
        require(board == floor & board, "grass or water is inside a wall")
    aims = [foe.aim for foe in scene.foes if foe.fuse]
    for tile in (*wild.flames, *wild.gold, *wild.embers, *aims):
        require(tile in floor, "something is inside a wall")
    require(not here.lit.only(wild.flames) & wild.water, "water is burning")
    for foe in scene.foes:
        blast = here.habits(foe).blast
        require(foe.fuse <= (blast.warning if blast else 0), "an enemy's fuse is too long")
        require(not (foe.asleep and foe.fuse), "an enemy attacks in its sleep")
