"""One party crosses a world, and the story of each place sends it into other scenes."""

from collections.abc import Sequence

from fivegates.kernel.run import Run
from fivegates.kernel.scene import Next, Outcome, require
from fivegates.kernel.view import UNKNOWN, WAYS, Spot
from fivegates.rules.actor import missing_mana
from fivegates.rules.space.grid import Grid
from fivegates.scenes.belongings.scene import Belongings
from fivegates.scenes.dialogue.scene import Dialogue
from fivegates.scenes.gates.gate import Gate
from fivegates.scenes.journey import offers, party, trading, walking
from fivegates.scenes.journey.land import draw_twists, make_world
from fivegates.scenes.journey.pages import DONE, path_of
from fivegates.scenes.journey.stakes import barred, minutes, stakes, twists_behind, twists_told
from fivegates.scenes.journey.state import HUNDREDTHS, JourneyState
from fivegates.scenes.journey.verbs import AFTER_PICKS
from fivegates.scenes.market.scene import Market
from fivegates.scenes.outcomes import Answered, Fought
from fivegates.story.runner import Frame, Telling

PAGES = ("travel", "relics")


class Journey(JourneyState):
    """Ends with `won` or `lost`, the values of `summary`, and `card` if the story names one."""

    def enter(self, run: Run) -> Next:
        self.rows, self.at, self.sites = make_world(self.adventure(run), run.dice.stream("world"))
        self.seen = [UNKNOWN * len(row) for row in self.rows]
        if not self.practice:
            self.twists = draw_twists(self.adventure(run), self.rung, run.dice.stream("twists"))
        leader = self.leader(run)
        given, leader.relics = leader.relics, []
        for key in given:
            party.take_relic(self, run, key)
        if self.practice:
            return self.encounter(run, self.practice)
        return self.talk(run, self.adventure(run).story.start)

    def commands(self, run: Run) -> Sequence[str]:
        if self.shopping(run):
            return trading.commands(self, run)
        if self.picking(run):
            return offers.commands(self, run)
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
            (trading.trade if self.shopping(run) else offers.pick)(self, run, command)
            return self.play(run)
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
        return any(it.hp < it.max_hp or missing_mana(it) > 0 for it in self.members(run))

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
        night = self.adventure(run).rest.night * HUNDREDTHS
        party.pass_night(self, night)
        run.count("rests")
        run.tell("said", "journey.rest", minutes=minutes(self, run, night), threat=self.threat(run))
        party.restore(self, run, party.rest_percent(self, run))
        return None

    # A visit: the talk, and then the steps of the choice made.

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
        return self.talk(run, place.node)

    def talk(self, run: Run, node: str) -> Dialogue:
        nodes, reached = self.adventure(run).story.nodes, [node]
        talk = Dialogue(node, table=self.path("story"), purse=self.party[0])
        self.prize = False
        for key in reached:
            if told := twists_told(run, twists_behind(self, run, key)):
                talk.asides[key] = told
            for word, choice in nodes[key].choices.items():
                if choice.to and choice.to not in reached:
                    reached.append(choice.to)
                if why := barred(self, run, path_of(key, word), choice):
                    talk.barred[f"{key}.{word}"] = why
                if line := stakes(self, run, path_of(key, word), choice):
                    talk.stakes[f"{key}.{word}"] = line
        return talk

    def resume(self, run: Run, outcome: Outcome) -> Next:
        if isinstance(outcome, Fought) and (self.practice or outcome.result == "lost"):
            return party.summary(self, run, outcome)
        if not isinstance(outcome, Answered):
            return super().resume(run, outcome)
        choice = self.adventure(run).story.nodes[outcome.node].choices[outcome.choice]
        party.pay(self, run, choice.cost)
        if choice.outcome == DONE and self.site is not None:
            self.sites[self.site].done = True
        block = f"{path_of(outcome.node, outcome.choice)}.do"
        self.frames.append(Frame(block, thing=f"{outcome.node}.{outcome.choice}"))
        return self.play(run)

    def holds_back(self, telling: Telling) -> bool:
        return isinstance(telling.line.step, AFTER_PICKS) and self.picking(telling.run)

    def cause(self, telling: Telling) -> str:
        return self.place_name(telling.run) or super().cause(telling)

    def finished(self, run: Run) -> Next:
        if not self.picking(run):
            self.site, self.prize = None, False
            walking.turn_back(self, run)
            walking.look_about(self, run)
        return None

    def check(self, run: Run) -> None:
        adventure = self.adventure(run)
        super().check(run)
        require(set(self.party[1:]) <= set(adventure.companions), "a companion is unknown")
        require(
            all({"strength", "gold"} <= it.stats.keys() for it in self.members(run)),
            "a hero lacks a statistic",
        )
        require(self.page in ("map", *PAGES) and self.facing in WAYS, "the page is unknown")
        require(self.practice in ("", *adventure.encounters()), "the encounter is unknown")
        named = self.relics(run) + [key for offer in self.offers for key in offer]
        require(set(named) <= set(adventure.relics) and all(self.offers), "a relic is unknown")
        taught = set(adventure.heroes[self.party[0]].techniques)
        require(all(it and set(it) <= taught for it in self.lessons), "a technique is unknown")
        require(set(self.twists) <= set(adventure.twists), "a twist is unknown")
        require(self.shopper is None or self.site is not None, "no trader is here")
        require((self.shopper or 0) < len(self.party), "the shopper is not in the party")
        require(self.site is None or self.site < len(self.sites), "the site visited is not there")
        in_a_gate = any(isinstance(it, Gate) for it in run.stack)
        require(in_a_gate or self.leader(run).hp, "the leader has fallen")
        fighting = len(run.stack) > 1 and isinstance(run.stack[1], Gate | Market)
        require(self.practice or self.frames or not fighting, "no choice led here")
        for frame in self.frames:
            node, _, word = frame.thing.partition(".")
            require(word in adventure.story.nodes[node].choices, "no choice led here")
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
        land = Grid(self.rows, marks - costs.keys())
        require(land.is_open(*self.at), "the party is off the map")
        reached = set(land.reachable(self.at))
        near = [self.mark_at(self._beyond(way)) for way in WAYS]
        is_walking = run.scene is self and not self.picking(run)
        require(not is_walking or UNKNOWN not in near, "the party stands in fog")
        for site in self.sites:
            require(site.place in adventure.places and site.at in reached, "a site is out of reach")
            require(set(site.stock) <= set(adventure.items.by_id), "a market has an unknown item")
            require(set(site.relics) <= set(adventure.relics), "a market has an unknown relic")
