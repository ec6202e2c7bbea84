"""Plain mode's `go THING`, for a map whose scene has no travel of its own.

It plays the scene's own directions by what the view shows, so the rules know nothing of it.
"""

import re
from collections.abc import Callable

from fivegates.front.controller.desk import Desk
from fivegates.front.ground import Ground, covered, tile_of
from fivegates.kernel.view import WAYS, Figure, Map, Meter, Spot, View

VERB = "go"
# A foe's own step stops the walk if it brings the foe this near, or nearer still.
_NEAR = 2
_MOST_STEPS = 200
_TILE = re.compile(r"([0-9]{1,4}) ([0-9]{1,4})")
_ARTICLE = re.compile(r"^(?:to )?(?:the )?")


def words(view: View, desk: Desk) -> dict[str, str]:
    """The word for it and what it does, where it can be used."""
    walks = {it.name for it in view.controls} >= WAYS.keys() and not view.menu
    has_own = any(it.partition(" ")[0] in (VERB, "travel") for it in view.words)
    if has_own or not (walks and isinstance(view.stage, Map) and _named(view)):
        return {}
    return {desk.say("plain.go_word"): desk.say("plain.go_does")}


def as_travel(typed: str, view: View) -> str:
    """`go X Y` in the words of a scene that calls it `travel`; empty for any other line."""
    verb, _, where = typed.partition(" ")
    has_travel = any(it.startswith("travel ") for it in view.words)
    return f"travel {where}" if has_travel and verb == VERB and _TILE.fullmatch(where) else ""


def go(desk: Desk, typed: str, view: Callable[[], View], play: Callable[[str], bool]) -> None:
    """`play` takes one step, and says whether that went quietly."""
    before = view()
    ground = _ground(desk, before)
    figure, tile = _meant(typed, before, ground), _TILE.fullmatch(typed)
    if figure:
        goal = ground.nearest(figure)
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
        underfoot = ground.marks_at(ground.here, desk.theme)
        entered = ground.marks_at(_next_tile(ground, goal), desk.theme) - underfoot
        # Marked ground is entered only by the first step, so only by one who has been told of it.
        if taken and entered:
            desk.write(desk.say("plain.go_marked_ahead", what=min(entered)))
            return
        if not play(commands[way]):
            return
        after = view()
        if not isinstance(after.stage, Map) or after.stage.id != ground.stage.id:
            return
        ground = _ground(desk, after)
        if quarry:
            found = (ground.nearest(it) for it in after.figures if it.id == quarry)
            goal = next(found, ground.here)
        mishap = _mishap(desk, before, after, ground, underfoot | entered)
        if reason := mishap or _approach(desk, before, after, ground, goal):
            desk.write(reason)
        arrived = ground.steps(goal) <= bool(quarry)
        if reason or arrived or _stood(before, after, ground.stage.focus):
            return
        before = after


def _named(view: View) -> list[Figure]:
    return [it for it in view.figures if it.side in ("thing", "foe")]


def _things(view: View) -> list[Figure]:
    return [it for it in view.figures if it.side == "thing"]


def _ground(desk: Desk, view: View) -> Ground:
    """Its routes go round things, as a coin may raise an alarm and a door lead away, and round
    the tiles beside a foe."""
    stage = view.stage
    assert isinstance(stage, Map)
    foes = (tile for it in view.figures if it.side == "foe" for tile in covered(it, stage))
    beside = ((x + dx, y + dy) for x, y in foes for dx, dy in WAYS.values())
    return Ground(view, stage, desk.text, [*(tile_of(it, stage) for it in _things(view)), *beside])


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


def _mishap(desk: Desk, before: View, after: View, ground: Ground, known_marks: set[str]) -> str:
    """Why to stop after a step, foes apart; empty if nothing is new."""
    if _life(after) < _life(before) - _draining(before):
        return desk.say("plain.go_hurt")
    marks = ground.marks_at(ground.here, desk.theme) - known_marks
    return desk.say("plain.go_marked", what=min(marks)) if marks else ""


def _approach(desk: Desk, before: View, after: View, ground: Ground, goal: Spot) -> str:
    """Which foe is a reason to stop: a new one, one that closes in, or one that bars the way."""
    walks, stage = ground.routes.lengths(_NEAR), ground.stage
    known = {it.id: it for it in before.figures}
    ahead = _next_tile(ground, goal)

    def away(foe: Figure) -> int:
        return min(walks.get(tile, _NEAR + 1) for tile in covered(foe, stage))

    for foe in sorted((it for it in after.figures if it.side == "foe"), key=away):
        if foe.id not in known:
            return desk.say("plain.go_new_foe", name=foe.name)
        bars = any(abs(x - ahead[0]) + abs(y - ahead[1]) <= 1 for x, y in covered(foe, stage))
        if bars or away(foe) < away(known[foe.id]):
            return desk.say("plain.go_near_foe", name=foe.name, steps=away(foe))
    return ""


def _next_tile(ground: Ground, goal: Spot) -> Spot:
    route, (x, y) = ground.routes.to(goal), ground.here
    dx, dy = WAYS[route[0][0]] if route else (0, 0)
    return x + dx, y + dy


def _life(view: View) -> int:
    return sum(it.value for it in view.hud if isinstance(it, Meter) and it.tone == "life")


def _draining(view: View) -> int:
    """The life that the player's statuses may take in any case, which stopping would not save."""
    assert isinstance(view.stage, Map)
    player = next(it for it in view.figures if it.id == view.stage.focus)
    return sum(it.amount for it in player.badges if it.harmful)


def _stood(before: View, after: View, player: str) -> bool:
    """Whether a step went nowhere, as when the player is stunned."""
    return len({(it.x, it.y) for it in (*before.figures, *after.figures) if it.id == player}) == 1
