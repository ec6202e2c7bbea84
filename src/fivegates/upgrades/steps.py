"""Format 1's abilities, potions, spells and moves, written as steps."""

from collections.abc import Iterable

from fivegates.packs.tree import Tree
from fivegates.upgrades.old_records import MODIFIERS, Ability, Habit, Move, Potion, Spell

LOWERED = {"damage": "weakened", "defence": "exposed", "rating": "slowed"}
"""The status that a spell leaves, by the figure that it lowered."""

_TRIGGERS = {
    "start": ("fight_start", "fight_start"),
    "turn_end": ("turn_end", "turn_end"),
    "before_blow": ("before_dealt", "before_taken"),
    "after_blow": ("dealt", "taken"),
    "defeated": ("kill", "fall"),
}
_CONDITIONS = {
    "wounded": "self.life * 2 <= self.max_life",
    "hale": "self.life * 5 >= self.max_life * 4",
    "rich": "self.gold >= {gold}",
    "poor": "self.gold < {gold}",
    "foe_unhurt": "other.life == other.max_life",
    "foe_wounded": "other.life * 2 <= other.max_life",
    "foe_stronger": "other.life > self.life",
}
_TARGETS = {"any": "foe", "weakest": "weakest_foe", "all": "foes"}


def trigger_of(ability: Ability) -> str:
    return _TRIGGERS[ability.trigger][ability.role == "taking"]


def has_blow(ability: Ability) -> bool:
    return ability.trigger not in ("start", "turn_end")


def can_act(ability: Ability) -> bool:
    needs_blow = ability.effect == "leech" or ability.when.startswith("foe_")
    sized = ability.amount or ability.effect in ("scale", "cap")
    return bool(ability.chance and sized) and (has_blow(ability) or not needs_blow)


def hooks(abilities: Iterable[Ability], name: object) -> Tree:
    """The table `on` of a record of that name, less what could never act."""
    on: Tree = {}
    for ability in filter(can_act, abilities):
        step = _deed(ability)
        if ability.when != "always":
            step["if"] = _CONDITIONS[ability.when].format(gold=ability.gold)
        if ability.chance < 100:
            step["chance"] = ability.chance
        if ability.name != name:
            step["name"] = ability.name
        on.setdefault(trigger_of(ability), []).append(step)
    return on


def _deed(ability: Ability) -> Tree:
    effect, amount = ability.effect, ability.amount
    if effect in (*MODIFIERS, "heal", "grow"):
        return {effect: amount}
    if effect in ("ward", "charge"):
        return {"inflict": effect, "amount": amount}
    if effect == "leech":
        return {"heal": f"(blow.amount * {amount} + 99) // 100"}
    if effect == "wound":
        return {"damage": amount} | ({"to": "other"} if has_blow(ability) else {"lethal": False})
    if effect == "plunder":
        return {"gold": amount} | ({"to": "other"} if amount < 0 and has_blow(ability) else {})
    return {"mana": amount} if effect == "focus" else {"revive": amount, "once": True}


def boons(key: str, potion: Potion) -> dict[str, Ability]:
    """What a potion gave for good, by the id of the status that each has become."""
    numbered = enumerate(potion.abilities, 1)
    return {f"{key[:36]}-{number}": it for number, it in numbered if can_act(it)}


def boon(ability: Ability, look: object) -> Tree:
    on = hooks([ability], ability.name)
    return {"name": ability.name, "look": look, "lasts": "run", "stacking": "separate", "on": on}


def draught(key: str, potion: Potion) -> list[Tree]:
    share = potion.percent and {"life": "self.max_life", "mana": "self.max_mana"}.get(potion.stat)
    size: int | str = potion.amount
    if share:
        size = f"{size} + " * bool(size) + f"{share} * {potion.percent} // 100"
    steps: list[Tree] = [{"heal" if potion.stat == "life" else potion.stat: size}] if size else []
    return steps + [{"inflict": status} for status in boons(key, potion)]


def casting(spell: Spell) -> list[Tree]:
    mastered = f"self.dexterity // (self.dexterity + {spell.mastery})"
    steps: list[Tree] = [{"strike": f"{spell.least} + {spell.most - spell.least} * {mastered}"}]
    if spell.reduction:
        left = {"amount": spell.reduction, "turns": spell.rounds}
        steps.append({"inflict": LOWERED[spell.lowers], **left})
    return steps


def cycles(habit: Habit) -> Tree:
    return {
        "moves": [*map(_move, habit.moves)],
        "desperate": [*map(_move, habit.desperate)],
        "openings": habit.openings,
    }


def _move(move: Move) -> Tree:
    made: Tree = {"name": move.name}
    if move.force:
        made["do"] = [{"attack": move.force} | ({"times": move.hits} if move.hits > 1 else {})]
    # A move at the weakest rolls no dice for its victim, even if it strikes no blow.
    if move.aim == "weakest" or (move.force and move.aim == "all"):
        made["target"] = _TARGETS[move.aim]
    plain = Move(move.name)
    for key in ("takes", "counter", "pierces", "steady"):
        if getattr(move, key) != getattr(plain, key):
            made[key] = getattr(move, key)
    of_attack = f"(self.strength * {move.amount} + 50) // 100"
    deeds: dict[str, Tree] = {
        "rally": {"strength": of_attack, "to": "other_allies"},
        "mend": {"heal": f"self.max_life * {move.amount} // 100", "to": "hurt_ally"},
        "raise": {"revive": f"max(target.max_life * {move.amount} // 100, 1)", "to": "fallen_ally"},
        "drain": {"heal": of_attack},
        "steal": {"steal": move.amount, "to": "first_foe"} if move.amount else {},
        "flee": {"flee": True},
        "burst": {"burst": True},
    }
    if deed := deeds.get(move.deed):
        made["then"] = [deed]
    return made
