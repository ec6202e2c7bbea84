"""A simulation as one page that needs no other file, script or connection."""

import json
from html import escape
from importlib.util import find_spec
from pathlib import Path

from fivegates.front.printable import printable
from fivegates.kernel import files
from fivegates.kernel.answer import Table
from fivegates.kernel.errors import BadFile, BadUsage, install_line
from fivegates.lab.findings import Findings
from fivegates.lab.table import numeric

_HEAD = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<style>
body { font: 16px/1.5 system-ui, sans-serif; color: #221f2e; background: #fff;
  max-width: 50rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: break-word }
h1 { font-size: 1.5rem; line-height: 1.25; margin-bottom: .5rem }
h2 { font-size: 1.1rem; margin: 2rem 0 .5rem }
p { margin: .25rem 0 }
.how { color: #5d596e; font-size: .9rem }
section { overflow-x: auto }
svg { width: 100%; height: auto }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: .2rem .75rem; border-bottom: 1px solid #e8e6ee; text-align: left }
.number { text-align: right; white-space: nowrap }
</style>
"""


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

    page = [
        _HEAD + _tag("title", findings.headline()),
        _tag("h1", findings.headline()),
        *(_tag("p", line) for line in findings.verdict()),
        _tag("p", _circumstances(findings), "how"),
        *(_section(title, picture) for title, picture in charts(findings)),
        *(_section(table.title, _table(table)) for table in findings.tables(losses=False)),
        "</html>\n",
    ]
    files.write(path, "\n".join(page).encode())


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


def _tag(name: str, text: str, style: str = "") -> str:
    opening = f'{name} class="{style}"' if style else name
    return f"<{opening}>{escape(printable(text))}</{name}>"


def _section(title: str, markup: str) -> str:
    return f"<section>{_tag('h2', title)}\n{markup}</section>"


def _table(table: Table) -> str:
    styles = ["number" if right else "" for right in numeric(table)]
    rows = [
        "".join(_tag(tag, cell, style) for cell, style in zip(row, styles, strict=True))
        for tag, row in (("th", table.headings), *(("td", row) for row in table.rows))
        if row
    ]
    return "<table>\n" + "".join(f"<tr>{row}</tr>\n" for row in rows) + "</table>"
