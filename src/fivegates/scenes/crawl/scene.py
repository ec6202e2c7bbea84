"""Crawling through caves a turn at a time: which command does what, and what a turn is."""

from collections.abc import Callable, Sequence

from fivegates.kernel.run import Run
from fivegates.kernel.scene import Next
from fivegates.kernel.view import WAYS
from fivegates.rules.actor import Actor, actors, companions
from fivegates.rules.blows import heal
from fivegates.rules.effects import aiming, statuses, turns
from fivegates.rules.effects.rulebook import Effect, has_effects
from fivegates.rules.potions import drink
from fivegates.rules.space import shapes
from fivegates.scenes.crawl import casting, fighting, loot, turn, walking, wording
from fivegates.scenes.crawl.cave import dig_all
from fivegates.scenes.crawl.checks import check_crawl
from fivegates.scenes.crawl.content import MOST_CREATURES, OUT, Caves
from fivegates.scenes.crawl.hero import restore_mana
from fivegates.scenes.crawl.state import CrawlState, Foe, Visit
from fivegates.scenes.crawl.wilds import embers, stocking
from fivegates.scenes.crawl.wilds.drawn import Drawing, drawing_of, layout_of
from fivegates.scenes.crawl.wilds.growing import grow
from fivegates.scenes.outcomes import lost, won

_WALKS = ("exploring", "travelling")


class Crawl(CrawlState):
    """Ends `won` through the exit that leads out, or `lost`."""

    def enter(self, run: Run) -> Next:
        rules = run.rules(self.table, Caves)
        self.caves = dig_all(run.dice.stream(f"crawl/{self.table}/{run.steps}"), rules)
        hero = actors(run)[self.hero]
        level = rules.classes[self.hero_class].level(hero.level)
        self.pool = {"mana": level.mp, "max_mana": level.mp}
        if not self.guest:
            hero.stats = {"xp": 0, "strength": level.power, **self.pool, **hero.stats}
            self.pool = {}
        self.embers = rules.wilds.embers if rules.wilds else 0
        here = self._arrive(run, rules.entrance)
        if rules.rooms[self.room].layouts:
            fighting.notice_foes(here)
        else:
            turns.begin_fight(run, [here.hero])
        return None

    def commands(self, run: Run) -> Sequence[str]:
        here = self.here(run)
        if here.hero.statuses and turns.is_held(run, here.hero):
            return "rest", "look", "chart"
        floor, ways = here.cave.floor, walking.open_ways(here)
        listed = list(ways)
        if fighting.target(here):
            if fighting.can_pay(here):
                listed.append("attack")
            else:
                listed = [way for way in ways if not here.foe_on(self.tile + ways[way])]
        if self.tile in here.cave.exits and not (self.wild and turn.keeper(here)):
            listed.append("exit")
        if self.tile in self.gear and (hand := loot.hand_underfoot(here)):
            listed.append(hand)
        if not here.rules.potions.keys().isdisjoint(here.hero.items):
            listed += ("use", "drop", "previous", "next")
        listed += ("rest", "explore", "look", "chart")
        if walking.knows_a_place(here):
            listed.append("travel")
        if self.guest and loot.remedy(here):
            listed.append("use")
        if self.wild and self.doing != "aiming" and embers.targets(here):
            listed.append("throw")
        if known := casting.known(here):
            listed += aiming.commands(run, here.hero, known)
        if known and self.doing != "casting":
            listed.append("cast")
        if self.doing == "aiming":
            listed += ("throw {} {}".format(*floor.spot(tile)) for tile in embers.targets(here))
        elif self.doing == "choosing":
            listed += ("travel {} {}".format(*floor.spot(tile)) for tile in walking.places(here))
        elif self.doing in _WALKS:
            listed.append("onward")
        if self.doing:
            listed.append("stop")
        return listed

    def apply(self, run: Run, command: str) -> Next:
        here, command = self.here(run), "rest" if command == "wait" else command
        if here.hero.statuses and turns.is_held(run, here.hero) and command not in _FREE:
            if command != "rest":
                raise run.refusal("crawl.held_fast")
            turns.loses_turn(run, here.hero)
        elif command in WAYS:
            _move(here, command)
        elif command in _TURNS:
            _TURNS[command](here)
        elif command in _FREE:
            _FREE[command](here)
            self.doing, self.route = "", []
            return None
        elif command == "exit":
            return self._leave(here)
        elif command == "cast" and casting.known(here):
            self.doing, self.route = "casting", []
            return None
        elif command.startswith("cast "):
            casting.cast(here, command.removeprefix("cast "))
            fighting.settle(here)
        elif self.guest and command.startswith(("drink ", "use ")):
            drink(run, here.hero, command.partition(" ")[2])
            run.count("potions")
        elif self.wild and command == "throw":
            embers.aim(here)
            return None
        elif self.wild and command.startswith("throw "):
            spot = command.removeprefix("throw ")
            embers.throw(here, walking.goal_of(here, spot, "wilds.throw_how"))
        else:
            return self._walk(here, command)
        if self.doing:
            self.doing, self.route = "", []
        return self._end_turn(here)

    def check(self, run: Run) -> None:
        check_crawl(self, run)

    def reaches(self, run: Run, user: Actor, means: Effect, target: Actor) -> bool:
        return casting.reaches(self.here(run), user, means, target)

    def caught(self, run: Run, user: Actor, means: Effect, aimed: Actor) -> list[Actor]:
        return casting.caught(self.here(run), user, means, aimed)

    def land(self, run: Run, attacker: Actor, target: Actor, force: int, means: Effect) -> bool:
        skill = means.name_for(attacker)
        return fighting.hit(self.here(run), attacker, target, force, "skill.hit", skill=skill)

    def summon(self, run: Run, summoner: Actor, kind: str) -> Actor | None:
        here = self.here(run)
        floor, tile = here.cave.floor, here.tile_of(summoner)
        if tile is None or kind not in here.rules.enemies or here.creatures()[MOST_CREATURES - 1 :]:
            return None
        taken = [*map(floor.spot, here.occupied())]
        for spot in shapes.nearest_free(floor.has, floor.spot(tile), 1, taken):
            called = fighting.made(here, kind, floor.tile(*spot))
            called.summoned, called.noticed = True, called.tile in here.lit
            (self.foes if summoner in self.foes else self.friends).append(called)
            here.taken.add(called.tile)
            return called
        return None

    def push(self, run: Run, pusher: Actor, target: Actor, tiles: int) -> bool:
        here = self.here(run)
        floor, origin, tile = here.cave.floor, here.tile_of(pusher), here.tile_of(target)
        if origin is None or tile is None:
            return False
        taken = [*map(floor.spot, here.occupied())]
        spot = shapes.pushed(floor.has, floor.spot(origin), floor.spot(tile), tiles, taken)
        if (to := floor.tile(*spot)) == tile:
            return False
        if isinstance(target, Foe):
            target.tile = to
            run.tell("moved", "", target.id, at=spot)
        else:
            self.doing, self.route = "", []
            walking.come_to(here, to)
        here.taken = here.occupied()
        return True

    def interrupt(self, run: Run, target: Actor) -> bool:
        if stopped := isinstance(target, Foe) and target.fuse > 0:
            assert isinstance(target, Foe)
            target.fuse = 0
        return stopped

    def withdraw(self, run: Run, actor: Actor) -> bool:
        if isinstance(actor, Foe):
            fighting.remove(self.here(run), actor)
            actor.hp = 0
        return not actor.hp

    def _end_turn(self, here: Visit) -> Next:
        run, hero = here.run, here.hero
        run.count("turns")
        turn.play(here)
        if hero.hp and (self.guest or has_effects(run, hero)):
            turns.end_turn(run, hero, in_rounds=bool(self.wild))
            fighting.settle(here)
        if not hero.hp:
            run.tell("defeated", "crawl.fell", hero.id, name=hero.name, foe=hero.felled_by)
            return lost(hero.felled_by, here.rules.rooms[self.room].name)
        fighting.notice_foes(here)
        fighting.roll_spawn(here)
        return None

    def _walk(self, here: Visit, command: str) -> Next:
        """Starts a walk or goes on with one. A walk that cannot take a step costs no turn."""
        verb, _, spot = command.partition(" ")
        if command == "travel":
            if not walking.knows_a_place(here):
                there = self.tile in here.cave.exits
                raise here.run.refusal("crawl.on_the_exit" if there else "crawl.nowhere")
            self.doing, self.route = "choosing", []
            return None
        if verb == "travel":
            self.route = walking.route_to(here, walking.goal_of(here, spot))
            self.doing = "travelling"
        elif command == "explore":
            self.doing, self.route = "exploring", []
        elif command != "onward":
            raise here.run.unknown(command)
        elif self.doing not in _WALKS:
            raise here.run.refusal("crawl.not_walking")
        tile = walking.next_step(here)
        if tile is None:
            return None
        if tile != self.tile:
            walking.step(here, tile)
        outcome = self._end_turn(here)
        if outcome is None:
            walking.halt_if_due(here)
        return outcome

    def _leave(self, here: Visit) -> Next:
        run, rules = here.run, here.rules
        if self.tile not in here.cave.exits:
            raise run.refusal("crawl.no_exit")
        if self.wild and (foe := turn.keeper(here)):
            raise run.refusal("wilds.shut", name=foe.name)
        beyond = rules.rooms[self.room].exits[here.cave.exits.index(self.tile)]
        leaves = beyond == OUT and not self.sandbox
        beyond = rules.entrance if beyond == OUT else beyond
        if leaves or rules.rooms[beyond].layouts:
            turns.end_fight(run, [here.hero])
            for each in companions(run, here.hero):
                statuses.clear(run, each, "fight")
        if leaves:
            run.count("turns")
            run.tell("said", "crawl.escaped", name=here.hero.name)
            return won(self.prize)
        return self._end_turn(self._arrive(run, beyond))

    def _arrive(self, run: Run, key: str) -> Visit:
        rules, cave = run.rules(self.table, Caves), self.caves[key]
        room, dice = rules.rooms[key], run.dice.stream(f"crawl/{self.table}/{key}")
        drawing, about = None, room.about
        if room.layouts and rules.wilds:
            layout = layout_of(room.layouts, cave.drawing)
            if layout.map:
                drawing = drawing_of(room.layouts, cave.drawing)
            else:
                drawing = Drawing(grow(dice, layout, rules.digging, rules.wilds, len(room.exits)))
            cave.open_as(drawing)
            about = layout.about or about
        elif not cave.exits:
            cave.open_up(dice, len(room.exits), rules.digging.exit_distance)
        self.room, self.tile, self.glimpsed = key, cave.entrance, cave.floor.holding(0)
        self.foes, self.friends, self.doing, self.route = [], [], "", []
        here = self.begin_visit(run)
        run.count("caves")
        run.tell(
            "said", "crawl.entered",
            room=wording.room_name(here, key), about=about, exits=len(room.exits),
        )  # fmt: skip
        loot.stock(here)
        if rules.wilds:
            stocking.stock(here, drawing)
        walking.look_around(here)
        return here


def _move(here: Visit, way: str) -> None:
    offset = walking.open_ways(here).get(way)
    if offset is None:
        raise here.run.refusal("crawl.wall", way=here.run.text(f"way.{way}"))
    tile = here.scene.tile + offset
    if foe := here.foe_on(tile):
        _attack(here, foe.tile)
    else:
        walking.step(here, tile)


def _attack(here: Visit, tile: int | None = None) -> None:
    foe = fighting.target(here) if tile is None else here.foe_on(tile)
    fighting.attack(here, foe)
    if foe and foe.tile in here.lit.beside(here.scene.tile):
        here.scene.facing = walking.way_to(here, foe.tile)


def _rest(here: Visit) -> None:
    run, hero, rest = here.run, here.hero, here.rules.rest
    mp = restore_mana(here, rest.mp)
    if rest.hp and hero.hp < hero.max_hp:
        heal(run, hero, rest.hp, "crawl.rested_both" if mp else "crawl.rested", mp=mp)
    else:
        run.tell("said", "crawl.rested_mana" if mp else "crawl.waited", mp=mp)


def _stop(here: Visit) -> None:
    if not here.scene.doing:
        raise here.run.refusal("crawl.not_walking")
    if here.scene.doing in _WALKS:
        here.run.tell("said", "crawl.stopped")


_TURNS: dict[str, Callable[[Visit], None]] = {
    "attack": _attack,
    "rest": _rest,
    "use": loot.use,
    "drop": loot.drop,
    "weapon": lambda here: loot.take(here, "weapon"),
    "shield": lambda here: loot.take(here, "shield"),
}
_FREE: dict[str, Callable[[Visit], None]] = {
    "previous": lambda here: loot.move_cursor(here, -1),
    "next": lambda here: loot.move_cursor(here, 1),
    "look": wording.look,
    "chart": wording.chart,
    "stop": _stop,
}
