"""Heroes act in turn, then monsters strike. Rewards and recovery are the parent's to give."""

from collections.abc import Sequence

from fivegates.kernel.run import Run
from fivegates.kernel.scene import Next, Outcome, require
from fivegates.rules.actor import Actor, actors
from fivegates.rules.blows import fire
from fivegates.rules.gear import check_fighters, equip, withdraw
from fivegates.rules.items import carried, demand_level, drink, items_of, named, numbered
from fivegates.scenes.battle import monsters, tactics
from fivegates.scenes.battle.state import BattleState, Hex, standing
from fivegates.scenes.belongings.scene import TURNS, uses


class Battle(BattleState):
    """Ends with `won`, `lost` or `draw`, and the values `rounds`, `cause` and `place`."""

    def enter(self, run: Run) -> Next:
        for each in standing(run, self.heroes + self.foes):
            fire(run, "start", each)
        monsters.announce(self, run)
        return self._advance(run)

    def commands(self, run: Run) -> Sequence[str]:
        hero, items = self.hero(run), items_of(run)
        numbers = [index + 1 for index in self.targets(run)]
        listed = [f"attack {number}" for number in numbers]
        for key in tactics.castable(run, hero):
            listed += (f"cast {key} {number}" for number in numbers)
        listed += tactics.commands(self, run)
        listed += uses(items, hero)
        return [*listed, *TURNS] if len(numbers) > 1 else listed

    def apply(self, run: Run, command: str) -> Next:
        verb, _, rest = command.partition(" ")
        hero = self.hero(run)
        if command in TURNS:
            order = list(self.targets(run))
            self.aim = order[(order.index(self.aim) + TURNS[command]) % len(order)]
            return None
        if verb == "attack":
            self._attack(run, hero, self._take_aim(run, rest))
        elif verb == "cast":
            self._cast(run, hero, rest)
        elif command == "brace" and self.can_brace(run):
            tactics.brace(self, run, hero)
        elif verb == "cover" and self.can_brace(run):
            tactics.cover(self, run, hero, rest)
        elif verb == "trip" and self.rules(run).trips:
            tactics.demand_trip(self, run, hero, self._named_foe(run, rest))
            tactics.trip(self, run, hero, self._take_aim(run, rest))
        elif verb == "drink":
            drink(run, hero, rest)
        elif verb == "equip":
            equip(run, hero, rest)
        else:
            raise run.unknown(command)
        fire(run, "turn_end", hero)
        return self._advance(run)

    def _named_foe(self, run: Run, typed: str) -> Actor:
        index = numbered(run, typed, self.opponents) if typed else self.aim
        target = actors(run)[self.opponents[index]]
        if not target.hp:
            raise run.refusal("battle.already_down", name=target.name)
        return target

    def _take_aim(self, run: Run, typed: str) -> Actor:
        target = self._named_foe(run, typed)
        self.aim = self.opponents.index(target.id)
        return target

    def _attack(self, run: Run, hero: Actor, target: Actor) -> None:
        if not self.dodged(run, hero, target, "battle.dodged"):
            tactics.land(self, run, hero, target, None, "battle.hit")
            monsters.counter(self, run, target, hero)

    def _cast(self, run: Run, hero: Actor, typed: str) -> None:
        spells = items_of(run).spells
        known = carried(hero, spells)
        start, _, last = typed.rpartition(" ")
        whole = any(typed == spell.name.lower() for spell in known.values())
        typed, aimed = (start, last) if start and last.isdigit() and not whole else (typed, "")
        key = named(run, typed, known, "battle.no_spell")
        spell, mana = spells[key], hero.stats.get("mana", 0)
        demand_level(run, hero, spell)
        if mana < spell.cost:
            raise run.refusal(
                "battle.no_mana", spell=spell.name, cost=spell.cost, name=hero.name, mana=mana
            )
        target = self._take_aim(run, aimed)
        hero.stats["mana"] = mana - spell.cost
        if self.dodged(run, hero, target, "battle.spell_dodged", spell=spell.name):
            return
        hero.abilities += spell.abilities
        tactics.land(self, run, hero, target, spell, f"battle.{spell.element}", spell=spell.name)
        withdraw(hero, spell.abilities)
        if target.hp and spell.reduction:
            self.hexes.append(Hex(target.id, key, spell.rounds))
            run.tell(
                "said", f"battle.lowered_{spell.lowers}", target.id,
                name=target.name, by=spell.reduction, rounds=spell.rounds,
            )  # fmt: skip

    def _advance(self, run: Run) -> Next:
        """Plays on until a hero is to act, or the battle is over."""
        while not (ended := self._ending(run)):
            self.turn += 1
            if self.turn == len(self.commanded):
                if ended := self._monsters_strike(run) or self._end_round(run):
                    break
            elif self.hero(run).hp:
                targets = self.targets(run)
                self.aim = self.aim if self.aim in targets else min(targets)
                break
        return ended

    def _monsters_strike(self, run: Run) -> Outcome | None:
        for monster in () if self.sparring else standing(run, self.foes):
            monsters.attack(self, run, monster)
            fire(run, "turn_end", monster)
            if ended := self._ending(run):
                return ended
        monsters.do_deeds(self, run)
        return self._ending(run)

    def _end_round(self, run: Run) -> Outcome | None:
        rules = self.rules(run)
        for each in standing(run, self.heroes + self.foes):
            is_hero = each.id in self.commanded
            life = rules.hero_life if is_hero else rules.monster_life
            each.hp = min(each.hp + life, each.max_hp)
            if is_hero:
                mana = each.stats.get("mana", 0) + rules.hero_mana
                each.stats["mana"] = min(mana, each.stats.get("max_mana", 0))
        for spent in (each for each in self.hexes if each.rounds == 1):
            spell, name = items_of(run).spells[spent.spell], actors(run)[spent.target].name
            run.tell("said", "battle.wore_off", spent.target, spell=spell.name, name=name)
        self.hexes = [Hex(it.target, it.spell, it.rounds - 1) for it in self.hexes if it.rounds > 1]
        if self.round >= rules.rounds:
            run.tell("said", "battle.draw", rounds=self.round)
            return self._outcome("draw")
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
                self.hexes = [other for other in self.hexes if other.target != key]
                run.tell("defeated", "battle.fainted", key, name=each.name)
                monsters.drop_gold(self, run, each)
        if not standing(run, self.heroes):
            return self._outcome("lost")
        return None if standing(run, self.foes) else self._outcome("won")

    def _outcome(self, result: str) -> Outcome:
        return Outcome(result, {"rounds": self.round, "cause": self.cause, "place": self.place})

    def check(self, run: Run) -> None:
        everyone = self.heroes + self.foes
        check_fighters(run, everyone)
        require(self.card in run.game.theme.cards, f"there is no card {self.card!r}")
        require(self.round <= self.rules(run).rounds, "the battle has run past its last round")
        require(self.turn >= 0 and self.hero(run).hp, "it is the turn of nobody who stands")
        require(self.aim in self.targets(run), "the target is nobody who stands")
        for each in self.hexes:
            spell = items_of(run).spells[each.spell]
            require(each.target in everyone, "a spell lies on nobody")
            require(each.rounds <= spell.rounds, "a spell lasts longer than it can")
        for key, intent in self.intents.items():
            routine = self.routine(run, actors(run)[key])
            require(key in self.foes and intent.step < len(routine), "a monster has no such move")
            require(intent.target in self.heroes, "a monster aims at nobody")
        guarding = [*self.braced, *self.guardians, *self.guardians.values()]
        require(set(guarding) <= set(self.commanded), "someone braces who is no hero")
