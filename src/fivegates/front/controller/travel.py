"""Plain mode's `go THING`, for a map whose scene has no travel of its own.

It plays the scene's own directions by what the view shows, so the rules know nothing of it.
"""

import re
from collections.abc import Callable

from fivegates.front.controller.desk import Desk
from fivegates.front.ground import Ground, covered, tile_of
from fivegates.kernel.view import WAYS, Figure, Map, Meter, Spot, View

VERB = "go"
# A foe stops the walk on coming this near, and again whenever it gains a step while this close.
_NEAR, _CLOSE = 4, 2
_MOST_STEPS = 200
_TILE = re.compile(r"([0-9]{1,4}) ([0-9]{1,4})")
_ARTICLE = re.compile(r"^(?:to )?(?:the )?")
_Foes = dict[str, tuple[Figure, int]]


def words(view: View, desk: Desk) -> dict[str, str]:
    """The word for it and what it does, where it can be used."""
    walks = {it.name for it in view.controls} >= WAYS.keys() and not view.menu
    has_own = any(it.partition(" ")[0] in (VERB, "travel") for it in view.words)
    if has_own or not (walks and isinstance(view.stage, Map) and _named(view)):
        return {}
    return {desk.say("plain.go_word"): desk.say("plain.go_does")}


def go(desk: Desk, typed: str, view: Callable[[], View], play: Callable[[str], bool]) -> None:
    """`play` takes one step, and says whether that went quietly."""
    before = view()
    ground = _ground(desk, before)
    figure, tile = _meant(typed, before, ground), _TILE.fullmatch(typed)
    if figure:
        goal = _nearest_tile(figure, ground)
    elif tile:
        goal = int(tile[1]), int(tile[2])
    else:
        names = dict.fromkeys(it.name for it in _named(before))
        desk.refuse(desk.say("plain.go_where", names=", ".join(names)))
        return
    quarry = figure.id if figure and figure.side == "foe" else ""
    if ground.steps(goal) <= bool(quarry):
        desk.refuse(desk.say("plain.go_there"))
        return
    commands = {it.name: it.command for it in before.controls}
    for taken in range(_MOST_STEPS):
        if not (route := ground.routes.to(goal)):
            desk.refuse(desk.say("plain.go_no_way"))
            return
        way = route[0][0]
        ahead = ground.here[0] + WAYS[way][0], ground.here[1] + WAYS[way][1]
        underfoot = ground.marks_at(ground.here, desk.theme)
        entered = ground.marks_at(ahead, desk.theme) - underfoot
        # Marked ground is entered only by the first step, so only by one who has been told of it.
        if taken and entered:
            desk.write(desk.say("plain.go_marked_ahead", what=min(entered)))
            return
        if not play(commands[way]):
            return
        after = view()
        if not isinstance(after.stage, Map) or after.stage.id != ground.stage.id:
            return
        was, ground = ground, _ground(desk, after)
        if reason := _mishap(desk, before, after, ground, underfoot | entered) or _approach(
            desk, _foes(before, was), _foes(after, ground), quarry
        ):
            desk.write(reason)
        if quarry:
            found = (_nearest_tile(it, ground) for it in after.figures if it.id == quarry)
            goal = next(found, ground.here)
        arrived = ground.steps(goal) <= bool(quarry)
        if reason or arrived or _stood(before, after, ground.stage.focus):
            return
        before = after


def _named(view: View) -> list[Figure]:
    return [it for it in view.figures if it.side in ("thing", "foe")]


def _things(view: View) -> list[Figure]:
    return [it for it in view.figures if it.side == "thing"]


def _ground(desk: Desk, view: View) -> Ground:
    """Its routes go round things, as a coin may raise an alarm and a door lead away."""
    stage = view.stage
    assert isinstance(stage, Map)
    return Ground(view, stage, desk.text, (tile_of(it, stage) for it in _things(view)))


def _meant(typed: str, view: View, ground: Ground) -> Figure | None:
    """The thing or foe of this name that is the shortest walk away."""
    if not (name := _ARTICLE.sub("", typed)):
        return None
    word = re.compile(rf"(?<!\w){re.escape(name)}(?!\w)", re.IGNORECASE)
    named = [it for it in _named(view) if it.name.lower() == name]
    named = named or [it for it in _named(view) if word.search(it.name)]
    if len({it.name for it in named}) != 1:
        return None
    walks = ground.routes.lengths(_MOST_STEPS)
    return min(named, key=lambda it: walks.get(ground.tile(it), _MOST_STEPS + 1))


def _nearest_tile(figure: Figure, ground: Ground) -> Spot:
    return min(covered(figure, ground.stage), key=ground.steps)


def _mishap(desk: Desk, before: View, after: View, ground: Ground, known_marks: set[str]) -> str:
    """Why to stop after a step, foes apart; empty if nothing is new."""
    if _life(after) < _life(before):
        return desk.say("plain.go_hurt")
    marks = ground.marks_at(ground.here, desk.theme) - known_marks
    return desk.say("plain.go_marked", what=min(marks)) if marks else ""


def _approach(desk: Desk, known: _Foes, now: _Foes, quarry: str) -> str:
    """Which foe is a reason to stop. The one that is being walked to is none until it is close."""
    for foe, steps in sorted(now.values(), key=lambda it: it[1]):
        if foe.id not in known:
            return desk.say("plain.go_new_foe", name=foe.name)
        was = known[foe.id][1]
        if steps < was and (steps <= _CLOSE or (was > _NEAR and foe.id != quarry)):
            return desk.say("plain.go_near_foe", name=foe.name, steps=steps)
    return ""


def _foes(view: View, ground: Ground) -> _Foes:
    """By id, each with its walk from the player; one more than `_NEAR` for any further off."""
    walks = ground.routes.lengths(_NEAR)
    return {
        it.id: (it, min(walks.get(tile, _NEAR + 1) for tile in covered(it, ground.stage)))
        for it in view.figures
        if it.side == "foe"
    }


def _life(view: View) -> int:
    return sum(it.value for it in view.hud if isinstance(it, Meter) and it.tone == "life")


def _stood(before: View, after: View, player: str) -> bool:
    """Whether a step went nowhere, as when the player is stunned."""
    return len({(it.x, it.y) for it in (*before.figures, *after.figures) if it.id == player}) == 1
