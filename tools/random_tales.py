"""Proves random small tales, and holds each result against a plain search written apart."""

import sys
from collections import Counter
from pathlib import Path

import click
import tomlkit

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from tale import judging
from tale.random_tales import searched_tale


def inline(value):
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {inline(it)}" for key, it in value.items()) + " }"
    if isinstance(value, list):
        return f"[{', '.join(map(inline, value))}]"
    return (
        tomlkit.string(f"\n{value}", multiline=True).as_string()
        if "\n" in str(value)
        else tomlkit.item(value).as_string()
    )


def as_toml(tale):
    lines = [f"{key} = {inline(it)}" for key, it in tale.items() if key != "maps"]
    for name, drawn in tale["maps"].items():
        lines += [f"[maps.{name}]"]
        lines += [f"{key} = {inline(it)}" for key, it in drawn.items() if key != "things"]
        lines += [f"things.{key} = {inline(it)}" for key, it in drawn.get("things", {}).items()]
    return "\n".join(lines)


@click.command(help=__doc__)
@click.option("--tales", default=2000, show_default=True, help="How many.")
@click.option("--first", default=0, show_default=True, help="The seed of the first.")
@click.option("--shrink", is_flag=True, help="Print each disagreement as a small tale.")
def main(tales: int, first: int, shrink: bool) -> None:
    tally = Counter()
    for seed in range(first, first + tales):
        tale, search = searched_tale(seed)
        judging.loaded(tale)
        tally[search.verdict if search.can_be_won() else "stuck from the start"] += 1
        if fault := judging.fault_in(tale, search):
            tally["disagreements"] += 1
            if shrink:
                tale = judging.shrunk(tale)
                fault = judging.fault_in(tale)
            click.echo(f"Seed {seed}: {fault}" + (f"\n{as_toml(tale)}\n" if shrink else ""))
    click.echo(", ".join(f"{count:,} {what}" for what, count in tally.items()))
    sys.exit(bool(tally["disagreements"]))


if __name__ == "__main__":
    main()
