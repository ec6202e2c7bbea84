"""The frame of a report: one page that needs no other file, script or connection."""

from html import escape

from fivegates.front.printable import printable

HEAD = """<!doctype html>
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
th, td { padding: .2rem .5rem; border-bottom: 1px solid #e8e6ee; text-align: left }
td:first-child { white-space: nowrap }
section > svg { min-width: 32rem }
.number { text-align: right; white-space: nowrap }
.tiles { display: grid; grid-template-columns: repeat(auto-fit, minmax(9rem, 1fr)); gap: .75rem;
  margin: 1rem 0 }
.tiles p { background: #f4f3f8; border-radius: .5rem; padding: .6rem .9rem; margin: 0;
  font-size: .9rem; line-height: 1.3 }
.tiles b { display: block; font-size: 1.4rem }
details { overflow-x: auto; margin: .4rem 0 }
summary { cursor: pointer }
</style>
"""


def tag(name: str, text: str, style: str = "") -> str:
    opening = f'{name} class="{style}"' if style else name
    return f"<{opening}>{escape(printable(text))}</{name}>"


def section(title: str, markup: str) -> str:
    return f"<section>{tag('h2', title)}\n{markup}</section>"


def folded(title: str, markup: str) -> str:
    return f"<details>{tag('summary', title)}\n{markup}</details>"
