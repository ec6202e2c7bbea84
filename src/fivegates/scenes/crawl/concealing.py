"""Leaves in a copy of a crawl only what the hero has seen, and guesses at the rest."""

from fivegates.kernel.dice import Dice
from fivegates.kernel.run import Run
from fivegates.rules.space.board import Board
from fivegates.scenes.crawl.cave import Cave, laid_out
from fivegates.scenes.crawl.state import CrawlState
from fivegates.scenes.crawl.wilds.view import shown_foes

_OPEN = 150
"""The chance in 256 that an unseen tile starts as floor."""
_ANY_NUMBER = 1_000_000


def conceal(scene: CrawlState, run: Run) -> None:
    here, known = scene.here(run), scene.glimpsed
    scene.foes = shown_foes(here) if scene.wild else here.foes_in_sight()
    # How many have spawned tells how many are out of sight.
    scene.spawned = _ANY_NUMBER
    scene.potions = {tile: it for tile, it in scene.potions.items() if tile in known}
    scene.gear = {tile: it for tile, it in scene.gear.items() if tile in known}
    unvisited, plan = None, here.rules.digging
    for key, cave in scene.caves.items():
        room = here.rules.rooms[key]
        if cave.exits:
            _guess_the_rest(cave, run.dice)
        elif room.layouts:
            scene.caves[key] = laid_out(run.dice, room, plan)
        else:
            cave.floor = unvisited = unvisited or Board.full(plan.width, plan.height)


def _guess_the_rest(cave: Cave, dice: Dice) -> None:
    whole = Board.full(cave.floor.width, cave.floor.height)
    known, unseen = cave.floor & cave.seen, whole - cave.seen
    hidden = [index for index, tile in enumerate(cave.exits) if tile not in cave.seen]
    # If the first guess walls the hero in, all is open: the true cave has a way on, so that does.
    for guess in (whole.scattered(dice, _OPEN).smoothed(), whole):
        reached = (known | (guess & unseen)).flooded(cave.entrance)
        if len(free := reached & unseen) >= len(hidden):
            break
    cave.floor = known | reached
    for index in hidden:
        cave.exits[index] = free.pick(dice)
        free -= free.only((cave.exits[index],))
