"""Refuses saved crawls that play could never have reached."""

from fivegates.kernel.run import Run
from fivegates.kernel.scene import require
from fivegates.rules.effects.rulebook import rulebook
from fivegates.rules.space.board import Board
from fivegates.scenes.crawl.cave import Cave
from fivegates.scenes.crawl.content import MOST_CREATURES, Caves, Room
from fivegates.scenes.crawl.state import CrawlState, Visit
from fivegates.scenes.crawl.wilds.checks import check_wilds
from fivegates.scenes.crawl.wilds.drawn import drawing_of, layout_of


def check_crawl(scene: CrawlState, run: Run) -> None:
    rules = run.rules(scene.table, Caves)
    require(scene.caves.keys() == rules.rooms.keys(), "its caves are not those of the rooms")
    for key, cave in scene.caves.items():
        _check_cave(rules, rules.rooms[key], cave)
    cave = scene.caves[scene.room]
    require(cave.exits and scene.tile in cave.floor, "the hero stands in no open cave")
    here = scene.here(run)
    require(_fits(cave.floor, scene.glimpsed), "what the hero has seen is of another size")
    require(not (here.lit - scene.glimpsed or scene.glimpsed - cave.seen), "its memory has holes")
    _check_hero(here)
    _check_contents(here)
    check_wilds(here)
    walk = [scene.tile, *scene.route]
    require(bool(scene.route) == (scene.doing == "travelling"), "its route is out of order")
    for tile, following in zip(walk, scene.route, strict=False):
        require(following in cave.floor.beside(tile), "its route has a gap")


def _fits(one: Board, other: Board) -> bool:
    return (one.width, one.height) == (other.width, other.height)


def _check_cave(rules: Caves, room: Room, cave: Cave) -> None:
    floor, plan = cave.floor, rules.digging
    require(_fits(floor, cave.seen), "a cave is of the wrong size")
    if room.layouts and layout_of(room.layouts, cave.drawing).map:
        require(floor == drawing_of(room.layouts, cave.drawing).floor, "a cave is not as drawn")
    else:
        require(_fits(floor, Board(plan.width, plan.height)), "a cave is of the wrong size")
        least = plan.least_fill * plan.width * plan.height
        require(room.layouts or len(floor) * 100 >= least, "a cave is too tight")
    require(floor.flooded(next(iter(floor))) == floor, "a cave is in pieces")
    if cave.exits:
        doors = {cave.entrance, *cave.exits}
        require(len(doors) - 1 == len(cave.exits) == len(room.exits), "a cave has the wrong exits")
        require(all(tile in floor for tile in doors), "an exit is inside a wall")


def _check_hero(here: Visit) -> None:
    hero, scene = here.hero, here.scene
    require(hero.hp, "the hero is dead")
    require(0 <= here.pool["mana"] <= here.pool["max_mana"], "the hero's mana does not fit")
    require(scene.guest or min(hero.stats["xp"], *hero.stats.values()) >= 0, "a figure is below 0")
    require(scene.cursor < max(len(here.carried()), 1), "the cursor is on no potion")


def _check_contents(here: Visit) -> None:
    scene, rules, foes = here.scene, here.rules, here.creatures()
    standing = [scene.tile, *(foe.tile for foe in foes)]
    require(len(set(standing)) == len(standing), "two creatures share a tile")
    things = [*here.cave.exits, *scene.potions, *scene.gear]
    require(len(set(things)) == len(things), "two things share a tile")
    for tile in (*standing, *scene.potions, *scene.gear):
        require(tile in here.cave.floor, "something is inside a wall")
    require(set(scene.potions.values()) <= rules.potions.keys(), "a potion is unknown")
    for piece in (*scene.gear.values(), *scene.held.values()):
        require(piece.kind in rules.gear, "a piece of equipment is unknown")
    require(len({foe.id for foe in foes}) == len(foes), "two enemies share an id")
    require(rules.wilds or len(foes) <= rules.spawning.most + MOST_CREATURES, "too many enemies")
    require(rules.wilds or not any(foe.asleep for foe in foes), "an enemy is asleep")
    for foe in foes:
        require(foe.look == rules.enemies[foe.kind].look, "an enemy is in disguise")
        require(0 < foe.hp <= foe.max_hp, "an enemy's life does not fit")
        require(int(foe.id.removeprefix("foe")) <= scene.spawned, "an enemy has not spawned yet")
        rulebook(here.run).check(foe)
