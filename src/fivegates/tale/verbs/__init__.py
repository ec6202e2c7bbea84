"""The verbs that a tale adds: for its maps, cutscenes, shops and fights."""

from fivegates.story.step import Step
from fivegates.tale.verbs.cutscenes import FACING, Camera, Fade, Move, Music, Sound, Turn, Wait
from fivegates.tale.verbs.fights import Fight
from fivegates.tale.verbs.places import CHECKPOINT, Checkpoint, Done, End, Look, Warp
from fivegates.tale.verbs.trade import Inn, Shop

__all__ = [
    "CHECKPOINT", "FACING", "OF_TALES", "Camera", "Checkpoint", "Done", "End", "Fade", "Fight",
    "Inn", "Look", "Move", "Music", "Shop", "Sound", "Turn", "Wait", "Warp",
]  # fmt: skip

OF_TALES: tuple[type[Step], ...] = (
    End, Warp, Checkpoint, Done, Look, Move, Turn, Camera, Wait, Fade, Music, Sound, Shop, Inn,
    Fight,
)  # fmt: skip
