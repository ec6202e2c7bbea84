from collections.abc import Iterator

from msgspec.structs import replace

from fivegates.kernel.run import Run
from fivegates.kernel.view import Choice, Figure, Lineup, Menu, Meter, View
from fivegates.rules.actor import Actor
from fivegates.rules.effects import forecast, panels, skills, turns, wording
from fivegates.rules.effects.rulebook import has_effects
from fivegates.rules.effects.skills import Cast
from fivegates.scenes.duel.content import FOE_MOVES, MOVES, Act, Multipliers, Tell
from fivegates.scenes.duel.scene import CONTINUE, Duel
from fivegates.scenes.observing import as_bytes

Stake = tuple[int, int]
"""The damage dealt and taken."""

FORECASTS_KEPT = 4096
_POSES = {"attack": "attack", "force": "attack", "cast": "attack", "defend": "brace"}


def life(run: Run, actor: Actor) -> Meter:
    return Meter(run.text("duel.hp"), actor.hp, actor.max_hp)


def vitals(run: Run, hero: Actor) -> tuple[Meter, ...]:
    """For the screens between duels."""
    return replace(life(run, hero), badges=wording.badges(run, hero)), *panels.mana(run, hero)


def view(scene: Duel, run: Run) -> View:
    (hero, foe), text, casts = scene.fighters(run), run.text, scene.casts(run)
    headings = ("deal", "take", "beats") if scene.multipliers(run).clashes else ("deal", "take")
    onward = (Choice(CONTINUE, text("duel.continue")),)
    if scene.page != "choosing":
        menu = Menu(text(f"duel.{scene.page}", name=hero.name, foe=foe.name), onward)
    elif turns.is_held(run, hero):
        menu = Menu(text("duel.stunned", name=hero.name), onward)
    else:
        moves = [_move(scene, run, move) for move in MOVES]
        last = _default(scene, run)
        menu = Menu(
            text("duel.ask"),
            (*moves, *(_skill(scene, run, command, cast) for command, cast in casts.items())),
            default=last if moves[last].enabled else 0,
            headings=tuple(text(f"duel.{heading}") for heading in headings),
        )
    return View(
        scene="duel",
        title=scene.place,
        stage=Lineup(scene.card),
        figures=tuple(
            _figure(scene, run, *it) for it in zip((hero, foe), scene.moves, strict=True)
        ),
        text=tuple(_reading(scene, run)),
        menu=menu,
        words={"cast SKILL": text("skill.word")} if casts else {},
    )


def _default(scene: Duel, run: Run) -> int:
    """The last move again, but the safest against a big blow that is known to be coming."""
    tell = scene.shown(run)
    if not (tell and tell.power > 100 and scene.knows(run, scene.tell)):
        return MOVES.index(scene.moves[0]) if scene.moves[0] in MOVES else 0

    def most_taken(move: Act) -> int:
        return max(it[1] for ends in _stakes_of_move(scene, run, move).values() for it in ends)

    return MOVES.index(min(FOE_MOVES, key=most_taken))


def _reading(scene: Duel, run: Run) -> Iterator[str]:
    """The foe's intent, or its tell and what the player has learned of it."""
    tell, foe = scene.shown(run), scene.foe(run)
    if scene.page == "choosing" and (bound := scene.bound_to(run)):
        line = {"cast": "duel.intent", "idle": "duel.stunned"}.get(bound, "duel.readied")
        move = run.text(f"duel.short_{bound}")
        yield run.text(line, name=foe.name, intent=wording.intent(run, foe), move=move)
    elif tell and scene.page == "choosing":
        yield tell.line
        known = scene.knows(run, scene.tell)
        yield run.text("duel.known", odds=_odds(run, tell)) if known else run.text("duel.unknown")
    elif tell and scene.page == "result":
        yield run.text("duel.learned", odds=_odds(run, tell))


def _odds(run: Run, tell: Tell) -> str:
    likeliest = sorted(zip(tell.weights, FOE_MOVES, strict=True), reverse=True)
    return ", ".join(
        f"{run.text(f'duel.short_{move}')} {round(100 * weight / sum(tell.weights))}%"
        for weight, move in likeliest
        if weight
    )


def _figure(scene: Duel, run: Run, actor: Actor, move: Act) -> Figure:
    notes, pose = [run.text("duel.damage", damage=scene.damage(run, actor))], "idle"
    if scene.page == "result":
        notes, pose = [run.text(f"duel.{move}")], _POSES.get(move, "idle")
    elif not actor.hp:
        pose = "fallen"
    about = [panels.about(run, actor)]
    opponent = scene.opponent(run)
    is_foe = actor.id != scene.hero
    if is_foe and opponent.tells:
        known = (it for key, it in opponent.tells.items() if scene.knows(run, key))
        about = [about[0] or opponent.about, *(f"{it.line} ({_odds(run, it)})" for it in known)]
        if scene.page == "choosing" and (tell := scene.shown(run)):
            pose = tell.pose
            notes += (run.text(f"duel.pose_{pose}"), opponent.about)
    elif is_foe:
        weights = opponent.habits.weights
        shares = (round(100 * weight / sum(weights)) for weight in weights)
        about.append(run.text("duel.habits", **dict(zip(FOE_MOVES, shares, strict=True))))
    return Figure(
        actor.id, actor.look, actor.name, "foe" if is_foe else "ally",
        pose=pose, meters=(life(run, actor), *panels.mana(run, actor)),
        notes=tuple(filter(None, notes)), about=" ".join(about).strip(),
        badges=wording.badges(run, actor), holds=scene.tell if is_foe and actor.hp else "",
    )  # fmt: skip


def _move(scene: Duel, run: Run, move: Act) -> Choice:
    rules, kit, text, label = scene.multipliers(run), scene.kit, run.text, run.text(f"duel.{move}")
    look = f"duel_{move}"
    if move == "heal" and kit.heals == 0:
        return Choice(move, label, detail=text("duel.no_heals"), look=look, enabled=False)
    if move == "heal" and kit.heals:
        label = text("duel.heals", heal=kit.heal, left=kit.heals)
    ends = _stakes_of_move(scene, run, move)
    columns = _spans([end for each in ends.values() for end in each])
    if not rules.clashes:
        factor = rules.defend if move == "defend" else rules.force
        line = "about" if factor > 1 or move == "attack" else "plain"
        detail = text(f"duel.{line}_{move}", heal=kit.heal, force=rules.force, defend=rules.defend)
        return Choice(move, label, columns, detail, look)
    beats = ", ".join(text(f"duel.short_{it}") for it in _beaten_by(rules, move))
    spans = {text(f"duel.short_{answer}"): _spans(each) for answer, each in ends.items()}
    cases = (text("duel.case", move=key, deal=it[0], take=it[1]) for key, it in spans.items())
    detail = text("duel.cases", cases="; ".join(cases))
    return Choice(move, label, (*columns, beats), detail, look)


def _skill(scene: Duel, run: Run, command: str, cast: Cast) -> Choice:
    hero, (skill, aimed) = scene.fighters(run)[0], cast
    label = f"{skill.name}: {aimed.name}" if aimed and command.count(" ") > 1 else skill.name
    label += f" ({price})" if (price := wording.price(run, skill)) else ""
    if why := skills.why_not(run, hero, skill):
        return Choice(command, label, detail=why, look=skill.record.look, enabled=False)
    ends = [end for each in _stakes(scene, run, "cast", cast).values() for end in each]
    facts = wording.forecast_text(run, hero, skill, aimed), wording.about(run, skill.record, hero)
    met = (
        run.text("duel.skill_share", move=run.text(f"duel.short_{move}"), percent=share)
        for move, share in scene.multipliers(run).skills.items()
        if move in scene.expected(run) and any(dealt for dealt, _ in ends)
    )
    detail = " ".join((*facts, *met, run.text("duel.about_cast")))
    beats = ("",) * bool(scene.multipliers(run).clashes)
    return Choice(command, label, (*_spans(ends), *beats), detail, skill.record.look)


def _stakes_of_move(scene: Duel, run: Run, move: Act) -> dict[Act, list[Stake]]:
    state, kept = scene.key(run), scene.multipliers(run).forecasts
    if state is None or any(it.items or has_effects(run, it) for it in scene.fighters(run)):
        return _stakes(scene, run, move)
    if (key := (state, move, *(scene.damage(run, it) for it in scene.fighters(run)))) not in kept:
        if len(kept) >= FORECASTS_KEPT:
            kept.clear()
        kept[key] = _stakes(scene, run, move)
    return kept[key]


def _stakes(scene: Duel, run: Run, move: Act, cast: Cast | None = None) -> dict[Act, list[Stake]]:
    """By all that the foe might do, each way in which the turn can go."""
    hero, foe = scene.fighters(run)
    return {
        answer: [
            (forecast.taken(it.run, foe), forecast.taken(it.run, hero))
            for it in forecast.futures(run, [scene.trial(move, answer, cast)])
        ]
        for answer in scene.expected(run)
    }


def _beaten_by(rules: Multipliers, move: Act) -> list[Act]:
    return [it for it in FOE_MOVES if rules.dealt(100, move, it) > rules.dealt(100, it, move)]


def _spans(ends: list[Stake]) -> tuple[str, ...]:
    sides = ((min(amounts), max(amounts)) for amounts in zip(*ends, strict=True))
    return tuple(str(most) if least == most else f"{least}-{most}" for least, most in sides)


def observe(scene: Duel, run: Run) -> bytes:
    """Whether a move is due, what Heal restores, then each fighter's HP, most HP and damage."""
    seen = [int(scene.page == "choosing"), scene.kit.heal]
    for each in scene.fighters(run):
        seen += (each.hp, each.max_hp, scene.damage(run, each))
    return as_bytes(seen)


def observe_with_tells(scene: Duel, run: Run) -> bytes:
    """Adds the heals left, the foe's pose, its damage now, and the known odds of its moves."""
    tell, weights = scene.shown(run), scene.expected(run)
    seen = (
        255 if scene.kit.heals is None else scene.kit.heals,
        ("idle", "attack", "brace").index(tell.pose if tell else "idle"),
        scene.foe_damage(run),
        *(100 * weights.get(move, 0) // sum(weights.values()) for move in FOE_MOVES),
    )
    return observe(scene, run) + as_bytes(seen)
