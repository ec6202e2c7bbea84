"""The enemies' side of a turn in the wilds, where each kind has its own way of fighting."""

from msgspec.structs import replace

from fivegates.rules.blows import fire
from fivegates.rules.paths import Wave, apart
from fivegates.scenes.crawl import fighting
from fivegates.scenes.crawl.state import Foe, Here
from fivegates.scenes.crawl.wilds import blasts, burning
from fivegates.scenes.crawl.wilds.content import Habits

_RELOAD = 2
"""The turns between shots: one to back away, and one in which it can be caught."""


def play_turn(here: Here) -> None:
    """Fire spreads before anyone acts, so what is lit in a turn never runs on in that turn."""
    burning.advance(here)
    for foe in here.scene.foes.copy():
        if foe.hp and here.hero.hp:
            _act(here, foe, here.habits(foe))
            if foe.abilities and foe.hp:
                fire(here.run, "turn_end", foe)
    burning.scorch(here)


def hidden(here: Here) -> bool:
    return here.scene.tile in here.wild.grass


def in_view(here: Here, foe: Foe, steps: int) -> bool:
    return foe.tile in here.lit and apart(here.lit, here.scene.tile, foe.tile) <= steps


def keeper(here: Here) -> Foe | None:
    """Who keeps the exits shut: a guard, or in a drawn cave anyone hunting the hero.

    One that shoots does not: it backs away, and chasing it would be a chore.
    """
    drawn = here.rules.rooms[here.scene.room].layouts
    awake = (foe for foe in here.scene.foes if drawn and not (foe.asleep or foe.loot))
    hunters = (foe for foe in awake if not here.habits(foe).shoots)
    guards = (foe for foe in here.scene.foes if here.habits(foe).guards)
    return next(guards, None) or next(hunters, None)


def struck(here: Here, foe: Foe) -> None:
    """What follows from the hero's blow on an enemy that has survived it."""
    scene = here.scene
    if foe.asleep:
        foe.asleep, foe.stalled = False, True
    free = [tile for tile in here.lit.beside(foe.tile) if _is_free(here, tile)]
    if foe.halved < here.habits(foe).splits and foe.hp > 1 and free:
        foe.halved += 1
        scene.spawned += 1
        twin = replace(
            foe, id=f"foe{scene.spawned}", hp=foe.hp // 2, stalled=True, fuse=0, loot=0,
            tile=min(free, key=lambda tile: apart(here.lit, scene.tile, tile)),
            stats={}, items=[], gear={}, abilities=foe.abilities.copy(),
        )  # fmt: skip
        foe.hp -= twin.hp
        scene.foes.append(twin)
        here.run.count(f"split {foe.kind}")
        here.run.tell("noticed", "wilds.splits", twin.id, name=foe.name)


def _act(here: Here, foe: Foe, habits: Habits) -> None:
    blast, ready = habits.blast, not foe.pause
    if foe.asleep:
        if in_view(here, foe, habits.wakes) and not hidden(here):
            foe.asleep = False
            here.run.tell("noticed", "wilds.wakes", foe.id, name=foe.name)
        return
    foe.pause = max(foe.pause - 1, 0)
    if blast and foe.fuse > 1:
        foe.fuse -= 1
    elif blast and foe.fuse:
        blasts.go_off(here, foe, blast)
    elif foe.stalled:
        foe.stalled = False
    elif foe.loot:
        _flee(here, foe)
    elif blast and ready and (in_view(here, foe, blast.reach) or _is_lit(foe, blast.every)):
        blasts.announce(here, foe, blast)
    elif habits.shoots and in_view(here, foe, 1 if hidden(here) else habits.shoots):
        _skirmish(here, foe, ready)
    elif foe.tile in here.lit.beside(here.scene.tile):
        fighting.strike_hero(here, foe)
        _steal(here, foe, habits.steals)
    else:
        _approach(here, foe, here.scene.tile)


def _is_lit(foe: Foe, every: int) -> bool:
    return not every and foe.hp < foe.max_hp


def _skirmish(here: Here, foe: Foe, ready: bool) -> None:
    if ready:
        foe.pause = _RELOAD
        here.run.count(f"shot {foe.kind}")
        fighting.strike_hero(here, foe, "wilds.shot")
    elif foe.pause and in_view(here, foe, here.habits(foe).shoots - 1):
        nearer = here.cave.wave_to(here.scene.tile).steps(foe.tile)
        away = [tile for tile in here.lit.beside(foe.tile) if tile - foe.tile not in nearer]
        _step(here, foe, away)


def _steal(here: Here, foe: Foe, most: int) -> None:
    hero = here.hero
    if foe.hp and hero.hp and (taken := min(most, hero.stats.get("gold", 0))):
        hero.stats["gold"] -= taken
        foe.loot = taken
        here.run.count(f"theft {foe.kind}")
        here.run.tell("noticed", "wilds.steals", foe.id, amount=taken, name=foe.name)


def _flee(here: Here, foe: Foe) -> None:
    way_out = here.cave.exits[0]
    if foe.tile == way_out:
        here.scene.foes.remove(foe)
        here.run.count(f"escape {foe.kind}")
        here.run.tell("said", "wilds.escapes", amount=foe.loot, name=foe.name)
    else:
        _approach(here, foe, way_out)
        foe.stalled = True


def _approach(here: Here, foe: Foe, goal: int) -> None:
    steps = here.cave.wave_to(goal).steps(foe.tile)
    if not _step(here, foe, [foe.tile + step for step in steps]):
        # Others are in the way, so it looks for a way around them.
        others = (other.tile for other in here.scene.foes if other is not foe)
        ground = here.cave.floor - here.lit.only(others) | here.lit.only((goal,))
        _step(here, foe, [foe.tile + step for step in Wave(ground, goal).steps(foe.tile)])


def _is_free(here: Here, tile: int) -> bool:
    return tile in here.cave.floor and tile != here.scene.tile and not here.foe_on(tile)


def _step(here: Here, foe: Foe, tiles: list[int]) -> bool:
    """Takes the first that is free. Only one who is alight or fireproof walks into flames."""
    wild, bold = here.wild, foe.alight or here.habits(foe).fireproof
    for tile in tiles:
        if _is_free(here, tile) and (bold or tile not in wild.flames):
            foe.tile, foe.stalled = tile, tile in wild.water
            if foe.noticed:
                here.run.tell("moved", "", foe.id, at=here.lit.spot(tile))
            return True
    return False
