from fivegates.kernel.bots import Bot
from fivegates.kernel.run import Run
from fivegates.kernel.view import WAYS, Spot
from fivegates.rules.actor import actors
from fivegates.rules.space.grid import FAR, Grid, steps_between
from fivegates.scenes.walk.content import Route
from fivegates.scenes.walk.scene import Foe, Walk

# An enemy that keeps to a narrow passage has to be fought in the end.
_MOST_DODGES = 50
_PERCENT_OF_LIFE_FOR_A_PRIZE = 70


def careless(scene: Walk, run: Run, bot: Bot) -> str:
    """Takes the shortest way to the last boss, through whatever is in it."""
    return scene.road(run).layout.grid.way_to(scene.at, *_bosses(scene, run)) or "wait"


def skilled(scene: Walk, run: Run, bot: Bot) -> str:
    """Hunts lesser enemies for levels, or for a safe duel to heal in; otherwise slips past them."""
    road, hero = scene.road(run), actors(run)[scene.hero]
    lesser = [foe for foe in scene.present(road) if not road.enemies[foe.kind].last_boss]
    if scene.kit.heals is not None:
        return _sparingly(scene, run, bot, lesser)
    hurt = hero.hp < hero.max_hp and scene.kit.heal
    room, here = _room(scene, road)
    prey = [
        spot
        for foe in lesser
        if hurt or scene.lesson(road, foe.kind)
        if room.steps(here, spot := road.layout.within_room(foe.at)) < FAR
    ]
    if prey:
        return room.way_to(here, min(prey, key=lambda spot: room.steps(here, spot))) or "wait"
    onward = careless(scene, run, bot)
    roamers = [foe.at for foe in lesser if road.enemies[foe.kind].roams]
    dodges = bot.memory.get("dodges", 0)
    if not roamers or dodges >= _MOST_DODGES:
        return onward
    bosses, (x, y) = _bosses(scene, run), scene.at
    spots = {way: (x + dx, y + dy) for way, (dx, dy) in {**WAYS, "wait": (0, 0)}.items()}
    safe = {
        way: steps
        for way, spot in spots.items()
        if (steps := road.layout.grid.steps(spot, *bosses)) < FAR
        and all(steps_between(spot, roamer) > 1 for roamer in roamers)
    }
    if onward in safe or not safe:
        return onward
    bot.memory["dodges"] = dodges + 1
    return min(safe, key=safe.__getitem__)


def _sparingly(scene: Walk, run: Run, bot: Bot, present: list[Foe]) -> str:
    """Where wounds last: fights one enemy of a room, and for a prize only while healthy."""
    road, hero = scene.road(run), actors(run)[scene.hero]
    prizes = [foe for foe in present if road.enemies[foe.kind].prize]
    others = [foe.id for foe in present if foe not in prizes]
    key = f"{scene.table} room {scene.room(road)}"
    if key not in bot.memory:
        bot.memory[key] = bot.dice.pick(others or [""])
    wanted = [foe for foe in present if foe.id == bot.memory[key]]
    if hero.hp * 100 >= hero.max_hp * _PERCENT_OF_LIFE_FOR_A_PRIZE:
        wanted += prizes
    room, here = _room(scene, road)
    for foe in wanted:
        if way := room.way_to(here, road.layout.within_room(foe.at)):
            return way
    return careless(scene, run, bot)


def _bosses(scene: Walk, run: Run) -> list[Spot]:
    """A boss out of sight is sought where the map first showed it."""
    road = scene.road(run)
    seen = [foe.at for foe in scene.present(road) if road.enemies[foe.kind].last_boss]
    if seen and road.layout.grid.steps(scene.at, *seen) < FAR:
        return seen
    return [at for at, kind in road.layout.lairs.items() if road.enemies[kind].last_boss]


def _room(scene: Walk, road: Route) -> tuple[Grid, Spot]:
    """The hero's room by itself, and where in it the hero stands."""
    return road.layout.room_grids[scene.room(road)], road.layout.within_room(scene.at)
