"""The coach, who stops a game after a person's blunder."""

from collections.abc import Callable

from othello_arena.analysis.analyser import Analyser
from othello_arena.analysis.review import Grade, grade
from othello_arena.analysis.score import Score
from othello_arena.app.advice import Objection
from othello_arena.app.game import GameController
from othello_arena.app.tasks import Tasks, TaskSlot
from othello_arena.coach.explain import explain_move
from othello_arena.games.game import Game, Move, Position
from othello_arena.games.tree import GameNode
from othello_arena.jit.cancel import Cancel


class Coach:
    """Studies each position while the person thinks, so that its verdict is usually ready."""

    def __init__(
        self, tasks: Tasks, controller: GameController, analyser: Callable[[], Analyser]
    ) -> None:
        self.objection: Objection | None = None
        """While there is one, the game waits."""
        self.studying = TaskSlot(tasks)
        self._controller, self._analyser = controller, analyser
        self._study: _Study | None = None
        self._judged: GameNode | None = None
        """The node after the move that is being judged, or that has met an objection."""

    def close(self) -> None:
        """Stop searching. An objection stays, for when the game is opened again."""
        self.studying.cancel()
        self._study = None

    def judge(self, node: GameNode) -> None:
        """Hold the game until the move that leads to the node has been judged."""
        self._judged, self._controller.interrupted = node, True

    def dismiss(self) -> None:
        if self._judged:
            self.close()  # its study has skipped the other moves
        self._judged = self.objection = None
        self._controller.interrupted = False

    def update(self, *, on: bool) -> None:
        controller, node = self._controller, self._controller.session.node
        if not on or node is not self._judged or controller.outcome:
            self.dismiss()
        if self._judged and node.parent and node.move is not None and not self.objection:
            study = self._study_of(node.parent)
            study.played = node.move
            if node.move in study.verdicts or not self.studying.busy:  # its search may have failed
                self.objection = study.verdicts.get(node.move)
                self._judged = node if self.objection else None
        controller.interrupted = self._judged is not None
        if not self._judged and on and controller.choices:
            self._study_of(node)
        elif self.objection or not self._judged:
            self.close()

    def _study_of(self, node: GameNode) -> _Study:
        if self._study is None or self._study.node is not node:
            study = self._study = _Study(node)
            self.studying.submit(lambda cancel: study.run(self._analyser(), cancel), lambda _: None)
        return self._study


class _Study:
    """A verdict on each move of one position. A worker fills it in while the window reads it."""

    def __init__(self, node: GameNode) -> None:
        self.node = node
        self.verdicts: dict[Move, Objection | None] = {}
        self.played: Move | None = None
        """Once it is known, no other move needs a reason."""

    def run(self, analyser: Analyser, cancel: Cancel) -> None:
        position = self.node.position
        scores = analyser.move_scores(position, cancel)
        best = max(scores, key=lambda move: scores[move].value)
        blunders = _blunders(analyser.game, position, scores, best)
        self.verdicts |= dict.fromkeys(scores.keys() - blunders)
        for move in blunders:
            if self.played in (None, move):
                reason = explain_move(analyser, position, move, best, cancel)[0]
                self.verdicts[move] = Objection(self.node, reason, scores[best], scores[move])


def _blunders(game: Game, position: Position, scores: dict[Move, Score], best: Move) -> list[Move]:
    """Those that a review calls blunders, and those that needlessly lose on the next move.

    The second kind loses little in a game that is lost in theory, but people can still win it.
    """

    def loses_at_once(move: Move) -> bool:
        after = game.play(position, move)
        ends = [game.play(after, reply) for reply in game.legal_moves(after)]
        early = [game.outcome(end) for end in ends if game.empty_count(end)]
        return any(outcome and outcome.winner == after.side for outcome in early)

    def is_blunder(move: Move) -> bool:
        needless = loses_at_once(move) and not loses_at_once(best)
        return needless or grade(game, scores[best], scores[move]) is Grade.BLUNDER

    return [move for move in scores if scores[move].value < scores[best].value and is_blunder(move)]
