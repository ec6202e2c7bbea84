from fivegates.kernel.bots import Bot
from fivegates.kernel.run import Run
from fivegates.rules.actor import Actor, actors
from fivegates.rules.items import Spell, carried, drinkable, items_of
from fivegates.scenes.battle import tactics
from fivegates.scenes.battle.planner import plan
from fivegates.scenes.battle.scene import Battle


def careless(scene: Battle, run: Run, bot: Bot) -> str:
    """Attacks at random; where moves are announced, with whatever shows the largest figure."""
    if not scene.intents:
        return f"attack {bot.dice.pick(list(scene.targets(run))) + 1}"
    hero, foe = scene.hero(run), scene.targets(run)[scene.aim]
    means: dict[str, Spell | None] = {"attack": None}
    means |= {f"cast {key}": spell for key, spell in tactics.castable(run, hero).items()}
    best = max(means, key=lambda it: tactics.harm(scene, run, hero, foe, means[it]))
    return f"{best} {scene.aim + 1}"


def skilled(scene: Battle, run: Run, bot: Bot) -> str:
    """Has the team fell first whoever hurts most for the work that it takes."""
    if scene.intents:
        return plan(scene, run)
    hero, items, targets = scene.hero(run), items_of(run), scene.targets(run)
    side = scene.heroes if hero.id in scene.heroes else scene.foes
    team = [each for each in map(actors(run).__getitem__, side) if each.hp]

    def urgency(index: int) -> float:
        foe = targets[index]
        threat = sum(scene.harm(run, foe, each) for each in team) + 1
        pace = sum(scene.harm(run, each, foe) for each in team) + 1
        return threat * min(pace / foe.hp, len(team)) * (100 - scene.dodge(run, foe))

    index = max(targets, key=urgency)
    foe = targets[index]
    plain = scene.harm(run, hero, foe)
    if plain >= foe.hp:
        return f"attack {index + 1}"

    blows = [scene.harm(run, each, hero) for each in targets.values()]
    if hero.hp <= max(blows):
        for key, potion in carried(hero, items.potions).items():
            heals = potion.stat == "life" and drinkable(hero, potion)
            if heals and potion.gain(hero) > sum(blows) / len(team):
                return f"drink {key}"

    worth = {f"attack {index + 1}": float(plain)}
    for key, spell in tactics.castable(run, hero).items():
        worth[f"cast {key} {index + 1}"] = _worth(scene, run, spell, foe, team)
    return max(worth, key=worth.__getitem__)


def _worth(scene: Battle, run: Run, spell: Spell, foe: Actor, team: list[Actor]) -> float:
    """A spell's damage, and what its effect adds or saves before the foe falls."""
    hero = scene.hero(run)
    harm = scene.harm(run, hero, foe, spell.damage(hero))
    if harm >= foe.hp:
        return 2 * foe.hp - spell.cost / 100
    blow = sum(scene.harm(run, each, foe) for each in team) / len(team) + 1
    lands = max(100 - scene.dodge(run, foe), 1) / 100
    swings = min((foe.hp - harm) / blow / lands, spell.rounds * len(team) - 1)
    if spell.lowers == "defence":
        return harm + swings * lands * min(spell.reduction, scene.defence(run, foe))
    if spell.lowers == "rating":
        return harm + swings * blow * min(spell.reduction, scene.dodge(run, foe)) / 100
    return harm + swings / len(team) * min(spell.reduction, scene.harm(run, foe, hero))
