"""Turns in real time. Each fighter has a clock of its own, so a status gets its full stretch."""

from fivegates.kernel.run import Run
from fivegates.rules.actor import Actor, actors
from fivegates.rules.effects import skills, turns
from fivegates.rules.effects.rulebook import has_effects
from fivegates.scenes.arena.content import ArenaRules
from fivegates.scenes.arena.ground import tile_at
from fivegates.scenes.arena.reach import middle
from fivegates.scenes.arena.state import ArenaState


def wind(scene: ArenaState, run: Run, rules: ArenaRules) -> None:
    """Starts a turn for each in the room who has come by effects, or has just been stopped."""
    if not rules.pace.turn:
        return
    room = [actors(run)[scene.hero], *(it.actor for it in (*scene.foes, *scene.friends))]
    held = [it.id for it in room if it.statuses and turns.is_held(run, it)]
    going = {key: it for key, it in scene.turn_ends.items() if key in scene.held or key not in held}
    scene.held, whole = held, scene.now + rules.pace.turn
    scene.turn_ends = {it.id: going.get(it.id, whole) for it in room if has_effects(run, it)}


def pass_turns(scene: ArenaState, run: Run, rules: ArenaRules) -> None:
    """A monster that knows of the hero plays what it announced a turn ago, and announces anew."""
    hero, ground = actors(run)[scene.hero], scene.ground(rules)
    for body in (None, *scene.foes, *scene.friends):
        actor = body.actor if body else hero
        if not (hero.hp and actor.hp and scene.turn_ends.get(actor.id, scene.now + 1) <= scene.now):
            continue
        del scene.turn_ends[actor.id]
        if actor.id not in scene.held and turns.is_held(run, actor):
            continue  # It was stopped in this very tick, so the turn to lose is the next.
        aware = body is not None and not body.asleep and (
            ground.steps(tile_at(*middle(scene, rules, body)), scene.tile) * 10
            <= scene.kind_of(body, rules).sight
        )  # fmt: skip
        if not turns.loses_turn(run, actor) and aware:
            skills.play_intent(run, actor)
        _end_turn(run, actor, aware)
    wind(scene, run, rules)


def replaces_blow(run: Run, rules: ArenaRules, actor: Actor) -> bool:
    """Where turns are blows: whether this one is lost, or goes to an announced skill."""
    if rules.pace.turn or not (turns.loses_turn(run, actor) or skills.play_intent(run, actor)):
        return False
    after_blow(run, rules, actor)
    return True


def after_blow(run: Run, rules: ArenaRules, actor: Actor) -> None:
    if not rules.pace.turn:
        _end_turn(run, actor, True)


def _end_turn(run: Run, actor: Actor, announces: bool) -> None:
    turns.end_turn(run, actor)
    if announces:
        skills.announce(run, actor)
        if actor.hp and (skill := skills.announced(run, actor)):
            run.tell("said", "arena.readies", actor.id, name=actor.name, skill=skill.name)
