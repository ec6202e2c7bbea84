"""The hero's skills and spells: one a turn, which also takes the place of the next swipe."""

from fivegates.kernel.bots import Bot
from fivegates.kernel.run import Run
from fivegates.rules.actor import actors
from fivegates.rules.effects import aiming, forecast, skills
from fivegates.rules.effects.targets import at_foes
from fivegates.scenes.arena import clock
from fivegates.scenes.arena.content import ArenaRules
from fivegates.scenes.arena.ground import RATE
from fivegates.scenes.arena.state import ArenaState


def cast(scene: ArenaState, run: Run, rules: ArenaRules, typed: str) -> None:
    hero = actors(run)[scene.hero]
    skill, aimed = aiming.meant(run, hero, typed)
    if scene.now < scene.skill_ready:
        raise scene.too_soon(run, rules, "arena.skill_later", scene.skill_ready)
    scene.skill_ready = scene.now + (rules.pace.turn or rules.claws.every)
    scene.claws_ready = scene.now + rules.claws.every
    if not clock.replaces_blow(run, rules, hero):
        run.count("casts")
        skills.use(run, hero, skill, aimed)
        clock.after_blow(run, rules, hero)


def advice(scene: ArenaState, run: Run, bot: Bot, threatened: bool) -> str:
    """For bots: the best use of a skill, if it is worth its mana. Forecasts are dear, so it is
    weighed once a stretch, or once a second by a hero who knows none."""
    if scene.now < scene.skill_ready or scene.now in bot.memory.get("weighed", ()):
        return ""
    hero = actors(run)[scene.hero]
    known = skills.known(run, hero)
    pause = scene.rules(run).pace.stretch if known else RATE
    bot.memory["weighed"] = range(scene.now, scene.now + pause)
    useful = [it for it in known.values() if threatened or not at_foes(skills.aim_of(run, it))]
    best = forecast.best_skill(run, hero, useful)
    if best and best[0] > best[1].mana_cost:
        return aiming.command(*best[1:])
    return ""
