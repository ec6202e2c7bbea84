import click

from fivegates.cli import lab_arguments as lab
from fivegates.cli.game_arguments import Chosen, takes_game
from fivegates.kernel.odds import Unsolvable


@click.command()
@takes_game
@lab.json_option
def odds(chosen: Chosen, as_json: bool) -> None:
    """Works out exact chances, by playing every branch of the dice."""
    game = chosen.game
    try:
        if game.blueprint.odds is None:
            raise Unsolvable(f"{game.about.title} has too many states for exact odds.")
        answer = game.blueprint.odds(game, chosen.options)
    except Unsolvable as error:
        estimate = f"fivegates simulate {lab.game_as_typed()}"
        raise Unsolvable(f"{error} For an estimate, run: {estimate}") from None
    if as_json:
        lab.print_json({"game": game.id, **answer.facts})
    else:
        lab.print_blocks([[f"{game.about.title}: exact odds"], *answer.tables])
