from fivegates.kernel.run import Run
from fivegates.kernel.view import Clock, Counter, Figure, Lineup, Meter, View
from fivegates.rules.actor import Actor, actors, gold_of
from fivegates.rules.effects import forecast, panels, wording
from fivegates.rules.effects.triggers import stat_of
from fivegates.scenes.observing import as_bytes
from fivegates.scenes.swings.content import Weapon
from fivegates.scenes.swings.scene import FOES, Swings


def fighter(run: Run, actor: Actor, path: str, heavy_in: int = 0, active: bool = False) -> Figure:
    """`path` is that of its weapon, whose id is the pose that shows it."""
    weapon, text, is_foe = run.rules(path, Weapon), run.text, actor.id in FOES
    damage, armour = stat_of(run, actor, "attack"), stat_of(run, actor, "defence")
    notes = (
        text("swings.weapon", weapon=weapon.name, damage=damage, chance=weapon.chance),
        wording.intent(run, actor),
        heavy_in and text(f"swings.heavy_{'next' if heavy_in == 1 else 'in'}", count=heavy_in),
        armour and text("swings.armour", amount=armour),
    )
    return Figure(
        actor.id,
        actor.look,
        actor.name,
        "foe" if is_foe else "ally",
        pose="idle" if actor.hp else "fallen",
        meters=(Meter(text("swings.hits"), actor.hp, actor.max_hp), *panels.mana(run, actor)),
        notes=tuple(it for it in notes if it and actor.hp),
        about=panels.about(run, actor),
        active=active,
        badges=wording.badges(run, actor),
        holds=path.rpartition(".")[2],
    )


def purse(run: Run, hero: Actor) -> Counter:
    return Counter(run.text("swings.gold"), gold_of(run, hero), "gold")


def next_blow(scene: Swings, run: Run) -> int:
    """The most that the foe who acts next could take from the hero as things stand."""
    foe = scene.turn(run, False)[0] if scene.heros_turn else scene.swinger(run).id
    reached = forecast.futures(run, [lambda it: scene.copy_in(it).act(it, actors(it)[foe])])
    return max(forecast.taken(it.run, actors(run)[scene.hero]) for it in reached)


def view(scene: Swings, run: Run) -> View:
    hero, swinger = actors(run)[scene.hero], scene.swinger(run)
    stakes = [Counter(run.text("swings.stakes"), next_blow(scene, run))] if scene.stakes else []
    return View(
        scene="swings",
        title=scene.place,
        stage=Lineup(scene.card),
        figures=tuple(
            fighter(run, it, scene.weapon_path(it), scene.heavy_in(run, it), it is swinger)
            for it in scene.fighters(run)
        ),
        hud=(*stakes, purse(run, hero)),
        clock=Clock(scene.per_second),
    )


def observe(scene: Swings, run: Run) -> bytes:
    """Whose turn it is, then each side's hits in all, and its first fighter's damage and chance."""
    hero, *foes = scene.fighters(run)
    seen = [int(scene.heros_turn)]
    for side in ([hero], foes):
        damage, weapon = stat_of(run, side[0], "attack"), scene.weapon(run, side[0])
        seen += (sum(each.hp for each in side), damage, weapon.chance)
    return as_bytes(seen)
