"""Runs of The Nine Caves set in small drawn caves."""

from playing import told

import fivegates
from fivegates.rules.space.board import Board
from fivegates.scenes.crawl.cave import Cave
from fivegates.scenes.crawl.state import Foe, Piece
from fivegates.scenes.crawl.walking import look_around

GAME = fivegates.load("caves")
QUIET = fivegates.load("caves", tweaks={"spawning.chance": 0})
RULES = GAME.content
CLASSES = list(RULES.classes)


def staged(*rows, game=QUIET, **options):
    """A run in a drawn cave: `@` hero, `g` goblin, `!` potion, `/` axe, `)` shield, `>` exit."""
    run = game.start(1, **options)
    scene, board = run.scene, Board(60, 60)
    marks = {board.tile(x, y): mark for y, row in enumerate(rows) for x, mark in enumerate(row)}

    def where(wanted):
        return [tile for tile, mark in marks.items() if mark in wanted]

    [scene.tile] = where("@")
    exits = [*where(">"), board.tile(59, 59), board.tile(58, 59)][:2]
    scene.caves["1"] = Cave(board.only(where("@g!/)>.")), board, scene.tile, exits)
    scene.glimpsed, scene.potions = board, dict.fromkeys(where("!"), "health")
    scene.gear = dict.fromkeys(where("/"), Piece("axe", 8, "hp", 2))
    scene.gear |= dict.fromkeys(where(")"), Piece("shield", 3, "defence", 7))
    scene.foes = [
        Foe(f"foe{tile}", "Goblin", "goblin", 30, 30, "goblin", tile=tile) for tile in where("g")
    ]
    look_around(scene.begin_visit(run))
    return run


def hero(run):
    return run.shared.actors["hero"]


def turns(run):
    return run.stats.get("turns", 0)


def spot(run, tile=None):
    return run.scene.glimpsed.spot(tile or run.scene.tile)


def go_through(run, room):
    scene = run.scene
    scene.tile = scene.caves[scene.room].exits[RULES.rooms[scene.room].exits.index(room)]
    run.step("exit")


def walk(run, command):
    """Starts a walk, lets its clock run, and returns the last words."""
    run.step(command)
    while clock := run.view().clock:
        assert run.steps < 5000
        run.step(clock.command)
    return told(run)
