"""A game under review: the node on show, the variations tried, and the engine's scores."""

from dataclasses import dataclass, field
from functools import cache, partial
from typing import NamedTuple

from othello_arena.analysis.analyser import analyser_for
from othello_arena.analysis.review import MoveReview, Review
from othello_arena.analysis.score import Score
from othello_arena.app.tasks import Tasks, TaskSlot
from othello_arena.games.game import Move
from othello_arena.games.rules import PASS
from othello_arena.games.tree import GameNode
from othello_arena.jit.cancel import Cancel
from othello_arena.records.record import Record


class Variation(NamedTuple):
    """A line that is being stepped through in place of the game."""

    start: GameNode
    """The node of the game from which it was entered."""
    end: GameNode


@dataclass
class NodeAnalysis:
    """What the engine has found at one node. Each part is empty until it is known."""

    move_scores: dict[Move, Score] = field(default_factory=dict)
    best_line: list[Move] = field(default_factory=list)


class ReviewController:
    """Analyses between `open` and `close`. Every variation stays in the tree with its analysis."""

    def __init__(self, tasks: Tasks, record: Record) -> None:
        self.record, self.game = record, record.game
        self.review: Review | None = None
        """None until the rules are compiled, and until then `node` is the bare start."""
        self.node = GameNode(self.game, record.start)
        self.variation: Variation | None = None
        self.choices: list[Move] = []
        self.winning_cells: list[int] = []
        self.analysis = NodeAnalysis()
        """Of `node`."""
        self._analyses: dict[GameNode, NodeAnalysis] = {}
        self._tasks = tasks
        self._reviewing, self._analysing = TaskSlot(tasks), TaskSlot(tasks)
        self._analyser = cache(partial(analyser_for, self.game))
        self._user_has_moved = False

    def open(self) -> None:
        """Start, or go on after `close`."""
        if self.review is None:
            self._reviewing.submit(self._prepare, self._begin)
            return
        if not self.review.done:
            self._review_game(self.review)
        self._show(self.node)

    def close(self) -> None:
        self._reviewing.cancel()
        self._analysing.cancel()
        self._analyser.cache_clear()  # its tables are large

    @property
    def score(self) -> Score | None:
        """The score of the position on show, once it is known."""
        if self.review is None:
            return None
        if self.variation is None:
            return self.review.scores.get(self.node)
        if not self.choices and (outcome := self.game.outcome(self.node.position)):
            return Score.of(outcome)
        return max(self.analysis.move_scores.values(), default=None)

    @property
    def move_review(self) -> MoveReview | None:
        """The review of the move that the game went on with from the position on show."""
        return None if self.variation else self._move_review_from(self.node)

    def go_to(self, node: GameNode) -> None:
        """Show any node of the tree."""
        if review := self.review:
            start = next(earlier for earlier in reversed(node.path) if earlier in review)
            self.variation = None if start is node else Variation(start, node.end)
            self._move_to(node)

    def go_to_ply(self, ply: int) -> None:
        """Show the game as it was played, after that many moves."""
        if self.review:
            self.go_to(self.review.nodes[min(max(ply, 0), len(self.record.moves))])

    def step(self, plies: int) -> None:
        """Go forward or back. Stepping back to the start of a variation leaves it."""
        ply, variation = self.node.ply + plies, self.variation
        if variation is None:
            self.go_to_ply(ply)
        elif ply <= variation.start.ply:
            self.go_to(variation.start)
        else:
            self._move_to(variation.end.path[min(ply, variation.end.ply)])

    def play(self, first: Move, *others: Move) -> None:
        """Make a move, and lay out the others to be stepped through.

        A move that was tried before leads back into its variation.
        """
        if self.review is None:
            return
        node, variation = self.node.play(first), self.variation
        last = node.play_line(others)
        if not (variation and last in variation.end.path):
            start = variation.start if variation else self.node
            self.variation = None if last in self.review else Variation(start, last.end)
        self._move_to(node)
        if self.variation and self.choices == [PASS]:
            self.play(PASS)

    def _prepare(self, _cancel: Cancel) -> Review:
        self.game.prepare()
        return Review(self.record)

    def _begin(self, review: Review) -> None:
        self.review, self.node = review, review.nodes[-1]
        self.open()

    def _review_game(self, review: Review) -> None:
        def work(cancel: Cancel) -> None:
            for _node in review.analyse(self._analyser(), cancel):
                self._tasks.wake()

        def finish(_none: None) -> None:
            ply = None if self._user_has_moved else review.turning_point
            self._show(self.node if ply is None else review.nodes[ply])

        self._reviewing.submit(work, finish)

    def _move_review_from(self, node: GameNode) -> MoveReview | None:
        review = self.review
        if review is None or node not in review or node is review.nodes[-1]:
            return None
        return review.move_reviews.get(review.nodes[node.ply + 1])

    def _move_to(self, node: GameNode) -> None:
        self._user_has_moved = True
        self._show(node)

    def _show(self, node: GameNode) -> None:
        self.node, self.choices = node, self.game.legal_moves(node.position)
        self.winning_cells = self.game.winning_cells(node.position)
        self.analysis = self._analyses.setdefault(node, NodeAnalysis())
        self._analysing.cancel()
        if self.choices and not self._reviewing.busy:
            self._analyse_node()

    def _analyse_node(self) -> None:
        """Search for whatever is still missing: first the scores, and then the best line."""
        analysis, position = self.analysis, self.node.position
        reviewed, scores = self._move_review_from(self.node), analysis.move_scores
        if not scores:
            self._analysing.submit(
                lambda cancel: self._analyser().move_scores(position, cancel), self._take_scores
            )
        elif not analysis.best_line:
            best = reviewed.best_move if reviewed else max(scores, key=scores.__getitem__)
            self._analysing.submit(
                lambda cancel: self._analyser().principal_variation(position, best, cancel),
                partial(setattr, analysis, "best_line"),
            )

    def _take_scores(self, scores: dict[Move, Score]) -> None:
        if reviewed := self._move_review_from(self.node):
            # Two searches may differ by a disc, and the board must not contradict the grade.
            scores = {move: min(score, reviewed.best) for move, score in scores.items()}
            scores |= {reviewed.move: reviewed.played, reviewed.best_move: reviewed.best}
        self.analysis.move_scores = scores
        self._analyse_node()
