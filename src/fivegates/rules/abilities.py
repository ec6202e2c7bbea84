"""What can be known of abilities without playing them: when they apply, and the worst they do."""

from collections.abc import Hashable

from fivegates.rules.actor import Ability, Actor

WARD = "ward"
CHARGE = "charge"


def applies(ability: Ability, owner: Actor, other: Actor | None) -> bool:
    """Whether its `when` holds. `other` is the far end of the blow, if there is one."""
    match ability.when:
        case "always":
            return True
        case "wounded":
            return owner.hp * 2 <= owner.max_hp
        case "hale":
            return owner.hp * 5 >= owner.max_hp * 4
        case "rich":
            return owner.stats.get("gold", 0) >= ability.gold
        case "poor":
            return owner.stats.get("gold", 0) < ability.gold
    if other is None:
        return False
    match ability.when:
        case "foe_unhurt":
            return other.hp == other.max_hp
        case "foe_wounded":
            return other.hp * 2 <= other.max_hp
    return other.hp > owner.hp


def modified(amount: int, ability: Ability, target: Actor) -> int:
    """A blow's damage after one `before_blow` ability."""
    match ability.effect:
        case "add":
            return amount + ability.amount
        case "scale":
            return amount * ability.amount // 100
        case "cap":
            return min(amount, target.max_hp * ability.amount // 100)
        case "finish" if (target.hp - amount) * 100 <= target.max_hp * ability.amount:
            return max(amount, target.hp)
    return amount


def worst(attacker: Actor, target: Actor, amount: int) -> int:
    """The most life that a blow of `amount`, struck now, can take."""
    amount += attacker.stats.get(CHARGE, 0)
    for owner, other, role in ((attacker, target, "dealing"), (target, attacker, "taking")):
        for ability in owner.abilities:
            fires = (ability.trigger, ability.role) == ("before_blow", role) and ability.chance
            if fires and applies(ability, owner, other):
                changed = modified(amount, ability, target)
                amount = changed if ability.chance == 100 else max(amount, changed)
    return max(amount - target.stats.get(WARD, 0), 0)


def standing(actor: Actor) -> Hashable:
    """For a scene's `key`: what counts of a fighter, besides life and the scene's own stats."""
    if not actor.abilities:
        return actor.stats.get(WARD, 0), actor.stats.get(CHARGE, 0)
    purse = (applies(each, actor, None) for each in actor.abilities if each.gold)
    stats = actor.stats
    return actor.max_hp, stats.get(WARD, 0), stats.get(CHARGE, 0), *actor.abilities, *purse
