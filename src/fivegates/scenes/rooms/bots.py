from fivegates.kernel.bots import Bot
from fivegates.kernel.run import Run
from fivegates.kernel.search import reachable, trail
from fivegates.scenes.rooms.scene import Rooms


def careless(scene: Rooms, run: Run, bot: Bot) -> str:
    """Presses Enter."""
    return "wander"


def skilled(scene: Rooms, run: Run, bot: Bot) -> str:
    """Takes the shortest way to a room not yet cleared."""
    castle = scene.castle(run)
    before = reachable([scene.room], lambda room: castle.exits(room).values())
    first = trail(before, next(room for room in before if room not in scene.cleared))[0]
    return next(way for way, room in castle.exits(scene.room).items() if room == first)
