"""Turns a review's scores, grades and reasons into a stored review, and back."""

from othello_arena.analysis.analyser import evaluator_digest
from othello_arena.analysis.review import Grade, MoveReview, Review
from othello_arena.analysis.score import Score
from othello_arena.coach.reason import Reason
from othello_arena.errors import UserError
from othello_arena.games.notation import read_move
from othello_arena.games.tree import GameNode
from othello_arena.play.subject import line_text
from othello_arena.storage.ids import Id
from othello_arena.storage.reviews import StoredMove, StoredReview, StoredScore

type Reasons = dict[GameNode, list[Reason]]


def to_stored(id: Id, review: Review, reasons: Reasons) -> StoredReview:
    """Any thread may call it while the review grows."""
    game = review.game

    def stored(node: GameNode, one: MoveReview) -> StoredMove:
        why = tuple(map(tuple, reasons.get(node, ())))
        best_move = game.move_name(one.best_move)
        return StoredMove(int(one.grade), best_move, _plain(one.best), _plain(one.played), why)

    moves = {line_text(node): stored(node, one) for node, one in review.move_reviews.copy().items()}
    scores = {line_text(node): _plain(score) for node, score in review.scores.copy().items()}
    return StoredReview(id=id, evaluator=evaluator_digest(game), scores=scores, moves=moves)


def restore(stored: StoredReview, review: Review) -> Reasons:
    """Fill in the review's tree, unless another evaluator made what is stored or it is faulty."""
    if stored.evaluator != evaluator_digest(review.game):
        return {}
    nodes = {line_text(node): node for node in review.nodes[0].walk()}
    moves = {nodes[line]: one for line, one in stored.moves.items() if line in nodes}
    try:
        move_reviews = {node: _move_review(node, one) for node, one in moves.items()}
        reasons = {node: [_reason(node, why) for why in one.reasons] for node, one in moves.items()}
    except UserError, ValueError, TypeError, LookupError:
        return {}
    review.move_reviews |= move_reviews
    review.scores |= {
        node: Score(*stored.scores[line], node.position.side)
        for line, node in nodes.items()
        if line in stored.scores
    }
    return reasons


def _plain(score: Score) -> StoredScore:
    return float(score.value), bool(score.exact)


def _move_review(node: GameNode, stored: StoredMove) -> MoveReview:
    if node.parent is None or node.move is None:
        raise ValueError("the start is no move")
    before = node.parent.position
    best, played = (Score(*score, before.side) for score in (stored.best, stored.played))
    best_move = read_move(node.game, before, stored.best_move)
    return MoveReview(node.move, Grade(stored.grade), best_move, best, played)


def _reason(node: GameNode, stored: tuple[object, ...]) -> Reason:
    """Raises unless it can be worded and its line can be played."""
    reason, game = Reason.load(stored), node.game
    reason.text(game)
    GameNode(game, node.path[-2].position).play_line(reason.line)
    if not set(reason.cells) <= set(game.cells):
        raise ValueError("a cell is off the board")
    return reason
