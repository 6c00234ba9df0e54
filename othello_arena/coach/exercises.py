"""Puzzles, drills, openings and lessons alike: a position in which moves are judged."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from othello_arena.analysis.analyser import analyser_for
from othello_arena.coach.drills import Mistake
from othello_arena.coach.explain import explain_lines, explain_move
from othello_arena.coach.opening_drill import OpeningDrill
from othello_arena.coach.puzzles.prover import prover_for
from othello_arena.coach.puzzles.puzzle import Puzzle
from othello_arena.coach.reason import Reason
from othello_arena.games.game import Move, Side
from othello_arena.games.rules import PASS
from othello_arena.games.tree import GameNode
from othello_arena.i18n import _, ngettext
from othello_arena.jit.cancel import Cancel


class Verdict(NamedTuple):
    right: bool
    remark: str = ""
    explain: Callable[[Cancel], Sequence[Reason]] | None = None
    """Finds the reasons against a move from the same position, which takes longer than judging."""
    then: tuple[Move, ...] = ()
    """What follows a wrong move on the board, where the remark is all the reason it needs."""

    def reason(self, cancel: Cancel) -> Reason | None:
        """Prefer one whose line refutes the worse move. The other kind gives the answer away."""
        reasons = self.explain(cancel) if self.explain else ()
        return min(reasons, key=lambda reason: reason.line[0] != reason.move, default=None)


class Exercise(ABC):
    """Making one and playing in it may search, so both belong on a worker."""

    def __init__(self, start: GameNode, side: Side, best: Move | None) -> None:
        self.game, self.start, self.side = start.game, start, side
        self.node = start
        """Where the user is to move, or else the end."""
        self.best = best
        """A right move at `node`. None once the exercise is over."""

    @abstractmethod
    def play(self, move: Move, cancel: Cancel) -> Verdict:
        """Judge a move. If it is right, make it and every move up to the user's next turn."""


class PuzzleExercise(Exercise):
    """Any move that still wins is right, and the defence is perfect."""

    def __init__(self, puzzle: Puzzle) -> None:
        game, self._line = puzzle.id.game, puzzle.solution
        start = GameNode(game, game.start).play_line(puzzle.lead_up)
        super().__init__(start, puzzle.position.side, puzzle.solution[0])

    def play(self, move: Move, cancel: Cancel) -> Verdict:
        game, position, line = self.game, self.node.position, self._line
        if move != line[0]:
            prover = prover_for(game, cancel)
            line = prover.line(position, move)
            if (score := prover.score(position, move)) <= 0:
                reasons = explain_lines(game, position, line, self._line)
                return Verdict(False, self._cost(score), lambda _cancel: reasons)
        turns = (ply for ply in range(2, len(line), 2) if line[ply] != PASS)
        turn = next(turns, len(line))
        self.node, self._line = self.node.play_line(line[:turn]), line[turn:]
        self.best = next(iter(self._line), None)
        return Verdict(True)

    def _cost(self, score: int) -> str:
        if not score:
            return _("That only draws.")
        if not self.game.scores_in_discs:
            return _("That loses.")
        words = ngettext("That loses by {count} disc.", "That loses by {count} discs.", -score)
        return words.format(count=-score)


class DrillExercise(Exercise):
    """One move, in a position where the user once went wrong."""

    def __init__(self, mistake: Mistake) -> None:
        super().__init__(
            GameNode(mistake.game, mistake.position), mistake.position.side, mistake.best
        )
        self.mistake = mistake

    def play(self, move: Move, cancel: Cancel) -> Verdict:
        (game, position, played, best), analyser = self.mistake, analyser_for(self.game)
        right = self.mistake.is_put_right(move, analyser, cancel)
        explain = partial(explain_move, analyser, position, played if right else move, best)
        if not right:
            again = _("That is what you played in the game.") if move == played else ""
            return Verdict(False, again, explain)
        self.node, self.best = self.node.play(move), None
        remark = _("In the game, your move was {move}.").format(move=game.move_name(played))
        return Verdict(True, remark, explain)


class OpeningExercise(Exercise):
    """An opening's line from memory, and then sound moves until the book ends."""

    def __init__(self, drill: OpeningDrill) -> None:
        super().__init__(drill.node, drill.side, None)
        self._drill = drill
        self._reply()

    def play(self, move: Move, cancel: Cancel) -> Verdict:
        position, verdict = self.node.position, self._drill.play(move)
        if verdict.accepted:
            self._reply()
            return Verdict(True, verdict.text)
        if verdict.loss is None:  # it leaves the line, and may be a good move all the same
            return Verdict(False, verdict.text)
        explain = partial(explain_move, analyser_for(self.game), position, move, verdict.better[0])
        return Verdict(False, verdict.text, explain)

    def _reply(self) -> None:
        drill = self._drill
        while not (drill.finished or drill.users_turn):
            drill.reply()
        self.node, self.best = drill.node, next(iter(drill.best_moves()), None)
