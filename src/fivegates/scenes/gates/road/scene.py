"""Duels in a row. On a generated road the leader picks one at each fork."""

from collections.abc import Sequence

from msgspec.structs import replace

from fivegates.kernel.run import Run
from fivegates.kernel.scene import Next, Outcome, require
from fivegates.rules.actor import Actor, actors, add_gold, add_mana, enlist
from fivegates.rules.blows import heal
from fivegates.rules.effects import rewards, wording
from fivegates.rules.gear import check_fighters
from fivegates.rules.space.grid import mark_at
from fivegates.scenes.belongings.scene import Belongings
from fivegates.scenes.duel.scene import Duel, Duelled, Kit
from fivegates.scenes.gates.gate import Gate
from fivegates.scenes.gates.road.content import RoadRules, Spoil, Way
from fivegates.scenes.gates.road.stretches import HEIGHT, MARKS, WIDTH, Post, Stretch, draw_stretch
from fivegates.scenes.outcomes import won
from fivegates.scenes.walk.scene import Walk

FOE = "duellist#1"


class Road(Gate):
    """The fields below are a `way`'s. A walk and a lone duel keep their own."""

    stretch: Stretch | None = None
    kit: Kit = Kit(0)
    boss: str = ""
    prize: bool = False

    def way(self, run: Run) -> Way:
        return run.rules(f"{self.table}.way", Way)

    def here(self) -> Stretch:
        if self.stretch is None:
            raise LookupError("a road is on top of the stack, with nothing to play")
        return self.stretch

    def rival(self, run: Run, post: Post) -> Actor:
        return self.way(run).enemies[post.kind].rival(run, FOE, post.kind, self.full_threat(run))

    def is_danger(self, post: Post) -> bool:
        return post.spoil is None and post.kind != self.boss

    def enter(self, run: Run) -> Next:
        rules, leader = run.rules(self.table, RoadRules), self.leader(run)
        edge = leader.stats.get("max_mana", 0) * rules.magic_edge // 100
        kit = Kit(leader.max_hp * rules.heal // 100, rules.heals, edge)
        if rules.walk:
            return Walk(leader.id, kit, threat=self.full_threat(run), table=f"{self.table}.walk")
        if duel := rules.duel:
            foe = duel.foe.rival(run, f"{duel.kind}#1", duel.kind, self.full_threat(run))
            record, table = f"{self.table}.duel.foe", f"{self.table}.duel.multipliers"
            return Duel(
                leader.id, [enlist(run, foe).id], rules.name, duel.card, record, kit, table=table
            )
        way, self.kit = self.way(run), kit
        self.boss = run.dice.stream(f"{self.table} boss").pick(way.bosses)
        boss = way.enemies[self.boss]
        run.tell("noticed", "road.begun", boss=boss.name, about=wording.about(run, boss))
        self.stretch = draw_stretch(way, 0, self.boss, "", run.dice.stream(self.table))
        return None

    def commands(self, run: Run) -> Sequence[str]:
        return [*(f"fight {post.kind}" for post in self.here().posts), "pack"]

    def apply(self, run: Run, command: str) -> Next:
        if command == "pack":
            return Belongings(self.party.copy())
        post = next((it for it in self.here().posts if command == f"fight {it.kind}"), None)
        if post is None:
            raise run.unknown(command)
        foe = enlist(run, self.rival(run, post))
        country = self.way(run).countries[self.here().country]
        run.count("duels")
        run.tell("noticed", "walk.met", foe.id, name=foe.name)
        record, table = (f"{self.table}.way.{it}" for it in (f"enemies.{post.kind}", "multipliers"))
        return Duel(
            self.party[0], [foe.id], country.name, country.card, record, self.kit, table=table
        )

    def resume(self, run: Run, outcome: Outcome) -> Next:
        if (stretch := self.stretch) is None:
            if duel := run.rules(self.table, RoadRules).duel:
                actors(run).pop(f"{duel.kind}#1", None)
            return super().resume(run, outcome)
        if not isinstance(outcome, Duelled):
            return None
        way, beaten, self.kit = self.way(run), actors(run).pop(FOE), outcome.kit
        if outcome.result == "lost":
            return self.lost(run, outcome.cause)
        post = next(it for it in stretch.posts if it.kind == beaten.kind)
        run.count("enemies_beaten", bool(beaten.felled_by))
        if self.is_danger(post):
            stretch.posts.remove(post)
            self.prize = bool(beaten.felled_by)
            if self.prize:
                run.tell("gained", "road.prize", self.party[0])
            return None
        if post.spoil is None:
            return won(self.prize)
        if beaten.felled_by:
            self._take(run, way.spoils[post.spoil])
        dice = run.dice.stream(self.table)
        self.stretch = draw_stretch(way, stretch.number + 1, self.boss, post.kind, dice)
        return None

    def _take(self, run: Run, spoil: Spoil) -> None:
        leader, kit = self.leader(run), self.kit
        listed = gives(run, spoil, leader)
        run.tell("gained", "road.spoil", leader.id, spoil=spoil.name, gives=listed)
        add_gold(run, leader, spoil.gold)
        if spoil.life and leader.hp < leader.max_hp:
            heal(run, leader, leader.max_hp * spoil.life // 100, "road.healed")
        if most := leader.stats.get("max_mana", 0):
            add_mana(leader, most * spoil.magic // 100)
        self.kit = replace(kit, heals=(kit.heals or 0) + spoil.heals, edge=kit.edge + spoil.edge)
        rewards.give(run, spoil, leader)

    def check(self, run: Run) -> None:
        # Unlike other gates, this one may still show its last page after the leader has fallen.
        check_fighters(run, self.party)
        rules, above = run.rules(self.table, RoadRules), run.stack[run.stack.index(self) + 1 :]
        require((self.stretch is None) == (rules.way is None), "the road is of another kind")
        if rules.way and not (above and isinstance(above[0], Duel)):
            require(self.leader(run).hp and FOE not in actors(run), "a duel is missing")
            require(all(isinstance(it, Belongings) for it in above), "the road has no walk")
        else:
            wanted = Walk if rules.walk else Duel
            fits = above and isinstance(above[0], Duel | Walk) and above[0].hero == self.party[0]
            require(fits and type(above[0]) is wanted, "the leader is not on the road")
        if rules.way:
            self._check_stretch(run, rules.way, self.here())

    def _check_stretch(self, run: Run, way: Way, stretch: Stretch) -> None:
        is_last, kinds = stretch.number == len(way.stages), [it.kind for it in stretch.posts]
        pool = (self.boss, *way.dangers) if is_last else way.stages[stretch.number]
        spoils = (None,) if is_last else range(len(way.spoils))
        require(self.boss in way.bosses and stretch.country < len(way.countries), "no such road")
        require(kinds and set(kinds) <= set(pool), "the duellists are not this stretch's")
        require(self.boss in kinds or not is_last, "the boss is missing")
        require(all(it.spoil in spoils for it in stretch.posts), "a spoil is unknown")
        require([*map(len, stretch.rows)] == [WIDTH] * HEIGHT, "the stretch has the wrong size")
        require(set("".join(stretch.rows)) <= set(MARKS), "the stretch has an unknown tile")
        spots = (stretch.fork, *(it.at for it in stretch.posts))
        require(all(mark_at(stretch.rows, it) for it in spots), "someone stands off the map")
        if isinstance(duel := run.scene, Duel):
            require(
                duel.foes == [FOE] and duel.foe(run).kind in kinds, "the wrong two are duelling"
            )


def gives(run: Run, spoil: Spoil, leader: Actor) -> str:
    amounts = ((it, getattr(spoil, it)) for it in ("gold", "life", "magic", "heals", "edge"))
    named = [run.text(f"road.spoil_{what}", amount=it) for what, it in amounts if it]
    return ", ".join(named + rewards.described(run, spoil, leader))
