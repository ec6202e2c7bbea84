from fivegates.kernel.bots import Bot
from fivegates.kernel.run import Run
from fivegates.scenes.belongings.chores import chore_for
from fivegates.scenes.gates.road.scene import Road
from fivegates.scenes.gates.road.stretches import Post

_MARGIN = 1.3
"""How many times the likely cost of the danger and the boss the leader must have in life."""
# In life.
_GOLD, _MANA, _EDGE = 0.25, 0.5, 1.5


def careless(scene: Road, run: Run, bot: Bot) -> str:
    return scene.commands(run)[0]


def skilled(scene: Road, run: Run, bot: Bot) -> str:
    """Weighs a duel's likely cost against its spoil, and dares the danger if it can afford to."""
    leader, way, stretch = scene.leader(run), scene.way(run), scene.here()
    if chore_for(run, [leader], mending=True):
        return "pack"

    def toll(post: Post) -> float:
        rival = scene.rival(run, post)
        return rival.hp * rival.stats["damage"] / (scene.attack(run) + scene.kit.edge) / 3

    def worth(post: Post) -> float:
        if post.spoil is None:
            life = leader.hp + (scene.kit.heals or 0) * scene.kit.heal / 2
            return scene.is_danger(post) * (life - _MARGIN * sum(map(toll, stretch.posts)))
        spoil, most = way.spoils[post.spoil], leader.stats.get("max_mana", 0)
        life = min(spoil.life * leader.max_hp / 100, leader.max_hp - leader.hp + toll(post))
        mana = min(spoil.magic * most / 100, most - leader.stats.get("mana", 0))
        kept = spoil.edge * _EDGE * (len(way.stages) - stretch.number)
        kept += spoil.heals * scene.kit.heal / 2
        return life + mana * _MANA + spoil.gold * _GOLD + kept - toll(post)

    return f"fight {max(stretch.posts, key=worth).kind}"
