"""The party walks from map to map, and what it walks into runs the story."""

from collections.abc import Sequence

from fivegates.kernel.run import Run
from fivegates.kernel.scene import Next, require
from fivegates.kernel.view import WAYS, Spot
from fivegates.scenes.belongings.scene import Belongings
from fivegates.tale import walking
from fivegates.tale.layout import Placed, ahead, typed_spot, way_between
from fivegates.tale.looks import is_seen, name_of
from fivegates.tale.state import TaleState

PAGES = ("travel", "journal")
_STRIDE = 110
"""The milliseconds that each step of a longer walk is shown for."""
_LONGEST_CHASE = 30


class Tale(TaleState):
    """Ends with `won` or `lost`, and the values of `endings.py`."""

    def enter(self, run: Run) -> Next:
        self.open(run)
        return self.play(run)

    def open(self, run: Run) -> None:
        run.count(f"visited {self.map}")
        self.begin(run, f"maps.{self.map}.script")
        if not run.options.get("at"):
            self.begin(run, "start.script")

    def finished(self, run: Run) -> Next:
        self.camera, self.dark = None, False
        return None

    def commands(self, run: Run) -> Sequence[str]:
        if self.frames:
            return self.answers(run)
        if self.page == "travel":
            return [*(f"go {it.id}" for it in self.destinations(run)), "back"]
        if self.page == "journal":
            return ("back",)
        return [*walking.ways(self, run), *["wait"] * self.has_walkers(run), "pack", *PAGES]

    def has_walkers(self, run: Run) -> bool:
        return bool(self.layout(run).walkers)

    def destinations(self, run: Run) -> list[Placed]:
        """The nearest of each thing that is worth walking to, nearest first."""
        layout, found = self.layout(run), walking.known_routes(self, run)
        nearness = {spot: rank for rank, spot in enumerate(found)}
        things = [
            it
            for it in self.present(run)
            if is_seen(run.game, it) and self.is_scripted(it) and nearness.get(self.spot_of(it))
            if it.thing.solid or layout.is_open(self.spot_of(it))
        ]
        things.sort(key=lambda it: nearness[self.spot_of(it)])
        return list({it.key: it for it in reversed(things)}.values())[::-1]

    def apply(self, run: Run, command: str) -> Next:
        if self.frames:
            return self.answer(run, command)
        verb, _, rest = command.partition(" ")
        if command in PAGES or (command == "back" and self.page != "map"):
            self.page = "map" if command in ("back", self.page) else command
            return None
        if command == "pack":
            return Belongings(self.party.copy())
        if command in WAYS:
            self._demand_way(run, command)
            walking.step(self, run, command)
        elif command == "wait":
            walking.pass_turn(self, run)
        elif verb == "go":
            self._walk(run, self._goal(run, rest))
        else:
            raise run.unknown(command)
        self.page = "map"
        return self.play(run) if self.frames else None

    def _demand_way(self, run: Run, way: str) -> None:
        if not any(walking.met(self, run, spot := ahead(self.at, way))):
            for placed in (it for it in self.things_at(run, spot) if is_seen(run.game, it)):
                raise run.refusal("tale.in_the_way", name=placed.name, about=placed.thing.about)
            raise run.refusal("tale.blocked", way=run.text(f"way.{way}"))

    def _goal(self, run: Run, typed: str) -> Spot | Placed:
        goal: Spot | Placed | None = typed_spot(typed)
        if isinstance(goal, tuple):
            things = [it for it in self.things_at(run, goal) if is_seen(run.game, it)]
            goal = next(filter(self.is_scripted, things), goal)
        else:
            goal = self._named(run, typed)
        path = walking.path_to(self, run, self.spot_of(goal) if isinstance(goal, Placed) else goal)
        if not path or not any(walking.met(self, run, path[0])):
            raise run.refusal("tale.no_way")
        return goal

    def _named(self, run: Run, typed: str) -> Placed:
        """What travel lists comes before all else that is in sight, and a name before a part."""
        seen = [it for it in self.present(run) if is_seen(run.game, it)]
        named = [
            {word: it for it in things for word in (name_of(self, run, it).lower(), it.key, it.id)}
            for things in (self.destinations(run), seen)
        ]
        for words in named:
            if typed in words:
                return words[typed]
        for words in named:
            like = {it.key: it for word, it in words.items() if typed and typed in word}
            if len(like) == 1:
                return like.popitem()[1]
        raise run.refusal("tale.go_where")

    def _walk(self, run: Run, goal: Spot | Placed) -> None:
        """Stops at the first script. The way is found anew when something moves into it."""
        for _ in range(_LONGEST_CHASE):
            aim = self.spot_of(goal) if isinstance(goal, Placed) else goal
            path = walking.path_to(self, run, aim)
            for spot in path:
                is_open, placed = walking.met(self, run, spot)
                has_moved = isinstance(goal, Placed) and self.spot_of(goal) != aim
                if has_moved or not (is_open or (placed and spot == aim)):
                    break
                walking.step(self, run, way_between(self.at, spot))
                if self.frames or (self.at == aim and not isinstance(goal, Placed)):
                    return
                self.pause(run, _STRIDE)
            if len(path) < 2 and not isinstance(goal, Placed):
                return

    def check(self, run: Run) -> None:
        tale = self.tale(run)
        require(self.map in tale.maps and not self.table, f"there is no map {self.map!r}")
        super().check(run)
        require(self.layout(run).is_open(self.at), "the party stands in a wall")
        require(self.page in ("map", *PAGES) and self.facing in WAYS, "the page is unknown")
        require(run.scene is not self or self.leader(run).hp, "the leader has fallen")
        above = run.stack[1:2]
        require(self.frames or all(isinstance(it, Belongings) for it in above), "no step led here")
        if self.checkpoint:
            layout = tale.layouts[self.checkpoint[0]]
            require(layout.is_open(self.checkpoint[1:]), "the checkpoint is in a wall")
        for place, changed in self.things.items():
            for key, state in changed.items():
                layout = tale.layouts[place]
                require(key in layout.things, f"there is no thing {key!r} on {place!r}")
                require(not state.at or layout.is_open(state.at), f"{key!r} stands in a wall")
                require(state.look in ("", *run.game.theme.looks), f"{key!r} has no such look")
                require(state.facing in ("", *WAYS), f"{key!r} faces no way")
