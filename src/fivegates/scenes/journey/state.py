"""A journey's saved state, and what follows from it: the threat, the perks and the known ways."""

from heapq import heappop, heappush

from msgspec import field

from fivegates.kernel.content import Count
from fivegates.kernel.run import Run
from fivegates.kernel.scene import Scene
from fivegates.kernel.view import UNKNOWN, Spot
from fivegates.rules.actor import Actor, actors
from fivegates.rules.ways import WAYS
from fivegates.scenes.gates.gate import Tempo
from fivegates.scenes.journey.content import Adventure, Perk
from fivegates.scenes.journey.land import Site
from fivegates.scenes.journey.story import Choice

# The night is kept in hundredths, so that a relic can take a share off a single step.
FINE = 100
_MOST_THREAT = 100_000


class JourneyState(Scene, kw_only=True):
    party: list[str]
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
    flags: list[str] = field(default_factory=list)
    relics: list[str] = field(default_factory=list)
    site: Count | None = None
    """The site being visited."""
    chosen: tuple[str, str] | None = None
    """The node and the choice being carried out."""
    offers: list[list[str]] = field(default_factory=list)
    """Relics to pick one from, a list for each pick."""
    page: str = "map"
    """`map`, `travel` or `relics`."""

    def adventure(self, run: Run) -> Adventure:
        return run.rules(self.table, Adventure)

    def leader(self, run: Run) -> Actor:
        return actors(run)[self.party[0]]

    def members(self, run: Run) -> list[Actor]:
        return [actors(run)[key] for key in self.party]

    def choice(self, run: Run) -> Choice | None:
        if self.chosen is None:
            return None
        return self.adventure(run).story.nodes[self.chosen[0]].choices[self.chosen[1]]

    def perk(self, run: Run, perk: Perk) -> int:
        relics = self.adventure(run).relics
        return sum(relics[key].perks.get(perk, 0) for key in self.relics)

    def overloaded(self, run: Run) -> bool:
        return len(self.relics) > self.adventure(run).relics_carried

    def picking(self, run: Run) -> bool:
        """Whether a relic must be taken or left before anything else."""
        return bool(self.offers) or self.overloaded(run)

    def threat(self, run: Run, later: int = 0) -> int:
        """In percent; `later` is night still to pass, in hundredths."""
        rules = self.adventure(run).threat
        risen = self.gates * rules.per_gate + (self.night + later) // FINE // rules.night_per_point
        threat = (100 + risen + self.perk(run, "threat")) * rules.start[self.difficulty] // 100
        return min(max(threat, 1), _MOST_THREAT)

    def step_costs(self, run: Run) -> dict[str, int]:
        """The night that a step onto each open kind of tile costs. Fog is taken for open ground."""
        stride = max(FINE + self.perk(run, "stride"), 1)
        tiles = self.adventure(run).world.tiles.values()
        costs = {tile.mark: tile.night * stride for tile in tiles if not tile.solid}
        return {**costs, UNKNOWN: next(iter(costs.values()))}

    def mark_at(self, spot: Spot) -> str | None:
        x, y = spot
        return self.seen[y][x] if 0 <= y < len(self.seen) and 0 <= x < len(self.seen[y]) else None

    def routes(self, run: Run) -> dict[Spot, tuple[int, Spot]]:
        """The cheapest known way to each tile: its night, and the tile before. Nearest first."""
        costs = self.step_costs(run)
        # A route goes round what would stop the party, at the price of a few steps.
        stops = dict.fromkeys(self.danger_spots(run), 8 * costs[UNKNOWN])
        stops.update((site.at, 4 * costs[UNKNOWN]) for site in self.open_sites())
        found: dict[Spot, tuple[int, Spot]] = {}
        waiting = [(0, 0, self.at, self.at)]
        while waiting:
            weight, night, spot, before = heappop(waiting)
            if spot not in found:
                found[spot] = night, before
                weight += stops.get(spot, 0) if spot != self.at else 0
                for dx, dy in WAYS.values():
                    onward = spot[0] + dx, spot[1] + dy
                    cost = costs.get(self.mark_at(onward) or "")
                    if cost is not None and onward not in found:
                        heappush(waiting, (weight + cost + 1, night + cost, onward, spot))
        return found

    def open_sites(self) -> list[Site]:
        """Those that the player knows of and has not used up."""
        return [site for site in self.sites if site.known and not site.done]

    def danger_spots(self, run: Run) -> list[Spot]:
        places = self.adventure(run).places
        return [
            (site.at[0] + dx, site.at[1] + dy)
            for site in self.open_sites()
            if places[site.place].kind == "ambush"
            for dx, dy in ((0, 0), *WAYS.values())
        ]
