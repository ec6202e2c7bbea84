"""Small tales for tests."""

import tomli
from playing import packed

WON = '[endings.won]\noutcome = "won"\ntitle = "Won"\n'


def room(*rows, more="", **things):
    """One walled map. A thing's keyword is its id, and its value the inside of its table."""
    edge = "#" * (len(rows[0]) + 2)
    tiles = "\n".join([edge, *(f"#{row}#" for row in rows), edge])
    listed = "".join(f"{key} = {{ {fields} }}\n" for key, fields in things.items())
    drawn = f'[maps.room]\nname = "Room"\ntiles = """{tiles}"""\n'
    return f"{more}\n{WON}{drawn}[maps.room.things]\n{listed}"


def tale(*rows, **things):
    return packed("tale", room(*rows, **things))


def told_by(script, more="", **options):
    """A run in which the party has just walked into a thing with these steps."""
    run = tale("@E.", "...", more=more, elder=f'mark = "E", script = [{script}]').start(
        0, **options
    )
    run.step("east")
    return run


def played(run, *commands):
    for command in commands:
        run.step(command)
    return run


def examples(page):
    """The TOML of a page of the manual, a block each."""
    blocks = [
        it.partition("```")[0] for it in page.read_text(encoding="utf-8").split("```toml")[1:]
    ]
    return [it for it in blocks if tomli.loads(it)]
