"""Skills and spells on the map: how far they reach, whom they catch, and the command `cast`."""

from fivegates.rules.actor import Actor
from fivegates.rules.effects import aiming, skills
from fivegates.rules.effects.rulebook import Effect, has_effects
from fivegates.rules.effects.steps import flattened
from fivegates.rules.space import shapes
from fivegates.rules.space.paths import apart
from fivegates.scenes.crawl.state import Foe, Visit


def known(here: Visit) -> dict[str, Effect]:
    able = here.scene.guest or has_effects(here.run, here.hero)
    return skills.known(here.run, here.hero) if able else {}


def cast(here: Visit, typed: str) -> None:
    run, foes = here.run, here.scene.foes.copy()
    skills.use(run, here.hero, *aiming.meant(run, here.hero, typed))
    for foe in foes:
        foe.asleep &= not any(foe.id in (it.actor, it.target) for it in run.events)


def _range(here: Visit, user: Actor, means: Effect) -> int:
    """A skill that attacks, and names no range, reaches as far as its user's plain attack."""
    if steps := getattr(means.record, "range", 0):
        return steps
    if not any(step.verb.name == "attack" for step in flattened(means.do)):
        return 2 * here.hero_class.sight
    return max(here.habits(user).shoots, 1) if isinstance(user, Foe) else here.hero_class.reach


def reaches(here: Visit, user: Actor, means: Effect, target: Actor) -> bool:
    origin, tile = here.tile_of(user), here.tile_of(target)
    if origin is None or tile is None:
        return not any(it is user or it is target for it in here.scene.foes)
    steps = 1 if target is here.hero and here.hidden() else _range(here, user, means)
    return apart(here.lit, origin, tile) <= steps and tile in here.sight_from(origin)


def caught(here: Visit, user: Actor, means: Effect, aimed: Actor) -> list[Actor]:
    origin, tile, floor = here.tile_of(user), here.tile_of(aimed), here.cave.floor
    if origin is None or tile is None:
        return [aimed]
    shape = means.record.shape
    size = means.record.radius if shape == "burst" else _range(here, user, means)
    spots = shapes.covered(floor.has, floor.spot(origin), floor.spot(tile), shape, size)
    tiles = {floor.tile(*spot) for spot in spots}
    side = here.scene.allies(here.run, aimed)
    return [it for it in side if it is aimed or here.tile_of(it) in tiles]
