from fivegates.kernel.bots import Bot
from fivegates.kernel.run import Run
from fivegates.scenes.market.bots import wanted
from fivegates.scenes.market.scene import Market
from fivegates.scenes.overworld.scene import MOVES, Overworld


def careless(scene: Overworld, run: Run, bot: Bot) -> str:
    commands = run.commands()
    if "retire" in commands:
        return "retire"
    return bot.dice.pick([command for command in commands if command in (*MOVES, "back")])


def skilled(scene: Overworld, run: Run, bot: Bot) -> str:
    """Shops whenever a hero could be better off, and otherwise fights beside a market."""
    commands = run.commands()
    if "retire" in commands or "back" in commands:
        return "retire" if "retire" in commands else "back"
    world = scene.realm(run).world
    if "markets" not in bot.memory:
        bot.memory["markets"] = world.spots("market")
    steps = {move: world.grid.steps(scene.beyond(move), *bot.memory["markets"]) for move in MOVES}
    shop = Market(scene.team.heroes)
    shopping = any(wanted(shop, run, hero) for hero in scene.heroes(run))
    if shopping and "market" in commands:
        return "market"
    moves = [move for move in MOVES if move in commands]
    if not shopping:
        fights = [move for move in moves if world.kind_at(scene.beyond(move)) == "common"]
        # A step through a market costs nothing, and the way back to it is then one step.
        if "market" in commands or all(steps[move] for move in moves):
            moves = fights or bot.dice.shuffled(moves)
    return min(bot.dice.shuffled(moves), key=steps.__getitem__)
