"""How a tale ends, and its score."""

from fivegates.kernel.events import Value
from fivegates.kernel.scene import Outcome
from fivegates.scenes.outcomes import Fought
from fivegates.story.runner import Telling
from fivegates.story.step import DONE
from fivegates.tale.state import tale_of


def reached(telling: Telling, key: str) -> Outcome:
    run, scene = telling.run, tale_of(telling)
    ending = scene.tale(run).endings[key]
    _score(telling, ending.score)
    run.stats[f"ending {key}"] = 1
    values: dict[str, Value] = {
        "ending": key,
        "title": ending.title,
        "text": telling.words(ending.text),
        "picture": ending.card,
        "cause": ending.title,
        "place": scene.layout(run).drawn.name,
    }
    return Outcome(ending.outcome, values)


def fallen(telling: Telling, ended: Fought) -> Outcome:
    run, scene = telling.run, tale_of(telling)
    _score(telling, 0)
    told = {"name": telling.owner.name, "cause": ended.cause, "place": scene.layout(run).drawn.name}
    words = {part: run.text(f"tale.fallen_{part}", **told) for part in ("title", "text")}
    return Outcome("lost", {**told, **words})


def _score(telling: Telling, points: int) -> None:
    done = (key for key, stage in telling.scene.quests.items() if stage == DONE)
    telling.run.score = points + sum(telling.story.quests[key].score for key in done)
