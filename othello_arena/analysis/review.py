"""A game's moves, each graded by what it lost."""

import math
from bisect import bisect_right
from collections.abc import Iterator
from enum import IntEnum
from itertools import accumulate
from typing import NamedTuple

from othello_arena.analysis.analyser import Analyser, PositionAnalysis, Score, advantage
from othello_arena.games.game import Game, Move, Side
from othello_arena.jit.cancel import Cancel
from othello_arena.records.record import Record

# The least loss of an inaccuracy, a mistake and a blunder.
DISCS_LOST = (3, 6, 12)
ADVANTAGE_LOST = (0.26, 0.5, 1.0)  # in Connect, where a slower win loses less than the first
LIKELY_WIN = 8  # discs


class Grade(IntEnum):
    BEST = 0
    GOOD = 1
    INACCURACY = 2
    MISTAKE = 3
    BLUNDER = 4


class MoveReview(NamedTuple):
    """Both values are for the side that moved."""

    grade: Grade
    best_move: Move
    best: Score
    played: Score

    @property
    def exact(self) -> bool:
        return self.best.exact and self.played.exact

    @property
    def loss(self) -> float:
        return self.best.score - self.played.score


class Review:
    """Fills in from the end backwards. Another thread may read it meanwhile."""

    def __init__(self, record: Record) -> None:
        self.game, self.moves = record.game, record.moves
        self.positions = list(accumulate(record.moves, self.game.play, initial=record.start))
        self.values: list[Score | None] = [None] * len(self.positions)
        """Of each position, for the first player."""
        self.move_reviews: list[MoveReview | None] = [None] * len(self.moves)
        self.turning_point: int | None = None
        """The ply of the fault that did most to decide the game, once all is analysed."""
        self.done = False

    def analyse(self, analyser: Analyser, cancel: Cancel) -> Iterator[int]:
        """Yields each ply when it is done. What later positions left in the tables helps."""
        after: Score | None = None
        for ply, position in reversed(list(enumerate(self.positions))):
            verdict = analyser.verdict(position, cancel)
            value = verdict.value
            if after is not None:
                self.move_reviews[ply] = judged = self._judge(
                    ply, verdict, -after, analyser, cancel
                )
                value = judged.best
            self.values[ply], after = -value if position.side else value, verdict.value
            yield ply
        self.turning_point, self.done = self._find_turning_point(), True

    def flagged_moves(self, side: Side | None = None) -> dict[int, MoveReview]:
        """The inaccuracies and worse, by ply."""
        return {
            ply: judged
            for ply, judged in enumerate(self.move_reviews)
            if judged and judged.grade > Grade.GOOD and side in (None, self.positions[ply].side)
        }

    def _judge(
        self, ply: int, verdict: PositionAnalysis, played: Score, analyser: Analyser, cancel: Cancel
    ) -> MoveReview:
        position, move, (best, best_move) = self.positions[ply], self.moves[ply], verdict
        assert best_move is not None
        if _is_proved(self.game, played) and not _is_proved(self.game, best):
            # A guess must not be held against a proof, so the other move gets the same search.
            best = Score(analyser.value_of(position, best_move, cancel).score, False)
        if best_move == move or played.score >= best.score:
            best = Score(max(best.score, played.score), best.exact)
            return MoveReview(Grade.BEST, move, best, best)
        return MoveReview(grade(self.game, best, played), best_move, best, played)

    def _find_turning_point(self) -> int | None:
        end = self.values[-1]
        loser = Side(end.score > 0) if end and end.score else None
        flagged_moves = self.flagged_moves(loser)
        # A fault that the other side later made good has decided nothing.
        last_chance = max(
            (ply for ply, one in flagged_moves.items() if one.best.score >= 0), default=0
        )

        def weight(ply: int) -> tuple[bool, float, int]:
            best, played = flagged_moves[ply].best, flagged_moves[ply].played
            harm = _prospects(self.game, best) - _prospects(self.game, played)
            return ply >= last_chance, harm, ply

        return max(flagged_moves, key=weight, default=None)


def grade(game: Game, best: Score, played: Score) -> Grade:
    """For a move that is not the best. Giving away a sure result is at least a mistake."""
    if game.family == "othello":
        steps = bisect_right(DISCS_LOST, round(best.score - played.score))
    else:
        steps = bisect_right(ADVANTAGE_LOST, advantage(game, best) - advantage(game, played))
    sure = _is_proved(game, best) and _is_proved(game, played)
    spoiled = sure and _prospects(game, played) < _prospects(game, best)
    return max(Grade(Grade.GOOD + steps), Grade.MISTAKE if spoiled else Grade.GOOD)


def _is_proved(game: Game, value: Score) -> bool:
    return value.exact or (game.family == "connect" and abs(value.score) >= 1)


def _prospects(game: Game, value: Score) -> float:
    """The result to expect: 1 for a win and -1 for a loss, by whatever margin."""
    if _is_proved(game, value):
        return (value.score > 0) - (value.score < 0)
    return math.tanh(value.score / LIKELY_WIN) if game.family == "othello" else value.score
