from functools import lru_cache

from fivegates.kernel.run import Run
from fivegates.kernel.view import (
    WAYS,
    Clock,
    Control,
    Counter,
    Figure,
    Map,
    Meter,
    Part,
    View,
    Zone,
    scenery_key,
)
from fivegates.rules.actor import actors
from fivegates.rules.effects import wording
from fivegates.rules.effects.triggers import stat_of
from fivegates.scenes.duel.view import vitals
from fivegates.scenes.lone_fight import harm
from fivegates.scenes.observing import as_bytes
from fivegates.scenes.walk.content import Layout, LiveRoute, Route
from fivegates.scenes.walk.scene import Foe, Walk

_WIDTH, _HEIGHT = 35, 20
SHAPE = (_HEIGHT + 1, _WIDTH)
_OPEN, _SOLID, _HERO, _ENEMY, _BOSS = range(5)


def view(scene: Walk, run: Run) -> View:
    road, hero, text = scene.road(run), actors(run)[scene.hero], run.text
    layout, room = road.layout, scene.room(road)
    hud: list[Part] = [*vitals(run, hero)]
    live = road if isinstance(road, LiveRoute) else None
    if live and scene.levels:
        needed = live.levels.experience * hero.level
        label = text("walk.level", level=hero.level)
        hud.append(Meter(label, hero.stats.get("experience", 0), needed, "progress"))
    held = {"heals": scene.kit.heals, "gold": hero.stats.get("gold")}
    hud += (Counter(text(f"walk.held_{key}"), it) for key, it in held.items() if it is not None)
    hud.append(Counter(text("walk.room"), f"{room + 1}/{len(road.rooms)}"))
    x, y = layout.within_room(scene.at)
    present = scene.present(road)
    foes = [_figure(scene, run, road, foe) for foe in present]
    zones = tuple(_ring(layout, foe) for foe in present if road.enemies[foe.kind].prize)
    return View(
        scene="walk",
        title=road.rooms[room].name,
        stage=Map(
            f"room-{room}",
            layout.rooms[room],
            layout.legend,
            layout.solid,
            hero.id,
            zones=zones,
            scenery=scenery_key(f"{scene.table}.rooms.{room}.map", road.rooms[room].map),
        ),
        figures=(
            *foes,
            Figure(hero.id, hero.look, hero.name, "ally", x, y, facing=scene.facing),
        ),
        hud=tuple(hud),
        text=tuple(f"{foe.name}: {foe.about}" for foe in foes if road.briefing),
        controls=tuple(Control(way, way, text("walk.go")) for way in WAYS),
        clock=Clock(live.frames_per_second, live=True) if live else None,
    )


def _ring(layout: Layout, foe: Foe) -> Zone:
    around = ((foe.at[0] + dx, foe.at[1] + dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1))
    return Zone(
        "danger_zone", tuple(layout.within_room(it) for it in around if layout.grid.is_open(*it))
    )


def _figure(scene: Walk, run: Run, road: Route, foe: Foe) -> Figure:
    enemy, (x, y) = road.enemies[foe.kind], road.layout.within_room(foe.at)
    rival = enemy.rival(run, foe.id, foe.kind, scene.threat)
    damage = harm(run, stat_of(run, rival, "attack"), actors(run)[scene.hero])
    line = "walk.prize" if enemy.prize else "walk.rich_enemy" if enemy.gold else "walk.enemy"
    about = run.text(
        line, hp=rival.hp, damage=damage, gold=enemy.gold, about=wording.about(run, enemy)
    )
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
    damage = max(stat_of(run, hero, "attack"), 1) + scene.kit.edge
    return bytes(seen) + as_bytes((room, hero.hp, hero.max_hp, damage), _WIDTH)


@lru_cache(maxsize=256)
def _ground(layout: Layout, left: int, top: int) -> bytes:
    return bytes(
        _OPEN if x < layout.width and layout.grid.is_open(left + x, top + y) else _SOLID
        for y in range(_HEIGHT)
        for x in range(_WIDTH)
    )
