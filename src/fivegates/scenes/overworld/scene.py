from collections.abc import Sequence
from functools import partial
from itertools import combinations

from msgspec import Struct, field

from fivegates.kernel.content import Positive
from fivegates.kernel.run import Run
from fivegates.kernel.scene import Judge, Next, Opener, Outcome, Scene, require
from fivegates.kernel.view import WAYS, Spot
from fivegates.rules.actor import Actor, actors, enlist
from fivegates.rules.gear import check_fighters
from fivegates.rules.items import numbered
from fivegates.scenes.belongings.scene import Belongings
from fivegates.scenes.market.scene import Market
from fivegates.scenes.muster.scene import Muster
from fivegates.scenes.outcomes import Mustered
from fivegates.scenes.overworld import battles
from fivegates.scenes.overworld.content import Realm

TEAM = "team"
"""The id of the team's figure."""
MOVES = {"up": "north", "down": "south", "left": "west", "right": "east"}
_WORDS = {**{word: word for word in MOVES}, **{way: word for word, way in MOVES.items()}}
KINDS = ("inaccessible", "market", "common")
"""A square's number, for the command `map` and for learners, is its kind's place here."""


class Team(Struct, forbid_unknown_fields=True):
    heroes: list[str]
    """Ids of the realm's heroes. If there are none, the player is asked."""
    at: Spot = (0, 0)


class Overworld(Scene):
    """Ends with `won` when the team retires."""

    team: Team
    goal: Positive
    foes: list[str] = field(default_factory=list)
    """The monsters of the battle in hand."""
    doubles: list[str] = field(default_factory=list)
    """The two sides of the sparring bout in hand."""
    asking: str = ""
    """`spar` or `retire`, while the player is asked about it."""

    def realm(self, run: Run) -> Realm:
        return run.rules(self.table, Realm)

    def heroes(self, run: Run) -> list[Actor]:
        return [actors(run)[key] for key in self.team.heroes]

    def level(self, run: Run) -> int:
        return max(hero.level for hero in self.heroes(run))

    def beyond(self, move: str) -> Spot:
        (x, y), (dx, dy) = self.team.at, WAYS[MOVES[move]]
        return x + dx, y + dy

    def at_market(self, run: Run) -> bool:
        return self.realm(run).world.kind_at(self.team.at) == "market"

    def pairs(self) -> list[tuple[int, int]]:
        return list(combinations(range(1, len(self.team.heroes) + 1), 2))

    def enter(self, run: Run) -> Next:
        realm = self.realm(run)
        self.team.at = realm.world.starts[0]
        for key in self.team.heroes or realm.heroes:
            if key not in actors(run):
                enlist(run, realm.hero(run, key))
        if self.team.heroes:
            self._set_out(run)
            return None
        classes = {key: realm.classes[hero.kind].name for key, hero in realm.heroes.items()}
        remarks = {key: hero.about for key, hero in realm.heroes.items()}
        return Muster(classes, len(realm.encounters.threat), remarks)

    def _set_out(self, run: Run) -> None:
        run.tell("said", "overworld.set_out", goal=self.goal)
        self._keep_score(run)

    def encounters(self, run: Run) -> dict[str, Opener]:
        return {key: partial(Overworld._meet, only=key) for key in self.realm(run).monsters}

    def _meet(self, run: Run, only: str) -> Judge:
        """A band of one kind of monster. A team that is yet to be picked is the first heroes."""
        realm, before = self.realm(run), run.stats.get("victories", 0)
        if not self.team.heroes:
            self.team.heroes = list(realm.heroes)[: len(realm.encounters.threat)]
            self._set_out(run)
        battle = battles.encounter(run, realm, self._path("battle"), self.heroes(run), only)
        self.foes, self.doubles = battle.foes.copy(), []
        run.follow(battle)

        def judge() -> str | None:
            if run.scene is battle:
                return None
            return "won" if run.stats.get("victories", 0) > before else "lost"

        return judge

    def commands(self, run: Run) -> Sequence[str]:
        bouts = [f"spar {first} {second}" for first, second in self.pairs()]
        if self.asking:
            return [*(bouts if self.asking == "spar" else ["retire"]), "back"]
        world = self.realm(run).world
        listed = [move for move in MOVES if world.grid.is_open(*self.beyond(move))]
        listed += ["market"] * self.at_market(run)
        listed += ["retire"] * (self.level(run) >= self.goal)
        return [*listed, "team", "map", *bouts]

    def apply(self, run: Run, command: str) -> Next:
        verb, _, rest = command.partition(" ")
        following: Next = None
        if command in _WORDS:
            following = self._move(run, _WORDS[command])
        elif command == "market":
            if not self.at_market(run):
                raise run.refusal("overworld.no_market")
            following = self._market(run)
        elif command in ("team", "belongings", "stats"):
            following = self._belongings(run)
        elif command == "map":
            run.tell("said", "overworld.matrix", matrix="\n".join(map(" ".join, self.matrix(run))))
        elif command in ("retire", "retire?"):
            if (level := self.level(run)) < self.goal:
                raise run.refusal("overworld.too_soon", goal=self.goal, level=level)
            if command == "retire":
                return Outcome("won", {"level": level})
            self.asking = "retire"
            return None
        elif verb == "spar":
            if not rest and len(self.pairs()) > 1:
                self.asking = "spar"
                return None
            following = self._spar(run, rest.split() or ["1", "2"])
        elif command != "back" or not self.asking:
            raise run.unknown(command)
        self.asking = ""
        return following

    def _move(self, run: Run, move: str) -> Next:
        realm, spot = self.realm(run), self.beyond(move)
        if not realm.world.grid.is_open(*spot):
            raise run.refusal("overworld.blocked")
        self.team.at = spot
        run.tell("moved", "", TEAM, at=spot)
        if self.at_market(run):
            return self._market(run)
        if not run.dice.chance(realm.world.battle_chance):
            run.tell("said", "overworld.quiet")
            return None
        battle = battles.encounter(run, realm, self._path("battle"), self.heroes(run))
        self.foes = [*battle.foes]
        return battle

    def enemy(self, run: Run, actor_id: str, kind: str) -> Actor | None:
        return self.realm(run).monster(run, actor_id, kind, self.heroes(run))

    def _belongings(self, run: Run) -> Belongings:
        realm = self.realm(run)
        remarks = {
            hero.id: run.text(
                "overworld.calling",
                kind=realm.class_of(hero).name,
                needed=realm.levels.needed(hero),
            )
            for hero in self.heroes(run)
        }
        return Belongings([*self.team.heroes], remarks)

    def _market(self, run: Run) -> Market:
        run.tell("said", "overworld.market")
        return Market([*self.team.heroes], table=self._path("market"))

    def _spar(self, run: Run, typed: list[str]) -> Next:
        if not self.pairs():
            raise run.refusal("overworld.alone")
        pair = [self.heroes(run)[numbered(run, word, self.team.heroes)] for word in typed]
        if len(pair) != 2 or pair[0] is pair[1]:
            raise run.refusal("overworld.two_to_spar")
        battle = battles.bout(run, self.realm(run), self._path("battle"), *pair)
        self.doubles = battle.heroes + battle.foes
        return battle

    def _path(self, name: str) -> str:
        return f"{self.table}.{name}" if self.table else name

    def matrix(self, run: Run) -> tuple[str, ...]:
        world = self.realm(run).world
        cells = [[str(KINDS.index(world.squares[mark].kind)) for mark in row] for row in world.rows]
        x, y = self.team.at
        cells[y][x] = "*"
        return tuple(map("".join, cells))

    def resume(self, run: Run, outcome: Outcome) -> Next:
        realm = self.realm(run)
        if isinstance(outcome, Mustered):
            self.team.heroes = outcome.team
            for key in realm.heroes:
                if key not in self.team.heroes:
                    actors(run).pop(key, None)
            self._set_out(run)
        elif self.doubles:
            first, second = (actors(run).pop(key) for key in self.doubles)
            self.doubles = []
            winner = {"won": first, "lost": second}.get(outcome.result)
            if winner:
                run.tell("said", "overworld.sparred", name=winner.name)
        elif self.foes:
            foes, self.foes = [actors(run).pop(key) for key in self.foes], []
            before = self.level(run)
            battles.settle(run, realm, self.heroes(run), foes, outcome.result)
            self._keep_score(run)
            if before < self.goal <= self.level(run):
                run.tell("gained", "overworld.goal_reached", goal=self.goal)
        return None

    def _keep_score(self, run: Run) -> None:
        worth = self.realm(run).score
        run.stats["level"] = level = self.level(run)
        run.score = max(worth.level * level - worth.defeat * run.stats.get("defeats", 0), 0)

    def check(self, run: Run) -> None:
        realm = self.realm(run)
        above = next(iter(run.stack[run.stack.index(self) + 1 :]), None)
        require(realm.world.grid.is_open(*self.team.at), "the team stands where nobody can")
        require(self.asking in ("", "spar", "retire"), "the player is asked nothing known")
        require(self.asking != "retire" or self.level(run) >= self.goal, "it is too soon to retire")
        if isinstance(above, Muster):
            require(above.most == len(realm.encounters.threat), "the team may be too large")
            heroes = list(above.offered)
        else:
            heroes = self.team.heroes
            require(len(heroes) <= len(realm.encounters.threat), "the team is too large")
        check_fighters(run, heroes + self.foes + self.doubles)
        require(heroes and len(self.doubles) in (0, 2), "the team or a bout lacks a hero")
        require(all(actors(run)[key].kind in realm.heroes for key in heroes), "a hero is unknown")
        require(above or all(hero.hp for hero in self.heroes(run)), "a hero has fainted for good")
