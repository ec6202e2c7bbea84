"""A journey's saved state, and what follows from it: the threat, the perks and the known ways."""

from functools import lru_cache

from msgspec import field

from fivegates.kernel.content import Count, Positive
from fivegates.kernel.run import Run
from fivegates.kernel.scene import Scene
from fivegates.kernel.view import UNKNOWN, Spot
from fivegates.rules.space.grid import beside, mark_at
from fivegates.rules.space.routes import Routes, cheapest_routes
from fivegates.rules.world import Influenced
from fivegates.scenes.gates.gate import Gate, Tempo
from fivegates.scenes.gates.kinds import gate_for
from fivegates.scenes.journey.content import HUNDREDTHS as HUNDREDTHS
from fivegates.scenes.journey.content import Adventure
from fivegates.scenes.journey.land import Site
from fivegates.scenes.journey.twists import Perk, Twist
from fivegates.story.runner import ScriptRunner

_MOST_THREAT = 100_000


class JourneyState(ScriptRunner, kw_only=True):
    difficulty: str
    tempo: Tempo = "real"
    practice: str = ""
    """The path of an encounter to play by itself, in place of the journey."""
    rows: list[str] = field(default_factory=list)
    seen: list[str] = field(default_factory=list)
    """`rows`, with `UNKNOWN` under the fog."""
    at: Spot = (0, 0)
    facing: str = "east"
    sites: list[Site] = field(default_factory=list)
    night: Count = 0
    gates: Count = 0
    site: Count | None = None
    """The site being visited."""
    prize: bool = False
    """Whether this visit's encounter had an optional danger, and that was beaten."""
    offers: list[list[str]] = field(default_factory=list)
    """Relics to pick one from, a list for each pick."""
    lessons: list[list[str]] = field(default_factory=list)
    """Techniques likewise, which are picked first."""
    shopper: Count | None = None
    """While a trader's page is open, which of the party is served."""
    rung: Positive = 1
    twists: list[str] = field(default_factory=list)
    """Those of this world: the drawn, the ladder's, and those of no pool."""
    page: str = "map"
    """`map`, `travel` or `relics`."""

    def adventure(self, run: Run) -> Adventure:
        return run.rules(self.table, Adventure)

    def relics(self, run: Run) -> list[str]:
        return self.leader(run).relics

    def path(self, within: str) -> str:
        return f"{self.table}.{within}".lstrip(".")

    def place_name(self, run: Run) -> str:
        """Of the site being visited."""
        places = self.adventure(run).places
        return "" if self.site is None else places[self.sites[self.site].place].name

    def encounter(self, run: Run, path: str) -> Gate:
        """Lays its twists on, until `lift_twists`."""
        twists, world = self.twists_at(run, path), run.shared
        for key, twist in twists.items():
            if twist.has_effects and isinstance(world, Influenced):
                side = world.influences if twist.who == "enemies" else self.leader(run).abilities
                side.append(self.path(f"twists.{key}"))
            if twist.at:
                run.count(f"twist {key}")
                run.tell("said", "journey.twist", twist=twist.name, about=twist.about)
        played = next((it.fight for it in twists.values() if it.fight), path)
        return gate_for(self.path(played), self.party, self.threat_at(run, path), self.tempo)

    def lift_twists(self, run: Run) -> None:
        leader, own = self.leader(run), self.path("twists.")
        leader.abilities = [path for path in leader.abilities if not path.startswith(own)]
        if isinstance(run.shared, Influenced):
            run.shared.influences.clear()

    def twists_at(self, run: Run, encounter: str | None) -> dict[str, Twist]:
        """Those that hold now: in an encounter, or with None anywhere."""
        twists = self.adventure(run).twists
        return {
            key: twists[key]
            for key in self.twists
            if encounter is None or not twists[key].at or encounter in twists[key].at
            if self._holds(run, key)
        }

    def _holds(self, run: Run, twist: str) -> bool:
        is_sure = self.adventure(run).twists[twist].when is True
        return is_sure or self.telling(run).holds(f"twists.{twist}.when")

    def threat_at(self, run: Run, encounter: str, later: int = 0) -> int:
        added = sum(it.threat for it in self.twists_at(run, encounter).values())
        return min(max(self.threat(run, later) * (100 + added) // 100, 1), _MOST_THREAT)

    def talk(self, run: Run, node: str) -> Scene:
        raise NotImplementedError

    def perk(self, run: Run, perk: Perk) -> int:
        adventure, total = self.adventure(run), 0
        for key in self.leader(run).relics:
            total += adventure.relics[key].perks.get(perk, 0)
        for key in adventure.twists_with_perks:
            if key in self.twists and (share := adventure.twists[key].perks.get(perk)):
                total += share * self._holds(run, key)
        return total

    def overloaded(self, run: Run) -> bool:
        return len(self.relics(run)) > self.adventure(run).relics_carried

    def picking(self, run: Run) -> bool:
        """Whether something must be picked or left before anything else."""
        return bool(self.offers or self.lessons) or self.shopper is not None or self.overloaded(run)

    def shopping(self, run: Run) -> bool:
        """A relic too many is left behind at once, and then the shopping goes on."""
        return self.shopper is not None and not self.overloaded(run)

    def threat(self, run: Run, later: int = 0) -> int:
        """In percent; `later` is night still to pass, in hundredths."""
        rules = self.adventure(run).threat
        risen = (
            self.gates * rules.per_gate
            + (self.night + later) // HUNDREDTHS // rules.night_per_point
        )
        threat = (100 + risen + self.perk(run, "threat")) * rules.start[self.difficulty] // 100
        return min(max(threat, 1), _MOST_THREAT)

    def step_costs(self, run: Run) -> dict[str, int]:
        """The night that a step onto each open kind of tile costs. Fog is taken for open ground."""
        return _step_costs(
            self.adventure(run).nights, max(HUNDREDTHS + self.perk(run, "stride"), 1)
        )

    def mark_at(self, spot: Spot) -> str | None:
        return mark_at(self.seen, spot)

    def routes(self, run: Run) -> Routes:
        """The cheapest known way to each tile: its night, and the tile before. Nearest first."""
        places, costs = self.adventure(run).places, self.step_costs(run)
        sites = [(it.at, places[it.place].kind) for it in self.open_sites()]
        return _routes(self.at, tuple(self.seen), tuple(costs.items()), tuple(sites))

    def open_sites(self) -> list[Site]:
        """Those that the player knows of and has not used up."""
        return [site for site in self.sites if site.known and not site.done]

    def barriers(self, run: Run) -> list[Site]:
        """Those that still bar the way."""
        places = self.adventure(run).places
        return [it for it in self.sites if places[it.place].kind == "barrier" and not it.done]

    def danger_spots(self, run: Run) -> list[Spot]:
        places = self.adventure(run).places
        return [
            spot
            for site in self.open_sites()
            if places[site.place].kind == "ambush"
            for spot in (site.at, *beside(site.at))
        ]


@lru_cache(maxsize=16)
def _step_costs(nights: tuple[tuple[str, int], ...], stride: int) -> dict[str, int]:
    return {mark: night * stride for mark, night in (*nights, (UNKNOWN, nights[0][1]))}


@lru_cache(maxsize=128)
def _routes(
    at: Spot,
    seen: tuple[str, ...],
    by_mark: tuple[tuple[str, int], ...],
    sites: tuple[tuple[Spot, str], ...],
) -> Routes:
    """The commands, the view, a bot and a walk's first step all ask for the same, and so do
    the many runs that `check` begins on one seed."""
    costs = dict(by_mark)
    # A route goes round what would stop the party, at the price of a few steps.
    stops = {to: 8 * costs[UNKNOWN] for it, kind in sites if kind == "ambush" for to in beside(it)}
    stops |= {it: 4 * costs[UNKNOWN] for it, _ in sites} | {at: 0}
    barriers = (it for it, kind in sites if kind == "barrier" and it != at)
    return cheapest_routes(seen, at, costs, stops, barriers)
