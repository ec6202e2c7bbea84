import os
import sys
from pathlib import Path

import click

from fivegates.authoring.edits import Edits
from fivegates.cli.game_arguments import Chosen, starts_anywhere, takes_game
from fivegates.cli.hosting import UIS, chosen_ui, host, lang_option, pace_option, ui_option
from fivegates.front.controller import Controller
from fivegates.front.home import saves
from fivegates.front.home.folder import FolderStore, home_folder
from fivegates.kernel.errors import BadFile, BadUsage, suggestion

record_option = click.option(
    "--record",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Writes the run's recording here too.",
)


def launch(ui: str | None, pace: float | None, lang: str | None) -> None:
    host(chosen_ui(ui), pace, lang, Controller.open_launcher)


@click.command()
@takes_game
@starts_anywhere
@click.option("--ui", metavar="window|terminal|plain|json", help="By default the first that opens.")
@click.option("--seed", help="Any integer or text. The same seed gives the same dice.")
@pace_option
@lang_option
@record_option
@click.option("--bot", metavar="NAME", help="Shows a bot playing: skilled, careless, module:name.")
@click.option("--watch", is_flag=True, help="Takes up each saved change to a pack as you play.")
def play(
    chosen: Chosen,
    ui: str | None,
    seed: str | None,
    pace: float | None,
    lang: str | None,
    record: Path | None,
    bot: str | None,
    watch: bool,
) -> None:
    """Plays a game, or shows a bot playing it."""
    ui = chosen_ui(ui, (*UIS, "json"))
    _check_writable(record)
    game, options = chosen.game, chosen.options
    if watch and not chosen.packs:
        raise BadUsage(
            "--watch needs a pack to watch. Start one with: fivegates new DIR --from GAME"
        )
    if watch and (bot or record or ui == "json"):
        raise BadUsage(
            "--watch is for playing by hand, so it takes no --bot, --record or --ui json."
        )
    if ui == "json":
        if bot:
            raise BadUsage("--ui json is played through standard input, so it takes no --bot.")
        if lang:
            raise BadUsage("--ui json is for programs, so it takes no --lang.")
        _play_json(chosen, seed, record)
    elif bot:
        from fivegates.lab.bots import bot_named

        run = game.start(seed, **options)
        player = bot_named(game, bot, run.seed)
        host(ui, pace, lang, lambda controller: controller.open_bot(run, player, record))
    else:
        edits = Edits(chosen.packs, chosen.reload) if watch else None
        host(
            ui,
            pace,
            lang,
            lambda controller: controller.open_title(game, options, seed, record),
            edits,
        )


def _play_json(chosen: Chosen, seed: str | None, record: Path | None) -> None:
    from fivegates.front import json_lines

    run = chosen.game.start(seed, **chosen.options)
    try:
        json_lines.run(run, sys.stdin, sys.stdout)
    finally:
        if record:
            run.save_recording(record)


@click.command()
@click.argument("save", required=False, metavar="[FILE|NAME]")
@ui_option
@pace_option
@lang_option
@record_option
def resume(
    save: str | None, ui: str | None, pace: float | None, lang: str | None, record: Path | None
) -> None:
    """Goes on from a save, given by its file or its name; by default the run played last."""
    ui = chosen_ui(ui)
    _check_writable(record)
    home, store = FolderStore(home_folder()), None
    if save is None:
        name = _latest(home)
    elif not _is_save_file(file := Path(save)):
        name = _named(home, save)
    elif Path(os.path.realpath(file)).parent == Path(os.path.realpath(home.root / "saves")):
        name = f"saves/{file.name}"
    else:
        name, store = file.name, FolderStore(file.parent)
    host(ui, pace, lang, lambda controller: controller.open_save(name, record, store))


def _latest(home: FolderStore) -> str:
    listed = saves.listed(home)
    if not listed:
        raise BadFile("There is no saved run. Start one with: fivegates play GAME")
    return listed[0].name


def _is_save_file(path: Path) -> bool:
    """The save before a lost one counts too."""
    return (os.path.lexists(path) and not path.is_dir()) or os.path.lexists(f"{path}{saves.BACKUP}")


def _named(home: FolderStore, typed: str) -> str:
    """Where several games have a save of that name, the latest."""
    named = [each for each in saves.listed(home) if each.cover.slot]
    for each in named:
        if each.cover.slot.casefold().split() == typed.casefold().split():
            return each.name
    slots = list(dict.fromkeys(each.cover.slot for each in named))
    mend = suggestion(typed, slots) if slots else ""
    raise BadFile(f"Cannot resume {typed}: there is no such file or named save. {mend}".strip())


def _check_writable(record: Path | None) -> None:
    """Better to hear of a mistyped folder before the run than after it."""
    if record and not record.parent.is_dir():
        raise BadFile(f"Cannot record to {record}: there is no folder {record.parent}.")
