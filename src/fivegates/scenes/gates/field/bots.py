from fivegates.kernel.bots import Bot
from fivegates.kernel.run import Run
from fivegates.rules.actor import missing_mana
from fivegates.scenes.gates.field.scene import Field

_LOW = 60
"""The percent of life under which healing matters more than gold."""
_MARGIN = 1.1
"""How many times the likely cost of the danger and the boss the party must have in life."""


def careless(scene: Field, run: Run, bot: Bot) -> str:
    return f"fight {scene.offers[0]}"


def skilled(scene: Field, run: Run, bot: Bot) -> str:
    """Dares the danger at the last halt if it can afford to, and picks troops by their spoils."""
    team, rules = scene.members(run), scene.rules(run)
    life = sum(each.hp for each in team)
    if scene.danger and scene.before_last(run):
        ahead = _toll(scene, run, scene.danger) + _toll(scene, run, scene.offers[0])
        if life > ahead * _MARGIN:
            return f"fight {scene.danger}"
    full = sum(each.max_hp for each in team)
    spent = sum(map(missing_mana, team))

    def worth(key: str) -> float:
        troop = rules.troops[key]
        gold = troop.gold * (0.1 if life * 100 < full * _LOW else 0.3)
        return gold + (troop.life * full + troop.magic * spent / 2) / 100 - _toll(scene, run, key)

    return f"fight {max(scene.offers, key=worth)}"


def _toll(scene: Field, run: Run, key: str) -> float:
    """A rough guess at the life that a troop costs when it is fought well."""
    return sum(it.hp * it.stats["damage"] for it in scene.muster(run, key)) / scene.attack(run) / 2
