from collections.abc import Iterator

from fivegates.kernel.run import Run
from fivegates.kernel.view import Clock, Counter, Figure, Lineup, Meter, Side, View
from fivegates.rules.abilities import CHARGE, WARD, worst
from fivegates.rules.actor import Actor, actors
from fivegates.scenes.swings.scene import Swings, force, heavy_in, weight


def fighter(run: Run, actor: Actor, side: Side, active: bool = False) -> Figure:
    weapon = run.text(
        "swings.weapon",
        weapon=actor.gear["weapon"],
        damage=actor.stats["damage"],
        chance=actor.stats["chance"],
    )
    return Figure(
        actor.id,
        actor.look,
        actor.name,
        side,
        pose="idle" if actor.hp else "fallen",
        meters=(Meter(run.text("swings.hits"), actor.hp, actor.max_hp),),
        notes=(weapon, *_marks(run, actor)) if actor.hp else (),
        active=active,
    )


def _marks(run: Run, actor: Actor) -> Iterator[str]:
    if count := heavy_in(actor):
        yield run.text("swings.heavy_next" if count == 1 else "swings.heavy_in", count=count)
    for stat in ("armour", WARD, CHARGE):
        if amount := actor.stats.get(stat):
            yield run.text(f"swings.{stat}", amount=amount)


def purse(run: Run, hero: Actor) -> Counter:
    return Counter(run.text("swings.gold"), hero.stats.get("gold", 0), "gold")


def next_blow(scene: Swings, run: Run) -> int:
    """The most that the foe who swings next could take from the hero as things stand."""
    hero = actors(run)[scene.hero]
    foe = actors(run)[scene.turn(run, False)[0]] if scene.heros_turn else scene.swinger(run)
    return worst(foe, hero, force(foe, hero, weight(foe)))


def view(scene: Swings, run: Run) -> View:
    hero, swinger = actors(run)[scene.hero], scene.swinger(run)
    stakes = [Counter(run.text("swings.stakes"), next_blow(scene, run))] if scene.stakes else []
    return View(
        scene="swings",
        title=scene.place,
        stage=Lineup(scene.card),
        figures=tuple(
            fighter(run, each, "ally" if each is hero else "foe", each is swinger)
            for each in scene.fighters(run)
        ),
        hud=(*stakes, purse(run, hero)),
        clock=Clock(scene.per_second),
    )


def observe(scene: Swings, run: Run) -> bytes:
    """Whose turn it is, then each side's hits in all, and its first fighter's damage and chance."""
    hero, *foes = scene.fighters(run)
    seen = [int(scene.heros_turn)]
    for side in ([hero], foes):
        seen += (sum(each.hp for each in side), side[0].stats["damage"], side[0].stats["chance"])
    return bytes(min(number, 255) for number in seen)
