"""A game under review: the node on show, the variations tried, and the engine's scores."""

from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from othello_arena.analysis.analyser import analyser_for
from othello_arena.analysis.review import MoveReview, Review
from othello_arena.analysis.score import Score
from othello_arena.app.analyses import AnalysisStore
from othello_arena.app.tasks import Tasks, TaskSlot
from othello_arena.errors import UserError
from othello_arena.games.game import Move
from othello_arena.games.rules import PASS
from othello_arena.games.tree import GameNode
from othello_arena.jit.cancel import Cancel
from othello_arena.play.subject import Subject, add_line, line_text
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
    """Analyses between `open` and `close`, and stores every variation as it is entered.

    The game and each position get a new analyser, so no score depends on what was looked at before.
    """

    def __init__(self, tasks: Tasks, store: AnalysisStore, subject: Subject) -> None:
        record = subject.record
        self.subject, self.record, self.game = subject, record, record.game
        self.review: Review | None = None
        """None until the rules are compiled, and until then `node` is the bare start."""
        self.node = GameNode(self.game, record.start)
        self.variation: Variation | None = None
        self.variations: list[Variation] = []
        """Every line besides the game, the newest first."""
        self.choices: list[Move] = []
        self.winning_cells: list[int] = []
        self.analysis = NodeAnalysis()
        """Of `node`."""
        self._analyses: dict[GameNode, NodeAnalysis] = {}
        self._tasks, self._store, self._blank = tasks, store, subject.blank_analysis()
        self._lines: tuple[str, ...] = ()  # as they are stored
        self._reviewing, self._analysing = TaskSlot(tasks), TaskSlot(tasks)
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

    @property
    def shown(self) -> Record:
        """The game, or in a variation the moves that lead to the position on show."""
        if self.variation is None:
            return self.record
        outcome = self.game.outcome(self.node.position)
        return Record(self.game, self.record.start, tuple(self.node.moves), outcome)

    def go_to(self, node: GameNode) -> None:
        """Show any node of the tree."""
        if self.review:
            start = _fork(self.review, node)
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
        self._keep_lines(self.review)

    def delete(self, variation: Variation) -> None:
        """Remove a variation, less the moves that it shares with the game or with another."""
        if self.review and variation in self.variations:
            variation.end.prune(variation.start)
            if self.variation:
                self.go_to(variation.start)
            self._keep_lines(self.review)

    def _keep_lines(self, review: Review) -> None:
        leaves = {line_text(leaf): leaf for leaf in review.nodes[0].leaves() if leaf.parent}
        lines = tuple(dict.fromkeys([*filter(leaves.__contains__, self._lines), *leaves]))
        before = self.variations
        self.variations = _variations(review, [leaves[line] for line in lines])
        if self.variations != before:
            self._store.change_lines(self._blank, self._lines, lines)
            self._lines = lines

    def _prepare(self, _cancel: Cancel) -> tuple[Review, dict[str, GameNode]]:
        self.game.prepare()
        review, ends = Review(self.record, self.subject.opening), {}
        for line in self._store.read_lines(self._blank):
            with suppress(UserError):  # it stays in the file
                ends[line] = add_line(review.nodes[0], line)
        return review, ends

    def _begin(self, prepared: tuple[Review, dict[str, GameNode]]) -> None:
        review, ends = prepared
        self.review, self.node, self._lines = review, review.nodes[-1], tuple(ends)
        self.variations = _variations(review, list(ends.values()))
        if self.variations and not self.record.moves:  # the user goes on entering a game
            self.variation = self.variations[0]
            self.node = self.variation.end
        self.open()

    def _review_game(self, review: Review) -> None:
        def work(cancel: Cancel) -> None:
            for _node in review.analyse(analyser_for(self.game), cancel):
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
        """Find the moves' scores, which show as soon as they are known, and then the best line."""
        analysis, position = self.analysis, self.node.position
        reviewed = self._move_review_from(self.node)

        def work(cancel: Cancel) -> list[Move]:
            analyser = analyser_for(self.game)
            scores = analyser.move_scores(position, cancel)
            if reviewed:
                # Two searches may differ by a disc, and the board must not contradict the grade.
                scores = {move: min(score, reviewed.best) for move, score in scores.items()}
                scores |= {reviewed.move: reviewed.played, reviewed.best_move: reviewed.best}
            self._tasks.post(partial(setattr, analysis, "move_scores", scores))
            best = reviewed.best_move if reviewed else max(scores, key=scores.__getitem__)
            return analyser.principal_variation(position, best, cancel)

        if not analysis.best_line:
            self._analysing.submit(work, partial(setattr, analysis, "best_line"))


def _fork(review: Review, node: GameNode) -> GameNode:
    """Return the last node of the game on the way to this one."""
    return next(earlier for earlier in reversed(node.path) if earlier in review)


def _variations(review: Review, ends: list[GameNode]) -> list[Variation]:
    leaves = (end for end in reversed(ends) if not (end.children or end in review))
    return [Variation(_fork(review, end), end) for end in leaves]
