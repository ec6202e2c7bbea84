"""The castle's exact odds. Every room draws its fight alike, so fights chain by hits left."""

from collections.abc import Hashable, Iterator, Mapping
from math import ceil, gcd
from typing import Any

from fivegates.kernel.answer import Answer, Table
from fivegates.kernel.game import Game
from fivegates.kernel.odds import End, Tree, branches, expect_branches
from fivegates.kernel.run import Run
from fivegates.rules.actor import Actor, actors
from fivegates.scenes.rooms.content import Castle, Weapon
from fivegates.scenes.rooms.scene import FOE, Rooms

Leads = dict[Hashable, float]


def answer(game: Game, options: Mapping[str, object]) -> Answer:
    castle: Castle = game.content
    expect_branches(sum(_likely_branches(castle, weapon) for weapon in castle.weapons.values()))
    win, matchups = {}, []
    for key in castle.weapons:
        fights = _Fights(game.start(0, **{**options, "weapon": key}))
        matchups += [{"weapon": key, **each} for each in fights.matchups()]
        win[key] = fights.chance_of_winning(len(castle.rooms))
    by_weapon = [(castle.weapons[key].name, f"{chance:.6f}") for key, chance in win.items()]
    by_matchup = [
        (
            castle.weapons[each["weapon"]].name,
            castle.monsters[each["monster"]].name,
            each["monster_weapon"],
            f"{each['win']:.6f}",
            f"{each['hits_lost']:.2f}",
        )
        for each in matchups
    ]
    headings = ("weapon", "monster", "armed with", "chance", "mean hits lost")
    return Answer(
        {"win": win, "matchups": matchups},
        [
            Table("Chance of clearing the castle", (), by_weapon),
            Table("One fight, from full hits", headings, by_matchup),
        ],
    )


def _likely_branches(castle: Castle, weapon: Weapon) -> int:
    """A hit or a miss on either turn, at each count of hits that blows can leave the two with."""
    arms = {(it.damage, it.chance) for it in castle.monster_weapons.values()}
    blows = [damage for damage, chance in arms if chance]
    hero_states = castle.hero.hits // gcd(*blows) if blows else 1
    # Monsters whose hits differ by whole blows pass through the same states.
    toughest = {
        hits % weapon.damage: hits for hits in sorted(m.hits for m in castle.monsters.values())
    }
    foe_states = sum(ceil(hits / weapon.damage) for hits in toughest.values())
    return 4 * len(arms) * hero_states * foe_states


class _Fights:
    """All the fights that one hero can come to."""

    def __init__(self, run: Run) -> None:
        rooms = run.stack[0]
        assert isinstance(rooms, Rooms)
        self._run, self._hero = run, rooms.hero
        self._fresh = actors(run)[self._hero]
        self._tree = Tree()

    def matchups(self) -> Iterator[dict[str, Any]]:
        openings: dict[tuple[str, str], list[tuple[float, Hashable]]] = {}
        for chance, foe, key in self._enter_room(self._fresh):
            openings.setdefault((foe.kind, foe.gear["weapon"]), []).append((chance, key))
        won = self._tree.solve().worth
        left = self._tree.solve(lambda end: self._survivor(end).hp).worth
        for (monster, weapon), ways in openings.items():
            drawn = sum(chance for chance, _ in ways)
            yield {
                "monster": monster,
                "monster_weapon": weapon,
                "win": sum(chance * won[key] for chance, key in ways) / drawn,
                "hits_lost": self._fresh.hp - sum(p * left[key] for p, key in ways) / drawn,
            }

    def chance_of_winning(self, rooms: int) -> float:
        openings: dict[Hashable, Leads] = {}
        arriving = [self._fresh]
        for _ in range(rooms):
            for hero in arriving:
                if _carried(hero) not in openings:
                    leads = openings[_carried(hero)] = {}
                    for chance, _, key in self._enter_room(hero):
                        leads[key] = leads.get(key, 0.0) + chance
            arriving = [self._survivor(end) for end in self._tree.ends if end.result == "won"]
        # From the last room back to the first: each hero's chance of clearing those that remain.
        onward = dict.fromkeys(map(_carried, arriving), 1.0)

        def worth(end: End) -> float:
            return onward.get(_carried(self._survivor(end)), 0.0) if end.result == "won" else 0.0

        for _ in range(rooms):
            solution = self._tree.solve(worth)
            onward = {hero: solution.of(leads) for hero, leads in openings.items()}
        return onward[_carried(self._fresh)]

    def _enter_room(self, hero: Actor) -> Iterator[tuple[float, Actor, Hashable]]:
        """Each fight that can begin: its chance, its monster, and its first state."""
        actors(self._run)[self._hero] = hero
        for chance, run, _ in branches(self._run, lambda run: run.follow(Rooms(self._hero))):
            yield chance, actors(run)[FOE], self._tree.grow(run)

    def _survivor(self, end: End) -> Actor:
        return actors(self._tree.ends[end])[self._hero]


def _carried(hero: Actor) -> Hashable:
    """What a hero takes from one fight to the next. An ability can be spent."""
    return hero.hp, *hero.abilities
