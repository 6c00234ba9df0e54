"""What the user's assessed games show: accuracy over time, the weakest phase, common mistakes."""

from collections import Counter
from collections.abc import Iterable, Mapping
from statistics import fmean
from typing import NamedTuple

from othello_arena.coach.phases import Phase
from othello_arena.play.results import GameResult, windows
from othello_arena.storage.ids import Id
from othello_arena.storage.practice import Assessment

RECENT_GAMES = 20
"""So many of the last games are searched for drills, and say what needs practice."""
SMOOTHING = 5
"""The curve of accuracy is the mean of so many games."""


class AccuracyAt(NamedTuple):
    at: float
    """Unix time."""
    accuracy: float
    """The mean of the last SMOOTHING assessed games."""


class Trends(NamedTuple):
    accuracies: list[AccuracyAt]
    phases: dict[Phase, float]
    """The recent accuracy in each phase that was reached."""
    kinds: list[tuple[str, int]]
    """The recent mistakes by kind, the commonest first."""
    recent_games: int

    @property
    def weakest_phase(self) -> Phase | None:
        return min(self.phases, key=self.phases.__getitem__, default=None)


def trends(
    results: Iterable[GameResult], assessments: Mapping[Id, Assessment], points: int
) -> Trends:
    """From one game's results, oldest first. The curve has at most `points` points."""
    assessed = [
        (result.finished_at, one.accuracy, one)
        for result in results
        if (one := assessments.get(result.saved.id)) and one.accuracy is not None
    ]
    runs = windows(assessed, SMOOTHING, points)
    curve = [AccuracyAt(games[-1][0], fmean(game[1] for game in games)) for games in runs]
    recent = [one for _at, _accuracy, one in assessed[-RECENT_GAMES:]]
    phases = {}
    for phase in Phase:
        by_game = ((one.opening, one.midgame, one.endgame)[phase] for one in recent)
        if reached := [value for value in by_game if value is not None]:
            phases[phase] = fmean(reached)
    kinds = Counter(kind for one in recent for kind in one.mistakes.split())
    return Trends(curve, phases, kinds.most_common(), len(recent))
