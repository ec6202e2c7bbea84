"""What waits in a wild cave, and picking it up."""

from fivegates.rules.effects import turns
from fivegates.scenes.crawl import fighting
from fivegates.scenes.crawl.state import Visit, Wild
from fivegates.scenes.crawl.wilds.content import EMBER, GOLD
from fivegates.scenes.crawl.wilds.drawn import Drawing


def stock(here: Visit, drawing: Drawing | None) -> None:
    """A drawn cave's terrain, things and sleepers. Each such cave is a fight of its own."""
    scene, cave = here.scene, here.cave
    if drawing is None:
        scene.wild = Wild(cave.floor.holding(0), cave.floor.holding(0))
        return
    scene.wild = Wild(drawing.grass, drawing.water, drawing.where(GOLD), drawing.where(EMBER))
    for key, kind in here.rules.enemies.items():
        for tile in drawing.where(kind.mark):
            fighting.spawn(here, key, tile).asleep = True
    turns.begin_fight(here.run, [here.hero])


def pick_up(here: Visit) -> None:
    scene, wild = here.scene, here.wild
    if scene.tile in wild.gold:
        wild.gold.remove(scene.tile)
        fighting.pocket(here, here.wilds.pile)
    elif scene.tile in wild.embers:
        wild.embers.remove(scene.tile)
        scene.embers += 1
        here.run.tell("gained", "wilds.ember", scene.hero, count=scene.embers)
