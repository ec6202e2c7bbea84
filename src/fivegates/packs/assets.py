"""Puts in place of each file that content names a grid of marks, or the name of an asset."""

from collections.abc import Callable
from hashlib import blake2b
from typing import Any

from fivegates.art import frames, scenery
from fivegates.art.frames import Frames
from fivegates.kernel.assets import AUDIO, FRAMES, SCENERY
from fivegates.kernel.content import Fault
from fivegates.kernel.conversion import converted
from fivegates.kernel.errors import BadFile
from fivegates.kernel.sound import MAX_SECONDS
from fivegates.kernel.view import scenery_key
from fivegates.packs import aseprite
from fivegates.packs.collector import Collector
from fivegates.packs.sheets import Sheet, frames_of
from fivegates.packs.storage import PackTooLarge
from fivegates.packs.tiled.legend import Legend
from fivegates.packs.tree import Tree, join, nodes, replaced

_MAPS = (".tmx", ".tmj", ".json")
_SOUNDS = (".oga", *(f".{kind}" for kind in AUDIO))
_NO_COLLISION = (
    "has no collision, so the party walks through all that it shows. In Tiled, name a layer "
    "`walls`, or give tiles collision shapes or the property `solid`"
)


def with_assets(
    tree: Tree, collector: Collector, faults: list[Fault], warnings: list[Fault]
) -> Tree:
    for parts, value in nodes(tree):
        try:
            match parts:
                case ("theme", "sprites", _) if _ends(value, ".json"):
                    tree = replaced(tree, parts, _sprite(value, collector))
                case ("theme", "sounds" | "music" as table, _) if _ends(value, *_SOUNDS):
                    tree = replaced(tree, parts, _sound(value, table == "sounds", collector))
                case ("theme", "scenery", _) if _ends(value, f".{SCENERY}"):
                    tree = replaced(tree, parts, _copied(value, scenery.unpacked, collector))
                case ("theme", "sprites", _, _):
                    tree = replaced(tree, parts, _pose(value, join(*parts), collector, faults))
                case ("theme", *_, "sprite" | "picture") if _ends(value, ".png", ".json"):
                    poses = _sprite(value, collector)
                    # Stacked packs may each have a file of this name.
                    drawn = "".join(frame for pose in poses.values() for frame in pose)
                    key = f"{value}#{blake2b(drawn.encode(), digest_size=4).hexdigest()}"
                    tree = replaced(tree, ("theme", "sprites", key), poses)
                    tree = replaced(tree, parts, key)
                case ("theme" | "text" | "about", *_):
                    pass
                case ("maps", _, "tiles") if _ends(value, *_MAPS):
                    tree = _with_map(
                        tree, parts, Legend(value), collector, warnings, for_story=True
                    )
                case (*_, last) if last != "tiled" and _ends(value, *_MAPS):
                    tree = _with_map(tree, parts, Legend(value), collector, warnings)
                case _ if isinstance(value, dict) and _ends(value.get("tiled"), *_MAPS):
                    if legend := converted(value, Legend, join(*parts), faults):
                        tree = _with_map(tree, parts, legend, collector, warnings)
        except PackTooLarge:
            raise
        except BadFile as error:
            faults.append(Fault(join(*parts), str(error)))
    return tree


def _with_map(
    tree: Tree,
    parts: tuple[str, ...],
    legend: Legend,
    collector: Collector,
    warnings: list[Fault],
    for_story: bool = False,
) -> Tree:
    from fivegates.packs.tiled.marks import Marks
    from fivegates.packs.tiled.reading import faults_in, read_map
    from fivegates.packs.tiled.story_map import StoryMarks

    name = collector.storage.find(legend.tiled)
    tiled, path = read_map(collector.storage, name), join(*parts)
    with faults_in(name):
        marks = StoryMarks(tiled, legend.tiled) if for_story else Marks(tiled, legend)
        grid = marks.grid()
        changed: Tree = replaced(tree, parts, grid)
        if isinstance(marks, StoryMarks):
            changed = replaced(changed, (*parts[:-1], "objects"), marks.objects())
        if for_story and set(grid) <= {".", "\n"}:
            warnings.append(Fault(path, f"warning: {legend.tiled} {_NO_COLLISION}"))
        if not collector.makes_assets:
            return changed
        from fivegates.packs.tiled.painting import scenery_of
        from fivegates.packs.tiled.pictures import Pictures

        pictures = Pictures(collector.storage)
        painted = scenery_of(tiled, marks, pictures, collector.count_pixels)
    for file in pictures.passed_over:
        warnings.append(Fault(path, f"warning: {file} is not a PNG file, so it is not drawn"))
    if painted:
        asset = collector.add_asset(scenery.packed(painted), SCENERY)
        changed = replaced(changed, ("theme", "scenery", scenery_key(path, grid)), asset)
    return changed


def _ends(value: Any, *suffixes: str) -> bool:
    return isinstance(value, str) and "\n" not in value and value.lower().endswith(suffixes)


def _pose(value: Any, path: str, collector: Collector, faults: list[Fault]) -> Any:
    if isinstance(value, dict):
        sheet = converted(value, Sheet, path, faults)
        return _frames(sheet, collector) if sheet else []
    if _ends(value, ".png"):
        value = [value]
    if not isinstance(value, list):
        return value
    made = [_frame(frame, collector) for frame in value]
    if (
        len(
            {
                frames.size_of(collector.assets[it])
                for it in map(str, made)
                if it in collector.assets
            }
        )
        > 1
    ):
        raise BadFile("needs frames of one size.")
    return made


def _frame(value: Any, collector: Collector) -> Any:
    if _ends(value, f".{FRAMES}"):
        return _copied(value, frames.unpacked, collector)
    return _frames(Sheet(value), collector)[0] if _ends(value, ".png") else value


def _sprite(file: str, collector: Collector) -> dict[str, list[str]]:
    if _ends(file, ".png"):
        return {"idle": _frames(Sheet(file), collector)}
    poses = aseprite.poses_of(
        collector.storage, collector.storage.find(file), collector.count_pixels
    )
    return {pose: _kept(cut, collector) for pose, cut in poses.items()}


def _frames(sheet: Sheet, collector: Collector) -> list[str]:
    data = collector.storage.read(collector.storage.find(sheet.sheet))
    return _kept(frames_of(sheet, data, collector.count_pixels), collector)


def _kept(cut: Frames, collector: Collector) -> list[str]:
    return [collector.add_asset(cut.packed(), FRAMES)] if collector.makes_assets else cut.grids()


def _sound(file: str, is_effect: bool, collector: Collector) -> str:
    from fivegates.packs.audio import measured

    data = collector.storage.read(collector.storage.find(file))
    kind, seconds = measured(file, data)
    # Music is played as it is decoded, but an effect is held whole.
    if is_effect and seconds > MAX_SECONDS:
        raise BadFile(f"{file} lasts {seconds:.0f} s; the limit for an effect is {MAX_SECONDS} s.")
    return collector.add_asset(data, kind)


def _copied(
    file: str, unpack: Callable[[bytes], Frames | scenery.Scenery], collector: Collector
) -> str:
    """An asset that `fivegates new` wrote into a pack as it was."""
    data = collector.storage.read(collector.storage.find(file))
    held = unpack(data)
    bitmaps = [held] if isinstance(held, Frames) else held.bitmaps
    collector.count_pixels(sum(len(it.rgba) for it in bitmaps) // 4)
    return collector.add_asset(data, FRAMES if isinstance(held, Frames) else SCENERY)
