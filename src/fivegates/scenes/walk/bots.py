from functools import lru_cache

from fivegates.kernel.bots import Bot
from fivegates.kernel.run import Run
from fivegates.kernel.view import Spot
from fivegates.rules.actor import actors
from fivegates.rules.terrain import distances, downhill
from fivegates.rules.ways import WAYS
from fivegates.scenes.duel.scene import HEALS
from fivegates.scenes.walk.content import Layout
from fivegates.scenes.walk.scene import Walk

# An enemy that keeps to a narrow passage has to be fought in the end.
_MOST_DODGES = 50
_PERCENT_OF_LIFE_FOR_A_PRIZE = 70


def careless(scene: Walk, run: Run, bot: Bot) -> str:
    """Takes the shortest way to the last boss, through whatever is in it."""
    return downhill(scene.at, _to_boss(scene, run)) or "wait"


def skilled(scene: Walk, run: Run, bot: Bot) -> str:
    """Hunts lesser enemies for levels, or for a safe duel to heal in; otherwise slips past them."""
    road, hero = scene.road(run), actors(run)[scene.hero]
    if HEALS in hero.stats:
        return _sparingly(scene, run, bot)
    lesser = [foe for foe in scene.present(road) if not road.enemies[foe.kind].last_boss]
    hurt = hero.hp < hero.max_hp and hero.stats["heal"]
    trails = [
        trail
        for foe in lesser
        if hurt or (scene.levels and road.enemies[foe.kind].experience)
        if scene.at in (trail := _steps_within_room(road.layout, foe.at))
    ]
    if trails:
        return downhill(scene.at, min(trails, key=lambda trail: trail[scene.at])) or "wait"
    onward = careless(scene, run, bot)
    roamers = [foe.at for foe in lesser if road.enemies[foe.kind].roams]
    dodges = bot.memory.get("dodges", 0)
    if not roamers or dodges >= _MOST_DODGES:
        return onward
    steps, (x, y) = _to_boss(scene, run), scene.at
    spots = {way: (x + dx, y + dy) for way, (dx, dy) in {**WAYS, "wait": (0, 0)}.items()}
    safe = {
        way: steps[x, y]
        for way, (x, y) in spots.items()
        if (x, y) in steps and all(abs(x - fx) + abs(y - fy) > 1 for fx, fy in roamers)
    }
    if onward in safe or not safe:
        return onward
    bot.memory["dodges"] = dodges + 1
    return min(safe, key=safe.__getitem__)


def _sparingly(scene: Walk, run: Run, bot: Bot) -> str:
    """Where wounds last: fights one enemy of a room, and for a prize only while healthy."""
    road, hero = scene.road(run), actors(run)[scene.hero]
    present = [foe for foe in scene.present(road) if not road.enemies[foe.kind].last_boss]
    prizes = [foe for foe in present if road.enemies[foe.kind].prize]
    others = [foe.id for foe in present if foe not in prizes]
    key = f"{scene.table} room {scene.room(road)}"
    if key not in bot.memory:
        bot.memory[key] = bot.dice.pick(others or [""])
    wanted = [foe for foe in present if foe.id == bot.memory[key]]
    if hero.hp * 100 >= hero.max_hp * _PERCENT_OF_LIFE_FOR_A_PRIZE:
        wanted += prizes
    for foe in wanted:
        if way := downhill(scene.at, _steps_within_room(road.layout, foe.at)):
            return way
    return careless(scene, run, bot)


def _to_boss(scene: Walk, run: Run) -> dict[Spot, int]:
    """A boss out of sight is sought where the map first showed it."""
    road = scene.road(run)
    here = tuple(foe.at for foe in scene.present(road) if road.enemies[foe.kind].last_boss)
    if here and scene.at in (steps := _steps(road.layout, here)):
        return steps
    lairs = road.layout.lairs.items()
    return _steps(road.layout, tuple(at for at, kind in lairs if road.enemies[kind].last_boss))


@lru_cache(maxsize=32)
def _steps(layout: Layout, goals: tuple[Spot, ...]) -> dict[Spot, int]:
    return distances(goals, layout.open.__contains__)


@lru_cache(maxsize=512)
def _steps_within_room(layout: Layout, goal: Spot) -> dict[Spot, int]:
    room = goal[0] // layout.width
    return distances([goal], lambda spot: spot in layout.open and spot[0] // layout.width == room)
