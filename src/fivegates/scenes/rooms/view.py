from fivegates.kernel.run import Run
from fivegates.kernel.view import (
    WAYS,
    Choice,
    Control,
    Counter,
    Figure,
    Lineup,
    Menu,
    Place,
    Plan,
    View,
)
from fivegates.rules.actor import actors
from fivegates.scenes.observing import as_bytes
from fivegates.scenes.rooms.scene import Rooms
from fivegates.scenes.swings.content import WEAPON
from fivegates.scenes.swings.view import fighter, purse


def view(scene: Rooms, run: Run) -> View:
    castle, hero, text = scene.castle(run), actors(run)[scene.hero], run.text
    room = castle.rooms[scene.room]
    return View(
        scene="rooms",
        title=room.name,
        stage=Lineup(room.card),
        figures=(
            fighter(run, hero, hero.gear[WEAPON]),
            Figure("chest", castle.treasure.look, text("rooms.chest"), pose="open"),
        ),
        hud=(
            purse(run, hero),
            Counter(text("rooms.left"), len(castle.rooms) - len(scene.cleared)),
            _plan(scene, run),
        ),
        menu=Menu(
            text("rooms.ask"),
            (
                *(_way(scene, run, way) for way in WAYS),
                Choice("wander", text("rooms.wander"), (text("rooms.wander_to"),)),
            ),
            default=len(WAYS),
        ),
        controls=tuple(Control(way, way, text("rooms.go")) for way in WAYS),
    )


def _way(scene: Rooms, run: Run, way: str) -> Choice:
    castle = scene.castle(run)
    label = run.text(f"way.{way}").capitalize()
    beyond = castle.exits(scene.room).get(way)
    if beyond is None:
        return Choice(way, label, (run.text("rooms.wall"),), enabled=False)
    name = castle.rooms[beyond].name
    shown = run.text("rooms.cleared", room=name) if beyond in scene.cleared else name
    return Choice(way, label, (shown,))


def _plan(scene: Rooms, run: Run) -> Plan:
    castle = scene.castle(run)
    order = list(castle.rooms)
    places = tuple(
        Place(
            room.name,
            room.x,
            room.y,
            "here" if key == scene.room else "done" if key in scene.cleared else "ahead",
        )
        for key, room in castle.rooms.items()
    )
    links = tuple((order.index(a), order.index(b)) for a, b in castle.doors)
    return Plan(run.text("rooms.plan"), places, links)


def observe(scene: Rooms, run: Run) -> bytes:
    """Hits, rooms left, then for each way: 0 a wall, 1 a cleared room, 2 a room still held."""
    castle = scene.castle(run)
    exits = castle.exits(scene.room)
    ways = (0 if way not in exits else 1 if exits[way] in scene.cleared else 2 for way in WAYS)
    return as_bytes((actors(run)[scene.hero].hp, len(castle.rooms) - len(scene.cleared), *ways))
