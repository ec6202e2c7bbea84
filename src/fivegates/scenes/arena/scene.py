"""The arena's commands, the order of a tick, and the ways in and out of its two rooms."""

import re
from collections.abc import Sequence

from fivegates.kernel.content import LARGEST
from fivegates.kernel.events import Event
from fivegates.kernel.run import Run
from fivegates.kernel.scene import Next, Opener, Outcome, require
from fivegates.kernel.view import WAYS, Spot
from fivegates.rules.actor import ActiveStatus, actors
from fivegates.rules.blows import heal
from fivegates.rules.effects import aiming, skills, statuses, turns
from fivegates.rules.world import World
from fivegates.scenes.arena import casting, clock, fighting, loot, monsters
from fivegates.scenes.arena.building import build
from fivegates.scenes.arena.content import BRACED, ArenaRules
from fivegates.scenes.arena.fight import ArenaFight
from fivegates.scenes.arena.ground import DOOR, EXIT, HALF, HEADINGS, PRIZE, RATE, UNIT, corner_of
from fivegates.scenes.arena.reach import bomb_spot
from fivegates.scenes.arena.state import Blast, Body
from fivegates.scenes.outcomes import Fought

_BOMB_AT = re.compile(r"bomb ([0-9]{1,4}) ([0-9]{1,4})")


class Arena(ArenaFight):
    """Ends `won` by the exit after `goal` bosses, `left` by an exit open earlier, or `lost`."""

    def enter(self, run: Run) -> Next:
        rules, dice = self.rules(run), run.dice.stream(f"arena/{self.table}")
        self.rival = dice.pick(["", *rules.rivals])
        if rules.plan and not rules.field.map:
            self.built = build(dice, rules.plan, rules.field.floor)
        rules = self.rules(run)
        self._put(rules.field_ground.start)
        self.wave_in = rules.monsters.every
        turns.begin_fight(run, [actors(run)[self.hero]])
        if self.boss_only:
            self._enter_lair(run, rules)
        else:
            loot.lay_out(self, run, rules)
            monsters.post_guards(self, run, rules)
        clock.wind(self, run, rules)
        return self._settle(run, rules)

    def encounters(self, run: Run) -> dict[str, Opener]:
        return {"boss": Arena._lair}

    def _lair(self, run: Run) -> "Arena":
        return Arena(hero=self.hero, mode=self.mode, boss_only=True, table=self.table)

    def commands(self, run: Run) -> Sequence[str]:
        listed = ["wait", *HEADINGS]
        if self.hero in self.held:
            return listed
        if self.now >= self.claws_ready or self._keeps_presses(self.rules(run)):
            listed.append("attack")
        if self.now >= self.brace_ready:
            listed.append("brace")
        if self.now >= self.bomb_ready:
            listed.append("bomb {} {}".format(*bomb_spot(self, self.rules(run))))
        if self.now >= self.skill_ready:
            hero = actors(run)[self.hero]
            listed += aiming.commands(run, hero, skills.known(run, hero))
        return listed

    def apply(self, run: Run, command: str) -> Next:
        rules = self.rules(run)
        if command != "wait":
            self._obey(run, rules, command)
            if command.startswith("cast") and (outcome := self._settle(run, rules, run.events)):
                return outcome
        if self.mode != "step":
            return self._tick(run, rules)
        if rules.pace.free_actions and command not in ("wait", *HEADINGS):
            return self._claw_when_ready(run, rules) if command == "attack" else None
        for left in reversed(range(rules.pace.stretch)):
            if outcome := self._tick(run, rules, snap=not left):
                return outcome
        self.heading = "stop"
        return None

    def _claw_when_ready(self, run: Run, rules: ArenaRules) -> Outcome | None:
        """Stands until the claws are ready, but hands the turn back if anything happens first."""
        told = len(run.events)
        while self.now < self.claws_ready:
            if outcome := self._tick(run, rules):
                return outcome
            if any(self._is_news(it) for it in run.events[told:]):
                run.tell("said", "arena.claws_unready")
                return None
        fighting.claw(self, run, rules)
        return self._settle(run, rules, run.events[told:])

    def _is_news(self, event: Event) -> bool:
        """A status that merely runs its course on a foe is no reason to think again."""
        befalls = event.target or event.actor
        return event.line not in ("ability.wounded", "status.ended") or befalls == self.hero

    def _keeps_presses(self, rules: ArenaRules) -> bool:
        """Whether an attack that comes early is kept until the claws are ready."""
        return self.mode != "step" or rules.pace.free_actions

    def _obey(self, run: Run, rules: ArenaRules, command: str) -> None:
        if command in HEADINGS:
            self.heading = command
            # A diagonal keeps the facing that it contains, so the claws do not swing about.
            if command != "stop" and self.facing not in command:
                self.facing = command if command in WAYS else command[-4:]
        elif self.hero in self.held:
            raise run.refusal("arena.held", name=actors(run)[self.hero].name)
        elif command == "attack":
            if self.now < self.claws_ready and not self._keeps_presses(rules):
                steps = self.steps_until(rules, self.claws_ready)
                raise run.refusal("arena.claws_later", steps=steps)
            self.claws_wanted = True
        elif command == "brace":
            self._brace(run, rules)
        elif command.partition(" ")[0] == "bomb":
            self._drop_bomb(run, rules, command)
        elif command.startswith("cast "):
            casting.cast(self, run, rules, command.removeprefix("cast "))
        else:
            raise run.unknown(command)

    def _brace(self, run: Run, rules: ArenaRules) -> None:
        hero = actors(run)[self.hero]
        if self.now < self.brace_ready:
            if hero.status_amount(BRACED):
                seconds = self.seconds_until(self.brace_ready)
                raise run.refusal("arena.braced_already", seconds=seconds)
            raise self.too_soon(run, rules, "arena.brace_later", self.brace_ready)
        self.brace_ready = self.now + rules.brace.lasts + rules.brace.returns
        statuses.put(run, hero, ActiveStatus(BRACED))
        run.tell("said", "arena.braced", hero.id, name=hero.name)

    def _drop_bomb(self, run: Run, rules: ArenaRules, command: str) -> None:
        ground, named = self.ground(rules), _BOMB_AT.fullmatch(command)
        x, y = (int(named[1]), int(named[2])) if named else bomb_spot(self, rules)
        if not (named or command == "bomb") or x >= ground.width or y >= ground.height:
            raise run.refusal("arena.bomb_where", x=ground.width - 1, y=ground.height - 1)
        if self.now < self.bomb_ready:
            raise self.too_soon(run, rules, "arena.bomb_later", self.bomb_ready)
        self.bomb = Blast((x, y), self.now + rules.bomb.fuse)
        self.bomb_ready = self.bomb.lands + rules.bomb.returns
        run.count("bombs")
        run.tell("said", "arena.fuse", at=corner_of((x, y)))

    def _tick(self, run: Run, rules: ArenaRules, snap: bool = False) -> Outcome | None:
        told, arrived = len(run.events), False
        if self.hero not in self.held:
            if self.claws_wanted and self.now >= self.claws_ready:
                fighting.claw(self, run, rules)
            arrived = self.heading != "stop" and self._run(run, rules, snap)
        for foe in monsters.move(self, run, rules):
            fighting.collide(self, run, rules, foe)
        for friend in self.friends:
            if friend.actor.id not in self.held and (met := monsters.escort(self, rules, friend)):
                fighting.brawl(self, run, rules, friend, met)
        self.now += 1
        if self.now == self.brace_ready - rules.brace.returns:
            fighting.drop_guard(self, run)
        if self.bomb and self.now >= self.bomb.lands:
            fighting.explode(self, run, rules, self.bomb)
        if not self.boss:
            self.wave_in -= 1
            if not self.wave_in:
                self.wave_in = rules.monsters.every
                monsters.spawn(self, run, rules, monsters.wave_size(self, rules))
        elif self.boss.actor.id in self.held:
            self.interrupt(run, self.boss.actor)
        elif rules.boss.slam and self.boss.actor.hp:
            fighting.slam(self, run, rules, self.boss, rules.boss.slam)
        if rules.curfew and self.now >= rules.curfew.after:
            fighting.enforce(self, run, rules.curfew)
        if self.turn_ends and self.now >= min(self.turn_ends.values()):
            clock.pass_turns(self, run, rules)
        # Life changes only with an event, and most ticks have none.
        if len(run.events) > told and (outcome := self._settle(run, rules, run.events[told:])):
            return outcome
        return self._arrive(run, rules) if arrived and not self.boss else None

    def _run(self, run: Run, rules: ArenaRules, snap: bool) -> bool:
        """Moves the hero; True on reaching another tile of the field."""
        x, y, ground = self.x + HALF, self.y + HALF, self.ground(rules)
        self.x, self.y = ground.run(self.x, self.y, HEADINGS[self.heading], rules.speed)
        if snap:
            self._put(self.tile)
        if self.boss:
            return False
        loot.gather(self, run, rules)
        return (self.x + HALF) // UNIT != x // UNIT or (self.y + HALF) // UNIT != y // UNIT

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
            return self._outcome(run, "won" if self.bosses >= self.goal else "left")
        elif mark == EXIT:
            run.tell("said", "arena.too_soon", amount=self.goal - self.bosses)
        return self._settle(run, rules) if mark in (PRIZE, DOOR) else None

    def _settle(self, run: Run, rules: ArenaRules, events: Sequence[Event] = ()) -> Outcome | None:
        """Follows up what has happened, and counts the fallen."""
        hero = actors(run)[self.hero]
        if by_effects := [it for it in events if it.source]:
            fighting.take_in(self, run, by_effects)
            clock.wind(self, run, rules)
        fighting.clear_fallen(self, run)
        if not hero.hp:
            run.tell("defeated", "arena.hero_fell", hero.id, name=hero.name)
            room = rules.lair if self.boss else rules.field
            return self._outcome(run, "lost", cause=hero.felled_by, place=room.name)
        if self.boss and not self.boss.actor.hp:
            self._reward(run, rules, self.boss)
            if self.boss_only:
                return self._outcome(run, "won")
            self.boss, self.monsters, self.waiting = None, self.waiting, []
            self._change_room(rules.field_ground.marked[DOOR][0])
            monsters.scatter(self, run, rules)
            loot.raise_alarm(self, run, rules)
            clock.wind(self, run, rules)
            if self.bosses == self.goal:
                run.tell("said", "arena.may_leave", exit=rules.exit.name)
            # Those whom the alarm called may have struck as they came.
            return self._settle(run, rules)
        return None

    def _reward(self, run: Run, rules: ArenaRules, boss: Body) -> None:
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
        self.monsters, self.waiting = [], self.monsters
        boss = monsters.wake_boss(self, run, rules)
        clock.wind(self, run, rules)
        if rules.boss.slam:
            self.slam_ready = self.now + rules.boss.slam.every
        run.tell("noticed", "arena.boss", boss.id, amount=boss.hp, name=boss.name)

    def _change_room(self, spot: Spot) -> None:
        self._put(spot)
        self.heading, self.bomb, self.slam, self.friends = "stop", None, None, []
        self.claws_wanted, self.swiping_until = False, 0

    def _put(self, spot: Spot) -> None:
        self.x, self.y = corner_of(spot)

    def _outcome(self, run: Run, result: str, **values: str) -> Outcome:
        turns.end_fight(run, [actors(run)[self.hero]])
        haul = {"coins": self.coins, "bosses": self.bosses, "prize": int(self.prize_taken)}
        haul |= {"alarm": self.alarm, "seconds": self.now // RATE}
        return Fought(
            result, {**haul, **values}, cause=values.get("cause", ""), prize=self.prize_taken
        )

    def check(self, run: Run) -> None:
        rules = self.rules(run)
        require(rules.is_sound if self.built else rules.field.map, "the field cannot be played")
        field, ground = rules.field_ground, self.ground(rules)
        require(actors(run)[self.hero].hp, "the hero has already fallen")
        require(ground.fits(self.x, self.y), "the hero is inside a wall")
        require(self.heading in HEADINGS and self.facing in WAYS, "the hero heads nowhere")
        require(not self.look or self.look in run.game.theme.looks, "the hero has no known look")
        require(self.boss or not self.waiting, "monsters wait for a hero who is here")
        require(self.turn_ends.keys() >= {*self.held}, "someone is held for ever")
        for ready, longest in (
            (self.claws_ready, rules.claws.every),
            (self.brace_ready, rules.brace.lasts + rules.brace.returns),
            (self.bomb_ready, rules.bomb.fuse + rules.bomb.returns),
            (self.skill_ready, rules.pace.turn or rules.claws.every),
            *((it, rules.pace.turn) for it in self.turn_ends.values()),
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
        for room, side in ((field, self.waiting), (ground, self.foes), (ground, self.friends)):
            for it in side:
                require(it is self.boss or it.actor.kind in rules.kinds, "a monster is of no kind")
                require(room.fits(it.x, it.y, self.size_of(it, rules)), "a monster is in a wall")
                end = room.end(it.x, it.y, it.dx, it.dy)
                require(it.goes_to in (None, end), "a monster is bound for a wall")
        foes = [it.actor for it in (*self.foes, *self.waiting, *self.friends)]
        require(all(foe.hp for foe in foes), "a fallen monster is still about")
        require(len({foe.id for foe in foes}) == len(foes), "two monsters share an id")
        World({foe.id: foe for foe in foes}).check(run)
