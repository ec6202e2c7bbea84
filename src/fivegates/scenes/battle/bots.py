from fivegates.kernel.bots import Bot
from fivegates.kernel.run import Run
from fivegates.rules.actor import Actor, standing
from fivegates.rules.effects.rulebook import Effect
from fivegates.rules.effects.triggers import stat_of
from fivegates.rules.items import carried, items_of
from fivegates.rules.potions import healing
from fivegates.scenes.battle import casting
from fivegates.scenes.battle.planner import plan, skill_gain
from fivegates.scenes.battle.scene import Battle


def careless(scene: Battle, run: Run, bot: Bot) -> str:
    """Attacks at random; where moves are announced, with whatever shows the largest figure."""
    if not scene.is_announced(run):
        return f"attack {bot.dice.pick(list(scene.targets(run))) + 1}"
    hero, foe = scene.hero(run), scene.targets(run)[scene.aim]
    means: dict[str, Effect | None] = {"attack": None}
    means |= {f"cast {key}": spell for key, spell in casting.bolts(run, hero).items()}
    best = max(means, key=lambda it: casting.harm(scene, run, hero, foe, means[it]))
    return f"{best} {scene.aim + 1}"


def skilled(scene: Battle, run: Run, bot: Bot) -> str:
    """Has the team fell first whoever hurts most for the work that it takes."""
    if scene.is_announced(run):
        return plan(scene, run)
    hero, targets = scene.hero(run), scene.targets(run)
    team = standing(scene.allies(run, hero))

    def urgency(index: int) -> float:
        foe = targets[index]
        threat = sum(scene.harm(run, foe, each) for each in team) + 1
        pace = sum(scene.harm(run, each, foe) for each in team) + 1
        return threat * min(pace / foe.hp, len(team)) * (100 - stat_of(run, foe, "dodge"))

    index = max(targets, key=urgency)
    foe = targets[index]
    plain = scene.harm(run, hero, foe)
    if plain >= foe.hp:
        return f"attack {index + 1}"
    blows = [scene.harm(run, each, hero) for each in targets.values()]
    if hero.hp <= max(blows):
        for key, potion in carried(hero, items_of(run).potions).items():
            if healing(run, hero, potion) > sum(blows) / len(team):
                return f"drink {key}"
    worth = {f"attack {index + 1}": float(plain)}
    for key, spell in casting.bolts(run, hero).items():
        worth[f"cast {key} {index + 1}"] = _worth(scene, run, spell, foe, team)
    worth |= {command: plain + gain for gain, command in skill_gain(scene, run, foe)}
    return max(worth, key=worth.__getitem__)


def _worth(scene: Battle, run: Run, spell: Effect, foe: Actor, team: list[Actor]) -> float:
    """A bolt's damage, and what its weakening adds or saves before the foe falls."""
    hero, dodge = scene.hero(run), stat_of(run, foe, "dodge")
    harm = casting.harm(scene, run, hero, foe, spell)
    if harm >= foe.hp:
        return float(2 * foe.hp - spell.mana_cost / 100)
    lowers, reduction, rounds = casting.weakening(run, hero, foe, spell)
    blow = sum(scene.harm(run, each, foe) for each in team) / len(team) + 1
    lands = max(100 - dodge, 1) / 100
    swings = min((foe.hp - harm) / blow / lands, rounds * len(team) - 1)
    if lowers == "defence":
        return harm + swings * lands * min(reduction, stat_of(run, foe, "defence"))
    if lowers == "dodge":
        return harm + swings * blow * min(reduction, dodge) / 100
    return harm + swings / len(team) * min(reduction, scene.harm(run, foe, hero))
