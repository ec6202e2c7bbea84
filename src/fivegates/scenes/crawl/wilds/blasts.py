"""Announced attacks: marking the zone, and what happens in it."""

from functools import reduce
from operator import or_

from fivegates.rules.blows import strike
from fivegates.rules.space.board import Board, spread
from fivegates.scenes.crawl import fighting
from fivegates.scenes.crawl.state import Foe, Visit
from fivegates.scenes.crawl.wilds import burning
from fivegates.scenes.crawl.wilds.content import Blast


def around(here: Visit, centre: int, radius: int) -> Board:
    """The floor within a walk of `radius` steps."""
    floor, bits = here.cave.floor, 1 << centre
    for _ in range(radius):
        bits |= spread(bits, floor.stride) & floor.bits
    return floor.holding(bits)


def zone(here: Visit, foe: Foe) -> Board:
    """Where the blast that it has announced will hurt."""
    blast = here.habits(foe).blast
    if blast is None or not foe.fuse:
        return here.lit.holding(0)
    tiles = around(here, foe.aim, blast.radius)
    return tiles - here.wild.water if blast.fiery else tiles


def zones(here: Visit) -> Board:
    return reduce(or_, (zone(here, foe) for foe in here.scene.foes if foe.fuse), here.lit.only(()))


def announce(here: Visit, foe: Foe, blast: Blast) -> None:
    foe.fuse, foe.aim = blast.warning, here.scene.tile if blast.aimed else foe.tile
    line = "wilds.winds_up" if blast.every else "wilds.swells"
    here.run.tell("noticed", line, foe.id, name=foe.name, turns=blast.warning)


def go_off(here: Visit, foe: Foe, blast: Blast) -> None:
    scene, run, wild = here.scene, here.run, here.wild
    hurt, damage = zone(here, foe), here.scaled(blast.damage)
    foe.fuse, foe.pause = 0, blast.every
    run.count(f"blast {foe.kind}")
    line = "wilds.blast" if blast.every else "wilds.bursts"
    run.tell("said", line, at=hurt.spot(foe.aim), name=foe.name)
    for other in here.creatures():
        proof = blast.fiery and here.habits(other).fireproof
        if other is not foe and other.hp and other.tile in hurt and not proof:
            strike(run, foe, other, damage, "wilds.caught")
            other.asleep = False
            fighting.settle(here, [other])
    if scene.tile in hurt:
        harm = fighting.harm_to(here, here.hero, damage)
        run.count("damage", strike(run, foe, here.hero, harm, "wilds.blasted"))
    if blast.fiery:
        boiled = around(here, foe.aim, blast.radius) & wild.water
        if scene.tile in boiled:
            run.tell("said", "wilds.boiled", scene.hero)
        wild.water -= boiled
        burning.kindle(here, hurt)
    fighting.settle(here)
    if not blast.every and foe.hp:
        fighting.remove(here, foe)
