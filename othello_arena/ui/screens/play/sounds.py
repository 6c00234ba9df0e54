"""What a game sounds like."""

from othello_arena.app.game import GameController
from othello_arena.games.game import Outcome
from othello_arena.games.rules import PASS
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.sounds import Name, Sounds

LOW_SECONDS = 10


class BoardSounds:
    """Sounds each thing in the frame in which it first shows."""

    def __init__(self, sounds: Sounds, table: GameController) -> None:
        self._sounds, self._table = sounds, table
        self._plies = len(table.session.moves)
        self._state: Name | None = None

    def follow(self, ui: Frame) -> None:
        table, moves = self._table, self._table.session.moves
        if len(moves) > self._plies and moves[-1] != PASS:
            self._sounds.play("stone" if table.game.family == "othello" else "counter")
        self._plies = len(moves)
        state = self._state_now() if table.rested(ui) else None
        if state and state != self._state:
            self._sounds.play(state)
        self._state = state

    def _state_now(self) -> Name | None:
        table, session = self._table, self._table.session
        if table.outcome:
            return self._ending(table.outcome)
        if table.must_pass:
            return "pass"
        timed = session.clocks and session.clocks[session.position.side] <= LOW_SECONDS
        return "low time" if timed and table.choices else None

    def _ending(self, outcome: Outcome) -> Name:
        if outcome.winner is None:
            return "draw"
        is_human = self._table.session.is_human
        return "loss" if is_human(outcome.winner.other) and not is_human(outcome.winner) else "win"
