"""A simulation as one page of charts and tables."""

import json
from importlib.util import find_spec
from pathlib import Path

from fivegates.kernel import files
from fivegates.kernel.answer import Table
from fivegates.kernel.errors import BadFile, BadUsage, install_line
from fivegates.lab import questions
from fivegates.lab.findings import Findings
from fivegates.lab.intervals import between
from fivegates.lab.markup import HEAD, folded, section, tag
from fivegates.lab.table import numeric

_UNFOLDED = ("Both versions", "Quests", *questions.NEVER.values())


def prepare(path: str) -> None:
    """Refuses, before any run is played, a report that could not be written."""
    if find_spec("matplotlib") is None:
        raise BadUsage(f"--report needs matplotlib: {install_line('charts')}")
    if Path(path).is_dir():
        raise BadFile(f"Cannot write {path!r}: it is a folder. Name a file, such as report.html.")
    if not Path(path).parent.is_dir():
        raise BadFile(f"Cannot write {path}: there is no folder {Path(path).parent}.")


def write(findings: Findings, path: str) -> None:
    from fivegates.lab.charts import charts

    tables = findings.tables(losses=False)

    def is_short(table: Table) -> bool:
        """Whether it says what no chart does, in little room."""
        return bool(findings.paths) or table.title.startswith(_UNFOLDED)

    page = [
        HEAD + tag("title", findings.headline()),
        tag("h1", findings.headline()),
        tag("p", _circumstances(findings), "how"),
        _tiles(findings),
        *(tag("p", line) for line in findings.remarks()),
        *(section(title, picture) for title, picture in charts(findings)),
        *(section(it.title, _table(it)) for it in tables if is_short(it)),
        *([tag("h2", "All the figures")] * (not all(map(is_short, tables)))),
        *(folded(it.title, _table(it)) for it in tables if not is_short(it)),
        "</html>\n",
    ]
    files.write(path, "\n".join(page).encode())


def _tiles(findings: Findings) -> str:
    if findings.paths:
        return ""
    total = findings.total
    tiles = [(f"{total.win_rate:.0%}", f"won (95% interval {between(total.interval())})")]
    tiles += questions.headlines(total.survey.to_dict(), total.outcomes["won"])
    cells = "".join(f"<p>{tag('b', figure)}{tag('span', words)}</p>" for figure, words in tiles)
    return f'<div class="tiles">{cells}</div>'


def _circumstances(findings: Findings) -> str:
    changes, setup = findings.game.changes, findings.setup
    settings = {**setup.options, **changes.tweaks}
    facts = [
        f"Game {findings.game.id}",
        f"seed {setup.seed}",
        *(f"pack {pack.id}" for pack in changes.packs),
        *(f"{name} = {json.dumps(it, ensure_ascii=False)}" for name, it in settings.items()),
    ]
    pooled = " Health and losses are of all the values together." if findings.paths else ""
    return f"{', '.join(facts)}.{pooled}"


def _table(table: Table) -> str:
    if table.title in questions.NEVER.values():
        return tag("p", " ".join(line for [line] in table.rows))
    styles = ["number" if right else "" for right in numeric(table)]
    rows = [
        "".join(tag(kind, cell, style) for cell, style in zip(row, styles, strict=True))
        for kind, row in (("th", table.headings), *(("td", row) for row in table.rows))
        if row
    ]
    note = tag("p", " ".join(table.note.split()), "how") if table.note else ""
    return "<table>\n" + "".join(f"<tr>{row}</tr>\n" for row in rows) + "</table>" + note
