"""The castle's exact odds. Every room draws its fight alike, so fights chain by hits left."""

from collections.abc import Hashable, Iterator, Mapping
from math import ceil, gcd
from typing import Any

from fivegates.kernel.answer import Answer, Table
from fivegates.kernel.game import Game
from fivegates.kernel.odds import End, Tree, Unsolvable, branches, expect_branches
from fivegates.rules.actor import Actor, actors
from fivegates.rules.effects.forecast import effects_state_key
from fivegates.rules.effects.triggers import profile_of
from fivegates.scenes.rooms.content import Castle
from fivegates.scenes.rooms.scene import Rooms
from fivegates.scenes.swings.content import WEAPON, Weapon
from fivegates.scenes.swings.scene import FOES, dismiss

Leads = dict[Hashable, float]


def answer(game: Game, options: Mapping[str, object]) -> Answer:
    castle: Castle = game.content
    expect_branches(sum(_likely_branches(castle, weapon) for weapon in castle.weapons.values()))
    win, matchups = {}, []
    for key in castle.weapons:
        fights = _Fights(game, {**options, "weapon": key})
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

    def __init__(self, game: Game, options: Mapping[str, object]) -> None:
        # Beginning again makes a hero whom the first fight's opening has not touched.
        self._run = run = game.start(0, **options)
        dismiss(run)
        rooms = game.blueprint.begin(run)
        assert isinstance(rooms, Rooms)
        rooms.room, run.stack = game.content.entrance, [rooms]
        self._rooms, self._fresh = rooms, actors(run)[rooms.hero]
        self._tree = Tree()

    def matchups(self) -> Iterator[dict[str, Any]]:
        openings: dict[tuple[str, str], list[tuple[float, Hashable]]] = {}
        for chance, foe, key in self._enter_room(self._fresh):
            weapon = self._run.rules(foe.gear[WEAPON], Weapon).name
            openings.setdefault((foe.kind, weapon), []).append((chance, key))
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
                if self._carried(hero) not in openings:
                    leads = openings[self._carried(hero)] = {}
                    for chance, _, key in self._enter_room(hero):
                        leads[key] = leads.get(key, 0.0) + chance
            arriving = [self._survivor(end) for end in self._tree.ends if end.result == "won"]
        # From the last room back to the first: each hero's chance of clearing those that remain.
        onward = dict.fromkeys(map(self._carried, arriving), 1.0)

        def worth(end: End) -> float:
            return onward.get(self._carried(self._survivor(end)), 0.0) * (end.result == "won")

        for _ in range(rooms):
            solution = self._tree.solve(worth)
            onward = {hero: solution.of(leads) for hero, leads in openings.items()}
        return onward[self._carried(self._fresh)]

    def _enter_room(self, hero: Actor) -> Iterator[tuple[float, Actor, Hashable]]:
        """Each fight that can begin: its chance, its monster, and its first state."""
        actors(self._run)[hero.id] = hero
        for chance, run, fight in branches(self._run, self._rooms.fight):
            run.stack.append(fight)
            foe = actors(run)[FOES[0]]
            if any("gold" in profile_of(run, each).reads for each in (hero, foe)):
                raise Unsolvable("Effects that depend on gold have no exact odds in the castle.")
            yield chance, foe, self._tree.begin(run)

    def _survivor(self, end: End) -> Actor:
        return actors(self._tree.ends[end])[self._fresh.id]

    def _carried(self, hero: Actor) -> Hashable:
        """What a hero takes from one fight to the next."""
        return hero.hp, hero.max_hp, effects_state_key(self._run, [hero])
