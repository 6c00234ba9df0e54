"""The evaluation and the move scores that the user may turn on during a game."""

import math
from collections.abc import Callable
from functools import partial

from othello_arena.analysis.analyser import Analyser
from othello_arena.analysis.score import Score, within_board
from othello_arena.app.game import GameController
from othello_arena.app.preferences import PreferenceStore
from othello_arena.app.tasks import Tasks, TaskSlot
from othello_arena.games.game import Move, Position, Side, boards_of
from othello_arena.i18n import _
from othello_arena.jit.cancel import Cancel
from othello_arena.players.player import Player, Scorer

READING_SECONDS = 1.6  # an AI waits this long while its own scores are on the board


class Aids:
    """Keeps the aids that the preferences ask for up to date with a controller's position."""

    def __init__(
        self,
        tasks: Tasks,
        controller: GameController,
        player_for: Callable[[Side], Player],
        analyser: Callable[[], Analyser],
        preferences: PreferenceStore,
        toast: Callable[[str], object],
    ) -> None:
        self.evaluation: Score | None = None
        """The last one stays until the next is known."""
        self.engine_scores: dict[Move, Score] = {}
        self.opponent_scores: dict[Move, float] = {}
        """On the opponent's own scale."""
        self.ai_sides = [side for side in Side if not controller.session.is_human(side)]
        self._controller, self._player_for = controller, player_for
        self._preferences, self._toast = preferences, toast
        self._evaluating, self._scoring = TaskSlot(tasks), TaskSlot(tasks)
        self._analyser = analyser
        self._evaluated: Position | None = None
        self._scored: tuple[Position | None, Side | None] = None, None
        self._shown_since: float | None = None

    def close(self) -> None:
        self._evaluate(None)
        self._score_moves(None)

    @property
    def busy(self) -> bool:
        return self._evaluating.busy or self._scoring.busy

    def update(self, now: float) -> float:
        """Start any search that is needed, and return when the next update is due."""
        controller, preferences = self._controller, self._preferences.current
        position = controller.session.position
        self._evaluate(position if controller.ready and preferences.evaluation else None)
        has_moves = controller.ready and controller.outcome is None and not controller.must_pass
        ai_to_move = position.side in self.ai_sides
        if has_moves and preferences.scores == "opponent" and self.ai_sides:
            self._score_moves(position, position.side if ai_to_move else self.ai_sides[0])
        elif has_moves and preferences.scores == "engine":
            self._score_moves(position if controller.choices or len(self.ai_sides) == 2 else None)
        else:
            self._score_moves(None)
        if has_moves and not controller.session.assisted and self._helping():
            controller.session.note_help("scores")
        read_at = self._read_at(now) if ai_to_move else -math.inf
        if controller.held != (now < read_at):
            controller.held = not controller.held
            return now
        return read_at if controller.held else math.inf

    @property
    def _has_scores(self) -> bool:
        return bool(self.engine_scores or self.opponent_scores)

    def _helping(self) -> bool:
        """A bar that was left on from the last game is no help until a person has moved."""
        has_bar = self._preferences.current.evaluation and self.evaluation is not None
        return self._has_scores or (has_bar and self._controller.session.begun)

    def _read_at(self, now: float) -> float:
        """When the user will have had time to read the scores on the board."""
        if not (self._has_scores and self._controller.settled):
            self._shown_since = None
            return math.inf if self._scoring.busy or self._has_scores else -math.inf
        if self._shown_since is None:
            self._shown_since = now
        return self._shown_since + READING_SECONDS

    def _evaluate(self, position: Position | None) -> None:
        if position != self._evaluated:
            self._evaluated = position
            self._evaluating.cancel()
            if position:
                self._evaluating.submit(
                    lambda cancel: self._analyser().analyse(position, cancel).score,
                    partial(setattr, self, "evaluation"),
                )

    def _score_moves(self, position: Position | None, scorer: Side | None = None) -> None:
        """Ask for the engine's scores, or for those of the player on the side `scorer`."""
        if (position, scorer) == self._scored:
            return
        self._scored, self.engine_scores, self.opponent_scores = (position, scorer), {}, {}
        self._shown_since = None
        self._scoring.cancel()
        if position and scorer is not None:
            self._scoring.submit(partial(self._ask_opponent, scorer, position), self._take_scores)
        elif position:
            self._scoring.submit(
                lambda cancel: self._analyser().move_scores(position, cancel),
                partial(setattr, self, "engine_scores"),
            )

    def _ask_opponent(self, side: Side, position: Position, cancel: Cancel) -> dict[Move, float]:
        player, game = self._player_for(side), self._controller.game
        if not isinstance(player, Scorer):
            return {}
        (scores,) = player.score_moves(boards_of(position), cancel)
        return {
            move: within_board(game, float(scores[move])) for move in game.legal_moves(position)
        }

    def _take_scores(self, scores: dict[Move, float]) -> None:
        self.opponent_scores = scores
        if not scores:
            self._preferences.change(scores="none")
            self._toast(_("This opponent does not give its moves scores."))
