"""Reviews a finished game for the user's accuracy in each phase, their mistakes and drills."""

from othello_arena.analysis.analyser import Analyser, analyser_for
from othello_arena.analysis.review import Review
from othello_arena.coach.accuracy import accuracy
from othello_arena.coach.drills import drills_from, mistakes_of
from othello_arena.coach.explain import explain_move
from othello_arena.coach.phases import Phase
from othello_arena.errors import UserError
from othello_arena.games.game import Side
from othello_arena.jit.cancel import Cancel
from othello_arena.play.session import GameSession
from othello_arena.players.registry import HUMAN
from othello_arena.storage.practice import Assessment, Drill
from othello_arena.storage.saved_game import SavedGame

NO_KIND = "line"
"""The kind of the reason that only shows a better line."""


def assess(saved: SavedGame, now: float, cancel: Cancel) -> tuple[Assessment, list[Drill]]:
    """Assess the one person in a game."""
    try:
        session = GameSession.from_record(saved)
    except UserError:  # a game of a later version's, say
        return Assessment(saved.id), []
    side, analyser = Side(saved.seats.index(HUMAN)), analyser_for(session.game)
    review = Review(session.as_record(("", "")), session.opening)
    for _node in review.analyse(analyser, cancel):
        pass
    kinds = {ply: _kind(review, ply, analyser, cancel) for ply in mistakes_of(review, side)}
    kinds = {ply: kind for ply, kind in kinds.items() if kind != NO_KIND}
    opening, midgame, endgame = (accuracy(review, side, phase) for phase in Phase)
    whole, mistakes = accuracy(review, side), " ".join(kinds.values())
    assessment = Assessment(saved.id, whole, opening, midgame, endgame, mistakes)
    return assessment, drills_from(review, side, now, kinds)


def _kind(review: Review, ply: int, analyser: Analyser, cancel: Cancel) -> str:
    position, reviewed = review.nodes[ply].position, review.move_reviews[review.nodes[ply + 1]]
    return explain_move(analyser, position, reviewed.move, reviewed.best_move, cancel)[0].kind
