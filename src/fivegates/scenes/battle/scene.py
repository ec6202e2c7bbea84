"""Heroes act in turn, then monsters strike. Rewards and recovery are the parent's to give."""

from collections.abc import Sequence
from typing import Protocol, runtime_checkable

from fivegates.kernel.run import Run
from fivegates.kernel.scene import Next, Outcome, require
from fivegates.rules.actor import Actor, Intent, actors, add_mana, enlist
from fivegates.rules.effects import turns
from fivegates.rules.effects.rulebook import Effect
from fivegates.rules.gear import check_fighters, equip
from fivegates.rules.items import numbered
from fivegates.rules.potions import drink
from fivegates.scenes.battle import casting, monsters, striking, tactics
from fivegates.scenes.battle.state import BattleState, standing
from fivegates.scenes.belongings.scene import TURNS, uses
from fivegates.scenes.outcomes import Fought

SIDE = 4
"""Nobody is summoned to a side that has this many."""


@runtime_checkable
class Host(Protocol):
    """A battle's parent scene, which knows what can be summoned and how strong it comes."""

    def enemy(self, run: Run, actor_id: str, kind: str) -> Actor | None: ...


class Battle(BattleState):
    """Ends with `won`, `lost` or `draw`."""

    def enter(self, run: Run) -> Next:
        turns.begin_fight(run, standing(run, self.heroes + self.foes))
        monsters.announce(self, run)
        return self._advance(run)

    def commands(self, run: Run) -> Sequence[str]:
        hero = self.hero(run)
        listed = [f"attack {index + 1}" for index in self.targets(run)]
        several = len(listed) > 1
        listed += casting.commands(self, run, hero)
        listed += tactics.commands(self, run)
        listed += uses(run, hero)
        return [*listed, *TURNS] if several else listed

    def apply(self, run: Run, command: str) -> Next:
        verb, _, rest = command.partition(" ")
        hero = self.hero(run)
        if command in TURNS:
            order = list(self.targets(run))
            self.aim = order[(order.index(self.aim) + TURNS[command]) % len(order)]
            return None
        if verb == "attack":
            striking.attack(self, run, hero, self._take_aim(run, rest))
        elif verb == "cast":
            casting.cast(self, run, hero, rest)
        elif command == "brace" and self.can_brace(run):
            tactics.brace(self, run, hero)
        elif verb == "cover" and self.can_brace(run):
            tactics.cover(self, run, hero, rest)
        elif verb == "trip" and self.rules(run).trips:
            tactics.demand_trip(self, run, hero, self._named_foe(run, rest))
            tactics.trip(self, run, hero, self._take_aim(run, rest))
        elif verb == "drink":
            drink(run, hero, rest, self.targets(run)[self.aim])
        elif verb == "equip":
            equip(run, hero, rest)
        else:
            raise run.unknown(command)
        turns.end_turn(run, hero, in_rounds=True)
        return self._advance(run)

    def land(self, run: Run, attacker: Actor, target: Actor, force: int, means: Effect) -> bool:
        return striking.land(self, run, attacker, target, force, means)

    def summon(self, run: Run, summoner: Actor, kind: str) -> Actor | None:
        side = self.heroes if summoner.id in self.heroes else self.foes
        host = run.stack[-2] if len(run.stack) > 1 and not self.sparring else None
        free = [key for key in side if key in self.summoned and key in self.fainted]
        if not (isinstance(host, Host) and (free or len(side) < SIDE)):
            return None
        key = free[0] if free else f"summoned.{len(self.summoned) + 1}"
        if (called := host.enemy(run, key, kind)) is None:
            return None
        if free:
            self.fainted.remove(key)
        else:
            side.append(key)
            self.summoned.append(key)
        if side is self.foes and called.abilities:
            # It has announced nothing, so it waits for the next round.
            called.intent = Intent(stopped=True)
        return enlist(run, called)

    def withdraw(self, run: Run, actor: Actor) -> bool:
        if leaves := actor.id not in self.commanded or actor.id in self.summoned:
            actor.hp = 0
            actor.stats.pop("gold", 0)
            self.fainted.append(actor.id)
            self.spent.append(actor.id)
        return leaves

    def can_rise(self, run: Run, actor: Actor) -> bool:
        return actor.id not in self.spent

    def risen(self, run: Run, actor: Actor) -> None:
        if actor.id in self.fainted:
            self.fainted.remove(actor.id)
            self.spent += [actor.id] * (actor.id not in self.commanded)
            actor.intent = None

    def _named_foe(self, run: Run, typed: str) -> Actor:
        index = numbered(run, typed, self.facing) if typed else self.aim
        target = actors(run)[self.facing[index]]
        if not target.hp:
            raise run.refusal("battle.already_down", name=target.name)
        return target

    def _take_aim(self, run: Run, typed: str) -> Actor:
        target = self._named_foe(run, typed)
        self.aim = self.facing.index(target.id)
        return target

    def _advance(self, run: Run) -> Next:
        """Plays on until a hero is to act, or the battle is over."""
        while not (ended := self._ending(run)):
            self.turn += 1
            if self.turn == len(self.commanded):
                if ended := self._monsters_strike(run) or self._end_round(run):
                    break
            elif self.hero(run).hp and turns.loses_turn(run, self.hero(run)):
                turns.end_turn(run, self.hero(run), in_rounds=True)
            elif self.hero(run).hp:
                targets = self.targets(run)
                self.aim = self.aim if self.aim in targets else min(targets)
                break
        return ended

    def _monsters_strike(self, run: Run) -> Outcome | None:
        for monster in () if self.sparring else standing(run, self.foes):
            monsters.take_turn(self, run, monster)
            if ended := self._ending(run):
                return ended
        monsters.finish_moves(self, run)
        return self._ending(run)

    def _end_round(self, run: Run) -> Outcome | None:
        rules = self.rules(run)
        for each in standing(run, self.heroes + self.foes):
            is_hero = each.id in self.commanded
            life = rules.hero_life if is_hero else rules.monster_life
            each.hp = min(each.hp + life, each.max_hp)
            if is_hero:
                add_mana(each, rules.hero_mana)
            turns.end_round(run, each)
        if self.round >= rules.rounds:
            run.tell("said", "battle.draw", rounds=self.round)
            return self._outcome(run, "draw")
        self.round += 1
        self.turn = -1
        self.braced, self.guardians = [], {}
        monsters.announce(self, run)
        return None

    def _ending(self, run: Run) -> Outcome | None:
        """Takes the fainted out of the fight, and ends it if a side is empty."""
        for key in self.heroes + self.foes:
            each = actors(run)[key]
            if not each.hp and key not in self.fainted:
                self.fainted.append(key)
                run.tell("defeated", "battle.fainted", key, name=each.name)
                monsters.drop_gold(self, run, each)
        if all(each.id in self.summoned for each in standing(run, self.heroes)):
            return self._outcome(run, "lost")
        return None if standing(run, self.foes) else self._outcome(run, "won")

    def _outcome(self, run: Run, result: str) -> Outcome:
        turns.end_fight(run, self.sides(run)[0])
        for key in self.summoned:
            del actors(run)[key]
        cause = actors(run)[self.heroes[0]].felled_by
        return Fought(result, cause=cause)

    def check(self, run: Run) -> None:
        everyone = self.heroes + self.foes
        check_fighters(run, everyone)
        require(self.card in run.game.theme.cards, f"there is no card {self.card!r}")
        require(self.round <= self.rules(run).rounds, "the battle has run past its last round")
        require(self.turn >= 0 and self.hero(run).hp, "it is the turn of nobody who stands")
        require(self.aim in self.targets(run), "the target is nobody who stands")
        for intent in (each.intent for each in standing(run, self.foes) if each.intent):
            require(intent.stopped or intent.target in self.heroes, "a monster aims at nobody")
        require(set(self.summoned) <= set(everyone[1:]), "someone summoned is not there")
        guarding = [*self.braced, *self.guardians, *self.guardians.values()]
        require(set(guarding) <= set(self.commanded), "someone braces who is no hero")
