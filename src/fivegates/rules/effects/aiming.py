"""The command `cast SKILL TARGET`, for the scenes in which a target goes by its id or name."""

from collections.abc import Sequence

from fivegates.kernel.run import Run
from fivegates.rules.actor import Actor
from fivegates.rules.effects import skills
from fivegates.rules.effects.forecast import fighters
from fivegates.rules.effects.rulebook import Effect
from fivegates.rules.effects.skills import Cast


def command(skill: Effect, aimed: Actor | None) -> str:
    return f"cast {skill.id} {aimed.id}" if aimed else f"cast {skill.id}"


def uses(run: Run, user: Actor, skill: Effect) -> Sequence[Actor | None]:
    """Whom it can be aimed at now; empty if it cannot be used."""
    return () if skills.obstacle(run, user, skill) else skills.choices(run, user, skill)


def commands(run: Run, user: Actor, known: dict[str, Effect]) -> list[str]:
    return [command(it, aimed) for it in known.values() for aimed in uses(run, user, it)]


def meant(run: Run, user: Actor, typed: str) -> Cast:
    """`typed` names a skill, and then perhaps a target. With none, the first is meant."""
    known = skills.known(run, user)
    names = [it for key, skill in known.items() for it in (key, skill.name.lower())]
    name = max((it for it in names if f"{typed} ".startswith(f"{it} ")), key=len, default=typed)
    skill, target = skills.named(run, user, name, known), typed[len(name) + 1 :]

    def is_named(actor: Actor | None) -> bool:
        return actor is not None and target in (actor.id, actor.name.lower())

    for aimed in skills.choices(run, user, skill):
        if not target or is_named(aimed):
            return skill, aimed
    shown = next((it.name for it in fighters(run) if is_named(it)), repr(target[:40]))
    raise run.refusal("skill.bad_target", skill=skill.name, name=shown)
