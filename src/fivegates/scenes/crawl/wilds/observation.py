"""A crawl's observation, with the terrain of the wilds on the floor that is otherwise bare."""

from fivegates.kernel.run import Run
from fivegates.scenes.crawl import observation
from fivegates.scenes.crawl.observation import FLOOR, SIDE
from fivegates.scenes.crawl.state import CrawlState
from fivegates.scenes.crawl.turn import at_stake
from fivegates.scenes.crawl.wilds import blasts, burning, embers

PICKUP, DANGER, WATER, GRASS = range(251, 255)


def observe(scene: CrawlState, run: Run) -> bytes:
    """After the room's number come the embers, the turns alight and the life at stake."""
    seen, here = bytearray(observation.observe(scene, run)), scene.here(run)
    if scene.wild:
        wild, cells = scene.wild, observation.cells_of(here.lit.stride)
        danger = blasts.zones(here) | burning.flames(here) | burning.catching(here)
        layers = (danger, danger.only((*wild.gold, *wild.embers)), wild.water, wild.grass)
        for mark, tiles in zip((DANGER, PICKUP, WATER, GRASS), layers, strict=True):
            for tile in tiles:
                cell = cells.get(tile - scene.tile)
                if cell is not None and seen[cell] == FLOOR:
                    seen[cell] = mark
        figures = (scene.embers + embers.from_mana(here), burning.alight(here.hero), at_stake(here))
        seen[9 - SIDE : 12 - SIDE] = [min(figure, 255) for figure in figures]
    return bytes(seen)
