from fivegates.kernel.run import Run
from fivegates.kernel.view import Clock, Counter, Figure, Lineup, Meter, Side, View
from fivegates.rules.actor import Actor
from fivegates.scenes.swings.scene import Swings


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
        meters=(Meter(run.text("swings.hits"), actor.hp, actor.max_hp),),
        notes=(weapon,),
        active=active,
    )


def purse(run: Run, hero: Actor) -> Counter:
    return Counter(run.text("swings.gold"), hero.stats.get("gold", 0), "gold")


def view(scene: Swings, run: Run) -> View:
    hero, foe = scene.fighters(run)
    return View(
        scene="swings",
        title=scene.place,
        stage=Lineup(scene.card),
        figures=(
            fighter(run, hero, "ally", scene.heros_turn),
            fighter(run, foe, "foe", not scene.heros_turn),
        ),
        hud=(purse(run, hero),),
        clock=Clock(scene.per_second),
    )


def observe(scene: Swings, run: Run) -> bytes:
    """Whose turn it is, then each fighter's hits, damage and chance."""
    seen = [int(scene.heros_turn)]
    for each in scene.fighters(run):
        seen += (each.hp, each.stats["damage"], each.stats["chance"])
    return bytes(min(number, 255) for number in seen)
