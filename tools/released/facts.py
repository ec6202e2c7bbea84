"""What is compared at each step. Both sides read it the same way, from no state and no wording."""

from collections import Counter
from typing import Any

from fivegates import Run
from fivegates.kit import Counter as Count
from fivegates.kit import Meter

Facts = dict[str, Any]
"""A list may gain entries in a later version, since a view may show more. All else is exact."""

_GOLD_LOOKS = ("gold", "coin", "vault_coin")


def glance(run: Run) -> Facts:
    """The facts that cost nothing to read."""
    return {"outcome": run.outcome, "score": run.score, "dice": run.dice.state}


def look(run: Run) -> Facts:
    view = run.view()
    fighters = [it for it in view.figures if it.side != "thing"]
    # A meter may move between a figure and the panel, or be on both.
    meters = {(it.side, meter) for it in fighters for meter in it.meters}
    meters |= {
        ("foe" if it.tone == "danger" else "ally", it) for it in view.hud if isinstance(it, Meter)
    }
    counts = [it for it in view.hud if isinstance(it, Count)]

    def shown(side: str, *tones: str) -> list[str]:
        found = (it for owner, it in meters if owner == side and it.tone in tones)
        return sorted({f"{it.value}/{it.most}" for it in found})

    return {
        **glance(run),
        "scene": view.scene,
        "life": shown("ally", "life") + [str(it.value) for it in counts if it.look == "life"],
        "mana": shown("ally", "magic"),
        "foes' life": shown("foe", "life", "danger"),
        "gold": [str(it.value) for it in counts if it.look in _GOLD_LOOKS],
        "places": [f"{it.side} {it.x},{it.y}" for it in fighters],
        "commands": run.commands(),
    }


def differences(released: Facts, today: Facts) -> list[str]:
    """The names of today's facts that are not as the release had them."""
    return [
        name
        for name, now in today.items()
        if now != (then := released[name])
        and (not isinstance(now, list) or Counter(then) - Counter(now))
    ]


def told(run: Run) -> list[str]:
    """The latest events, to be read beside a difference. They are never compared."""
    return [
        " ".join(
            str(part)
            for part in (it.kind, it.line, it.actor, it.target, it.amount, it.values)
            if part
        )
        for it in run.events
    ]
