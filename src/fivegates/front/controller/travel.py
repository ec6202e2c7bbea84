"""Plain mode's `go THING`, for a map whose scene has no travel of its own.

It plays the scene's own directions by what the view shows, so the rules know nothing of it.
"""

import re
from collections.abc import Callable

from fivegates.front.controller.desk import Desk
from fivegates.front.ground import Ground
from fivegates.kernel.view import WAYS, Figure, Map, Meter, Spot, View

# A foe stops the walk on coming this near, and at each step from then on while it is this close.
_NEAR, _CLOSE = 4, 2
_MOST_STEPS = 200
_TILE = re.compile(r"([0-9]{1,4}) ([0-9]{1,4})")
_ARTICLE = re.compile(r"^(?:to )?(?:the )?")


def words(view: View, desk: Desk) -> dict[str, str]:
    """The word for it and what it does, where it can be used."""
    walks = {it.name for it in view.controls} >= WAYS.keys() and not view.menu
    has_own = any(
        it.startswith(("go ", "travel ", desk.say("plain.go_word")[:3])) for it in view.words
    )
    if not (walks and isinstance(view.stage, Map)) or has_own:
        return {}
    things = any(it.side == "thing" for it in view.figures)
    return {desk.say("plain.go_word"): desk.say("plain.go_does")} if things else {}


def go(desk: Desk, typed: str, view: Callable[[], View], play: Callable[[str], bool]) -> None:
    """`play` takes one step, and says whether that went quietly."""
    before = view()
    assert isinstance(before.stage, Map)
    ground = Ground(before, before.stage, desk.text)
    goal = _goal(typed, before, ground)
    if goal is None:
        names = dict.fromkeys(it.name for it in before.figures if it.side == "thing")
        desk.refuse(desk.say("plain.go_where", names=", ".join(names)))
        return
    if goal == ground.here:
        desk.refuse(desk.say("plain.go_there"))
        return
    commands = {it.name: it.command for it in before.controls}
    for taken in range(_MOST_STEPS):
        if not (route := ground.route_to(goal)):
            desk.refuse(desk.say("plain.go_no_way"))
            return
        way = route[0][0]
        ahead = ground.here[0] + WAYS[way][0], ground.here[1] + WAYS[way][1]
        # Marked ground is entered only by the first step, so only by one who has been told of it.
        if taken and (marks := ground.marks_at(ahead) - ground.marks_at(ground.here)):
            desk.write(desk.say("plain.go_marked_ahead", what=ground.mark_name(min(marks))))
            return
        if not play(commands[way]):
            return
        after = view()
        if not isinstance(after.stage, Map) or after.stage.id != before.stage.id:
            return
        was, ground = ground, Ground(after, after.stage, desk.text)
        if reason := _danger(desk, before, was, after, ground):
            desk.write(reason)
        if reason or ground.here == goal or _stood(before, after):
            return
        before = after
        assert isinstance(before.stage, Map)


def _goal(typed: str, view: View, ground: Ground) -> Spot | None:
    """A tile by its numbers, or that of the thing of this name which is the shortest walk away."""
    if tile := _TILE.fullmatch(typed):
        return int(tile[1]), int(tile[2])
    if not (name := _ARTICLE.sub("", typed)):
        return None
    things = [it for it in view.figures if it.side == "thing"]
    word = re.compile(rf"(?<!\w){re.escape(name)}(?!\w)", re.IGNORECASE)
    named = [it for it in things if it.name.lower() == name]
    named = named or [it for it in things if word.search(it.name)]
    if len({it.name for it in named}) != 1:
        return None
    tiles = [ground.tile(it) for it in named]
    walks = ground.walks_within(_MOST_STEPS)
    return min(tiles, key=lambda it: walks.get(it, _MOST_STEPS + 1))


def _danger(desk: Desk, before: View, was: Ground, after: View, ground: Ground) -> str:
    """Why to stop after a step; empty if nothing is new."""
    if _life(after) < _life(before):
        return desk.say("plain.go_hurt")
    if marks := ground.marks_at(ground.here) - was.marks_at(ground.here) - was.marks_at(was.here):
        return desk.say("plain.go_marked", what=ground.mark_name(min(marks)))
    known, now = _foes(before, was), _foes(after, ground)
    for foe, steps in sorted(now.values(), key=lambda it: it[1]):
        if foe.id not in known:
            return desk.say("plain.go_new_foe", name=foe.name)
        if steps <= _CLOSE or steps <= _NEAR < known[foe.id][1]:
            return desk.say("plain.go_near_foe", name=foe.name, steps=steps)
    return ""


def _foes(view: View, ground: Ground) -> dict[str, tuple[Figure, int]]:
    """By id, each with its walk from the player; one more than `_NEAR` for any further off."""
    walks = ground.walks_within(_NEAR)
    return {
        it.id: (it, min(walks.get(tile, _NEAR + 1) for tile in ground.covered(it)))
        for it in view.figures
        if it.side == "foe"
    }


def _life(view: View) -> int:
    return sum(it.value for it in view.hud if isinstance(it, Meter) and it.tone == "life")


def _stood(before: View, after: View) -> bool:
    """Whether a step moved nobody, as when the player is stunned."""
    focus = getattr(after.stage, "focus", "")
    return len({(it.x, it.y) for it in (*before.figures, *after.figures) if it.id == focus}) == 1
