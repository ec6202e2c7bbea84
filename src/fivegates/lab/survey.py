"""What observers saw of many runs. Like a tally it holds whole sums, which add up in any order."""

from collections import Counter
from typing import Any

from fivegates.kernel.ending import Ending
from fivegates.kernel.observer import FULL, LOW, RunObserver, Thing
from fivegates.kernel.run import Run
from fivegates.lab.intervals import wilson
from fivegates.lab.pace import METHOD, Pace

NOT_BEGUN = "not begun"


class Survey:
    def __init__(self) -> None:
        self.things: dict[str, Thing] = {}
        self.sums: Counter[tuple[str, str, str]] = Counter()
        """By topic, by what is spoken of, and by what is summed."""

    def __add__(self, other: "Survey") -> "Survey":
        both = Survey()
        both.things = self.things | other.things
        both.sums.update(self.sums)
        both.sums.update(other.sums)
        return both

    def note(self, seen: RunObserver) -> None:
        run, sums = seen.run, self.sums
        won = run.outcome == "won"
        if not self.things:
            self.things = dict(seen.things)
        self._add("all", "", runs=1, won=won)
        for ending in seen.endings:
            sums["ending", ending, "runs"] += 0
        if isinstance(end := run.scene, Ending):
            sums["ending", str(end.values.get("ending") or end.card or end.result), "runs"] += 1
        for quest, stage in seen.quests().items():
            sums["quest", quest, stage or NOT_BEGUN] += 1
        for path in seen.offered | seen.taken:
            taken, uses = path in seen.taken, seen.used.get(path, 0)
            self._add(
                "thing", path, offered=1, offered_won=won, taken=taken, taken_won=taken and won,
                used=uses > 0, uses=uses,
            )  # fmt: skip
        for place, stay in seen.stays.items():
            self._add(
                "place", place, runs=1, won=won, lost=run.outcome == "lost" and place == seen.place,
                life=stay.life, lowest=stay.lowest, low=stay.lowest < LOW, earned=stay.earned,
                unspent=stay.least_gold, won_low_before=won and stay.lowest_before < LOW,
            )  # fmt: skip
        if seen.stays:
            lowest = min(stay.lowest for stay in seen.stays.values())
            self._add("all", "", won_lowest=won * lowest, won_low=won and lowest < LOW)

    def time(self, run: Run, pace: Pace) -> None:
        for (scene, name), count in pace.counts.items():
            self.sums["scene", scene, name] += count
            if run.outcome == "won" and name in ("microseconds", "reading"):
                self.sums["all", "", f"won_{name}"] += count
        self._add("all", "", timed=1, timed_won=run.outcome == "won")

    def _add(self, topic: str, about: str, **amounts: int) -> None:
        sums = self.sums
        for name, amount in amounts.items():
            if amount:
                sums[topic, about, name] += amount

    def _of(self, topic: str) -> dict[str, Counter[str]]:
        found: dict[str, Counter[str]] = {}
        for (its_topic, about, name), amount in sorted(self.sums.items()):
            if its_topic == topic:
                found.setdefault(about, Counter())[name] = amount
        return found

    def to_dict(self) -> dict[str, Any]:
        """Empty if no run was followed."""
        total = self._of("all").get("")
        if not total:
            return {}
        met = self._of("thing")
        things = [
            _thing(path, thing, met.get(path, Counter()), total)
            for path, thing in sorted(self.things.items())
        ]
        places = {name: _place(it) for name, it in self._of("place").items()}
        wins = total["won"] if places else 0
        return {
            "endings": {key: it["runs"] for key, it in self._of("ending").items()},
            "quests": {key: dict(it) for key, it in self._of("quest").items()},
            "things": things,
            "never": {
                "offered": [it["path"] for it in things if not it["offered"]],
                "taken": [it["path"] for it in things if it["offered"] and not it["taken"]],
                "used": [it["path"] for it in things if it["taken"] and it["used"] == 0],
            },
            "life": {
                "lowest_in_wins": total["won_lowest"] / wins / FULL if wins else None,
                "low_wins": total["won_low"],
            },
            "stays": dict(sorted(places.items(), key=lambda it: it[1]["lowest_life"])),
            "pace": self._pace(total),
        }

    def _pace(self, total: Counter[str]) -> dict[str, Any] | None:
        if not (runs := total["timed"]):
            return None

        def means(sums: Counter[str]) -> dict[str, float]:
            counted = {name: sums[name] / runs for name in ("prompts", "forced", "spoken")}
            minutes, reading = (sums[it] / 6e7 / runs for it in ("microseconds", "reading"))
            return {"minutes": minutes, "reading": reading, **counted}

        scenes, wins = self._of("scene"), total["timed_won"]
        return {
            "runs": runs,
            **means(sum(scenes.values(), Counter())),
            "minutes_of_a_win": total["won_microseconds"] / 6e7 / wins if wins else None,
            "reading_of_a_win": total["won_reading"] / 6e7 / wins if wins else None,
            "scenes": {name: means(it) for name, it in scenes.items()},
            "method": METHOD,
        }


def _rate(won: int, runs: int) -> dict[str, Any]:
    return {"runs": runs, "win_rate": won / runs if runs else None, "interval": wilson(won, runs)}


def _thing(path: str, thing: Thing, sums: Counter[str], total: Counter[str]) -> dict[str, Any]:
    taken, won = sums["taken"], sums["taken_won"]
    return {
        "path": path,
        "kind": thing.kind,
        "id": thing.id,
        "name": thing.name,
        "offered": sums["offered"],
        "taken": taken,
        "used": None if thing.passive else sums["used"],
        "uses": None if thing.passive else sums["uses"],
        "with": _rate(won, taken),
        "without": _rate(total["won"] - won, total["runs"] - taken),
        "passed_over": _rate(sums["offered_won"] - won, sums["offered"] - taken),
    }


def _place(sums: Counter[str]) -> dict[str, Any]:
    runs = sums["runs"]
    return {
        **{name: sums[name] for name in ("runs", "won", "lost", "low", "won_low_before")},
        "life_on_arrival": sums["life"] / runs / FULL,
        "lowest_life": sums["lowest"] / runs / FULL,
        "gold_earned": sums["earned"] / runs,
        "gold_unspent": sums["unspent"] / runs,
    }
