"""`Campaign`: an `Adventure` with its verbs and checks, kept apart as they import the scene."""

from collections.abc import Iterator

from fivegates.kernel.content import Fault
from fivegates.kernel.game import Game
from fivegates.scenes.journey import faults
from fivegates.scenes.journey.barriers import open_doors
from fivegates.scenes.journey.content import Adventure
from fivegates.scenes.journey.verbs import OF_JOURNEYS


class Campaign(Adventure, frozen=True, kw_only=True, dict=True):
    verbs = OF_JOURNEYS

    def faults_in(self, game: Game) -> Iterator[Fault]:
        # Each stage takes the one before for granted.
        book = self.book(game)
        yield from (
            [*book.faults, *faults.of_references(self, game.rulebook.tables.skills)]
            or [*faults.of_world(self), *faults.of_farming(self, book)]
            # The story tells its own faults, such as a node that is not there.
            or (() if any(self.story.faults()) else faults.of_finishing(self, book))
        )

    def oversights(self) -> Iterator[Fault]:
        for key in self.left_out():
            yield Fault(f"places.{key}.mark", "warning: it is not on the map, so is never visited")
        yield from open_doors(self)
