from pathlib import Path

import click

from fivegates.authoring.upgrade import upgrade_pack
from fivegates.front.printable import printable


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
def upgrade(folder: Path) -> None:
    """Rewrites a format 1 pack in today's vocabulary, keeping a copy."""
    lines = [f"{folder} has today's format already."]
    if done := upgrade_pack(folder):
        lines = [
            f"Upgraded {folder}. It plays as before. These files changed:",
            *(f"  {name}" for name in done.changed),
            f"The pack as it was is in {done.copy}.",
        ]
    click.echo("\n".join(map(printable, lines)))
