"""What the progress page shows of one game, worked out off the window's thread."""

from functools import partial
from itertools import islice
from typing import NamedTuple

from othello_arena.app.library import Library, OpponentIndex
from othello_arena.app.practice import Practice
from othello_arena.app.tasks import Tasks, TaskSlot
from othello_arena.coach.drills import drill_phase
from othello_arena.coach.phases import Phase
from othello_arena.coach.trends import Trends, trends
from othello_arena.games.game import Game
from othello_arena.jit.cancel import Cancel
from othello_arena.play.user_rating import UserRating, rating_history
from othello_arena.storage.ids import Id
from othello_arena.storage.practice import Assessment

CURVE_POINTS = 60
DRILLS_AT_ONCE = 10


class Overview(NamedTuple):
    source: OpponentIndex
    ratings: list[UserRating]
    trends: Trends
    wins: int


class ProgressController:
    """Between `open` and `close`, it has the games assessed that have not been."""

    def __init__(self, tasks: Tasks, library: Library, practice: Practice, game: Game) -> None:
        self.game = game
        self.overview: Overview | None = None
        self._library, self._practice = library, practice
        self._working = TaskSlot(tasks)
        self._index: OpponentIndex | None = None
        self._assessments: dict[Id, Assessment] | None = None

    def open(self) -> None:
        self._practice.refresh()
        self._practice.search_games(self.game, older=True)

    def close(self) -> None:
        self._practice.stop_searching()

    def update(self) -> None:
        """Work the overview out again if the games or their assessments have changed."""
        index, assessments = self._library.opponent_index(self.game), self._practice.assessments
        changed = index is not self._index or assessments is not self._assessments
        if index and changed and not self._working.busy:
            self._index, self._assessments = index, assessments
            work = partial(_overview, index, assessments, self.overview)
            self._working.submit(work, partial(setattr, self, "overview"))

    def drills_in(self, phase: Phase) -> tuple[Id, ...]:
        """List the first few that are due, like the next."""
        drills = self._practice.drills(self.game)
        ids = (one.id for one in drills if drill_phase(self.game, one) == phase)
        return tuple(islice(ids, DRILLS_AT_ONCE))

    def drills_of(self, kind: str) -> tuple[Id, ...]:
        ids = (one.id for one in self._practice.drills(self.game) if one.kind == kind)
        return tuple(islice(ids, DRILLS_AT_ONCE))


def _overview(
    index: OpponentIndex, assessments: dict[Id, Assessment], last: Overview | None, _cancel: Cancel
) -> Overview:
    found = trends(index.results, assessments, CURVE_POINTS)
    if last and last.source is index:
        return last._replace(trends=found)
    wins = sum(result.saved.winner == result.side for result in index.results)
    return Overview(index, rating_history(index.results, index.everyone, CURVE_POINTS), found, wins)
