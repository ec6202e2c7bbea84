"""The runs to compare. A game's nth plan is always the same, so more runs only add to fewer."""

import random
from collections.abc import Sequence
from functools import cache
from typing import Any

from msgspec.structs import replace

from released import process
from released.played import Plan

GAMES = ("campaign", "castle", "party", "dragon", "caves", "cat")

# Five players, against even numbers of all else, so that each meets every kind of run.
_PLAYERS = (("skilled", 0), ("skilled", 15), ("careless", 0), ("skilled", 3), ("random", 0))
# For a random player, and for the caves' sandbox, which has no end.
_AIMLESS_STEPS = 1500
_REMIX_STEPS = 2500
_NUMBERS = {("party", "goal"): (3, 6, 10, 14), ("cat", "goal"): (1, 1, 2, 3)}


def plans(game: str, seeds: Sequence[int]) -> list[Plan]:
    return [plan(game, seed) for seed in seeds]


def plan(game: str, seed: int) -> Plan:
    luck = random.Random(f"{game}/{seed}")
    bot, slips = _PLAYERS[seed % len(_PLAYERS)]
    made = Plan(game, seed, bot, slips)
    if bot == "random":
        made = replace(made, steps=_AIMLESS_STEPS)
    if game == "campaign":
        return _campaign(made, luck)
    options: dict[str, Any] = {}
    for name, option in _asked("options", game).items():
        if option["type"] == "choice":
            options[name] = luck.choice(_values(game, name))
        elif option["type"] == "list":
            options[name] = luck.sample(_values(game, name), luck.randint(0, option["high"]))
        elif option["type"] == "flag":
            options[name] = luck.random() < 0.25
        elif option["type"] == "number":
            options[name] = luck.choice(_NUMBERS[game, name])
    steps = _AIMLESS_STEPS if options.get("sandbox") else made.steps
    return replace(made, options=options, steps=steps)


def remixes(game: str, seeds: Sequence[int]) -> list[Plan]:
    """Runs on randomly changed content: by a `format = 1` pack and by tweaks, turn about."""
    bases = plans(game, seeds)
    asked = [{"game": game, "seed": it.seed, "within": _in_play(it)} for it in bases]
    made = []
    for base, remix in zip(bases, process.results("remix:remix", asked), strict=True):
        if base.seed % 3:
            changed = replace(base, pack=remix["pack"])
        else:
            changed = replace(base, tweaks=remix["tweaks"] | base.tweaks)
        made.append(replace(changed, steps=min(base.steps, _REMIX_STEPS), remixed=True))
    return made


def _in_play(plan: Plan) -> list[str]:
    """The content paths that a run can meet."""
    if not (practice := plan.options.get("practice")):
        return [""]
    hero = plan.options["hero"]
    carried = plan.tweaks[f"heroes.{hero}.items"]
    items = _asked("tree", "campaign")["items"]
    return [
        f"{practice}.",
        f"classes.{hero}.",
        f"heroes.{hero}.",
        *(f"relics.{key}." for key in plan.options["relics"]),
        *(f"items.{shelf}.{key}." for shelf in items for key in carried),
    ]


def _campaign(plan: Plan, luck: random.Random) -> Plan:
    """In turn: a journey as it comes, an equipped one, and two equipped practice encounters."""
    turn, kind = divmod(plan.seed, 4)
    options: dict[str, Any] = {
        name: luck.choice(_values("campaign", name)) for name in ("hero", "difficulty", "tempo")
    }
    if kind == 0:
        return replace(plan, options=options, bot="farmer" if turn % 10 == 5 else plan.bot)
    options["relics"] = luck.sample(_values("campaign", "relics"), luck.randint(2, 5))
    items = _asked("tree", "campaign")["items"]

    def outfit() -> list[str]:
        counts = {"weapons": 2, "armors": 1, "potions": 3, "spells": 2}
        return [key for shelf, n in counts.items() for key in luck.sample([*items[shelf]], n)]

    tweaks: dict[str, Any] = {f"heroes.{options['hero']}.items": outfit()}
    if kind == 1:
        tweaks |= {f"companions.{key}.items": outfit() for key in ("tam", "nettle")}
    else:
        encounters = _values("campaign", "practice")[1:]
        options["practice"] = encounters[(2 * turn + kind) % len(encounters)]
        options["gates"] = luck.randint(0, 4)
    return replace(plan, options=options, tweaks=tweaks)


def _values(game: str, option: str) -> Sequence[str]:
    return [pick["value"] for pick in _asked("options", game)[option]["choices"]]


@cache
def _asked(what: str, game: str) -> Any:
    return process.result(f"content:{what}", game)
