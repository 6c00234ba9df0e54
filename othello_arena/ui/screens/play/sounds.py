"""The sounds of a game: moves, passes, a low clock and the result."""

from othello_arena.app.game import GameController
from othello_arena.games.game import Outcome
from othello_arena.games.rules import PASS
from othello_arena.ui.sounds import Name, Sounds

LOW_SECONDS = 10


class BoardSounds:
    """Plays each event's sound in the frame in which the event first shows."""

    def __init__(self, sounds: Sounds, controller: GameController, move_sound: Name) -> None:
        self._sounds, self._controller, self._move_sound = sounds, controller, move_sound
        self._ply = controller.session.node.ply
        self._state: Name | None = None

    def update(self) -> None:
        node = self._controller.session.node
        if node.ply > self._ply and node.move != PASS:
            self._sounds.play(self._move_sound)
        self._ply = node.ply
        state = self._state_now() if self._controller.settled else None
        if state and state != self._state:
            self._sounds.play(state)
        self._state = state

    def _state_now(self) -> Name | None:
        controller, session = self._controller, self._controller.session
        if controller.outcome:
            return self._ending(controller.outcome)
        if controller.interrupted:
            return None
        if controller.must_pass:
            return "pass"
        low = session.clocks and session.clocks[session.position.side] <= LOW_SECONDS
        return "low time" if low and controller.choices else None

    def _ending(self, outcome: Outcome) -> Name:
        if outcome.winner is None:
            return "draw"
        is_human = self._controller.session.is_human
        return "loss" if is_human(outcome.winner.other) and not is_human(outcome.winner) else "win"
