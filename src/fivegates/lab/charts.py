"""The report's charts, as SVG."""

import io
import warnings
from collections import Counter
from collections.abc import Iterator
from typing import Any

from matplotlib import colormaps, rc_context
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from fivegates.front.printable import printable
from fivegates.lab.findings import Findings, leading
from fivegates.lab.health import FULL, POINTS
from fivegates.lab.tally import Tally

_COLOURS = {"won": "#1b7f79", "lost": "#c8462c", "unfinished": "#77738a"}
_DASHES = {"won": "-", "lost": "--", "unfinished": ":"}
_MOST_LINES = 6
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
    with rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from font")
        if findings.paths:
            yield f"Win rate by {' and '.join(findings.paths)}", _svg(_win_rate(findings))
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


def _bars(counted: Counter[str]) -> Any:
    names, counts = zip(*leading(counted), strict=True)
    axes = _axes(0.3 + 0.34 * len(names))
    bars = axes.barh(range(len(names)), counts, color=_COLOURS["lost"], height=0.65)
    axes.bar_label(bars, [f"{n:,} ({n / counted.total():.0%})" for n in counts], padding=5)
    axes.set_yticks(range(len(names)), [printable(name)[:40] for name in names])
    axes.set(xticks=[], xlim=(0, max(counts) * 1.2), ylim=(len(names) - 0.5, -0.5))
    axes.spines["bottom"].set_visible(False)
    axes.tick_params(length=0, pad=6)
    return axes
