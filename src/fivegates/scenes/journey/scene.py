"""One party crosses a world, and the story of each place sends it into other scenes."""

from collections.abc import Sequence

from fivegates.kernel.events import Value
from fivegates.kernel.run import Run
from fivegates.kernel.scene import Next, Outcome, require
from fivegates.kernel.view import UNKNOWN, Spot
from fivegates.rules.gear import check_fighters
from fivegates.rules.terrain import distances
from fivegates.rules.ways import WAYS
from fivegates.scenes.belongings.scene import Belongings
from fivegates.scenes.dialogue.scene import Dialogue
from fivegates.scenes.gates.gate import Gate
from fivegates.scenes.journey import party, walking
from fivegates.scenes.journey.content import GATES
from fivegates.scenes.journey.land import make_world
from fivegates.scenes.journey.stakes import barred, minutes, stakes
from fivegates.scenes.journey.state import FINE, JourneyState
from fivegates.scenes.journey.story import DONE, Choice
from fivegates.scenes.market.scene import Market

PAGES = ("travel", "relics")


class Journey(JourneyState):
    """Ends with `won` or `lost`, the values of `summary`, and `card` if the story names one."""

    def enter(self, run: Run) -> Next:
        self.rows, self.at, self.sites = make_world(self.adventure(run), run.dice.stream("world"))
        self.seen = [UNKNOWN * len(row) for row in self.rows]
        given, self.relics = self.relics, []
        for key in given:
            party.take_relic(self, run, key)
        if self.practice:
            return self._encounter(run, self.practice)
        return self._talk(run, self.adventure(run).story.start)

    def commands(self, run: Run) -> Sequence[str]:
        if self.overloaded(run):
            return [f"drop {key}" for key in self.relics]
        if self.offers:
            return [f"take {key}" for key in self.offers[0]]
        if self.page == "relics":
            return ("back",)
        if self.page == "travel":
            routes = self.routes(run)
            goals = [site.at for site in self.open_sites() if site.at in routes]
            explore = ["explore"] if walking.nearest_fog(self, run) else []
            return [*(f"go {x} {y}" for x, y in goals), *explore, "back"]
        costs = self.step_costs(run)
        ways = [way for way in WAYS if self.mark_at(self._beyond(way)) in costs]
        return [*ways, *(["rest"] if self.weary(run) else []), "pack", *PAGES]

    def apply(self, run: Run, command: str) -> Next:
        verb, _, rest = command.partition(" ")
        if self.picking(run):
            return self._pick(run, command)
        if command in PAGES or (command == "back" and self.page != "map"):
            self.page = "map" if command in ("back", self.page) else command
            return None
        if command == "pack":
            return Belongings(self.party.copy())
        if command == "rest":
            return self._rest(run)
        if command in WAYS:
            if self.mark_at(self._beyond(command)) not in self.step_costs(run):
                raise run.refusal("journey.blocked", way=run.text(f"way.{command}"))
            walking.step(self, run, self._beyond(command))
        elif command == "explore" or verb == "go":
            walking.walk(self, run, self._fog(run) if verb == "explore" else self._goal(run, rest))
        else:
            raise run.unknown(command)
        self.page = "map"
        return self._arrive(run)

    def weary(self, run: Run) -> bool:
        return any(
            each.hp < each.max_hp or each.stats.get("mana", 0) < each.stats.get("max_mana", 0)
            for each in self.members(run)
        )

    def _beyond(self, way: str) -> Spot:
        return self.at[0] + WAYS[way][0], self.at[1] + WAYS[way][1]

    def _fog(self, run: Run) -> Spot:
        if (goal := walking.nearest_fog(self, run)) is None:
            raise run.refusal("journey.no_fog")
        return goal

    def _goal(self, run: Run, typed: str) -> Spot:
        places = self.adventure(run).places
        named = {places[site.place].name.lower(): site.at for site in self.open_sites()}
        named |= {site.place: site.at for site in self.open_sites()}
        numbers = typed.split()
        if len(numbers) == 2 and all(it.isdecimal() and len(it) < 4 for it in numbers):
            named[typed] = int(numbers[0]), int(numbers[1])
        if typed not in named and len(like := {named[it] for it in named if typed in it}) == 1:
            named[typed] = like.pop()
        if typed not in named:
            raise run.refusal("journey.go_where")
        goal = named[typed]
        if goal not in self.routes(run):
            raise run.refusal("journey.no_way")
        if goal == self.at and walking.reached_site(self, run) is None:
            raise run.refusal("journey.already_there")
        return goal

    def _rest(self, run: Run) -> Next:
        if not self.weary(run):
            raise run.refusal("journey.rested_already")
        night = self.adventure(run).rest.night * FINE
        party.pass_night(self, night)
        run.count("rests")
        run.tell("said", "journey.rest", minutes=minutes(self, run, night), threat=self.threat(run))
        party.restore(self, run, party.rest_percent(self, run))
        return None

    def _pick(self, run: Run, command: str) -> Next:
        if command not in self.commands(run):
            raise run.refusal(
                "journey.drop_first" if self.overloaded(run) else "journey.pick_first"
            )
        verb, _, key = command.partition(" ")
        if verb == "drop":
            party.drop_relic(self, run, key)
        else:
            self.offers.pop(0)
            party.take_relic(self, run, key)
        return self._go_on(run)

    # A visit: the talk, then the chosen deed, its fight, its rewards, and what follows.

    def _arrive(self, run: Run) -> Next:
        self.site = walking.reached_site(self, run)
        if self.site is None:
            return None
        site = self.sites[self.site]
        site.known = site.visited = True
        place = self.adventure(run).places[site.place]
        run.tell(
            "noticed" if place.kind == "ambush" else "said", "journey.arrived", place=place.name
        )
        return self._talk(run, place.node)

    def _talk(self, run: Run, node: str) -> Dialogue:
        nodes, reached = self.adventure(run).story.nodes, [node]
        talk = Dialogue(node, table=self._table("story"), purse=self.party[0])
        for key in reached:
            for word, choice in nodes[key].choices.items():
                if choice.to and choice.to not in reached:
                    reached.append(choice.to)
                if why := barred(self, run, choice):
                    talk.barred[f"{key}.{word}"] = why
                if line := stakes(self, run, choice):
                    talk.stakes[f"{key}.{word}"] = line
        return talk

    def _encounter(self, run: Run, path: str) -> Gate:
        gate = GATES[path.partition(".")[0]]
        return gate(self.party.copy(), self.threat(run), self.tempo, table=self._table(path))

    def _table(self, path: str) -> str:
        return f"{self.table}.{path}".lstrip(".")

    def resume(self, run: Run, outcome: Outcome) -> Next:
        if self.practice or (outcome.result == "lost" and "cause" in outcome.values):
            return party.summary(self, run, outcome)
        choice = self.choice(run)
        if "choice" in outcome.values and choice is None:
            self.chosen = str(outcome.values["node"]), str(outcome.values["choice"])
            return self._act(run)
        if choice is None:
            return None
        if outcome.result == "won":
            party.after_victory(self, run)
            return self._reward(run, choice, bool(outcome.values.get("prize")))
        if self.site is not None:
            self.sites[self.site].stock = {key: int(left) for key, left in outcome.values.items()}
        return self._follow(run, choice)

    def _act(self, run: Run) -> Next:
        choice = self.choice(run)
        assert choice is not None
        party.pay(self, run, choice.cost)
        if choice.outcome == DONE and self.site is not None:
            self.sites[self.site].done = True
        return (
            self._encounter(run, choice.fight) if choice.fight else self._reward(run, choice, False)
        )

    def _reward(self, run: Run, choice: Choice, prize: bool) -> Next:
        lucky = choice.luck == 100 or run.dice.chance(choice.luck)
        if told := choice.told if lucky else choice.told_loss:
            run.tell("said", "journey.told", words=told)
        if lucky:
            party.give(self, run, choice.gain)
        else:
            party.pay(self, run, choice.loss)
        if prize:
            run.count("prizes")
            party.give(self, run, choice.prize)
        return self._go_on(run)

    def _go_on(self, run: Run) -> Next:
        choice = self.choice(run)
        if self.picking(run) or choice is None:
            return None
        if choice.shop and self.site is not None:
            stock = self.sites[self.site].stock.copy()
            return Market(self.party.copy(), stock, self.party[0], table=self._table("market"))
        return self._follow(run, choice)

    def _follow(self, run: Run, choice: Choice) -> Next:
        self.chosen = None
        if choice.ending:
            places = self.adventure(run).places
            place = "" if self.site is None else places[self.sites[self.site].place].name
            values: dict[str, Value] = {
                "card": choice.ending_card,
                "cause": choice.label,
                "place": place,
            }
            return party.summary(self, run, Outcome(choice.ending, values))
        if choice.then:
            return self._talk(run, choice.then)
        self.site = None
        walking.look_about(self, run)
        return None

    def check(self, run: Run) -> None:
        adventure = self.adventure(run)
        check_fighters(run, self.party)
        require(self.party[0] in adventure.heroes, "the leader is no hero")
        require(set(self.party[1:]) <= set(adventure.companions), "a companion is unknown")
        require(
            all({"strength", "gold"} <= it.stats.keys() for it in self.members(run)),
            "a hero lacks a statistic",
        )
        require(self.page in ("map", *PAGES) and self.facing in WAYS, "the page is unknown")
        require(self.practice in ("", *adventure.encounters()), "the encounter is unknown")
        named = self.relics + [key for offer in self.offers for key in offer]
        require(set(named) <= set(adventure.relics) and all(self.offers), "a relic is unknown")
        require(self.site is None or self.site < len(self.sites), "the site visited is not there")
        require(run.scene is not self or self.leader(run).hp, "the leader has fallen")
        fighting = len(run.stack) > 1 and isinstance(run.stack[1], Gate | Market)
        acting = fighting or self.picking(run)
        require(self.practice or acting == (self.choice(run) is not None), "no choice led here")
        self.threat(run)
        self._check_land(run)

    def _check_land(self, run: Run) -> None:
        adventure, costs = self.adventure(run), self.step_costs(run)
        marks = {tile.mark for tile in adventure.world.tiles.values()}
        sizes = {len(row) for row in self.rows + self.seen}
        require(len(sizes) == 1 and len(self.rows) == len(self.seen), "the world is no rectangle")
        for row, seen in zip(self.rows, self.seen, strict=True):
            require(set(row) <= marks, "the world has an unknown tile")
            require(
                all(b in (a, UNKNOWN) for a, b in zip(row, seen, strict=True)), "the map is wrong"
            )

        def is_open(spot: Spot) -> bool:
            return bool(self.mark_at(spot)) and self.rows[spot[1]][spot[0]] in costs

        require(is_open(self.at), "the party is off the map")
        reached = distances([self.at], is_open)
        near = [self.mark_at(self._beyond(way)) for way in WAYS]
        require(run.scene is not self or UNKNOWN not in near, "the party stands in fog")
        for site in self.sites:
            require(site.place in adventure.places and site.at in reached, "a site is out of reach")
            require(set(site.stock) <= set(adventure.items.by_id), "a market has an unknown item")
