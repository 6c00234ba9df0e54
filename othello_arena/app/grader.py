"""Grades and explains a study's moves in the background: the game first, then its variations."""

from collections.abc import Callable
from functools import partial
from itertools import chain

from othello_arena.analysis.analyser import PositionAnalysis, analyser_for
from othello_arena.analysis.review import Grade, MoveReview, review_move
from othello_arena.analysis.score import Score
from othello_arena.app.analyses import AnalysisStore
from othello_arena.app.stored_review import Reasons, restore, to_stored
from othello_arena.app.study import Study
from othello_arena.app.tasks import Tasks, TaskSlot
from othello_arena.coach.explain import explain_move, explain_review
from othello_arena.coach.reason import Reason
from othello_arena.games.tree import GameNode
from othello_arena.jit.cancel import Cancel
from othello_arena.storage.ids import Id

type Finding = tuple[MoveReview, Score, list[Reason]]
"""A move's review, the score of the position after it, and its reasons."""


class Grader:
    """Making one reads the stored review, so do that on a worker.

    A fixed game is reviewed as a whole, and every other move by itself. Each gets a new analyser,
    so no grade depends on what was looked at before.
    """

    def __init__(self, tasks: Tasks, store: AnalysisStore, id: Id, study: Study) -> None:
        self._tasks, self._store, self._id, self._study = tasks, store, id, study
        review = self._review = study.review
        stored = store.read_review(id)
        self.reasons: Reasons = restore(stored, review) if stored else {}
        """Of each inaccuracy or worse, by the node that it leads to."""
        self.has_game = study.editable or all(node in review.scores for node in review.nodes)
        """Whether the review of a fixed game is over, reasons and all."""
        self.wanted: GameNode | None = None
        """The move to grade before any other variation's."""
        self.on_reviewed: Callable[[], object] = lambda: None
        """Called whenever the whole main line has come to be graded."""
        self._slot = TaskSlot(tasks)
        self._unsaved = False

    def go_on(self) -> None:
        """Start on the next piece of work, unless one is under way."""
        review = self._review
        if self._slot.busy:
            return
        if not self.has_game:
            self._slot.submit(self._review_game, self._take_game)
            return
        if not review.done and not any(map(self._is_ungraded, review.nodes)):
            review.conclude()
            self.on_reviewed()
        first = [self.wanted] if self.wanted else []
        if node := next(filter(self._is_ungraded, chain(first, self._study.root.walk())), None):
            work = partial(_grade, node, self._known_best(node))
            self._slot.submit(work, partial(self._take_move, node))
        else:
            self._save()

    def stop(self) -> None:
        self._slot.cancel()
        self._save()

    def _is_ungraded(self, node: GameNode) -> bool:
        return node not in self._review.move_reviews and not self._study.is_fixed(node)

    def _known_best(self, node: GameNode) -> PositionAnalysis | None:
        """Alternatives are all held against the same best move."""
        reviews = self._review.reviews_from(node.path[-2])
        return PositionAnalysis(reviews[0].best, reviews[0].best_move) if reviews else None

    def _review_game(self, cancel: Cancel) -> Reasons:
        analyser = analyser_for(self._review.game)
        for _node in self._review.analyse(analyser, cancel):
            self._tasks.wake()
        self._tasks.post(self._announce)
        return explain_review(self._review, analyser, cancel)

    def _announce(self) -> None:
        if self._slot.busy:  # else it was stopped meanwhile
            self.on_reviewed()

    def _take_game(self, reasons: Reasons) -> None:
        self.reasons |= reasons
        self.has_game = self._unsaved = True
        self.go_on()

    def _take_move(self, node: GameNode, finding: Finding) -> None:
        review, fork = self._review, node.path[-2]
        reviewed, score, self.reasons[node] = finding
        if not review.reviews_from(fork) and (self._study.editable or fork not in review):
            review.scores[fork] = reviewed.best
        review.scores.setdefault(node, score)
        review.move_reviews[node], self._unsaved = reviewed, True
        self.go_on()

    def _save(self) -> None:
        if self._unsaved:
            self._unsaved = False
            stored = partial(to_stored, self._id, self._review, self.reasons)
            self._store.keep_review(self._id, stored)


def _grade(node: GameNode, known: PositionAnalysis | None, cancel: Cancel) -> Finding:
    analyser, before = analyser_for(node.game), node.path[-2].position
    after = analyser.analyse(node.position, cancel).score
    one = review_move(node, known or analyser.analyse(before, cancel), after, analyser, cancel)
    if one.grade <= Grade.GOOD:
        return one, after, []
    return one, after, explain_move(analyser, before, one.move, one.best_move, cancel)
