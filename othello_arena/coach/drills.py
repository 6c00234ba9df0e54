"""Drills: the user's own mistakes, asked again at growing intervals (spaced repetition)."""

import datetime
from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from msgspec.structs import replace

from othello_arena.analysis.analyser import Analyser
from othello_arena.analysis.review import Grade, Review, grade, harm
from othello_arena.coach.phases import Phase, phase_at
from othello_arena.coach.symmetry import symmetries
from othello_arena.games.game import Game, Move, Position, Side, get_game
from othello_arena.games.notation import board_string, read_move
from othello_arena.jit.cancel import Cancel
from othello_arena.records.record import read_setup
from othello_arena.storage.ids import Id, derived_id
from othello_arena.storage.practice import Drill

DRILLS_PER_GAME = 3
"""A beginner makes a dozen mistakes in a game, and would never get through them all."""
INTERVAL_DAYS = (1, 3, 7, 16, 35, 90, 180, 365)
"""The wait after each right answer in a row."""
LAPSE_SECONDS = 600
"""The wait after a wrong one."""


class Mistake(NamedTuple):
    """A drill's position and moves, as the rules know them."""

    game: Game
    position: Position
    played: Move
    best: Move

    @classmethod
    def of(cls, drill: Drill) -> Mistake:
        """Raises UserError if the drill is not a legal position with legal moves."""
        game = get_game(drill.game)
        position = read_setup(game, drill.position)
        played, best = (read_move(game, position, name) for name in (drill.played, drill.best))
        return cls(game, position, played, best)

    def is_put_right(self, move: Move, analyser: Analyser, cancel: Cancel) -> bool:
        """Whether a review would find no fault with a move, beside the best one."""
        if move in (self.best, self.played):
            return move == self.best
        best, answer = (
            analyser.move_score(self.position, one, cancel) for one in (self.best, move)
        )
        return answer.value >= best.value or grade(self.game, best, answer) <= Grade.GOOD


def mistakes_of(review: Review, side: Side) -> list[int]:
    """List the plies of one side's mistakes and blunders, the most harmful first."""
    flagged = review.flagged_moves(side)
    plies = (ply for ply, reviewed in flagged.items() if reviewed.grade >= Grade.MISTAKE)
    return sorted(plies, key=lambda ply: harm(review.game, flagged[ply]), reverse=True)


def drills_from(
    review: Review, side: Side, now: float, kinds: Mapping[int, str] | None = None
) -> list[Drill]:
    """Make drills, due at once, of those mistakes of one side that did most harm.

    `kinds` are those of its mistakes by ply, the most harmful first. The worst mistake of the
    commonest kind is then a drill too, so that the kind can be practised.
    """
    game, flagged, kinds = review.game, review.flagged_moves(side), kinds or {}
    plies = mistakes_of(review, side)[:DRILLS_PER_GAME]
    for commonest, _count in Counter(kinds.values()).most_common(1):
        plies.append(next(ply for ply, kind in kinds.items() if kind == commonest))
    drills = []
    for ply in dict.fromkeys(plies):
        position, reviewed = review.nodes[ply].position, flagged[ply]
        played, best = map(game.move_name, (reviewed.move, reviewed.best_move))
        board = board_string(game, position)
        id, kind = drill_id(game, position), kinds.get(ply, "")
        drills.append(Drill(id, game.id, board, played, best, now, now, kind=kind))
    return drills


def drill_phase(game: Game, drill: Drill) -> Phase:
    board = drill.position[: len(game.cells)]
    return phase_at(game, board.count("X") + board.count("O"))


def drill_id(game: Game, position: Position) -> Id:
    """The same for a position that is turned or mirrored, or has its colours swapped."""
    return derived_id(game.id, min(symmetry.image(position)[:2] for symmetry in symmetries(game)))


def rescheduled(drill: Drill, right: bool, now: float) -> Drill:
    """A drill is due from the start of a day, so that any hour of that day will do."""
    if not right:
        return replace(drill, due_at=now + LAPSE_SECONDS, streak=0, lapses=drill.lapses + 1)
    wait = datetime.timedelta(INTERVAL_DAYS[min(drill.streak, len(INTERVAL_DAYS) - 1)])
    due = datetime.datetime.combine(datetime.date.fromtimestamp(now) + wait, datetime.time())
    return replace(drill, due_at=due.timestamp(), streak=drill.streak + 1)
