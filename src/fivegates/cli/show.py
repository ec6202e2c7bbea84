import json

import click

from fivegates.authoring.names import LISTS
from fivegates.cli.game_arguments import Chosen, takes_game
from fivegates.front.printable import printable
from fivegates.kernel.game import Game
from fivegates.kernel.options import Option
from fivegates.packs.resolve import tree_with
from fivegates.packs.tree import leaves
from fivegates.packs.tweaks import as_tree, current_path, value_at

_LONG_TABLES = ("text", "theme")
_OTHER_WORDS = {"palette": "colours", "colors": "colours", "tunes": "music"}


@click.command()
@takes_game
@click.argument("path", required=False)
def show(chosen: Chosen, path: str | None) -> None:
    """Lists a game's options, and its content paths with their values.

    With looks, cards, sprites, colours, sounds or music for PATH, lists the names that a pack can
    use.
    """
    game = chosen.game
    tree = as_tree(game)
    if path is not None:
        path = current_path(path, game.blueprint.renamed)
        lines = _at(game, path)
    else:
        lines = [
            f"{game.about.title}: {game.about.tagline}",
            "",
            "Options, for --set OPTION=VALUE:",
            *(f"  {_option(each, chosen.options.get(each.name))}" for each in game.options),
            "",
            "Content, for --tweak PATH=VALUE:",
            *(
                f"  {line}"
                for key in tree
                if key not in _LONG_TABLES
                for line in _values(tree[key], key)
            ),
            "",
            f"For wording and looks: fivegates show {game.id} text, or theme.",
            f"For the names of art and sound: fivegates show {game.id} {', '.join(LISTS)}.",
        ]
    click.echo("\n".join(map(printable, lines)))


def _at(game: Game, path: str) -> list[str]:
    tree, table = tree_with(game, path), path.removeprefix("theme.")
    word = _OTHER_WORDS.get(table, table)
    if word in LISTS:
        # A theme's own table is empty where it adds nothing to what is built in.
        if not (tree if path == table else tree["theme"]).get(table):
            return LISTS[word](game.theme)
        if path != table:
            click.echo(f"For all the names alone: fivegates show GAME {word}", err=True)
    return _values(value_at(tree, path), path)


def _values(node: object, path: str) -> list[str]:
    return [f"{key} = {json.dumps(value, ensure_ascii=False)}" for key, value in leaves(node, path)]


def _option(option: Option, given: object) -> str:
    picks = ", ".join(pick.value for pick in option.choices)
    takes = {
        "text": "text",
        "choice": picks,
        "list": f"up to {option.high}, with commas between, of {picks}",
        "flag": "true or false",
        "number": f"{option.low} to {option.high}",
    }[option.type]
    value = json.dumps(option.default if given is None else given, ensure_ascii=False)
    return f"{option.name} = {value}  ({takes})"
