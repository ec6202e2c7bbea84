"""What an arena's types cannot say: its maps can be played, and it can always be left."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from fivegates.kernel.content import Fault, dangling
from fivegates.rules.space.grid import FAR, spots_of
from fivegates.rules.space.terrain import drawing_faults, rows_of, unplaced
from fivegates.scenes.arena.ground import (
    BOSS,
    COIN,
    DOOR,
    EXIT,
    KEY,
    MARKS,
    PRIZE,
    START,
    UNIT,
    Ground,
)

if TYPE_CHECKING:
    from fivegates.scenes.arena.content import ArenaRules, Boss, Room

LARGEST_SIDE = 80


def of_arena(rules: ArenaRules) -> Iterator[Fault]:
    yield from _mark_faults(rules)
    if rules.speed * rules.pace.stretch < UNIT * 3 // 4:
        yield Fault("speed", "is too low to reach the next tile in a step: raise pace.stretch")
    way_out = rules.exit.always_open or rules.exit.last_resort
    if (rules.coins.finite or not rules.keys.every) and not way_out:
        yield Fault("exit", "needs always_open = true, since the keys can run out")
    for index, kind in enumerate(rules.prize.wakes if rules.prize else ()):
        yield from dangling(f"prize.wakes.{index}", kind, rules.kinds, "kind")
    for level, called in enumerate(rules.alarm.calls if rules.alarm else ()):
        for index, kind in enumerate(called):
            yield from dangling(f"alarm.calls.{level}.{index}", kind, rules.kinds, "kind")
    posted = "".join(kind.mark or "" for kind in rules.kinds.values())
    once = START + DOOR + EXIT + (PRIZE if rules.prize else "")
    if rules.plan and not rules.field.map:
        found = rules.plan.misfits("".join(rules.tiles), rules.solid, COIN + posted, PRIZE in once)
        yield from (Fault(f"plan.{path}", message) for path, message in found)
        yield from _floor_faults(rules, "field", rules.field)
        if rules.coins.lying >= (room := rules.plan.least_floor):
            yield Fault("coins.lying", f"must be fewer than the plan's {room} bare tiles")
    elif drawn := [*_drawing_faults(rules, "field", rules.field, once, COIN + KEY + posted)]:
        yield from drawn
    elif _can_stand(rules):
        yield from _cut_off(rules, "field.map", rules.field_ground)
        if rules.coins.lying >= (room := len(rules.field_ground.free)):
            yield Fault("coins.lying", f"must be fewer than the field's {room} free tiles")
    yield from _lair_faults(rules, "lair", rules.lair, rules.boss)
    for key, rival in rules.rivals.items():
        yield from _lair_faults(rules, f"rivals.{key}.lair", rival.lair, rival)


def of_unplaced_kinds(rules: ArenaRules) -> Iterator[Fault]:
    waves = [rules.prize.wakes if rules.prize else (), *(rules.alarm.calls if rules.alarm else ())]
    drawn = rules.field.map or (rules.plan.marks if rules.plan else "")
    for key, kind in rules.kinds.items():
        comes = kind.weight or any(key in wave for wave in waves)
        if kind.mark and not comes and kind.mark not in drawn:
            yield unplaced(f"kinds.{key}", kind.mark)


def _mark_faults(rules: ArenaRules) -> Iterator[Fault]:
    marks = {f"tiles.{mark}": mark for mark in rules.tiles}
    marks |= {f"kinds.{key}.mark": kind.mark for key, kind in rules.kinds.items() if kind.mark}
    taken = set(MARKS)
    for path, mark in marks.items():
        if mark in taken:
            yield Fault(path, f"{mark!r} already has a meaning on maps: use another mark")
        taken.add(mark)


def _floor_faults(rules: ArenaRules, path: str, room: Room) -> Iterator[Fault]:
    if room.floor not in rules.tiles or room.floor in rules.solid:
        yield Fault(f"{path}.floor", "must be the mark of a tile that is not solid")


def _drawing_faults(
    rules: ArenaRules, path: str, room: Room, once: str, any_number: str
) -> Iterator[Fault]:
    yield from _floor_faults(rules, path, room)
    path += ".map"
    if faults := list(drawing_faults(path, room.map, [*rules.tiles, *once, *any_number])):
        yield from faults
        return
    rows = rows_of(room.map)
    if max(len(rows), len(rows[0])) > LARGEST_SIDE:
        yield Fault(path, f"an arena is at most {LARGEST_SIDE} tiles a side")
    edge = {*rows[0], *rows[-1], *(row[end] for row in rows for end in (0, -1))}
    if not edge.issubset(rules.solid):
        yield Fault(path, "every tile on the edge must be solid")
    for mark in once:
        if (count := room.map.count(mark)) != 1:
            yield Fault(path, f"needs exactly one {mark!r}, not {count}")


def _can_stand(rules: ArenaRules) -> bool:
    return not any(mark in rules.solid for mark in MARKS)


def _cut_off(rules: ArenaRules, path: str, ground: Ground) -> Iterator[Fault]:
    for x, y in spots_of(ground.rows, {*"".join(ground.rows)} - {*rules.tiles}):
        if ground.steps((x, y), ground.start) == FAR:
            mark = ground.rows[y][x]
            yield Fault(path, f"row {y + 1}: no way leads from the start to {mark!r}")


def _lair_faults(rules: ArenaRules, path: str, room: Room, boss: Boss) -> Iterator[Fault]:
    if drawn := [*_drawing_faults(rules, path, room, START + BOSS, "")]:
        yield from drawn
    elif _can_stand(rules):
        ground, path = Ground(rows_of(room.map), rules.solid), f"{path}.map"
        yield from _cut_off(rules, path, ground)
        x, y = ground.marked[BOSS][0]
        if not ground.fits(x * UNIT, y * UNIT, (boss.width, boss.height)):
            yield Fault(path, f"the boss does not fit with its top left corner on {BOSS!r}")
