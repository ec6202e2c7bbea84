from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import replace

from fivegates.kernel.run import Run
from fivegates.kernel.view import (
    WAYS,
    Choice,
    Clock,
    Control,
    Counter,
    Figure,
    Map,
    Meter,
    Part,
    Question,
    Side,
    Spot,
    View,
    Zone,
    scenery_key,
)
from fivegates.rules.actor import Actor, actors
from fivegates.rules.effects import aiming, panels, skills, wording
from fivegates.rules.effects.rulebook import Effect, rulebook
from fivegates.scenes.arena.briefing import about, behind_door, briefing, outlook
from fivegates.scenes.arena.content import BRACED, ArenaRules, Thing
from fivegates.scenes.arena.ground import DOOR, EXIT, HEADINGS, PRIZE, RATE, UNIT, Ground, tile_at
from fivegates.scenes.arena.reach import aimed_at, in_blast, swipe
from fivegates.scenes.arena.scene import Arena
from fivegates.scenes.arena.state import Body

_PRIZE_RING = 15


def view(scene: Arena, run: Run) -> View:
    rules = scene.rules(run)
    place, room = ("lair", rules.lair) if scene.boss else ("field", rules.field)
    ground = scene.ground(rules)
    stepping = scene.mode == "step"
    commands = {name: name for name in (*HEADINGS, "attack", "brace", "bomb")}
    commands["stop"] = "wait" if stepping else "stop"
    rate = rules.pace.slow if scene.mode == "slow" else RATE
    known = skills.known(run, actors(run)[scene.hero])
    casts = "skill.word" if stepping else "arena.cast_word"
    words = {"cast SKILL TARGET": run.text(casts)} if known else {}
    if stepping and rules.pace.free_actions:
        words["attack"] = run.text("arena.attack_word")
    threats: dict[object, str] = {}
    return View(
        scene="arena",
        title=room.name,
        stage=Map(
            id=f"{scene.table}/{place}",
            rows=_bare_rows(ground.rows, "".join(rules.tiles), room.floor),
            legend={mark: tile.look for mark, tile in rules.tiles.items()},
            solid=rules.solid,
            focus=scene.hero,
            unit=UNIT,
            zones=tuple(_zones(scene, run, rules, ground)),
            click="bomb {x} {y}",
            scenery=scenery_key(f"{scene.table}.{place}.map", room.map),
        ),
        figures=(
            *_things(scene, run, rules),
            *[_monster(scene, run, rules, it, "foe", threats) for it in scene.foes],
            *(_monster(scene, run, rules, it, "ally", threats) for it in scene.friends),
            _hero(scene, run, known),
        ),
        hud=tuple(_hud(scene, run, rules, known)),
        text=(briefing(scene, run, rules),) if rules.briefing else (),
        controls=(
            *(Control(name, it, run.text(f"arena.control.{it}")) for name, it in commands.items()),
            *(Control(f"skill_{n}", f"cast {it}", known[it].name) for n, it in enumerate(known, 1)),
        ),
        words={"bomb X Y": run.text("arena.bomb_word"), **words},
        clock=None if stepping else Clock(rate, True, stop="stop", stretch=rules.pace.stretch),
        questions=dict(_questions(scene, run, known)) if stepping else {},
    )


def _questions(scene: Arena, run: Run, known: dict[str, Effect]) -> Iterator[tuple[str, Question]]:
    """A key or a button names no target, so a skill with several in reach asks for one."""
    hero = actors(run)[scene.hero]
    if scene.now < scene.skill_ready or hero.id in scene.held:
        return
    for key, skill in known.items():
        if len(targets := aiming.uses(run, hero, skill)) > 1:
            choices = tuple(_target(scene, run, skill, it) for it in targets if it)
            yield f"cast {key}", Question(skill.name, choices)


def _target(scene: Arena, run: Run, skill: Effect, aimed: Actor) -> Choice:
    body = scene.body(aimed) or scene
    (x, y), (to_x, to_y) = scene.tile, tile_at(body.x, body.y)
    legs = {"north": y - to_y, "south": to_y - y, "east": to_x - x, "west": x - to_x}
    where = " ".join(f"{far} {run.text(f'way.{way}')}" for way, far in legs.items() if far > 0)
    columns = f"{aimed.hp}/{aimed.max_hp}", where
    return Choice(aiming.command(skill, aimed), aimed.name, columns, look=aimed.look)


@lru_cache(maxsize=8)
def _bare_rows(rows: tuple[str, ...], tiles: str, floor: str) -> tuple[str, ...]:
    return tuple("".join(mark if mark in tiles else floor for mark in row) for row in rows)


def _hero(scene: Arena, run: Run, known: dict[str, Effect]) -> Figure:
    hero = actors(run)[scene.hero]
    if scene.now < scene.swiping_until:
        pose = "attack"
    elif hero.status_amount(BRACED):
        pose = "brace"
    else:
        pose = "idle" if scene.heading == "stop" else "walk"
    doing, way = (
        ("standing", scene.facing) if scene.heading == "stop" else ("running", scene.heading)
    )
    note = run.text(f"arena.{doing}", way=run.text(f"arena.control.{way}").lower())
    return Figure(
        hero.id, scene.look or hero.look, hero.name, "ally", scene.x, scene.y,
        facing=scene.facing, pose=pose, notes=(note,), badges=wording.badges(run, hero),
        about="\n".join(outlook(scene, run, hero, it) for it in known.values()),
    )  # fmt: skip


def _monster(
    scene: Arena, run: Run, rules: ArenaRules, it: Body, side: Side, threats: dict[object, str]
) -> Figure:
    """`threats` keeps what has been told of foes, since most of a crowd are alike."""
    actor, told = it.actor, ""
    if side == "foe":
        unlike = (actor.statuses or actor.abilities) and actor.id
        key = unlike or (actor.kind, actor.hp, actor.max_hp, *actor.stats.values())
        told = threats.get(key) or threats.setdefault(key, about(scene, run, rules, it))
    notes: tuple[str, ...] = (run.text("arena.carries", gold=it.loot),) if it.loot else ()
    if scene.mode == "step":
        notes += _marching(scene, run, rules, it)
    if actor.abilities:
        described = wording.nature(run, rulebook(run).of(scene.kind_of(it, rules)), actor)
        notes = tuple(filter(None, (*notes, wording.intent(run, actor))))
        skill = skills.announced(run, actor)
        coming = outlook(scene, run, actor, skill) if skill else ""
        told = " ".join(filter(None, (told, described, coming)))
    pose = "walk" if (it.dx or it.dy) and actor.id not in scene.held else "idle"
    return Figure(
        actor.id, actor.look, actor.name, side, it.x, it.y, scene.size_of(it, rules),
        "west" if it.faces_west else "east",
        "hurt" if it.touching or scene.now < it.red_until else pose,
        (Meter(run.text("arena.life"), actor.hp, actor.max_hp),) if actor.max_hp > 1 else (),
        notes, told, False, wording.badges(run, actor) if actor.statuses else (),
    )  # fmt: skip


def _marching(scene: Arena, run: Run, rules: ArenaRules, body: Body) -> tuple[str, ...]:
    """Which way a patrol is going, since a picture that stands still does not show it."""
    kind = scene.kind_of(body, rules)
    ways = WAYS.items() if kind.behaviour == "patrol" and kind.haste else ()
    going = (run.text(f"way.{way}") for way, step in ways if step == (body.dx, body.dy))
    return tuple(run.text("arena.marching", way=it) for it in going)


def _things(scene: Arena, run: Run, rules: ArenaRules) -> Iterator[Figure]:
    if scene.bomb:
        yield _thing("#bomb", rules.bomb, scene.bomb.tile)
    if scene.boss:
        return
    marked = rules.field_ground.marked
    if scene.keys:
        opened = Thing(rules.door.name, rules.door.open_look)
        door = _thing("#door", opened, marked[DOOR][0], "open")
    else:
        door = _thing("#door", rules.door, marked[DOOR][0], note=run.text("arena.door_shut"))
    if rules.briefing and scene.bosses < scene.goal:
        waits = behind_door(scene, run, rules)
        door = replace(door, notes=(*door.notes, waits), about=f"{waits} {rules.boss.about}")
    yield door
    shut = "" if scene.may_leave(rules) else run.text("arena.exit_shut")
    yield _thing("#exit", rules.exit, marked[EXIT][0], note=shut)
    if rules.prize and not scene.prize_taken:
        yield _thing("#prize", rules.prize, marked[PRIZE][0], note=rules.prize.warning)
    yield from _lying("coin", rules.coins.name, rules.coins.look, tuple(scene.lying_coins))
    yield from _lying("key", rules.keys.name, rules.keys.look, tuple(scene.lying_keys))


@lru_cache(maxsize=8)
def _lying(kind: str, name: str, look: str, spots: tuple[Spot, ...]) -> tuple[Figure, ...]:
    thing = Thing(name, look)
    return tuple(_thing(f"#{kind}{x},{y}", thing, (x, y)) for x, y in dict.fromkeys(spots))


def _thing(key: str, thing: Thing, spot: Spot, pose: str = "idle", note: str = "") -> Figure:
    x, y = spot[0] * UNIT, spot[1] * UNIT
    notes = (note,) if note else ()
    return Figure(key, thing.look, thing.name, x=x, y=y, pose=pose, notes=notes, about=note)


def _zones(scene: Arena, run: Run, rules: ArenaRules, ground: Ground) -> Iterator[Zone]:
    if rules.prize and not (scene.prize_taken or scene.boss):
        yield Zone("prize_zone", _disc(ground, ground.marked[PRIZE][0], _PRIZE_RING))
    for foe in scene.foes:
        if foe.asleep:
            hearing = rules.kinds[foe.actor.kind].hearing
            yield Zone("hearing_zone", _disc(ground, tile_at(foe.x, foe.y), hearing))
        elif foe.actor.intent and (tiles_aimed := aimed_at(scene, run, rules, foe)):
            yield Zone("aim_zone", tuple(sorted(tiles_aimed)))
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


def _hud(scene: Arena, run: Run, rules: ArenaRules, known: dict[str, Effect]) -> Iterator[Part]:
    hero, text = actors(run)[scene.hero], run.text
    if rules.boss.overheals:
        yield Counter(text("arena.lives"), hero.hp, "life")
    else:
        yield Meter(text("arena.life"), hero.hp, hero.max_hp)
    yield from panels.mana(run, hero)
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
    if scene.mode == "step":
        yield _control(scene, run, "attack", scene.claws_ready)
    brace = _control(scene, run, "brace", scene.brace_ready)
    yield (
        replace(brace, value=text("arena.on"), ready=True) if hero.status_amount(BRACED) else brace
    )
    yield _control(scene, run, "bomb", scene.bomb_ready)
    for skill in known.values():
        rests = hero.cooldowns.get(skill.path, 0)
        ready = scene.turn_ends.get(hero.id, 0) + (rests - 1) * rules.pace.turn if rests else 0
        ready = max(ready, scene.skill_ready)
        barred = ready <= scene.now and skills.obstacle(run, hero, skill)
        state = text("arena.barred") if barred else _readiness(scene, run, ready)
        yield Counter(skill.name, state, skill.record.look, ready=ready <= scene.now and not barred)


def _control(scene: Arena, run: Run, name: str, ready: int) -> Counter:
    label, state = run.text(f"arena.control.{name}"), _readiness(scene, run, ready)
    return Counter(label, state, ready=scene.now >= ready, icon=f"control_{name}")


def _readiness(scene: Arena, run: Run, ready: int) -> str:
    if scene.now >= ready:
        return run.text("arena.ready")
    if scene.mode == "step":
        return run.text("arena.steps", steps=scene.steps_until(scene.rules(run), ready))
    return run.text("arena.seconds", seconds=scene.seconds_until(ready))
