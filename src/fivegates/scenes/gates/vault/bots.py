"""Burglars. They decide once a stretch, so that they play every tempo at a person's pace."""

from collections.abc import Callable
from functools import lru_cache

from fivegates.kernel.bots import Bot, Tactic
from fivegates.kernel.run import Run
from fivegates.kernel.view import WAYS, Spot
from fivegates.rules.actor import actors
from fivegates.rules.space.grid import FAR
from fivegates.scenes.arena import casting, monsters
from fivegates.scenes.arena.content import ArenaRules
from fivegates.scenes.arena.ground import DOOR, EXIT, PRIZE, UNIT, Ground, tile_at
from fivegates.scenes.arena.reach import TOUCH, aimed_at, best_facing, in_blast, middle
from fivegates.scenes.arena.scene import Arena
from fivegates.scenes.arena.state import Body

_NEAR = 5 * UNIT
_DETOUR = 10
_DASH = 4
_PERCENT_OF_LIFE_FOR_COINS = 60
_PERCENT_OF_LIFE_FOR_THE_PRIZE = 70
_MOVES = {**WAYS, "stop": (0, 0)}

Plan = Callable[[Arena, Run, ArenaRules], str]


def _paced(paws: Plan, feet: Plan, casts: bool = False) -> Tactic:
    """`paws` attacks, braces or bombs, or says nothing; `feet` then gives the way to go."""

    def tactic(scene: Arena, run: Run, bot: Bot) -> str:
        if scene.mode != "step" and scene.now in bot.memory.get("running", ()):
            return "wait"
        if scene.hero in scene.held:
            return "wait"
        rules = scene.rules(run)
        if casts and (cast := casting.advice(scene, run, bot, bool(_awake_nearby(scene)))):
            return cast
        if action := paws(scene, run, rules):
            return action
        bot.memory["running"] = range(scene.now, scene.now + rules.pace.stretch)
        return feet(scene, run, rules)

    return tactic


def _flail(scene: Arena, run: Run, rules: ArenaRules) -> str:
    return "attack" if scene.now >= scene.claws_ready else ""


def _rush(scene: Arena, run: Run, rules: ArenaRules) -> str:
    if scene.boss and best_facing(scene, rules):
        return "stop"
    return scene.ground(rules).heading_to(scene.tile, _errand(scene, rules))


def _fight(scene: Arena, run: Run, rules: ArenaRules) -> str:
    if scene.now >= scene.brace_ready and _is_aimed_at(scene, run, rules):
        return "brace"
    if not (near := _awake_nearby(scene)):
        return ""
    if scene.now >= scene.claws_ready and best_facing(scene, rules):
        return "attack"
    if scene.now >= scene.brace_ready and _peril(scene, rules, near, scene.tile) > 1:
        return "brace"
    if scene.now >= scene.bomb_ready and not scene.boss and len(_hunters(scene, rules, near)) > 1:
        return "bomb"
    return ""


def _is_aimed_at(scene: Arena, run: Run, rules: ArenaRules) -> bool:
    """Whether a blow that has been announced would reach the cat within the next stretch."""
    soon = scene.now + rules.pace.stretch
    due = (it for it in scene.foes if scene.turn_ends.get(it.actor.id, FAR) <= soon)
    return any(scene.tile in aimed_at(scene, run, rules, it) for it in due)


def _spar(scene: Arena, run: Run, rules: ArenaRules, boss: Body) -> str:
    """Closes in, but keeps out of the reach of an announced blow if the way out is short."""
    ground, here, wanted = scene.ground(rules), scene.tile, _rush(scene, run, rules)
    aimed, (dx, dy) = aimed_at(scene, run, rules, boss), _MOVES[wanted]
    if here not in aimed:
        return "stop" if (here[0] + dx, here[1] + dy) in aimed else wanted
    safe = next((it for it in ground.reachable(here) if it not in aimed), here)
    return ground.heading_to(here, safe) if ground.steps(here, safe) <= _DASH else wanted


def _sneak(scene: Arena, run: Run, rules: ArenaRules) -> str:
    """Goes round sleepers, lets hunters come to the claws, and steps where there is least peril."""
    ground, here, near = scene.ground(rules), scene.tile, _awake_nearby(scene)
    if scene.boss:
        wanted = _spar(scene, run, rules, scene.boss)
    elif _hunters(scene, rules, near):
        wanted = "stop"
    else:
        quiet = _quiet(scene, rules)
        goal = _loot(scene, run, rules, quiet) or _errand(scene, rules)
        wanted = (quiet if _walk(quiet, here, goal) < FAR else ground).heading_to(here, goal)
    if not (near or scene.slam):
        return wanted
    spots = {way: (here[0] + dx, here[1] + dy) for way, (dx, dy) in _MOVES.items()}
    if not _peril(scene, rules, near, spots[wanted]):
        return wanted
    ways = (way for way in (wanted, "stop", *WAYS) if ground.is_open(*spots[way]))
    return min(ways, key=lambda way: _peril(scene, rules, near, spots[way]))


careless = _paced(_flail, _rush)
skilled = _paced(_fight, _sneak, casts=True)


def _errand(scene: Arena, rules: ArenaRules) -> Spot:
    if boss := scene.boss:
        return tile_at(*middle(scene, rules, boss))
    ground = rules.field_ground
    spots = ground.marked[EXIT]
    if not scene.may_leave(rules):
        keys = sorted(scene.lying_keys, key=lambda it: ground.steps(scene.tile, it))
        spots = ground.marked[DOOR] if scene.keys else keys or scene.lying_coins or spots
    # A door underfoot acts only on being walked into again.
    return ground.start if spots[0] == scene.tile else spots[0]


def _loot(scene: Arena, run: Run, rules: ArenaRules, quiet: Ground) -> Spot | None:
    """Coins on the way in, and the prize on the way out, while there is life to spare."""
    hero, here = actors(run)[scene.hero], scene.tile
    life = hero.hp * 100 // hero.max_hp
    if scene.may_leave(rules):
        daring = rules.prize and not scene.prize_taken and life >= _PERCENT_OF_LIFE_FOR_THE_PRIZE
        return rules.field_ground.marked[PRIZE][0] if daring else None
    if life < _PERCENT_OF_LIFE_FOR_COINS or not (rules.coins.finite and scene.lying_coins):
        return None
    goal = _errand(scene, rules)
    direct = _walk(quiet, here, goal)
    coins = [
        (steps, coin)
        for coin in scene.lying_coins
        if (onward := quiet.steps(coin, goal)) <= direct + _DETOUR < FAR
        and (steps := _walk(quiet, here, coin)) + onward <= direct + _DETOUR
    ]
    return min(coins)[1] if coins else None


def _walk(quiet: Ground, here: Spot, goal: Spot) -> int:
    """It may start within earshot, but not end there. Goals stay put, so searches are kept."""
    if quiet.is_open(*here) and quiet.is_open(*goal):
        return quiet.steps(here, goal)
    return quiet.steps(goal, here)


def _quiet(scene: Arena, rules: ArenaRules) -> Ground:
    sleepers = tuple(
        (tile_at(foe.x, foe.y), rules.kinds[foe.actor.kind].hearing)
        for foe in scene.monsters
        if foe.asleep
    )
    return _without_earshot(rules.field_ground, sleepers)


@lru_cache(maxsize=16)
def _without_earshot(ground: Ground, sleepers: tuple[tuple[Spot, int], ...]) -> Ground:
    def heard(x: int, y: int) -> bool:
        return any(in_blast(x * UNIT, y * UNIT, at, hearing) for at, hearing in sleepers)

    # No map can hold a space, so it stands for all that the burglar keeps off.
    rows = tuple(
        "".join(
            mark if (x, y) == ground.start or (ground.is_open(x, y) and not heard(x, y)) else " "
            for x, mark in enumerate(row)
        )
        for y, row in enumerate(ground.rows)
    )
    return Ground(rows, " ")


def _awake_nearby(scene: Arena) -> list[Body]:
    x, y = scene.x, scene.y
    return [
        foe
        for foe in scene.foes
        if -_NEAR < foe.x - x < _NEAR and -_NEAR < foe.y - y < _NEAR and not foe.asleep
    ]


def _hunters(scene: Arena, rules: ArenaRules, near: list[Body]) -> list[Body]:
    return [
        foe
        for foe in near
        if scene.kind_of(foe, rules).behaviour in ("chase", "steal")
        and not foe.loot
        and rules.field_ground.steps(tile_at(foe.x, foe.y), scene.tile) <= 4
    ]


def _peril(scene: Arena, rules: ArenaRules, near: list[Body], spot: Spot) -> float:
    """0 for a safe tile, and above 1 where a blow would land within the next stretch."""
    x, y, peril = spot[0] * UNIT, spot[1] * UNIT, 0.0
    common = monsters.speed(scene, rules)
    for foe in near:
        width, height = scene.size_of(foe, rules)
        stride = common * scene.kind_of(foe, rules).haste // 100 * rules.pace.stretch
        gap_x = max(foe.x - x, x - foe.x - (width - 1) * UNIT, 0)
        gap_y = max(foe.y - y, y - foe.y - (height - 1) * UNIT, 0)
        if (gap := max(gap_x, gap_y)) < TOUCH + stride:
            peril += 2 - (gap + gap_x + gap_y) / (3 * (TOUCH + stride))
    if scene.slam and (slam := rules.boss.slam):
        urgent = scene.slam.lands - scene.now <= rules.pace.stretch
        for column, row in scene.slam.tiles:
            if in_blast(x, y, (column, row), slam.radius + 3):
                peril += urgent + 0.9 / (1 + abs(column - spot[0]) + abs(row - spot[1]))
    return peril
