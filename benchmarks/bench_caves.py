"""Pursuit against tcod's A*, and cave generation against numpy with scipy."""

import numpy as np
import tcod.path
from ratios import report, turn_about
from scipy import ndimage

import fivegates
from fivegates.kernel.dice import Dice
from fivegates.rules.space.paths import Wave
from fivegates.scenes.crawl.cave import attempt, dig

CAVES = 100
RING = np.array([[1, 1, 1], [1, 0, 1], [1, 1, 1]], np.uint8)


def pursuit():
    """Five enemies anywhere in a cave each find their step. No wave is kept between turns."""
    dice, plan = Dice.seeded("pursuit"), fivegates.load("caves").content.digging
    ours, theirs = [], []
    for _ in range(CAVES):
        floor = dig(dice, plan)
        hero, *foes = (floor.pick(dice) for _ in range(6))
        ours.append((floor, hero, foes))
        costs = np.array([list(map(int, row)) for row in floor.rows()], np.int8).T
        finder = tcod.path.AStar(costs, diagonal=0)
        theirs.append((finder, [(*floor.spot(foe), *floor.spot(hero)) for foe in foes]))

    def by_wave():
        for floor, hero, foes in ours:
            wave = Wave(floor, hero)
            for foe in foes:
                wave.steps(foe)

    def by_tcod():
        for finder, trips in theirs:
            for trip in trips:
                finder.get_path(*trip)

    compare("pursuit by five enemies, against tcod's A*", by_wave, by_tcod, 3)


def generation():
    """Random walls, the 4-5 pass, and a flood from a random floor tile."""
    dice, rng = Dice.seeded("generation"), np.random.default_rng(0)

    def by_bits():
        for _ in range(CAVES):
            len(attempt(dice, 60, 60, dice.between(105, 128)))

    def by_arrays():
        for _ in range(CAVES):
            walls = rng.random((60, 60)) < rng.uniform(0.41, 0.5)
            around = ndimage.convolve(walls.view(np.uint8), RING, mode="constant", cval=1)
            areas, _ = ndimage.label(around + walls < 5)
            tiles = np.flatnonzero(areas)
            np.count_nonzero(areas == areas.flat[tiles[rng.integers(len(tiles))]])

    compare("cave generation, against numpy and scipy", by_bits, by_arrays, 1)


def compare(what, ours, theirs, target):
    own, peer = (seconds / CAVES * 1e6 for seconds in turn_about(ours, theirs))
    figure = f"{peer / own:.1f}x ({own:.0f} µs against {peer:.0f} µs)"
    report(what, figure, f"{target}x", peer / own >= target)


if __name__ == "__main__":
    pursuit()
    generation()
