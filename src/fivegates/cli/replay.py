from pathlib import Path

import click

from fivegates import catalog
from fivegates.cli.hosting import chosen_ui, host, lang_option, pace_option, ui_option
from fivegates.front.home.folder import FolderStore, home_folder
from fivegates.kernel import files, playback
from fivegates.kernel import replay as recordings
from fivegates.kernel.errors import BadFile

_WHY = {
    "rules": "It was recorded under other rules, so that is expected; it can still be watched.",
    "content": "The content has changed since, so that is expected; it can still be watched.",
    "": "The rules and the content are the same, so the file is damaged or the game has a fault.",
}


@click.command()
@click.argument("file", required=False, type=click.Path(path_type=Path))
@ui_option
@pace_option
@lang_option
@click.option("--verify", is_flag=True, help="Checks every step without showing it.")
def replay(
    file: Path | None, ui: str | None, pace: float | None, lang: str | None, verify: bool
) -> None:
    """Shows a recording, or checks it; by default the latest."""
    file = file or FolderStore(home_folder()).newest("recordings")
    if file is None:
        raise BadFile("There is no recording yet. Make one with: fivegates play GAME")
    data = files.read(file)
    try:
        recording = recordings.parse(data)
        game = catalog.load_changed(recording.game, recording.changes)
        if verify:
            verdict = playback.verify(recording, game)
        else:
            shown = playback.Playback(recording, game)
    except BadFile as error:
        raise BadFile(f"Cannot replay {file}: {str(error).rstrip('.')}.") from None
    if not verify:
        host(chosen_ui(ui), pace, lang, lambda controller: controller.open_replay(shown))
    elif verdict.differs is not None:
        # Under other rules, a difference may come to light only at the next snapshot.
        where = "differs by" if verdict.changed == "rules" else "first differs at"
        raise BadFile(f"{file} {where} step {verdict.differs}. {_WHY[verdict.changed]}")
    elif verdict.unchecked:
        click.echo(
            f"All {verdict.steps} steps play, but {verdict.unchecked} cannot be verified: they "
            f"were recorded under other rules, and no snapshot follows them. "
            f"Digest {verdict.digest}."
        )
    else:
        changed = f", although its {verdict.changed} changed since" if verdict.changed else ""
        click.echo(f"Verified: all {verdict.steps} steps match{changed}. Digest {verdict.digest}.")
