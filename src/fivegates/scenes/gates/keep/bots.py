"""Neither bot solves a fight. The skilled one reckons with means, from the figures on screen."""

from collections.abc import Callable
from functools import cache

from msgspec.structs import replace

from fivegates.kernel.bots import Bot
from fivegates.kernel.run import Run
from fivegates.rules.abilities import worst
from fivegates.scenes.gates.keep.content import Loot, Monster
from fivegates.scenes.gates.keep.scene import Keep
from fivegates.scenes.rooms.content import Weapon
from fivegates.scenes.rooms.scene import FOE, armed

# What the skilled bot would give for things, as shares of full life.
_SWAP, _GOLD, _EDGE, _ARMOUR, _SAP = 0.04, 0.002, 0.006, 0.07, 0.003
_CAUTION = 1.4
_RESERVE = 0.3
"""The life that it means to have left, whatever it takes on by choice."""


def careless(keep: Keep, run: Run, bot: Bot) -> str:
    """Takes the fewest doors to the boss with the weapon in hand, and leaves."""
    if keep.alarms:
        return "leave"
    return f"open {_route(keep, keep.find('boss'), lambda number: 1)[0] + 1}"


def skilled(keep: Keep, run: Run, bot: Bot) -> str:
    leader, boss, danger = keep.leader(run), keep.find("boss"), keep.find("danger")
    life, attack, armour = leader.hp / leader.max_hp, keep.attack(run), keep.armour(run)
    weapons = {style: keep.weapon(run, style) for style in keep.styles(run)}

    @cache
    def losses(number: int) -> dict[str, float]:
        monster = keep.monster(run, number)
        foe = armed(FOE, "", monster, monster.weapon)
        hurt = replace(foe, hp=foe.hp - 1)
        bonuses = tuple(worst(leader, it, attack) - attack for it in (foe, hurt))
        return {
            key: _reckon(it, bonuses, armour, monster) / leader.max_hp
            for key, it in weapons.items()
        }

    def costs(number: int) -> dict[str, float]:
        """A swap has its price, and the last one is dear while the boss may need it."""
        swap = _SWAP if keep.used and not keep.alarms else 0.001
        if keep.swaps == 1 and keep.used and not keep.alarms and number != boss:
            spare = {key: loss - min(losses(boss).values()) for key, loss in losses(boss).items()}
            return {
                key: loss + (key != keep.used) * (swap + spare[key])
                for key, loss in losses(number).items()
            }
        return {key: loss + (key != keep.used) * swap for key, loss in losses(number).items()}

    def pick(number: int) -> str:
        prices = losses(number) if number == boss else costs(number)
        return min(prices, key=prices.__getitem__)

    @cache
    def net(number: int) -> float:
        return min(costs(number).values()) - _worth(keep, keep.loot(run, number), life)

    def toll(rooms: list[int]) -> float:
        return sum(losses(number)[pick(number)] for number in {*rooms})

    def way_to(goal: int) -> list[int]:
        return _route(keep, goal, lambda number: max(net(number), 0.001))

    owed, prize = way_to(boss), way_to(danger)
    bargains = [it for it in keep.doors() if it not in (boss, danger) and net(it) < 0]
    wanted = [[it] for it in sorted(bargains, key=net)] + [prize] * bool(prize and keep.alarms)
    safe = (
        way
        for way in wanted
        if life - _CAUTION * toll(way + owed) + _healing(keep, run, way) > _RESERVE
    )
    if not (way := next(safe, owed)):
        return "leave"
    return f"open {way[0] + 1}" if pick(way[0]) == keep.style else f"wield {pick(way[0])}"


def _healing(keep: Keep, run: Run, rooms: list[int]) -> float:
    return sum(keep.loot(run, number).life for number in rooms) / 100


def _worth(keep: Keep, loot: Loot, life: float) -> float:
    now = min(loot.life / 100, 1 - life) + loot.gold * _GOLD
    later = loot.edge * _EDGE + loot.armour * _ARMOUR + loot.swaps * _SWAP + loot.sap * _SAP
    return now if keep.alarms else now + later


def _route(keep: Keep, goal: int, cost: Callable[[int], float]) -> list[int]:
    """The cheapest rooms to win, in order, up to the goal; none if it is won already."""
    if keep.halls[goal].cleared:
        return []
    waiting = {number: (cost(number), [number]) for number in keep.doors()}
    done = {number for number, hall in enumerate(keep.halls) if hall.cleared}
    while (nearest := min(waiting, key=waiting.__getitem__)) != goal:
        spent, way = waiting.pop(nearest)
        done.add(nearest)
        for to in keep.halls[nearest].doors:
            if to not in done:
                waiting.setdefault(to, (spent + cost(to), [*way, to]))
    return waiting[goal][1]


def _reckon(weapon: Weapon, bonuses: tuple[int, ...], armour: int, monster: Monster) -> float:
    """The life that a fight would cost if every swing did its mean.

    `bonuses` are what abilities add to a blow at an unhurt foe, and at a hurt one.
    """
    theirs = monster.weapon
    lands = theirs.chance / 100

    def after(hp: float, percent: int, share: float = 1) -> float:
        blow = max(weapon.damage * percent // 100 - monster.armour, 1) + bonuses[hp < hits]
        return hp - share * blow if percent else hp

    # Getting up again, and drinking blood, come to much the same as more life.
    extra = {"revive": 1.0, "leech": theirs.damage * lands * 0.03}
    hits = monster.hits + sum(it.amount * extra.get(it.effect, 0) for it in monster.abilities)

    def fought(lead: int) -> float:
        foes, lost, swings = [float(hits)] * monster.count, 0.0, 0
        for turn in range(20):
            for _ in range(max(lead, 0) if turn == 0 else int(turn >= -lead)):
                foes = [after(hp, weapon.cleave if i else 100) for i, hp in enumerate(foes)]
                foes = [hp for hp in foes if hp > 0]
            if not foes:
                break
            for _ in range(theirs.flurry or 1):
                swings += 1
                heavy = theirs.heavy if theirs.windup and not swings % theirs.windup else 100
                lost += len(foes) * lands * max(theirs.damage * heavy // 100 - armour, 1)
                foes = [left for hp in foes if (left := after(hp, weapon.riposte, 1 - lands)) > 0]
        return lost

    lead = weapon.reach - theirs.reach
    return fought(lead) if lead else (fought(1) + fought(-1)) / 2
