"""Coins, keys and the prize, and the alarm that taking them raises."""

from fivegates.kernel.run import Run
from fivegates.kernel.view import Spot
from fivegates.rules.actor import actors
from fivegates.scenes.arena import monsters
from fivegates.scenes.arena.content import ArenaRules
from fivegates.scenes.arena.ground import COIN, KEY, PRIZE, UNIT, corner_of
from fivegates.scenes.arena.state import ArenaState

# A paw's edge on a tile is not yet a grab.
_INSET = UNIT // 5
_OUTSET = UNIT - 1 - _INSET


def lay_out(scene: ArenaState, run: Run, rules: ArenaRules) -> None:
    scene.lying_keys = rules.field_ground.marked[KEY].copy()
    if rules.keys.only_one and scene.lying_keys:
        scene.lying_keys = [run.dice.pick(scene.lying_keys)]
    scene.lying_coins = rules.field_ground.marked[COIN].copy()
    for _ in range(rules.coins.lying):
        scene.lying_coins.append(_bare_spot(scene, run, rules))


def gather(scene: ArenaState, run: Run, rules: ArenaRules) -> None:
    left, right = (scene.x + _INSET) // UNIT, (scene.x + _OUTSET) // UNIT
    top, bottom = (scene.y + _INSET) // UNIT, (scene.y + _OUTSET) // UNIT
    if scene.searched == (left, right, top, bottom):
        return
    scene.searched = left, right, top, bottom
    for column in (left,) if left == right else (left, right):
        for row in (top,) if top == bottom else (top, bottom):
            spot = column, row
            if spot in scene.lying_keys:
                _take_key(scene, run, rules, spot)
                scene.searched = ()
            if spot in scene.lying_coins:
                _take_coin(scene, run, rules, spot)
                scene.searched = ()


def earn(scene: ArenaState, run: Run, gold: int) -> None:
    """Changes the hero's gold and the score alike; a theft is a negative amount."""
    stats = actors(run)[scene.hero].stats
    stats["gold"] = stats.get("gold", 0) + gold
    run.score += gold


def take_prize(scene: ArenaState, run: Run, rules: ArenaRules) -> None:
    if (prize := rules.prize) and not scene.prize_taken:
        scene.prize_taken = True
        earn(scene, run, prize.gold)
        run.count("prizes")
        at = corner_of(rules.field_ground.marked[PRIZE][0])
        run.tell("gained", "arena.prize", scene.hero, "", prize.gold, at, prize=prize.name)
        if prize.wakes:
            monsters.call_in(scene, run, rules, prize.wakes)
            run.tell("noticed", "arena.woken", amount=len(prize.wakes))
        raise_alarm(scene, run, rules)


def _take_key(scene: ArenaState, run: Run, rules: ArenaRules, spot: Spot) -> None:
    scene.lying_keys.remove(spot)
    if rules.keys.in_parts and (left := len(scene.lying_keys)):
        run.tell(
            "gained", "arena.key_part", scene.hero, "", left, corner_of(spot), key=rules.keys.name
        )
        return
    scene.keys += 1
    run.count("keys")
    run.tell("gained", "arena.key", scene.hero, at=corner_of(spot), door=rules.door.name)


def _take_coin(scene: ArenaState, run: Run, rules: ArenaRules, spot: Spot) -> None:
    if not rules.coins.finite:
        scene.lying_coins.append(_bare_spot(scene, run, rules))
    scene.lying_coins.remove(spot)
    scene.coins += 1
    earn(scene, run, rules.coins.worth)
    run.count("coins")
    every = rules.keys.every
    wanted = every and -scene.coins % every
    key_due = every and not wanted
    if key_due:
        scene.lying_keys.append(_bare_spot(scene, run, rules))
    run.tell(
        "gained", _coin_line(scene, rules), scene.hero, "", rules.coins.worth, corner_of(spot),
        coins=scene.coins, left=len(scene.lying_coins), wanted=wanted,
        door=rules.door.name, exit=rules.exit.name,
    )  # fmt: skip
    if key_due:
        run.tell("said", "arena.key_appeared", at=corner_of(scene.lying_keys[-1]))
    raise_alarm(scene, run, rules)


def _coin_line(scene: ArenaState, rules: ArenaRules) -> str:
    """Coins would push all else out of a one-line log, so their line repeats what to do next."""
    if rules.coins.finite or not rules.keys.every:
        return "arena.coin"
    if scene.bosses >= scene.goal:
        return "arena.coin_exit"
    if scene.keys:
        return "arena.coin_door"
    return "arena.coin_key" if scene.lying_keys else "arena.coin_more"


def raise_alarm(scene: ArenaState, run: Run, rules: ArenaRules) -> None:
    if alarm := rules.alarm:
        tripped = rules.prize.alarm if rules.prize and scene.prize_taken else 0
        tripped += rules.boss.alarm * scene.bosses
        level = min(scene.coins // alarm.coins_per_level + tripped, alarm.levels)
        if level > scene.alarm:
            monsters.spawn(scene, run, rules, (level - scene.alarm) * alarm.guards)
            for called in alarm.calls[scene.alarm : level]:
                monsters.call_in(scene, run, rules, called)
            run.count("alarm", level - scene.alarm)
            scene.alarm = level
            run.tell("noticed", "arena.alarm", amount=level, most=alarm.levels)


def _bare_spot(scene: ArenaState, run: Run, rules: ArenaRules) -> Spot:
    ground, taken = rules.field_ground, (*scene.lying_coins, *scene.lying_keys, scene.tile)
    return ground.draw(run.dice, taken) or run.dice.pick(ground.free)
