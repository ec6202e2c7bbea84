"""The report's charts, as SVG."""

import io
import warnings
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from matplotlib import colormaps, rc_context
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from fivegates.front.printable import printable
from fivegates.kernel.observer import FULL, LOW
from fivegates.lab.comparison import Comparison
from fivegates.lab.findings import Findings, leading
from fivegates.lab.health import POINTS
from fivegates.lab.questions import Facts, labels
from fivegates.lab.tally import Tally

_COLOURS = {"won": "#1b7f79", "lost": "#c8462c", "unfinished": "#77738a"}
_DASHES = {"won": "-", "lost": "--", "unfinished": ":"}
_MOST_LINES = 6
_MOST_ROWS = 12
_FEWEST_RUNS = 10
_SIDES = {"with": (-0.16, "won", "o"), "without": (0.16, "unfinished", "s")}
_STYLE: Any = {
    # Text stays text, for the browser's fonts to draw, and a pack's `$` starts no formula.
    "svg.fonttype": "none",
    "text.parse_math": False,
    "svg.hashsalt": "fivegates",
    "font.sans-serif": ["DejaVu Sans"],
    "font.size": 10,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": "#aaa6b5",
    "axes.axisbelow": True,
    "grid.color": "#e8e6ee",
    "legend.frameon": False,
}


def charts(findings: Findings) -> Iterator[tuple[str, str]]:
    """Each chart's title and picture."""
    total = findings.total
    facts = total.survey.to_dict()
    with rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from font")
        if findings.paths:
            yield f"Win rate by {' and '.join(findings.paths)}", _svg(_win_rate(findings))
        if findings.comparison:
            yield "Win rate of both versions", _svg(_versions(findings.comparison))
        if len(facts.get("endings", {}).keys() - {"won", "lost"}) > 1:
            yield "Endings reached", _svg(_bars(Counter(facts["endings"]), _COLOURS["won"]))
        if len(facts.get("stays", ())) > 1:
            yield "How low the leader's life falls, and where", _svg(_lows(facts["stays"]))
        if things := _telling(facts):
            yield "Win rate with and without", _svg(_with_and_without(things, labels(facts)))
        if total.charted:
            yield "Health over the run", _svg(_health(total))
        if total.causes:
            yield "Causes of death", _svg(_bars(total.causes))
            yield "Where runs were lost", _svg(_bars(total.places))


def _axes(height: float) -> Any:
    return Figure((8, height), layout="constrained").subplots()


def _svg(axes: Any) -> str:
    drawn = io.StringIO()
    unsigned = dict.fromkeys(("Creator", "Date", "Format", "Type"))
    axes.figure.savefig(drawn, format="svg", metadata=unsigned)
    return "<svg" + drawn.getvalue().partition("<svg")[2]


def _win_rate(findings: Findings) -> Any:
    """A line for each value of the second path, or a map of colours where those are many."""
    across, *second = findings.paths
    lines: dict[int | None, list[tuple[int, Tally]]] = {}
    for values, tally in findings.variants:
        lines.setdefault(values[second[0]] if second else None, []).append((values[across], tally))
    axes = _axes(3.6)
    axes.set_xlabel(printable(across))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    if len(lines) > _MOST_LINES:
        xs = sorted({values[across] for values, _ in findings.variants})
        rates = [{x: tally.win_rate for x, tally in line} for line in lines.values()]
        cells = [[row.get(x, float("nan")) for x in xs] for row in rates]
        mesh = axes.pcolormesh(xs, list(lines), cells, shading="nearest", vmin=0, vmax=1)
        axes.figure.colorbar(mesh, format=PercentFormatter(1), label="win rate")
        axes.set_ylabel(printable(second[0]))
        axes.yaxis.set_major_locator(MaxNLocator(integer=True))
        return axes
    for index, (value, line) in enumerate(lines.items()):
        colour = colormaps["viridis"](0.85 * index / len(lines)) if second else _COLOURS["won"]
        xs = [x for x, _ in line]
        lows, highs = zip(*(tally.interval() for _, tally in line), strict=True)
        axes.fill_between(xs, lows, highs, color=colour, alpha=0.18, linewidth=0)
        axes.plot(xs, [it.win_rate for _, it in line], ".-", color=colour, label=str(value))
    if second:
        axes.figure.legend(title=printable(second[0]), loc="outside right upper")
    _as_share(axes, "win rate, with its 95% interval")
    return axes


def _health(total: Tally) -> Any:
    axes = _axes(3.2)
    along = [point / (POINTS - 1) for point in range(POINTS)]
    for outcome, colour in _COLOURS.items():
        if runs := total.charted[outcome]:
            life = [total.health[outcome, point] / runs / FULL for point in range(POINTS)]
            label = f"{outcome} ({runs:,} sampled)"
            axes.plot(along, life, _DASHES[outcome], color=colour, linewidth=2, label=label)
    axes.set(xlabel="share of the run's steps", xlim=(0, 1))
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.legend(loc="lower left")
    _as_share(axes, "mean life left")
    return axes


def _as_share(axes: Any, label: str) -> None:
    axes.set(ylabel=label, ylim=(-0.02, 1.02))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(axis="y")


def _bars(counted: Counter[str], colour: str = _COLOURS["lost"]) -> Any:
    names, counts = zip(*leading(counted), strict=True)
    axes = _axes(0.3 + 0.34 * len(names))
    bars = axes.barh(range(len(names)), counts, color=colour, height=0.65)
    axes.bar_label(bars, [f"{n:,} ({n / max(counted.total(), 1):.0%})" for n in counts], padding=5)
    axes.set_yticks(range(len(names)), [printable(name)[:40] for name in names])
    axes.set(xticks=[], xlim=(0, max(*counts, 1) * 1.2), ylim=(len(names) - 0.5, -0.5))
    axes.spines["bottom"].set_visible(False)
    axes.tick_params(length=0, pad=6)
    return axes


def _rows(names: Sequence[str], height: float, label: str) -> Any:
    """Axes with a named row for each thing, and shares along them."""
    axes = _axes(1.0 + height * len(names))
    axes.set_yticks(range(len(names)), [printable(name)[:40] for name in names])
    axes.set(xlabel=label, xlim=(-0.02, 1.02), ylim=(len(names) - 0.5, -0.5))
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.tick_params(axis="y", length=0, pad=6)
    axes.grid(axis="x")
    return axes


def _dots(
    axes: Any, rates: Sequence[tuple[float, tuple[float, float]]], shift: float, **style: Any
) -> None:
    rows = [row + shift for row in range(len(rates))]
    lows, highs = zip(*(interval for _, interval in rates), strict=True)
    axes.hlines(rows, lows, highs, color=style["color"], alpha=0.5, linewidth=2)
    axes.plot([rate for rate, _ in rates], rows, linestyle="", **{"marker": "o", **style})


def _versions(both: Comparison) -> Any:
    axes = _rows(both.names, 0.3, "win rate, with its 95% interval")
    rates = [(it.win_rate, it.interval()) for it in (both.ours, both.theirs)]
    _dots(axes, rates, 0, color=_COLOURS["won"])
    return axes


def _lows(stays: dict[str, Facts]) -> Any:
    names = list(stays)[:_MOST_ROWS]
    axes, rows = _rows(names, 0.26, "mean life"), range(len(names))
    came, fell = ([stays[it][key] for it in names] for key in ("life_on_arrival", "lowest_life"))
    axes.axvspan(0, LOW / FULL, color=_COLOURS["lost"], alpha=0.07, linewidth=0)
    axes.hlines(rows, fell, came, color="#aaa6b5", linewidth=2)
    axes.plot(came, rows, "s", color=_COLOURS["unfinished"], label="on arrival")
    axes.plot(fell, rows, "o", color=_COLOURS["lost"], label="at its lowest there")
    axes.figure.legend(loc="outside upper right", ncols=2)
    return axes


def _telling(facts: Facts) -> list[Facts]:
    """The things whose two rates lie furthest apart for their intervals, the most helpful first."""

    def gain(thing: Facts) -> float:
        return float(thing["with"]["win_rate"] - thing["without"]["win_rate"])

    def sureness(thing: Facts) -> float:
        widths = (thing[side]["interval"][1] - thing[side]["interval"][0] for side in _SIDES)
        return float(abs(gain(thing)) / sum(widths))

    things = facts.get("things", ())
    known = [it for it in things if all(it[side]["runs"] >= _FEWEST_RUNS for side in _SIDES)]
    chosen = sorted(filter(gain, known), key=sureness, reverse=True)[:_MOST_ROWS]
    return sorted(chosen, key=gain, reverse=True)


def _with_and_without(things: Sequence[Facts], names: dict[str, str]) -> Any:
    label = "win rate, with its 95% interval. What is found late is held only by runs that got far"
    axes = _rows([names[it["path"]] for it in things], 0.32, label)
    for side, (shift, outcome, marker) in _SIDES.items():
        rates = [(it[side]["win_rate"], it[side]["interval"]) for it in things]
        _dots(axes, rates, shift, color=_COLOURS[outcome], marker=marker, label=side)
    axes.figure.legend(loc="outside upper right", ncols=2)
    return axes
