from pathlib import Path

import click

from fivegates import catalog
from fivegates.authoring.translate import plural_forms, updated
from fivegates.front.printable import printable
from fivegates.kernel import files
from fivegates.kernel.errors import BadFile, BadUsage
from fivegates.packs import catalogs
from fivegates.packs.pack import read_pack


@click.command()
@click.argument("pack", type=click.Path(path_type=Path))
@click.argument("language")
def translate(pack: Path, language: str) -> None:
    """Writes or updates a pack's locale/LANGUAGE.po, with every line that a player can see."""
    code = catalogs.asked_code(language)
    if not pack.is_dir():
        raise BadUsage(
            f"{pack} is not a pack's folder. Unzip a pack, or start one with: "
            "fivegates new DIR --from GAME"
        )
    if read_pack(pack).manifest.format < 2:
        raise BadUsage("A pack needs format = 2 in its pack.toml to have translations.")
    game, path = catalog.load(pack), _file_for(pack, code)
    file = updated(game, code, files.read(path) if path.exists() else b"")
    try:
        path.parent.mkdir(exist_ok=True)
    except OSError as error:
        raise BadFile(f"Cannot write to {path.parent}: {error.strerror}.") from None
    files.write(path, str(file).encode())
    done, fuzzy = len(file.translated_entries()), len(file.fuzzy_entries())
    lines = sum(not entry.obsolete for entry in file)
    told = f"Wrote {path}: {done} of {lines} lines are translated."
    click.echo(printable(told + f" {fuzzy} marked fuzzy have changed since." * bool(fuzzy)))
    if not plural_forms(code):
        click.echo(f"The plurals of {code} are not known here: check Plural-Forms at its top.")


def _file_for(pack: Path, code: str) -> Path:
    """The one that is there, however its name is spelt."""
    folder = next((it for it in pack.iterdir() if it.name.lower() == catalogs.FOLDER), None)
    for path in sorted(folder.glob("*.[pP][oO]")) if folder else ():
        if catalogs.language_code(path.stem) == code:
            return path
    language, mark, region = code.partition("_")
    return (folder or pack / catalogs.FOLDER) / f"{language}{mark}{region.upper()}.po"
