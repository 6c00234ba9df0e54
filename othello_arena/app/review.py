"""A game under review: the position on show, and the way through its tree."""

import math
from collections.abc import Callable, Sequence

from othello_arena.analysis.review import MoveReview, Review
from othello_arena.analysis.score import Score
from othello_arena.app.analyses import AnalysisStore
from othello_arena.app.grader import Grader
from othello_arena.app.playback import Playback
from othello_arena.app.position_analysis import PositionAnalyst
from othello_arena.app.study import Study
from othello_arena.app.tasks import Tasks
from othello_arena.coach.opening_names import Opening, last_opening
from othello_arena.coach.reason import Reason
from othello_arena.games.game import Move, Side
from othello_arena.games.rules import PASS
from othello_arena.games.tree import GameNode
from othello_arena.play.subject import Subject
from othello_arena.records.record import Record
from othello_arena.storage.ids import derived_id

type Practise = Callable[[Review, Side], object]


def load_review(tasks: Tasks, store: AnalysisStore, subject: Subject) -> tuple[Study, Grader]:
    """Read all that is stored of a game. This waits for the disk, so call it on a worker."""
    game, blank = subject.record.game, subject.blank_analysis()
    game.prepare()
    last_opening(game, [game.start])  # the first call reads the names
    study = Study(store, subject)
    return study, Grader(tasks, store, derived_id(blank.id, blank.moves, subject.opening), study)


class ReviewController:
    """Analyses between `open` and `close`.

    `practise` is given the finished review and the user's side, if the user played in the game.
    `may_deepen` says whether there is processor time to spare.
    """

    def __init__(
        self,
        tasks: Tasks,
        study: Study,
        grader: Grader,
        practise: Practise = lambda _review, _side: None,
        may_deepen: Callable[[], bool] = lambda: True,
    ) -> None:
        self.study, self.review, self.game = study, study.review, study.review.game
        self.analyst = PositionAnalyst(tasks, may_deepen)
        self.node = self.review.nodes[-1]
        self.choices: list[Move] = []
        self.winning_cells: list[int] = []
        self.opening: Opening | None = None
        """The last named one on the way to `node`."""
        self.playback: Playback | None = None
        """The line that the board is showing in place of `node`."""
        self.shown_reason: Reason | None = None
        """What that line is to show, unless it is the best line."""
        self._grader, self._practise = grader, practise
        self._user_has_moved = False
        grader.on_reviewed = self._reviewed

    def open(self) -> None:
        """Start, or go on after `close`."""
        self._show(self.node)

    def close(self) -> None:
        self._grader.stop()
        self.analyst.stop()
        self._hand_over_mistakes()

    def update(self, now: float) -> float:
        """Return when the next update is due."""
        if self._grader.has_game and self.choices:
            self.analyst.start(self.node, self.review.reviews_from(self.node))
        due = self.analyst.update(now)
        return min(due, self.playback.update(now) if self.playback else math.inf)

    # What is on show

    @property
    def record(self) -> Record:
        return self.study.record

    @property
    def in_variation(self) -> bool:
        return self.node not in self.review

    @property
    def fork(self) -> GameNode:
        """The last node of the game on the way to the position on show."""
        return next(node for node in reversed(self.node.path) if node in self.review)

    @property
    def focus(self) -> GameNode:
        """The move in question: the game's next one if there is one, or else the last one made."""
        node, nodes = self.node, self.review.nodes
        if node in self.review and node is not nodes[-1]:
            return nodes[node.ply + 1]
        return node.parent if node.parent and node.move == PASS else node

    @property
    def move_review(self) -> MoveReview | None:
        return self.review.move_reviews.get(self.focus)

    @property
    def reasons(self) -> list[Reason]:
        """Why the move in question is a mistake."""
        return self._grader.reasons.get(self.focus, [])

    @property
    def move_scores(self) -> dict[Move, Score]:
        return self.analyst.analysis.scores(self.review.reviews_from(self.node))

    @property
    def score(self) -> Score | None:
        """The score of the position on show, once it is known."""
        return max(self.move_scores.values(), default=self.review.scores.get(self.node))

    @property
    def shown(self) -> Record:
        """The game, or in a variation the moves that lead to the position on show."""
        if not self.in_variation:
            return self.record
        outcome = self.game.outcome(self.node.position)
        return Record(self.game, self.record.start, tuple(self.node.moves), outcome)

    # Moving about

    def go_to(self, node: GameNode) -> None:
        """Show any node of the tree."""
        self._user_has_moved = True
        self._show(node)

    def go_to_move(self, node: GameNode) -> None:
        """Make the move that leads to a node the one in question."""
        self.go_to(node.parent if node.parent and node in self.review else node)

    def go_to_ply(self, ply: int) -> None:
        """Show the game as it was played, after that many moves."""
        nodes = self.review.nodes
        self.go_to(nodes[min(max(ply, 0), len(nodes) - 1)])

    def step(self, plies: int) -> None:
        """Go forward or back along the line on show."""
        if self.playback:
            self.playback.step(plies)
        elif plies > 0 and self.choices == [PASS] and not self.node.children:
            self.play(PASS)
        elif self.in_variation:
            line = self.node.end.path
            self.go_to(line[min(max(self.node.ply + plies, self.fork.ply), len(line) - 1)])
        else:
            self.go_to_ply(self.node.ply + plies)

    def switch(self, by: int) -> None:
        """Go to a later or an earlier alternative to the move in question."""
        node, focus = self.node, self.focus
        if node is self.review.nodes[-1] and node.children:  # lines that go on from the game's end
            self.go_to(node.children[0 if by > 0 else -1])
        elif focus.parent:
            others = focus.parent.children
            self.go_to_move(others[(others.index(focus) + by) % len(others)])

    # Lines that play out

    def show_reason(self, reason: Reason) -> None:
        line = reason.line[: max(reason.ply, 1)]
        self._play_out(self.focus.path[-2], line, reason)

    def show_best_line(self) -> None:
        self._play_out(self.node, self.analyst.analysis.best_line, None)

    def end_playback(self) -> None:
        self.playback = self.shown_reason = None

    def keep_playback(self) -> None:
        """Add the line that is playing to the tree, and go to the position on show."""
        if playback := self.playback:
            self.study.add(self.study.root, playback.nodes[-1].moves)
            self.go_to(self.study.root.play_line(playback.node.moves))

    # Changes

    def play(self, move: Move) -> None:
        self.go_to(self.study.add(self.node, [move]))

    def promote(self) -> None:
        focus = self.focus
        self.study.promote(focus)
        self.go_to_move(focus)

    def delete(self) -> None:
        """Remove the move in question and all after it. A pass goes with the move before it."""
        focus = self.focus
        move = focus.parent if focus.parent and focus.move == PASS else focus
        if move.parent and not self.study.is_fixed(move):
            self.study.delete(move)
            self.go_to(move.parent)

    def undo(self) -> None:
        self.go_to_move(self.study.undo())

    def mark_user(self, side: Side | None) -> None:
        self.study.describe(user_side=None if side is None else int(side))

    def _play_out(self, start: GameNode, line: Sequence[Move], reason: Reason | None) -> None:
        self._user_has_moved = True
        self.playback, self.shown_reason = Playback(start, line), reason

    def _reviewed(self) -> None:
        """Open on the user's own worst move, or else at the turning point."""
        review, side = self.review, self.study.user_side
        ply = None if side is None else review.worst_move(side)
        ply = review.turning_point if ply is None else ply
        being_entered = self.record.outcome is None and self.study.editable
        if ply is not None and not (self._user_has_moved or being_entered):
            self.go_to(review.nodes[ply])

    def _hand_over_mistakes(self) -> None:
        if self.review.done and (side := self.study.user_side) is not None:
            self._practise(self.review, side)

    def _show(self, node: GameNode) -> None:
        self.node, self.choices = node, self.game.legal_moves(node.position)
        self.winning_cells = self.game.winning_cells(node.position)
        self.opening = last_opening(self.game, [one.position for one in node.path])
        self.end_playback()
        self.analyst.show(node)
        self._grader.wanted = self.focus
        self._grader.go_on()
