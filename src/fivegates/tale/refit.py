"""Keeps a run where it stands while its tale is edited."""

from fivegates.kernel.run import Run
from fivegates.rules.actor import actors
from fivegates.rules.space.grid import steps_between
from fivegates.tale.scene import Tale


def refit(scene: Tale, run: Run) -> None:
    """Forgets what the tale no longer has. A script that has changed under the player is left."""
    tale, book = scene.tale(run), scene.book(run)
    if not tale.maps:
        return
    scene.vars = {k: it for k, it in scene.vars.items() if type(tale.vars.get(k)) is type(it)}
    scene.quests = {
        key: stage
        for key, stage in scene.quests.items()
        if key in tale.quests and stage in tale.quests[key].all_stages
    }
    scene.party[1:] = [key for key in scene.party[1:] if key in tale.companions]
    for each in actors(run).values():
        each.items = [key for key in each.items if key in tale.all_items]
        each.relics = [key for key in each.relics if key in tale.relics]
    scene.things = {
        place: {
            key: state
            for key, state in changed.items()
            if key in layout.things and (not state.at or layout.is_open(state.at))
        }
        for place, changed in scene.things.items()
        if (layout := tale.layouts.get(place))
    }
    if (saved := scene.checkpoint) and not (
        saved[0] in tale.maps and tale.layouts[saved[0]].is_open(saved[1:])
    ):
        scene.checkpoint = None
    fits = all(it.taken <= len(book.blocks.get(it.block, ())) for it in scene.frames)
    if scene.frames and scene.party[0] in tale.heroes:
        step = scene.waiting(run).line.step if fits else None
        above = run.stack[1:2]
        if not step or not (isinstance(above[0], step.opens) if above else step.waits):
            scene.frames.clear()
            scene.finished(run)
            del run.stack[1:]
    scene.map = scene.map if scene.map in tale.maps else tale.first_map
    layout = scene.layout(run)
    if not layout.is_open(scene.at):
        tiles = ((x, y) for y, row in enumerate(layout.rows) for x in range(len(row)))
        free = [it for it in tiles if layout.is_open(it) and it not in layout.at_home]
        scene.at = min(free, key=lambda it: steps_between(it, scene.at), default=scene.at)
        scene.trail = []
