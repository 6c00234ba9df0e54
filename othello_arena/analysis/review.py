"""A game's moves, each graded by how much it lost against the best one."""

from collections.abc import Iterator
from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple

from othello_arena.analysis.analyser import ANALYSERS, Analyser, PositionAnalysis
from othello_arena.analysis.score import Score
from othello_arena.games.game import Game, Move, Side
from othello_arena.games.tree import GameNode
from othello_arena.jit.cancel import Cancel
from othello_arena.records.record import Record


class Grade(IntEnum):
    BEST = 0
    GOOD = 1
    INACCURACY = 2
    MISTAKE = 3
    BLUNDER = 4


SIGNS = {Grade.INACCURACY: "?!", Grade.MISTAKE: "?", Grade.BLUNDER: "??"}


class MoveReview(NamedTuple):
    """One move against the best one. Both scores are for the side that moved."""

    move: Move
    grade: Grade
    best_move: Move
    best: Score
    played: Score

    @property
    def exact(self) -> bool:
        return self.best.exact and self.played.exact

    @property
    def loss(self) -> float:
        return self.best.value - self.played.value


class Review:
    """A record as a tree, with its analysis by node. One thread may read while another analyses."""

    def __init__(self, record: Record, opening: int = 0) -> None:
        """The first `opening` moves were made for the players, and get no grade."""
        self.game, self.opening = record.game, opening
        self.nodes = GameNode(self.game, record.start).play_line(record.moves).path
        """The game as it was played, by ply. Variations hang from these."""
        self.scores: dict[GameNode, Score] = {}
        self.move_reviews: dict[GameNode, MoveReview] = {}
        """By the node that the move leads to."""
        self.turning_point: int | None = None
        """The ply of the flagged move that did most to decide the game, once all is analysed."""
        self.done = False

    def __contains__(self, node: GameNode) -> bool:
        """Whether the node is part of the game as it was played."""
        return node.ply < len(self.nodes) and self.nodes[node.ply] is node

    def analyse(self, analyser: Analyser, cancel: Cancel) -> Iterator[GameNode]:
        """Analyse the game and yield each node as it is done.

        It works backwards, so that each search finds the later positions in its tables.
        """
        later: tuple[GameNode, Score] | None = None
        for node in reversed(self.nodes):
            analysis = analyser.analyse(node.position, cancel)
            score = analysis.score
            if later and node.ply >= self.opening:
                child, played = later
                self.move_reviews[child] = review_move(child, analysis, played, analyser, cancel)
                score = self.move_reviews[child].best
            self.scores[node], later = score, (node, analysis.score)
            yield node
        self.conclude()

    def follow(self, end: GameNode) -> None:
        """Make another line of the tree the game. What is known of its nodes is kept."""
        self.nodes, self.turning_point, self.done = end.path, None, False

    def conclude(self) -> None:
        """Find the turning point, once every move has its review."""
        self.turning_point = self._find_turning_point() if len(self.nodes) > 1 else None
        self.done = True

    def reviews_from(self, node: GameNode) -> list[MoveReview]:
        """Return the reviews of the moves that have been tried from a node, the game's first."""
        return [one for child in node.children if (one := self.move_reviews.get(child))]

    def worst_move(self, side: Side) -> int | None:
        """Return the ply of the side's flagged move that most harmed its result, or lost most."""
        flagged = self.flagged_moves(side)
        return max(flagged, key=lambda ply: harm(self.game, flagged[ply]), default=None)

    def flagged_moves(self, side: Side | None = None) -> dict[int, MoveReview]:
        """Return the inaccuracies and worse, by the ply from which each was played."""
        return {
            node.ply: reviewed
            for node, child in pairwise(self.nodes)
            if (reviewed := self.move_reviews.get(child)) and reviewed.grade > Grade.GOOD
            if side in (None, node.position.side)
        }

    def _find_turning_point(self) -> int | None:
        end = self.scores[self.nodes[-1]].for_side(Side.FIRST)
        flagged = self.flagged_moves(Side(end.value > 0) if end.value else None)  # the loser's
        # A mistake that the other side later made good has decided nothing.
        last_chance = max((ply for ply, one in flagged.items() if one.best.value >= 0), default=0)

        def weight(ply: int) -> tuple[bool, float, int]:
            return ply >= last_chance, harm(self.game, flagged[ply])[0], ply

        return max(flagged, key=weight, default=None)


def harm(game: Game, reviewed: MoveReview) -> tuple[float, float]:
    """Rank a move by the expected result that it gave away, and then by its loss."""
    expected_result = ANALYSERS[game.family].expected_result
    return expected_result(reviewed.best) - expected_result(reviewed.played), reviewed.loss


def grade(game: Game, best: Score, played: Score) -> Grade:
    """Grade a move that is not the best. Giving away a proved result is at least a mistake."""
    analyser = ANALYSERS[game.family]
    proved = analyser.is_proved(best) and analyser.is_proved(played)
    spoiled = proved and analyser.expected_result(played) < analyser.expected_result(best)
    by_loss = Grade(Grade.GOOD + analyser.severity(game, best, played))
    return max(by_loss, Grade.MISTAKE if spoiled else Grade.GOOD)


def review_move(
    node: GameNode, before: PositionAnalysis, after: Score, analyser: Analyser, cancel: Cancel
) -> MoveReview:
    """Review the move that leads to `node`, given the analysis on either side of it.

    Before it faults a move by setting a guess against a proof, it tries to prove the guess too.
    """
    assert node.parent
    reviewed = _compare(node, before, after, analyser, cancel)
    best_proved, played_proved = map(analyser.is_proved, (reviewed.best, reviewed.played))
    if reviewed.grade <= Grade.GOOD or best_proved == played_proved:
        return reviewed
    settled = analyser.settle(node.position if best_proved else node.parent.position, cancel)
    if settled is None:
        return reviewed
    before, after = (before, settled.score) if best_proved else (settled, after)
    return _compare(node, before, after, analyser, cancel)


def _compare(
    node: GameNode, before: PositionAnalysis, after: Score, analyser: Analyser, cancel: Cancel
) -> MoveReview:
    move, (best, best_move) = node.move, before
    assert node.parent
    assert move is not None
    assert best_move is not None
    played = after.for_side(best.side)
    if analyser.is_proved(played) and not analyser.is_proved(best):
        # An estimate must not be held against a proof, so the other move gets the same search.
        best = analyser.move_score(node.parent.position, best_move, cancel)._replace(exact=False)
    if best_move == move or played.value >= best.value:
        best = best._replace(value=max(best.value, played.value))
        return MoveReview(move, Grade.BEST, move, best, best)
    return MoveReview(move, grade(node.game, best, played), best_move, best, played)
