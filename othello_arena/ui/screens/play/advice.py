"""The scores that a player may ask to see during a game."""

from collections.abc import Callable
from functools import cache, partial

from othello_arena.analysis.analyser import Score, analyser_for
from othello_arena.app.tasks import Tasks, TaskSlot
from othello_arena.games.game import Game, Position, boards_of
from othello_arena.jit.cancel import Cancel
from othello_arena.players.player import Player, Scorer
from othello_arena.ui.boards.evaluation import move_labels, score_labels
from othello_arena.ui.boards.view import Label, Square


class Advice:
    """Tell it each frame what is wanted. It asks only when that changes."""

    def __init__(self, tasks: Tasks, game: Game) -> None:
        self.value: Score | None = None
        """For the first player. The last one stays until the next is known."""
        self.labels: dict[Square, Label] = {}
        self.has_no_scores = False
        """Whether the opponent turned out to be of a kind that gives none."""
        self.labelling = TaskSlot(tasks)
        self._valuing = TaskSlot(tasks)
        self._game = game
        self._analyser = cache(partial(analyser_for, game, threads=1))
        self._valued: Position | None = None
        self._labelled: tuple[Position, bool] | None = None

    def close(self) -> None:
        self.want_value(None)
        self.want_labels(None)
        self._analyser.cache_clear()  # its tables are large

    def want_value(self, position: Position | None) -> None:
        def value(position: Position, cancel: Cancel) -> Score:
            found = self._analyser().verdict(position, cancel).value
            return -found if position.side else found

        if position != self._valued:
            self._valued = position
            self._valuing.cancel()
            if position:
                self._valuing.submit(partial(value, position), partial(setattr, self, "value"))

    def want_labels(
        self, position: Position | None, opponent: Callable[[], Player] | None = None
    ) -> None:
        """The engine's scores, unless an opponent is given."""
        question = (position, opponent is None) if position else None
        if question != self._labelled:
            self._labelled, self.labels = question, {}
            self.labelling.cancel()
            if position:
                work = partial(self._own_labels, opponent) if opponent else self._engine_labels
                self.labelling.submit(partial(work, position), partial(setattr, self, "labels"))

    def _engine_labels(self, position: Position, cancel: Cancel) -> dict[Square, Label]:
        return move_labels(self._game, position, self._analyser().move_values(position, cancel))

    def _own_labels(
        self, opponent: Callable[[], Player], position: Position, cancel: Cancel
    ) -> dict[Square, Label]:
        player = opponent()
        if not isinstance(player, Scorer):
            self.has_no_scores = True
            return {}
        (scores,) = player.score_moves(boards_of(position), cancel)
        moves = self._game.legal_moves(position)
        return score_labels(self._game, {move: float(scores[move]) for move in moves})
