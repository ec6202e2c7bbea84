"""A fork: the stretch as a map, and its duellists as a menu."""

from fivegates.kernel.run import Run
from fivegates.kernel.view import Choice, Counter, Figure, Map, Menu, View
from fivegates.rules.effects import wording
from fivegates.rules.effects.triggers import stat_of
from fivegates.scenes.duel.view import vitals
from fivegates.scenes.gates.road.scene import Road, gives
from fivegates.scenes.gates.road.stretches import BARRIER, BORDER, MARKS, Post
from fivegates.scenes.lone_fight import harm


def view(scene: Road, run: Run) -> View:
    stretch, way, leader, text = scene.here(), scene.way(run), scene.leader(run), run.text
    land = way.countries[stretch.country]
    looks = land.verge_look, land.road_look, land.border_look, land.barrier_look, land.crossing_look
    choices = [_choice(scene, run, post) for post in stretch.posts]
    foes = (
        Figure(
            choice.figure,
            way.enemies[post.kind].look,
            choice.label,
            "foe",
            *post.at,
            about=choice.detail,
        )
        for choice, post in zip(choices, stretch.posts, strict=True)
    )
    return View(
        scene="road",
        title=land.name,
        stage=Map(
            f"stretch-{stretch.number}",
            tuple(stretch.rows),
            dict(zip(MARKS, looks, strict=True)),
            BORDER + BARRIER,
            leader.id,
        ),
        figures=(
            *foes,
            Figure(leader.id, leader.look, leader.name, "ally", *stretch.fork, facing="east"),
        ),
        hud=(
            *vitals(run, leader),
            Counter(text("walk.held_heals"), scene.kit.heals or 0),
            Counter(text("walk.held_gold"), leader.stats.get("gold", 0)),
            Counter(text("road.stretch"), f"{stretch.number + 1}/{len(way.stages) + 1}"),
        ),
        menu=Menu(
            text("road.ask_last" if stretch.number == len(way.stages) else "road.ask"),
            (*choices, Choice("pack", text("road.pack"), detail=text("road.pack_detail"))),
            headings=tuple(text("road.headings").split("|")),
        ),
    )


def _choice(scene: Road, run: Run, post: Post) -> Choice:
    way, rival, text = scene.way(run), scene.rival(run, post), run.text
    damage = harm(run, stat_of(run, rival, "attack"), scene.leader(run))
    label, spoil = rival.name, text("road.way_out")
    if scene.is_danger(post):
        label, spoil = text("road.marked", name=rival.name), text("road.spoil_relic")
    elif post.spoil is not None:
        spoil = gives(run, way.spoils[post.spoil], scene.leader(run))
    columns, about = (str(rival.hp), str(damage), spoil), wording.about(run, way.enemies[post.kind])
    return Choice(f"fight {post.kind}", label, columns, about, figure=f"post.{post.kind}")
