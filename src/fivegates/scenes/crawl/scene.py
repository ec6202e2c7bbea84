"""Crawling through caves a turn at a time: which command does what, and what a turn is."""

from collections.abc import Callable, Sequence

from fivegates.kernel.run import Run
from fivegates.kernel.scene import Next, Outcome
from fivegates.rules.actor import actors
from fivegates.rules.blows import fire, heal
from fivegates.rules.ways import WAYS
from fivegates.scenes.crawl import fighting, loot, walking, wording
from fivegates.scenes.crawl.cave import dig_all
from fivegates.scenes.crawl.checks import check_crawl
from fivegates.scenes.crawl.content import OUT, Caves
from fivegates.scenes.crawl.hero import max_mp, potions_of, restore_mp
from fivegates.scenes.crawl.state import Delve, Here
from fivegates.scenes.crawl.wilds import embers, habits, stocking
from fivegates.scenes.crawl.wilds.drawn import drawing_of


class Crawl(Delve):
    """Ends `won` through the exit that leads out, or `lost`."""

    def enter(self, run: Run) -> Next:
        rules, hero = run.rules(self.table, Caves), actors(run)[self.hero]
        most = max_mp(hero, rules.classes[self.hero_class])
        hero.stats["mp"] = min(hero.stats.get("mp", most), most)
        hero.stats.setdefault("xp", 0)
        self.caves = dig_all(run.dice.stream(f"crawl/{self.table}/{run.steps}"), rules)
        self.embers = rules.wilds.embers if rules.wilds else 0
        self._arrive(run, rules.entrance)
        if rules.rooms[self.room].layouts:
            fighting.notice_foes(self.here(run))
        else:
            fire(run, "start", hero)
        return None

    def commands(self, run: Run) -> Sequence[str]:
        here = self.here(run)
        floor, ways = here.cave.floor, walking.open_ways(here)
        listed = list(ways)
        if fighting.target(here):
            if fighting.can_pay(here):
                listed.append("attack")
            else:
                listed = [way for way, tile in ways.items() if not here.foe_on(tile)]
        if self.tile in here.cave.exits and not (self.wild and habits.keeper(here)):
            listed.append("exit")
        if self.tile in self.gear and (hand := loot.hand_underfoot(here)):
            listed.append(hand)
        if here.hero.items and potions_of(here.hero, here.rules):
            listed += ("use", "drop", "previous", "next")
        listed += ("rest", "explore", "look", "chart")
        if walking.knows_a_place(here):
            listed.append("travel")
        if self.outfit and loot.remedy(here):
            listed.append("use")
        if self.wild and self.doing != "aiming" and embers.targets(here):
            listed.append("throw")
        if self.doing == "aiming":
            listed += ("throw {} {}".format(*floor.spot(tile)) for tile in embers.targets(here))
        elif self.doing == "choosing":
            listed += ("travel {} {}".format(*floor.spot(tile)) for tile in walking.places(here))
        elif self.doing:
            listed.append("onward")
        if self.doing:
            listed.append("stop")
        return listed

    def apply(self, run: Run, command: str) -> Next:
        here = self.here(run)
        if command in WAYS:
            _move(here, command)
        elif command in _TURNS:
            _TURNS[command](here)
        elif command in _FREE:
            _FREE[command](here)
            self.doing, self.route = "", []
            return None
        elif command == "exit":
            return self._leave(here)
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

    def _end_turn(self, here: Here) -> Next:
        run, hero = here.run, here.hero
        run.count("turns")
        if self.wild:
            habits.play_turn(here)
        elif hero.hp and self.foes:
            fighting.foes_act(here)
        if hero.hp == 0:
            run.tell("defeated", "crawl.fell", hero.id, name=hero.name, foe=self.slain_by)
            place = here.rules.rooms[self.room].name
            return Outcome("lost", {"cause": self.slain_by, "place": place})
        if hero.abilities:
            fire(run, "turn_end", hero)
        fighting.notice_foes(here)
        fighting.roll_spawn(here)
        return None

    def _walk(self, here: Here, command: str) -> Next:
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
        elif self.doing in ("", "choosing", "aiming"):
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

    def _leave(self, here: Here) -> Next:
        run, rules = here.run, here.rules
        if self.tile not in here.cave.exits:
            raise run.refusal("crawl.no_exit")
        if self.wild and (foe := habits.keeper(here)):
            raise run.refusal("wilds.shut", name=foe.name)
        beyond = rules.rooms[self.room].exits[here.cave.exits.index(self.tile)]
        if beyond == OUT and not self.sandbox:
            run.count("turns")
            run.tell("said", "crawl.escaped", name=here.hero.name)
            return Outcome("won", {"prize": 1} if self.prize else {})
        return self._end_turn(self._arrive(run, rules.entrance if beyond == OUT else beyond))

    def _arrive(self, run: Run, key: str) -> Here:
        rules, cave = run.rules(self.table, Caves), self.caves[key]
        room = rules.rooms[key]
        if room.layouts:
            cave.open_as(drawing_of(room.layouts, cave.drawing))
        elif not cave.exits:
            dice = run.dice.stream(f"crawl/{self.table}/{key}")
            cave.open_up(dice, len(room.exits), rules.digging.exit_distance)
        self.room, self.tile, self.glimpsed = key, cave.entrance, cave.floor.holding(0)
        self.foes, self.doing, self.route = [], "", []
        here = self.begin_visit(run)
        run.count("caves")
        run.tell(
            "said", "crawl.entered",
            room=wording.room_name(here, key), about=room.about, exits=len(room.exits),
        )  # fmt: skip
        loot.stock(here)
        if rules.wilds:
            stocking.stock(here)
        walking.look_around(here)
        return here


def _move(here: Here, way: str) -> None:
    tile = walking.open_ways(here).get(way)
    if tile is None:
        raise here.run.refusal("crawl.wall", way=here.run.text(f"way.{way}"))
    if foe := here.foe_on(tile):
        _attack(here, foe.tile)
    else:
        walking.step(here, tile)


def _attack(here: Here, tile: int | None = None) -> None:
    foe = fighting.target(here) if tile is None else here.foe_on(tile)
    fighting.attack(here, foe)
    if here.scene.wild and foe and foe.hp:
        habits.struck(here, foe)
    if foe and foe.tile in here.lit.beside(here.scene.tile):
        here.scene.facing = walking.way_to(here, foe.tile)


def _rest(here: Here) -> None:
    run, hero, rest = here.run, here.hero, here.rules.rest
    mp = restore_mp(hero, here.calling, rest.mp)
    if rest.hp and hero.hp < hero.max_hp:
        heal(run, hero, rest.hp, "crawl.rested_both" if mp else "crawl.rested", mp=mp)
    else:
        run.tell("said", "crawl.rested_mana" if mp else "crawl.waited", mp=mp)


def _stop(here: Here) -> None:
    if not here.scene.doing:
        raise here.run.refusal("crawl.not_walking")
    if here.scene.doing not in ("choosing", "aiming"):
        here.run.tell("said", "crawl.stopped")


_TURNS: dict[str, Callable[[Here], None]] = {
    "attack": _attack,
    "rest": _rest,
    "use": loot.use,
    "drop": loot.drop,
    "weapon": lambda here: loot.take(here, "weapon"),
    "shield": lambda here: loot.take(here, "shield"),
}
_FREE: dict[str, Callable[[Here], None]] = {
    "previous": lambda here: loot.move_cursor(here, -1),
    "next": lambda here: loot.move_cursor(here, 1),
    "look": wording.look,
    "chart": wording.chart,
    "stop": _stop,
}
