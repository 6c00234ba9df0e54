"""The engine's scores for the position on show, which deepen while nothing else needs to run."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from othello_arena.analysis.analyser import Analyser, analyser_for
from othello_arena.analysis.review import MoveReview
from othello_arena.analysis.score import Score
from othello_arena.app.tasks import Tasks, TaskSlot
from othello_arena.games.game import Move
from othello_arena.games.tree import GameNode
from othello_arena.jit.cancel import Cancel

REST_SECONDS = 0.6
"""How long a position is on show before it deepens, so that stepping through a game costs none."""
DEEP_TABLE_ENTRIES = 1 << 21


@dataclass
class NodeAnalysis:
    """What the engine has found at one node. Each part is empty until it is known."""

    move_scores: dict[Move, Score] = field(default_factory=dict)
    best_line: list[Move] = field(default_factory=list)
    depth: int = 0
    level: int = 0
    """How many times it has deepened."""

    @property
    def exact(self) -> bool:
        return bool(self.move_scores) and all(one.exact for one in self.move_scores.values())

    def scores(self, reviews: list[MoveReview]) -> dict[Move, Score]:
        """Return the moves' scores, which agree with their grades until they have deepened."""
        return self.move_scores if self.level else _agreeing(self.move_scores, reviews)


class PositionAnalyst:
    """Each position gets a new analyser, so its first scores never depend on earlier ones."""

    def __init__(self, tasks: Tasks, may_deepen: Callable[[], bool]) -> None:
        self.analysis = NodeAnalysis()
        self._tasks, self._may_deepen = tasks, may_deepen
        # Apart from the window's tasks, so that it can tell whether any of those is running.
        self._spare_time = Tasks(tasks.wake, tasks.report)
        self._analysing, self._deepening = TaskSlot(tasks), TaskSlot(self._spare_time)
        self._analyses: dict[GameNode, NodeAnalysis] = {}
        self._node: GameNode | None = None
        self._deep_analyser: Analyser | None = None
        self._idle_since: float | None = None
        self._tried: NodeAnalysis | None = None  # so that a search that fails is not repeated

    @property
    def deepening(self) -> bool:
        return self._deepening.busy

    def show(self, node: GameNode) -> None:
        """Drop the last position's work, and bring back what is known of this one."""
        self.stop()
        self.analysis = self._analyses.setdefault(node, NodeAnalysis())

    def start(self, node: GameNode, reviews: list[MoveReview]) -> None:
        """Find the moves' scores, which show as soon as they are known, and then the best line."""
        if node is self._node:
            return
        analysis, position, self._node = self.analysis, node.position, node

        def work(cancel: Cancel) -> list[Move]:
            analyser = analyser_for(node.game)
            scores = analyser.move_scores(position, cancel)
            self._tasks.post(partial(_take_scores, analysis, scores, analyser.depth))
            best = reviews[0].best_move if reviews else max(scores, key=scores.__getitem__)
            return analyser.principal_variation(position, best, cancel)

        if not analysis.best_line:
            self._analysing.submit(work, partial(setattr, analysis, "best_line"))

    def stop(self) -> None:
        self._analysing.cancel()
        self._deepening.cancel()
        self._node = self._deep_analyser = self._idle_since = self._tried = None

    def update(self, now: float) -> float:
        """Deepen if all else is at rest, or give way. Return when to be called again."""
        self._spare_time.deliver()
        node, analysis = self._node, self.analysis
        unfinished = analysis.best_line and len(analysis.move_scores) > 1 and not analysis.exact
        if node is None or not unfinished or self._tasks.running or not self._may_deepen():
            self._deepening.cancel()
            self._idle_since = self._tried = None
            return math.inf
        if self._idle_since is None:
            self._idle_since = now
        if now < self._idle_since + REST_SECONDS:
            return self._idle_since + REST_SECONDS
        if not self._deepening.busy and self._tried is not analysis:
            work = partial(_deepen, node, analysis, self._deep_analyser)
            self._tried = analysis
            self._deepening.submit(work, partial(self._take_deeper, node))
        return math.inf

    def _take_deeper(self, node: GameNode, found: tuple[NodeAnalysis, Analyser]) -> None:
        self.analysis, self._deep_analyser = found
        self._analyses[node] = self.analysis


def _take_scores(analysis: NodeAnalysis, scores: dict[Move, Score], depth: int) -> None:
    analysis.move_scores, analysis.depth = scores, depth


def _deepen(
    node: GameNode, last: NodeAnalysis, analyser: Analyser | None, cancel: Cancel
) -> tuple[NodeAnalysis, Analyser]:
    game, position, level = node.game, node.position, last.level + 1
    analyser = analyser or analyser_for(game, DEEP_TABLE_ENTRIES)
    depth = analyser.deepen(position, level)
    scores, line = analyser.move_scores(position, cancel), last.best_line
    if scores[line[0]] < max(scores.values()):
        best = max(scores, key=scores.__getitem__)
        line = analyser_for(game).principal_variation(position, best, cancel)
    return NodeAnalysis(scores, line, depth, level), analyser


def _agreeing(scores: dict[Move, Score], reviews: list[MoveReview]) -> dict[Move, Score]:
    """Two searches may differ by a disc, and the board must not contradict a grade."""
    if not (scores and reviews):
        return scores
    best = reviews[0]
    capped = {move: min(score, best.best) for move, score in scores.items()}
    return capped | {one.move: one.played for one in reviews} | {best.best_move: best.best}
