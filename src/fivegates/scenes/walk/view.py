from functools import lru_cache

from fivegates.kernel.run import Run
from fivegates.kernel.view import Clock, Control, Counter, Figure, Map, Meter, Part, View, Zone
from fivegates.rules.actor import actors
from fivegates.rules.ways import WAYS
from fivegates.scenes.duel.scene import HEALS
from fivegates.scenes.duel.view import life
from fivegates.scenes.walk.content import Layout, Road
from fivegates.scenes.walk.scene import Foe, Walk

_WIDTH, _HEIGHT = 35, 20
SHAPE = (_HEIGHT + 1, _WIDTH)
_OPEN, _SOLID, _HERO, _ENEMY, _BOSS = range(5)


def view(scene: Walk, run: Run) -> View:
    road, hero, text = scene.road(run), actors(run)[scene.hero], run.text
    layout, room = road.layout, scene.room(road)
    hud: list[Part] = [life(run, hero)]
    if scene.levels:
        needed = road.levels.experience * hero.level
        label = text("walk.level", level=hero.level)
        hud.append(Meter(label, hero.stats.get("experience", 0), needed, "progress"))
    for stat in (HEALS, "gold"):
        if stat in hero.stats:
            hud.append(Counter(text(f"walk.held_{stat}"), hero.stats[stat]))
    hud.append(Counter(text("walk.room"), f"{room + 1}/{len(road.rooms)}"))
    x, y = layout.within_room(scene.at)
    present = scene.present(road)
    foes = [_figure(scene, run, road, foe) for foe in present]
    zones = tuple(_ring(layout, foe) for foe in present if road.enemies[foe.kind].prize)
    return View(
        scene="walk",
        title=road.rooms[room].name,
        stage=Map(
            f"room-{room}", layout.rooms[room], layout.legend, layout.solid, hero.id, zones=zones
        ),
        figures=(
            *foes,
            Figure(hero.id, hero.look, hero.name, "ally", x, y, facing=scene.facing),
        ),
        hud=tuple(hud),
        text=tuple(f"{foe.name}: {foe.about}" for foe in foes if road.briefing),
        controls=tuple(Control(way, way, text("walk.go")) for way in WAYS),
        clock=Clock(road.frames_per_second, live=True) if scene.live else None,
    )


def _ring(layout: Layout, foe: Foe) -> Zone:
    around = ((foe.at[0] + dx, foe.at[1] + dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1))
    return Zone("danger_zone", tuple(layout.within_room(it) for it in around if it in layout.open))


def _figure(scene: Walk, run: Run, road: Road, foe: Foe) -> Figure:
    enemy, (x, y) = road.enemies[foe.kind], road.layout.within_room(foe.at)
    hp, damage = enemy.figures(scene.menace, scene.armour)
    line = "walk.prize" if enemy.prize else "walk.rich_enemy" if enemy.gold else "walk.enemy"
    about = run.text(line, hp=hp, damage=damage, gold=enemy.gold, about=enemy.about)
    return Figure(foe.id, enemy.look, enemy.name, "foe", x, y, about=about)


def observe(scene: Walk, run: Run) -> bytes:
    """The room, or the part of it around the hero: 0 open, 1 solid, 2 hero, 3 enemy, 4 last boss.

    A last row begins with the room's number, and the hero's HP, most HP and damage.
    """
    road, hero = scene.road(run), actors(run)[scene.hero]
    layout, room = road.layout, scene.room(road)
    x, y = layout.within_room(scene.at)
    left = room * layout.width + max(min(x - _WIDTH // 2, layout.width - _WIDTH), 0)
    top = max(min(y - _HEIGHT // 2, layout.height - _HEIGHT), 0)
    seen = bytearray(_ground(layout, left, top))
    marks = [
        (foe.at, _BOSS if road.enemies[foe.kind].last_boss else _ENEMY)
        for foe in scene.present(road)
    ]
    for (x, y), code in (*marks, (scene.at, _HERO)):
        if 0 <= x - left < _WIDTH and 0 <= y - top < _HEIGHT:
            seen[(y - top) * _WIDTH + x - left] = code
    status = bytes(min(it, 255) for it in (room, hero.hp, hero.max_hp, hero.stats["damage"]))
    return bytes(seen) + status.ljust(_WIDTH, b"\0")


@lru_cache(maxsize=256)
def _ground(layout: Layout, left: int, top: int) -> bytes:
    return bytes(
        _OPEN if x < layout.width and (left + x, top + y) in layout.open else _SOLID
        for y in range(_HEIGHT)
        for x in range(_WIDTH)
    )
