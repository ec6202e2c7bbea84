"""Loading and proving a tale of 200 maps and 5,000 steps, against one of 20 and 500."""

import gc
import tempfile
import tracemalloc
from pathlib import Path

from bench_proving import proving
from ratios import report, turn_about

import fivegates

TILES = "\n".join(["#" * 20, "#<@..E..........D.>#", *["#" + "." * 18 + "#"] * 11, "#" * 20])


def chapter(at, maps):
    """A map with 25 steps."""
    onward = f'warp = "m{at + 1}"' if at + 1 < maps else 'end = "won"'
    speech = "".join(
        f'{{ say = "Line {it} of chapter {at}.", who = "elder" }},\n' for it in range(17)
    )
    return f'''
[vars]
open{at} = false
[maps.m{at}]
name = "Map {at}"
tiles = """{TILES}"""
[maps.m{at}.things]
back = {{ mark = "<", script = [{{ warp = "m{max(at - 1, 0)}" }}] }}
elder = {{ mark = "E", script = "elder{at}" }}
door = {{ mark = "D", script = [{{ gold = 1 }}, {{ done = true }}] }}
onward = {{ mark = ">", script = [{{ if = "open{at}", {onward} }}] }}
[scripts]
elder{at} = [{speech}
{{ ask = "Well?", choices = [
    {{ label = "Open it.", do = [{{ set = {{ open{at} = true }} }}, {{ give = "potion" }}] }},
    {{ label = "No.", do = [{{ look = "door", of = "door" }}] }},
] }}]
'''


def written(folder, maps):
    (folder / "content").mkdir(parents=True)
    files = {f"content/m{at}.toml": chapter(at, maps) for at in range(maps)}
    files["pack.toml"] = 'format = 2\nid = "large"\ngame = "tale"'
    files["end.toml"] = '[start]\nmap = "m0"\n[endings.won]\noutcome = "won"\ntitle = "Won"'
    return sum((folder / name).write_text(text, encoding="utf-8") for name, text in files.items())


def memory(folder):
    """The peak while loading, and what the game then holds."""
    gc.collect()
    tracemalloc.start()
    run = fivegates.load(folder).start(0)
    gc.collect()
    held, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    del run
    return peak, held


def main(root):
    small, large = folders = root / "small", root / "large"
    grown = written(large, 200) / written(small, 20)
    games = [fivegates.load(it) for it in folders]
    times = turn_about(*(lambda it=it: fivegates.load(it).start(0) for it in folders), rounds=3)
    peaks, helds = zip(*map(memory, folders), strict=True)
    for what, (little, much), unit in (
        ("Load time", times, f"{times[1]:.2f} s"),
        ("Peak memory", peaks, f"{peaks[1] / 1e6:.1f} MB"),
        ("Memory held", helds, f"{helds[1] / 1e6:.1f} MB"),
    ):
        figure = f"{much / little:.1f}× ({unit})"
        report(what, figure, f"{grown:.1f}× at most, as the pack", much / little <= grown)
    little, much = turn_about(*map(proving, games), rounds=1)
    print(f"     Proof: {much / little:.0f}× ({much:.1f} s)")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name))
