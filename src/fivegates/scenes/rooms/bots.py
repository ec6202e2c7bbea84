from fivegates.kernel.bots import Bot
from fivegates.kernel.run import Run
from fivegates.scenes.rooms.scene import Rooms


def careless(scene: Rooms, run: Run, bot: Bot) -> str:
    """Presses Enter."""
    return "wander"


def skilled(scene: Rooms, run: Run, bot: Bot) -> str:
    """Takes the shortest way to a room not yet cleared."""
    castle = scene.castle(run)
    routes = [(room, way) for way, room in castle.exits(scene.room).items()]
    seen = {scene.room}
    for room, first_way in routes:
        if room not in scene.cleared:
            return first_way
        if room not in seen:
            seen.add(room)
            routes += [(beyond, first_way) for beyond in castle.exits(room).values()]
    return "wander"
