"""Neither bot solves a fight. The skilled one reckons with means, from the figures on screen."""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from fivegates.kernel.bots import Bot
from fivegates.kernel.run import Run
from fivegates.kernel.search import cheapest_first
from fivegates.rules.actor import Actor
from fivegates.rules.effects.forecast import worst
from fivegates.rules.effects.rulebook import rulebook
from fivegates.rules.effects.triggers import Blow, StepContext
from fivegates.scenes.gates.keep.content import Loot
from fivegates.scenes.gates.keep.scene import Keep
from fivegates.scenes.swings.content import Weapon

# What the skilled bot would give for things, as shares of full life.
_SWAP, _GOLD, _EDGE, _ARMOUR, _SAP = 0.04, 0.002, 0.006, 0.07, 0.003
_CAUTION = 1.4
_RESERVE = 0.3
"""The life that it means to have left, whatever it takes on by choice."""


class _Arms(NamedTuple):
    """A weapon's numbers alone. Most reckonings recur at the next door, and are kept by these."""

    damage: int
    chance: int
    reach: int
    cleave: int
    riposte: int
    flurry: int
    windup: int
    heavy: int


def careless(keep: Keep, run: Run, bot: Bot) -> str:
    """Takes the fewest doors to the boss with the weapon in hand, and leaves."""
    if keep.alarms:
        return "leave"
    return f"open {_route(keep, keep.find('boss'), lambda number: 1)[0] + 1}"


def skilled(keep: Keep, run: Run, bot: Bot) -> str:
    leader, boss, danger = keep.leader(run), keep.find("boss"), keep.find("danger")
    life, attack, armour = leader.hp / leader.max_hp, keep.attack(run), keep.armour(run)
    rules = keep.rules(run)
    weapons = {it: _arms(rules.styles[it], keep.damage(run, it)) for it in keep.styles(run)}

    @cache
    def losses(number: int) -> dict[str, float]:
        foe, record = keep.monster(run, number), keep.halls[number].guard(rules)
        hurt = replace(foe, hp=foe.hp - 1)
        bonuses = tuple(worst(run, leader, it, attack) - attack for it in (foe, hurt))
        hits = foe.hp + _second_wind(run, foe, record.weapon)
        theirs = _arms(record.weapon, foe.stats["damage"])
        return {
            key: _reckon(it, bonuses, armour, theirs, hits, foe.stats["defence"], record.count)
            / leader.max_hp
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

    owed, prize = way_to(boss), way_to(danger) if keep.alarms else []
    bargains = [it for it in keep.doors() if it not in (boss, danger) and net(it) < 0]
    wanted = [[it] for it in sorted(bargains, key=net)] + [prize] * bool(prize)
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
    met = {number for number, hall in enumerate(keep.halls) if hall.cleared} | {*keep.doors()}

    def onward(offer: tuple[float, list[int]]) -> Iterator[tuple[float, list[int]]]:
        # A room costs the same by any door, so the first way to it is the best.
        spent, way = offer
        for to in keep.halls[way[-1]].doors:
            if to not in met:
                met.add(to)
                yield spent + cost(to), [*way, to]

    doors = [(cost(number), [number]) for number in keep.doors()]
    offers = cheapest_first(doors, onward, lambda offer: offer[1][-1])
    return next(way for _, way in offers if way[-1] == goal)


def _second_wind(run: Run, foe: Actor, weapon: Weapon) -> int:
    """Getting up again, and healing over three turns, come to much the same as more life."""
    times = {"revive": 1, "heal": 3 * weapon.chance / 100}
    blow = Blow(foe, foe, foe.stats["damage"])
    return round(
        sum(
            StepContext(run, foe, effect, foe, blow=blow).amount(step) * times[step.verb.name]
            for effect in map(rulebook(run).effect, foe.abilities)
            for step in effect.steps
            if step.verb.name in times
        )
    )


def _arms(it: Weapon, damage: int) -> _Arms:
    return _Arms(damage, it.chance, it.reach, it.cleave, it.riposte, it.flurry, it.windup, it.heavy)


@lru_cache(maxsize=256)
def _reckon(
    weapon: _Arms,
    bonuses: tuple[int, ...],
    armour: int,
    theirs: _Arms,
    hits: int,
    defence: int,
    count: int,
) -> float:
    """The life that a fight would cost if every swing did its mean.

    `bonuses` are what abilities add to a blow at an unhurt foe, and at a hurt one.
    """
    lands = theirs.chance / 100

    def after(hp: float, percent: int, share: float = 1) -> float:
        blow = max(weapon.damage * percent // 100 - defence, 1) + bonuses[hp < hits]
        return hp - share * blow if percent else hp

    def fought(lead: int) -> float:
        foes, lost, swings = [float(hits)] * count, 0.0, 0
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
