"""The arena's commands, the order of a tick, and the ways in and out of its two rooms."""

import re
from collections.abc import Sequence

from fivegates.kernel.content import LARGEST
from fivegates.kernel.run import Run
from fivegates.kernel.scene import Next, Outcome, require
from fivegates.kernel.view import Spot
from fivegates.rules.actor import World, actors
from fivegates.rules.blows import fire, heal
from fivegates.rules.ways import WAYS
from fivegates.scenes.arena import fighting, loot, monsters
from fivegates.scenes.arena.content import ArenaRules
from fivegates.scenes.arena.ground import DOOR, EXIT, HEADINGS, PRIZE, RATE, UNIT
from fivegates.scenes.arena.reach import bomb_spot
from fivegates.scenes.arena.state import ArenaState, Blast, Monster

_BOMB_AT = re.compile(r"bomb ([0-9]{1,4}) ([0-9]{1,4})")


class Arena(ArenaState):
    """Ends `won` by the exit after `goal` bosses, `left` by an exit open earlier, or `lost`."""

    def enter(self, run: Run) -> Next:
        rules = self.rules(run)
        self._put(rules.field_ground.start)
        self.wave_in = rules.monsters.every
        fire(run, "start", actors(run)[self.hero])
        if self.boss_only:
            self._enter_lair(run, rules)
        else:
            loot.lay_out(self, run, rules)
            monsters.post_guards(self, run, rules)
        return None

    def commands(self, run: Run) -> Sequence[str]:
        listed = ["wait", *HEADINGS]
        if self.now >= self.claws_ready or self._keeps_presses(self.rules(run)):
            listed.append("attack")
        if self.now >= self.brace_ready:
            listed.append("brace")
        if self.now >= self.bomb_ready:
            listed.append("bomb {} {}".format(*bomb_spot(self, self.rules(run))))
        return listed

    def apply(self, run: Run, command: str) -> Next:
        rules = self.rules(run)
        if command != "wait":
            self._obey(run, rules, command)
        if self.mode != "step":
            return self._tick(run, rules)
        if rules.pace.free_paws and command not in ("wait", *HEADINGS):
            return self._claw_when_ready(run, rules) if command == "attack" else None
        for left in reversed(range(rules.pace.stretch)):
            if outcome := self._tick(run, rules, settle=not left):
                return outcome
        self.heading = "stop"
        return None

    def _claw_when_ready(self, run: Run, rules: ArenaRules) -> Outcome | None:
        """Stands until the claws are ready, but hands the turn back if anything happens first."""
        told = len(run.events)
        while self.now < self.claws_ready:
            if (outcome := self._tick(run, rules)) or len(run.events) > told:
                return outcome
        fighting.claw(self, run, rules)
        return self._count_the_fallen(run, rules)

    def _keeps_presses(self, rules: ArenaRules) -> bool:
        """Whether an attack that comes early is kept until the claws are ready."""
        return self.mode != "step" or rules.pace.free_paws

    def _obey(self, run: Run, rules: ArenaRules, command: str) -> None:
        if command in HEADINGS:
            self.heading = command
            # A diagonal keeps the facing that it contains, so the claws do not swing about.
            if command != "stop" and self.facing not in command:
                self.facing = command if command in WAYS else command[-4:]
        elif command == "attack":
            if self.now < self.claws_ready and not self._keeps_presses(rules):
                steps = -((self.now - self.claws_ready) // rules.pace.stretch)
                raise run.refusal("arena.claws_later", steps=steps)
            self.claws_wanted = True
        elif command == "brace":
            self._brace(run, rules)
        elif command.partition(" ")[0] == "bomb":
            self._drop_bomb(run, rules, command)
        else:
            raise run.unknown(command)

    def _brace(self, run: Run, rules: ArenaRules) -> None:
        if self.now < self.braced_until:
            raise run.refusal("arena.braced_already")
        if self.now < self.brace_ready:
            raise run.refusal("arena.brace_later", seconds=self.seconds_until(self.brace_ready))
        self.braced_until = self.now + rules.brace.lasts
        self.brace_ready = self.braced_until + rules.brace.returns
        run.tell("said", "arena.braced", self.hero, name=actors(run)[self.hero].name)

    def _drop_bomb(self, run: Run, rules: ArenaRules, command: str) -> None:
        ground, named = self.ground(rules), _BOMB_AT.fullmatch(command)
        x, y = (int(named[1]), int(named[2])) if named else bomb_spot(self, rules)
        if not (named or command == "bomb") or x >= ground.width or y >= ground.height:
            raise run.refusal("arena.bomb_where", x=ground.width - 1, y=ground.height - 1)
        if self.now < self.bomb_ready:
            raise run.refusal("arena.bomb_later", seconds=self.seconds_until(self.bomb_ready))
        self.bomb = Blast((x, y), self.now + rules.bomb.fuse)
        self.bomb_ready = self.bomb.lands + rules.bomb.returns
        run.count("bombs")
        run.tell("said", "arena.fuse", at=(x * UNIT, y * UNIT))

    def _tick(self, run: Run, rules: ArenaRules, settle: bool = False) -> Outcome | None:
        told = len(run.events)
        if self.claws_wanted and self.now >= self.claws_ready:
            fighting.claw(self, run, rules)
        arrived = self.heading != "stop" and self._run(run, rules, settle)
        monsters.move(self, run, rules)
        fighting.collide(self, run, rules)
        self.now += 1
        if self.bomb and self.now >= self.bomb.lands:
            fighting.explode(self, run, rules, self.bomb)
        if not self.boss:
            self.wave_in -= 1
            if not self.wave_in:
                self.wave_in = rules.monsters.every
                monsters.spawn(self, run, rules, monsters.wave_size(self, rules))
        elif rules.boss.slam and self.boss.actor.hp:
            fighting.slam(self, run, rules, self.boss, rules.boss.slam)
        if rules.curfew and self.now >= rules.curfew.after:
            fighting.enforce(self, run, rules.curfew)
        # Life changes only with an event, and most ticks have none.
        if len(run.events) > told and (outcome := self._count_the_fallen(run, rules)):
            return outcome
        return self._arrive(run, rules) if arrived and not self.boss else None

    def _run(self, run: Run, rules: ArenaRules, settle: bool) -> bool:
        """Moves the hero; True on reaching another tile of the field."""
        was = self.tile
        self.x, self.y = self.ground(rules).run(self.x, self.y, HEADINGS[self.heading], rules.speed)
        if settle:
            self._put(self.tile)
        if self.boss:
            return False
        loot.gather(self, run, rules)
        return self.tile != was

    def _arrive(self, run: Run, rules: ArenaRules) -> Outcome | None:
        column, row = self.tile
        mark = rules.field_ground.rows[row][column]
        if mark == PRIZE:
            loot.take_prize(self, run, rules)
        elif mark == DOOR and self.keys:
            self.keys -= 1
            self._enter_lair(run, rules)
        elif mark == DOOR:
            run.tell("said", "arena.locked", door=rules.door.name)
        elif mark == EXIT and self.may_leave(rules):
            return self._outcome("won" if self.bosses >= self.goal else "left")
        elif mark == EXIT:
            run.tell("said", "arena.too_soon", amount=self.goal - self.bosses)
        return None

    def _count_the_fallen(self, run: Run, rules: ArenaRules) -> Outcome | None:
        hero = actors(run)[self.hero]
        fighting.clear_fallen(self, run)
        if not hero.hp:
            run.tell("defeated", "arena.hero_fell", hero.id, name=hero.name)
            room = rules.lair if self.boss else rules.field
            return self._outcome("lost", cause=self.last_foe, place=room.name)
        if self.boss and not self.boss.actor.hp:
            self._reward(run, rules, self.boss)
            if self.boss_only:
                return self._outcome("won")
            self.boss = None
            self._change_room(rules.field_ground.marked[DOOR][0])
            monsters.scatter(self, run, rules)
            loot.raise_alarm(self, run, rules)
            if self.bosses == self.goal:
                run.tell("said", "arena.may_leave", exit=rules.exit.name)
        return None

    def _reward(self, run: Run, rules: ArenaRules, boss: Monster) -> None:
        hero, reward = actors(run)[self.hero], rules.boss
        self.bosses += 1
        run.count("bosses")
        fighting.fell(self, run, boss, "arena.boss_fell")
        if reward.gold:
            loot.earn(self, run, reward.gold)
            run.tell("gained", "arena.hoard", hero.id, amount=reward.gold)
        if reward.overheals:
            hero.max_hp = min(max(hero.max_hp, hero.hp + reward.heals), LARGEST)
        if reward.heals and hero.hp < hero.max_hp:
            heal(run, hero, reward.heals, "arena.healed")

    def _enter_lair(self, run: Run, rules: ArenaRules) -> None:
        self._change_room(rules.lair_ground.start)
        self.boss = monsters.wake_boss(self, run, rules)
        if rules.boss.slam:
            self.slam_ready = self.now + rules.boss.slam.every
        boss = self.boss.actor
        run.tell("noticed", "arena.boss", boss.id, amount=boss.hp, name=boss.name)

    def _change_room(self, spot: Spot) -> None:
        self._put(spot)
        self.heading, self.bomb, self.slam = "stop", None, None
        self.claws_wanted, self.swiping_until = False, 0

    def _put(self, spot: Spot) -> None:
        self.x, self.y = spot[0] * UNIT, spot[1] * UNIT

    def _outcome(self, result: str, **values: str) -> Outcome:
        haul = {"coins": self.coins, "bosses": self.bosses, "prize": int(self.prize_taken)}
        return Outcome(result, {**haul, "alarm": self.alarm, "seconds": self.now // RATE, **values})

    def check(self, run: Run) -> None:
        rules = self.rules(run)
        field, ground = rules.field_ground, self.ground(rules)
        require(actors(run)[self.hero].hp, "the hero has already fallen")
        require(ground.fits(self.x, self.y), "the hero is inside a wall")
        require(self.heading in HEADINGS and self.facing in WAYS, "the hero heads nowhere")
        require(self.braced_until <= self.brace_ready, "the brace returns before it ends")
        for ready, longest in (
            (self.claws_ready, rules.claws.every),
            (self.brace_ready, rules.brace.lasts + rules.brace.returns),
            (self.bomb_ready, rules.bomb.fuse + rules.bomb.returns),
        ):
            require(ready <= self.now + longest, "a wait is longer than the rules allow")
        require(0 < self.wave_in <= rules.monsters.every, "the next wave is not on time")
        require(self.alarm <= (rules.alarm.levels if rules.alarm else 0), "the alarm is too high")
        require(self.boss or not self.boss_only, "the boss is missing")
        require(not self.slam or (self.boss and rules.boss.slam), "nothing makes the slam")
        for spot in (*self.lying_coins, *self.lying_keys):
            require(field.is_open(*spot), "a coin or a key is inside a wall")
        for blast in filter(None, (self.bomb, self.slam)):
            for x, y in blast.tiles:
                require(0 <= x < ground.width and 0 <= y < ground.height, "a blast is off the map")
        for monster in self.monsters:
            require(monster.actor.kind in rules.kinds, "a monster is of no known kind")
            require(field.fits(monster.x, monster.y), "a monster is inside a wall")
        if boss := self.boss:
            require(ground.fits(boss.x, boss.y, self.foe_size(rules)), "the boss is inside a wall")
        foes = [foe.actor for foe in filter(None, (*self.monsters, self.boss))]
        require(all(foe.hp for foe in foes), "a fallen monster is still about")
        require(len({foe.id for foe in foes}) == len(foes), "two monsters share an id")
        World({foe.id: foe for foe in foes}).check(run)
