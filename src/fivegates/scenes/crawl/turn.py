"""The one turn loop: after the hero, fire spreads, each creature acts, and the alight burn."""

from fivegates.rules.effects import forecast, skills, turns
from fivegates.rules.space.paths import Wave, apart
from fivegates.scenes.crawl import fighting
from fivegates.scenes.crawl.state import Foe, Visit
from fivegates.scenes.crawl.wilds import blasts, burning

_RELOAD = 2
"""The turns between shots: one to back away, and one in which it can be caught."""


def play(here: Visit) -> None:
    scene, run, hero, wild = here.scene, here.run, here.hero, here.scene.wild
    if wild:
        burning.advance(here)
    here.taken, beside = here.occupied(), here.beside
    for foe in scene.friends + scene.foes:
        if not (foe.hp and hero.hp):
            continue
        if (wild or foe.abilities or foe.statuses or scene.friends) and _acts(here, foe):
            pass
        elif foe.tile - scene.tile in beside:
            fighting.strike_at(here, foe, hero)
            _steal(here, foe)
        elif wild:
            _approach(here, foe, scene.tile)
        else:
            wave = here.waves.get(scene.tile) or here.wave_to(scene.tile)
            _step(here, foe, wave.steps(foe.tile))
        if (foe.abilities or foe.statuses or foe.cooldowns) and foe.hp:
            turns.end_turn(run, foe, in_rounds=bool(wild))
            fighting.settle(here)
            if not (skills.announced(run, foe) or run.imagined):
                skills.announce(run, foe)
    if wild:
        burning.scorch(here)


def at_stake(here: Visit) -> int:
    """The most life that the next turn can take from a hero who strikes or waits."""
    commands = {"rest", "attack"}.intersection(here.scene.commands(here.run))
    acts = [lambda run, it=it: run.scene.apply(run, it) for it in commands]
    reached = (after for act in acts for _, after in forecast.futures(here.run, [act]))
    return max(forecast.taken(after, here.hero) for after in reached)


def keeper(here: Visit) -> Foe | None:
    """Who keeps the exits shut: a guard, or in a drawn cave a hunter that is near enough.

    One that shoots does not: it backs away, and chasing it would be a chore. Nor does the
    owner of a prize, where hunters can be outrun: that fight is optional.
    """
    drawn = here.rules.rooms[here.scene.room].layouts
    awake = (foe for foe in here.scene.foes if drawn and not (foe.asleep or foe.loot))
    within = here.wilds.shut_within if drawn else 0
    near = (foe for foe in awake if not within or here.gap(foe.tile) <= within)
    hunters = (
        foe for foe in near if not (here.habits(foe).shoots or (within and here.habits(foe).prize))
    )
    guards = (foe for foe in here.scene.foes if here.habits(foe).guards)
    return next(guards, None) or next(hunters, None)


def _in_view(here: Visit, foe: Foe, steps: int) -> bool:
    return foe.tile in here.lit and here.gap(foe.tile) <= steps


def _acts(here: Visit, foe: Foe) -> bool:
    """Plays its turn, unless that is plainly to close in on the hero or strike."""
    habits, ready = here.habits(foe), not foe.pause
    blast = habits.blast
    if foe.asleep:
        if _in_view(here, foe, habits.wakes) and not here.hidden():
            _wake(here, foe)
        return True
    foe.pause = max(foe.pause - 1, 0)
    if turns.loses_turn(here.run, foe):
        pass
    elif blast and foe.fuse > 1:
        foe.fuse -= 1
    elif blast and foe.fuse:
        blasts.go_off(here, foe, blast)
    elif foe.stalled:
        foe.stalled = False
    elif foe.loot:
        _flee(here, foe)
    elif foe.intent and foe.tile in here.lit and skills.play_intent(here.run, foe):
        foe.intent.skill = ""
        fighting.settle(here)
    elif foe in here.scene.friends:
        _help(here, foe)
    elif blast and ready and (_in_view(here, foe, blast.reach) or _is_lit(foe, blast.every)):
        blasts.announce(here, foe, blast)
    elif habits.shoots and _in_view(here, foe, 1 if here.hidden() else habits.shoots):
        _skirmish(here, foe, ready)
    elif here.gap(foe.tile) > 1 and (near := _beside(here, foe, here.scene.friends)):
        fighting.strike_at(here, foe, near)
    else:
        return False
    return True


def _wake(here: Visit, foe: Foe) -> None:
    foe.asleep = False
    here.run.tell("noticed", "wilds.wakes", foe.id, name=foe.name)


def _is_lit(foe: Foe, every: int) -> bool:
    return not every and foe.hp < foe.max_hp


def _beside(here: Visit, foe: Foe, others: list[Foe]) -> Foe | None:
    return next((it for it in others if it.tile in here.lit.beside(foe.tile)), None)


def _help(here: Visit, friend: Foe) -> None:
    """It goes for the nearest waking enemy that the hero sees, or else keeps near the hero."""
    foes = [it for it in here.foes_in_sight() if not it.asleep]
    if near := _beside(here, friend, foes):
        fighting.strike_at(here, friend, near)
    elif foes or here.gap(friend.tile) > 2:
        tiles = sorted((it.tile for it in foes), key=lambda it: apart(here.lit, friend.tile, it))
        _approach(here, friend, tiles[0] if tiles else here.scene.tile)


def _skirmish(here: Visit, foe: Foe, ready: bool) -> None:
    if ready:
        foe.pause = _RELOAD
        here.run.count(f"shot {foe.kind}")
        fighting.strike_at(here, foe, here.hero, "wilds.shot")
    elif foe.pause and _in_view(here, foe, here.habits(foe).shoots - 1):
        nearer, floor = here.wave_to(here.scene.tile).steps(foe.tile), here.cave.floor
        ways = (tile - foe.tile for tile in floor.beside(foe.tile) if tile in floor)
        _step(here, foe, tuple(it for it in ways if it not in nearer))


def _steal(here: Visit, foe: Foe) -> None:
    hero = here.hero
    if foe.hp and hero.hp and (taken := min(here.habits(foe).steals, hero.stats.get("gold", 0))):
        hero.stats["gold"] -= taken
        foe.loot = taken
        here.run.count(f"theft {foe.kind}")
        here.run.tell("noticed", "wilds.steals", foe.id, amount=taken, name=foe.name)


def _flee(here: Visit, foe: Foe) -> None:
    if foe.tile == here.cave.exits[0]:
        fighting.remove(here, foe)
        here.run.count(f"escape {foe.kind}")
        here.run.tell("said", "wilds.escapes", amount=foe.loot, name=foe.name)
    else:
        _approach(here, foe, here.cave.exits[0])
        foe.stalled = True


def _approach(here: Visit, foe: Foe, goal: int) -> None:
    wave = here.wave_to(goal)
    if not _step(here, foe, wave.steps(foe.tile)) and here.scene.wild:
        for way in wave.steps(foe.tile) if here.wilds.jostling else ():
            if (sleeper := here.foe_on(foe.tile + way)) and sleeper.asleep:
                _wake(here, sleeper)
        # Others are in the way, and in the wilds it looks for a way around them.
        others = (other.tile for other in here.creatures() if other is not foe)
        ground = here.cave.floor - here.lit.only(others) | here.lit.only((goal,))
        _step(here, foe, Wave(ground, goal).steps(foe.tile))


def _step(here: Visit, foe: Foe, ways: tuple[int, ...]) -> bool:
    """Takes the first that is free. Only one who is alight or fireproof walks into flames."""
    wild, taken = here.scene.wild, here.taken
    for way in ways:
        tile = foe.tile + way
        if tile in taken or (wild and tile in wild.flames and burning.fears_fire(here, foe)):
            continue
        taken.discard(foe.tile)
        taken.add(tile)
        foe.tile = tile
        if wild:
            foe.stalled = tile in wild.water
        if foe.noticed if wild else here.lit.bits >> tile & 1:
            here.run.tell("moved", "", foe.id, "", 0, here.lit.spot(tile))
        return True
    return False
