"""The skilled bot against announced moves: each action is priced in the life that it saves."""

from collections.abc import Iterator

from fivegates.kernel.run import Run
from fivegates.rules.abilities import worst
from fivegates.rules.actor import Actor
from fivegates.rules.items import Spell, carried, drinkable, items_of
from fivegates.scenes.battle import monsters, tactics
from fivegates.scenes.battle.content import Move
from fivegates.scenes.battle.stakes import answer, at_risk
from fivegates.scenes.battle.state import BattleState, standing

_MAGIC = 0.8
"""The life that a point of magic is worth keeping for."""
_TRIP_MAGIC = 1.5
"""The same for a trip, whose whole worth is counted at once."""
_DEEDS = {"rally": 3.0, "mend": 1.0, "raise": 1.0, "drain": 0.5, "steal": 0.4, "flee": 1.0}
"""What a deed costs the heroes, in blows of the monster's."""
_TAMED = 0.7
"""The share of a monster's damage that gets past good play."""


def plan(battle: BattleState, run: Run) -> str:
    return max(_Prices(battle, run).of_actions(), key=lambda priced: priced[0])[1]


class _Prices:
    def __init__(self, battle: BattleState, run: Run) -> None:
        self.battle, self.run, self.hero = battle, run, battle.hero(run)
        self.team, self.foes = standing(run, battle.heroes), battle.targets(run)
        self.pace = sum(battle.attack(run, each) for each in self.team) + 1
        self.threat = {index: self._threat(foe) for index, foe in self.foes.items()}
        urgency = {index: self.threat[index] / foe.hp for index, foe in self.foes.items()}
        # Damage to a foe brings forward its fall, and that of all who are to fall after it.
        self.rate = {
            index: sum(self.threat[it] for it in urgency if urgency[it] <= own) / self.pace
            for index, own in urgency.items()
        }

    def _threat(self, foe: Actor) -> float:
        """Its cost in an average round."""
        if foe.id not in self.battle.intents:
            return self.battle.harm(self.run, foe, self.hero)
        routine = self.battle.routine(self.run, foe)
        blow = foe.stats.get("damage", 0) * self.battle.might / 100
        total = sum(
            move.force * move.hits * (len(self.team) if move.aim == "all" else 1) / 100
            * (1 if move.pierces else _TAMED)
            + self._deed(move)
            for move in routine
        )  # fmt: skip
        return blow * total / len(routine)

    def _deed(self, move: Move) -> float:
        idle = move.deed in ("rally", "mend") and len(self.foes) == 1
        return 0 if idle else _DEEDS.get(move.deed, 0)

    def _coming(self, foe: Actor) -> float:
        """The cost of its move in this round."""
        battle, run = self.battle, self.run
        if not (move := battle.move(run, foe)):
            return 0
        cost = self._deed(move) * foe.stats.get("damage", 0)
        for each in monsters.victims(battle, run, foe, move):
            harm = monsters.blow(battle, run, foe, each, move.force)
            harm -= monsters.blocked(battle, run, move, harm) * (each.id in battle.braced)
            cost += _dread(each, harm * move.hits)
        return cost

    def _dealing(self, index: int, harm: int, coming: float) -> float:
        foe = self.foes[index]
        dealt = worst(self.hero, foe, harm)
        if dealt >= foe.hp:
            return coming + max(foe.hp, self.pace / len(self.team)) * self.rate[index]
        return dealt * self.rate[index]

    def of_actions(self) -> Iterator[tuple[float, str]]:
        battle, run, hero, items = self.battle, self.run, self.hero, items_of(self.run)
        mana, tripping = hero.stats.get("mana", 0), tactics.trip_cost(battle, run, hero)
        spells = tactics.castable(run, hero)
        for index, foe in self.foes.items():
            coming, lands = self._coming(foe), 1 - battle.dodge(run, foe) / 100
            harm = tactics.harm(battle, run, hero, foe, None)
            back = answer(battle, run, foe, hero)
            back = 0 if back and worst(hero, foe, harm) >= foe.hp else back
            worth = self._dealing(index, harm, coming) - _dread(hero, back)
            yield worth * lands, f"attack {index + 1}"
            for key, spell in spells.items():
                worth = self._casting(index, spell, coming, mana >= 2 * spell.cost)
                yield worth * lands - spell.cost * _MAGIC, f"cast {key} {index + 1}"
            if tripping is not None and tactics.stoppable(battle, run, foe):
                worth = self._dealing(index, tactics.trip_harm(battle, run, hero, foe), 0)
                price = self._worth_of_a_trip() if tripping == 0 else tripping * _TRIP_MAGIC
                yield worth + coming - price, f"trip {index + 1}"
        risk = at_risk(battle, run, hero)
        if battle.can_brace(run):
            yield from self._guarding(risk)
        for key, potion in carried(hero, items.potions).items():
            saves = potion.stat == "life" and hero.hp <= risk < hero.hp + potion.gain(hero)
            if saves and drinkable(hero, potion):
                yield _dread(hero, risk), f"drink {key}"

    def _worth_of_a_trip(self) -> float:
        """Keeping it is worth less as the battle nears its end."""
        rounds = sum(foe.hp for foe in self.foes.values()) / self.pace
        return max(self.threat.values()) * min(rounds / 3, 1.2)

    def _casting(self, index: int, spell: Spell, coming: float, can_follow: bool) -> float:
        battle, run, foe = self.battle, self.run, self.foes[index]
        harm = tactics.harm(battle, run, self.hero, foe, spell)
        worth, combo = self._dealing(index, harm, coming), tactics.combo(battle, run, foe, spell)
        if combo and combo.splash:
            others = (it for it in self.foes if it != index)
            worth += sum(self._dealing(it, harm * combo.splash // 100, 0) for it in others)
        if harm >= foe.hp:
            return worth
        if combo and combo.stops and tactics.stoppable(battle, run, foe):
            worth += coming
        elif spell.lowers == "damage":
            worth += min(spell.reduction, coming)
        bonuses = (
            each.bonus
            for each in battle.rules(run).combos
            if each.first == spell.element and (can_follow or each.then == "weapon")
        )
        later = min(harm * max(bonuses, default=0) / 200, max(foe.hp - 2 * harm, 0))
        return worth + later * self.rate[index]

    def _guarding(self, risk: int) -> Iterator[tuple[float, str]]:
        battle, run, hero = self.battle, self.run, self.hero
        risk -= max(answer(battle, run, foe, hero) for foe in self.foes.values())
        friends = {"brace": None} | {
            f"cover {battle.heroes.index(each.id) + 1}": each
            for each in tactics.exposed(battle, run, hero)
        }
        for command, friend in friends.items():
            after = at_risk(battle, run, hero, True, friend.id if friend else "")
            spared = self._aimed_at(friend) if friend else 0
            riposte = monsters.riposte(battle, run, hero, max(risk + spared - after, 0))
            # Fainting next round instead of this one is little gain, so fear counts for less.
            worth = (_dread(hero, risk) + risk) / 2 - _dread(hero, after)
            worth += _dread(friend, spared) if friend else 0
            yield worth + riposte * max(self.rate.values()) - 0.01, command

    def _aimed_at(self, friend: Actor) -> int:
        if friend.id in self.battle.braced:
            return 0
        return sum(
            move.hits * monsters.blow(self.battle, self.run, foe, friend, move.force)
            for foe in self.foes.values()
            if (move := self.battle.move(self.run, foe))
            and move.aim != "all"
            and self.battle.intents[foe.id].target == friend.id
        )


def _dread(hero: Actor, harm: int) -> float:
    """A loss of life counts for more if it would fell the hero."""
    return harm + (hero.max_hp if harm >= hero.hp else 0)
