"""The skilled bot against announced moves: each action is priced in the life that it saves."""

from collections.abc import Callable, Iterator
from math import inf

from fivegates.kernel.run import Run
from fivegates.rules.actor import Actor
from fivegates.rules.effects import forecast, skills
from fivegates.rules.effects.forecast import worst
from fivegates.rules.effects.rulebook import Effect
from fivegates.rules.effects.triggers import stat_of
from fivegates.rules.items import carried, items_of
from fivegates.rules.potions import healing
from fivegates.scenes.battle import casting, monsters, risks, striking, tactics
from fivegates.scenes.battle.state import BattleState, move, stance, standing

_MAGIC = 0.8
"""The life that a point of magic is worth keeping for."""
_TRIP_MAGIC = 1.5
"""The same for a trip, whose whole worth is counted at once."""
_DEEDS = {"strength": 3.0, "summon": 2.0, "steal": 0.4, "burst": 0.0, "heal self": 0.5}
"""What a monster's step that is no blow costs the heroes, in its blows; any other costs one."""
_TAMED = 0.7
"""The share of a monster's damage that gets past good play."""


def plan(battle: BattleState, run: Run) -> str:
    prices, best = _Prices(battle, run), ""
    for worth, command in prices.of_actions():
        if worth > prices.to_beat:
            prices.to_beat, best = worth, command
    return best


def skill_gain(
    battle: BattleState, run: Run, foe: Actor, coming: Callable[[Actor], float] | None = None
) -> Iterator[tuple[float, str]]:
    """The best of the hero's skills other than bolts, by its forecast against attacking `foe`.

    `coming` prices an announced move, which a forecast takes for a plain blow.
    """
    hero = battle.hero(run)
    keys = {
        it: key for key, it in casting.castable(run, hero).items() if not casting.is_bolt(run, it)
    }
    if best := forecast.best_skill(run, hero, keys):
        worth, skill, aimed = best
        plain = min(worst(run, hero, foe, battle.harm(run, hero, foe)), foe.hp)
        plain_worth = plain * (100 - stat_of(run, foe, "dodge")) / 100
        if coming and aimed and aimed in battle.targets(run).values():
            stopped = forecast.chance_to_stop(run, hero, skill, aimed)
            worth += stopped * (coming(aimed) - stat_of(run, aimed, "attack"))
        price = skill.mana_cost * _MAGIC / 2
        yield worth - plain_worth - price, casting.command(battle, keys[skill], aimed)


class _Prices:
    def __init__(self, battle: BattleState, run: Run) -> None:
        self.battle, self.run, self.hero = battle, run, battle.hero(run)
        self.team, self.foes = standing(run, battle.heroes), battle.targets(run)
        self.to_beat = -inf
        """The best price so far. An action that cannot pass it is not played out."""
        self._worst: dict[tuple[int, int], int] = {}
        self.pace = sum(stat_of(run, each, "attack") for each in self.team) + 1
        self.threat = {index: self._threat(foe) for index, foe in self.foes.items()}
        urgency = {index: self.threat[index] / foe.hp for index, foe in self.foes.items()}
        # Damage to a foe brings forward its fall, and that of all who are to fall after it.
        self.rate = {
            index: sum(self.threat[it] for it in urgency if urgency[it] <= own) / self.pace
            for index, own in urgency.items()
        }

    def _threat(self, foe: Actor) -> float:
        """Its cost in an average round."""
        cycle = skills.cycle_of(self.run, foe) if foe.intent else []
        if not cycle:
            return self.battle.harm(self.run, foe, self.hero)
        total = sum(
            sum(monsters.forces(self.run, foe, each))
            * (len(self.team) if each.record.target == "foes" else 1)
            * (1 if stance(each).pierces else _TAMED)
            + self._deeds(foe, each)
            for each in cycle
        )
        return total * self.battle.damage_percent / 100 / len(cycle)

    def _deeds(self, foe: Actor, means: Effect | None) -> float:
        blows = 0.0
        for deed, to in monsters.deeds(means):
            if not (to in ("other_allies", "hurt_ally") and len(self.foes) == 1):
                blows += _DEEDS.get(deed, 1)
        return blows * self.battle.base_figure(self.run, foe, "attack")

    def _blows(self, foe: Actor, hero: Actor) -> list[int]:
        forces = monsters.forces(self.run, foe, move(self.run, foe))
        return [self.battle.harm(self.run, foe, hero, force) for force in forces]

    def _coming(self, foe: Actor) -> float:
        """The cost of its move in this round."""
        battle, run, chosen = self.battle, self.run, move(self.run, foe)
        cost = self._deeds(foe, chosen)
        for each in monsters.victims(battle, run, foe):
            braced, blows = each.id in battle.braced, self._blows(foe, each)
            saved = sum(striking.blocked(battle, run, chosen, it) for it in blows) * braced
            cost += _dread(each, sum(blows) - saved)
        return cost

    def _dealing(self, index: int, harm: int, coming: float) -> float:
        foe = self.foes[index]
        if (dealt := self._worst.get((index, harm))) is None:
            dealt = self._worst[index, harm] = worst(self.run, self.hero, foe, harm)
        if dealt >= foe.hp:
            return coming + max(foe.hp, self.pace / len(self.team)) * self.rate[index]
        return dealt * self.rate[index]

    def of_actions(self) -> Iterator[tuple[float, str]]:
        battle, run, hero, items = self.battle, self.run, self.hero, items_of(self.run)
        mana, tripping = hero.stats.get("mana", 0), tactics.trip_cost(battle, run, hero)
        spells, attacks = casting.bolts(run, hero), []
        for index, foe in self.foes.items():
            coming, lands = self._coming(foe), 1 - stat_of(run, foe, "dodge") / 100
            harm = casting.harm(battle, run, hero, foe, None)
            back = risks.answer(battle, run, foe, hero)
            back = 0 if back and worst(run, hero, foe, harm) >= foe.hp else back
            worth = self._dealing(index, harm, coming) - _dread(hero, back)
            attacks.append((worth * lands, index))
            yield worth * lands, f"attack {index + 1}"
            for key, spell in spells.items():
                cost = spell.mana_cost
                worth = self._casting(index, spell, coming, mana >= 2 * cost)
                yield worth * lands - cost * _MAGIC, f"cast {key} {index + 1}"
            if tripping is not None and striking.stoppable(run, foe):
                worth = self._dealing(index, tactics.trip_harm(battle, run, hero, foe), 0)
                price = self._worth_of_a_trip() if tripping == 0 else tripping * _TRIP_MAGIC
                yield worth + coming - price, f"trip {index + 1}"
        best, index = max(attacks)
        for gain, command in skill_gain(battle, run, self.foes[index], self._coming):
            yield best + gain, command
        risk = 0 if risks.is_left_alone(battle, run, hero) else risks.losses(battle, run)[hero.id]
        if battle.can_brace(run):
            yield from self._guarding(risk)
        risk += max(risks.answer(battle, run, foe, hero) for foe in self.foes.values())
        for key, potion in carried(hero, items.potions).items():
            if hero.hp <= risk < hero.hp + healing(run, hero, potion):
                yield _dread(hero, risk), f"drink {key}"

    def _worth_of_a_trip(self) -> float:
        """Keeping it is worth less as the battle nears its end."""
        rounds = sum(foe.hp for foe in self.foes.values()) / self.pace
        return max(self.threat.values()) * min(rounds / 3, 1.2)

    def _casting(self, index: int, spell: Effect, coming: float, can_follow: bool) -> float:
        battle, run, foe = self.battle, self.run, self.foes[index]
        harm = casting.harm(battle, run, self.hero, foe, spell)
        worth = self._dealing(index, harm, coming)
        combo = striking.combo(battle, run, foe, casting.element(spell))
        if combo and combo.splash:
            others = (it for it in self.foes if it != index)
            worth += sum(self._dealing(it, harm * combo.splash // 100, 0) for it in others)
        if harm >= foe.hp:
            return worth
        if combo and combo.stops and striking.stoppable(run, foe):
            worth += coming
        elif (left := casting.weakening(run, self.hero, foe, spell)).figure == "attack":
            worth += min(left.amount, coming)
        bonuses = (
            each.bonus
            for each in battle.rules(run).combos
            if each.first == spell.record.element and (can_follow or each.then == "weapon")
        )
        later = min(harm * max(bonuses, default=0) / 200, max(foe.hp - 2 * harm, 0))
        return worth + later * self.rate[index]

    def _guarding(self, risk: int) -> Iterator[tuple[float, str]]:
        battle, run, hero = self.battle, self.run, self.hero
        friends = {"brace": None} | {
            f"cover {battle.heroes.index(each.id) + 1}": each
            for each in tactics.exposed(battle, run, hero)
        }
        for command, friend in friends.items():
            spared = self._aimed_at(friend) if friend else 0
            if self._guard(risk, 0, friend, spared) > self.to_beat:
                after = risks.losses(battle, run, True, friend.id if friend else "")[hero.id]
                yield self._guard(risk, after, friend, spared), command

    def _guard(self, risk: int, after: int, friend: Actor | None, spared: int) -> float:
        """Its worth if it leaves the hero to lose `after` in place of `risk`."""
        hero = self.hero
        riposte = striking.riposte(self.battle, self.run, hero, max(risk + spared - after, 0))
        # Fainting next round instead of this one is little gain, so fear counts for less.
        worth = (_dread(hero, risk) + risk) / 2 - _dread(hero, after)
        worth += _dread(friend, spared) if friend else 0
        return worth + riposte * max(self.rate.values()) - 0.01

    def _aimed_at(self, friend: Actor) -> int:
        if friend.id in self.battle.braced:
            return 0
        return sum(
            sum(self._blows(foe, friend))
            for foe in self.foes.values()
            if monsters.victims(self.battle, self.run, foe) == [friend]
        )


def _dread(hero: Actor, harm: int) -> float:
    """A loss of life counts for more if it would fell the hero."""
    return harm + (hero.max_hp if harm >= hero.hp else 0)
