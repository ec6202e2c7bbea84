from collections.abc import Iterator
from functools import lru_cache

from fivegates.kernel.run import Run
from fivegates.kernel.view import (
    Clock,
    Control,
    Counter,
    Figure,
    Map,
    Meter,
    Part,
    Spot,
    View,
    Zone,
)
from fivegates.rules.abilities import CHARGE, WARD
from fivegates.rules.actor import actors
from fivegates.scenes.arena.briefing import about, briefing
from fivegates.scenes.arena.content import ArenaRules, Thing
from fivegates.scenes.arena.ground import DOOR, EXIT, HEADINGS, PRIZE, RATE, UNIT, Ground, tile_at
from fivegates.scenes.arena.reach import in_blast, swipe
from fivegates.scenes.arena.scene import Arena
from fivegates.scenes.arena.state import Monster

_PRIZE_RING = 15


def view(scene: Arena, run: Run) -> View:
    rules = scene.rules(run)
    room = rules.lair if scene.boss else rules.field
    ground = scene.ground(rules)
    stepping = scene.mode == "step"
    commands = {name: name for name in (*HEADINGS, "attack", "brace", "bomb")}
    commands["stop"] = "wait" if stepping else "stop"
    rate = rules.pace.slow if scene.mode == "slow" else RATE
    return View(
        scene="arena",
        title=room.name,
        stage=Map(
            id=f"{scene.table}/{'lair' if scene.boss else 'field'}",
            rows=_bare_rows(ground.rows, "".join(rules.tiles), room.floor),
            legend={mark: tile.look for mark, tile in rules.tiles.items()},
            solid=rules.solid,
            focus=scene.hero,
            unit=UNIT,
            zones=tuple(_zones(scene, rules, ground)),
            click="bomb {x} {y}",
        ),
        figures=(
            *_things(scene, run, rules),
            *(_foe(scene, run, rules, foe) for foe in scene.foes),
            _hero(scene, run),
        ),
        hud=tuple(_hud(scene, run, rules)),
        text=(briefing(scene, run, rules),) if rules.briefing else (),
        controls=tuple(
            Control(name, command, run.text(f"arena.control.{command}"))
            for name, command in commands.items()
        ),
        words={"bomb X Y": run.text("arena.bomb_word")},
        clock=None if stepping else Clock(rate, True, stop="stop", stretch=rules.pace.stretch),
    )


@lru_cache(maxsize=8)
def _bare_rows(rows: tuple[str, ...], tiles: str, floor: str) -> tuple[str, ...]:
    return tuple("".join(mark if mark in tiles else floor for mark in row) for row in rows)


def _hero(scene: Arena, run: Run) -> Figure:
    hero = actors(run)[scene.hero]
    if scene.now < scene.swiping_until:
        pose = "attack"
    elif scene.now < scene.braced_until:
        pose = "brace"
    else:
        pose = "idle" if scene.heading == "stop" else "walk"
    doing, way = (
        ("standing", scene.facing) if scene.heading == "stop" else ("running", scene.heading)
    )
    note = run.text(f"arena.{doing}", way=run.text(f"arena.control.{way}").lower())
    return Figure(
        hero.id, hero.look, hero.name, "ally", scene.x, scene.y,
        facing=scene.facing, pose=pose, notes=(note,),
    )  # fmt: skip


def _foe(scene: Arena, run: Run, rules: ArenaRules, foe: Monster) -> Figure:
    actor = foe.actor
    moving = "walk" if foe.dx or foe.dy else "idle"
    return Figure(
        actor.id,
        actor.look,
        actor.name,
        "foe",
        foe.x,
        foe.y,
        scene.foe_size(rules),
        "west" if foe.faces_west else "east",
        "hurt" if foe.touching or scene.now < foe.red_until else moving,
        (Meter(run.text("arena.life"), actor.hp, actor.max_hp),) if actor.max_hp > 1 else (),
        (run.text("arena.carries", gold=foe.loot),) if foe.loot else (),
        about(scene, run, rules, foe),
    )


def _things(scene: Arena, run: Run, rules: ArenaRules) -> Iterator[Figure]:
    if scene.bomb:
        yield _thing("#bomb", rules.bomb, scene.bomb.tile)
    if scene.boss:
        return
    marked = rules.field_ground.marked
    if scene.keys:
        yield _thing("#door", Thing(rules.door.name, rules.door.open_look), marked[DOOR][0], "open")
    else:
        yield _thing("#door", rules.door, marked[DOOR][0], note=run.text("arena.door_shut"))
    shut = "" if scene.may_leave(rules) else run.text("arena.exit_shut")
    yield _thing("#exit", rules.exit, marked[EXIT][0], note=shut)
    if rules.prize and not scene.prize_taken:
        yield _thing("#prize", rules.prize, marked[PRIZE][0], note=rules.prize.warning)
    for name, thing, spots in (
        ("coin", rules.coins, scene.lying_coins),
        ("key", rules.keys, scene.lying_keys),
    ):
        for x, y in dict.fromkeys(spots):
            yield _thing(f"#{name}{x},{y}", thing, (x, y))


def _thing(key: str, thing: Thing, spot: Spot, pose: str = "idle", note: str = "") -> Figure:
    x, y = spot[0] * UNIT, spot[1] * UNIT
    notes = (note,) if note else ()
    return Figure(key, thing.look, thing.name, x=x, y=y, pose=pose, notes=notes, about=note)


def _zones(scene: Arena, rules: ArenaRules, ground: Ground) -> Iterator[Zone]:
    if rules.prize and not (scene.prize_taken or scene.boss):
        yield Zone("prize_zone", _disc(ground, ground.marked[PRIZE][0], _PRIZE_RING))
    for foe in scene.foes:
        if foe.asleep:
            hearing = scene.kind_of(foe, rules).hearing
            yield Zone("hearing_zone", _disc(ground, tile_at(foe.x, foe.y), hearing))
    if scene.bomb:
        yield Zone("bomb_zone", _disc(ground, scene.bomb.tile, rules.bomb.radius))
    if scene.slam and rules.boss.slam:
        for tile in scene.slam.tiles:
            yield Zone("slam_zone", _disc(ground, tile, rules.boss.slam.radius))
    if scene.now < scene.swiping_until:
        left, top, right, bottom = swipe(scene, rules)
        tiles = (
            (x, y)
            for y in range(top // UNIT, (bottom - 1) // UNIT + 1)
            for x in range(left // UNIT, (right - 1) // UNIT + 1)
        )
        yield Zone("swipe_zone", tuple(tile for tile in tiles if ground.is_open(*tile)))


@lru_cache(maxsize=64)
def _disc(ground: Ground, centre: Spot, radius: int) -> tuple[Spot, ...]:
    span = range(-(radius // 10), radius // 10 + 1)
    square = ((centre[0] + dx, centre[1] + dy) for dy in span for dx in span)
    return tuple(
        (x, y)
        for x, y in square
        if ground.is_open(x, y) and in_blast(x * UNIT, y * UNIT, centre, radius)
    )


def _hud(scene: Arena, run: Run, rules: ArenaRules) -> Iterator[Part]:
    hero, text = actors(run)[scene.hero], run.text
    if rules.boss.overheals:
        yield Counter(text("arena.lives"), hero.hp, "life")
    else:
        yield Meter(text("arena.life"), hero.hp, hero.max_hp)
    for stat in (WARD, CHARGE):
        if hero.stats.get(stat):
            yield Counter(text(f"arena.{stat}"), hero.stats[stat])
    if boss := scene.boss:
        yield Meter(boss.actor.name, boss.actor.hp, boss.actor.max_hp, "danger")
    else:
        yield Counter(text("arena.gold"), hero.stats.get("gold", 0), rules.coins.look)
        if not rules.briefing:
            yield Counter(text("arena.keys"), scene.keys, rules.keys.look)
        if rules.alarm:
            yield Meter(text("arena.alarm_level"), scene.alarm, rules.alarm.levels, "danger")
        else:
            yield Counter(text("arena.bosses"), f"{scene.bosses}/{scene.goal}")
    braced = scene.now < scene.braced_until
    brace = text("arena.on") if braced else _readiness(scene, run, scene.brace_ready)
    yield Counter(text("arena.control.brace"), brace)
    yield Counter(text("arena.control.bomb"), _readiness(scene, run, scene.bomb_ready))


def _readiness(scene: Arena, run: Run, ready: int) -> str:
    if scene.now >= ready:
        return run.text("arena.ready")
    return run.text("arena.seconds", seconds=scene.seconds_until(ready))
