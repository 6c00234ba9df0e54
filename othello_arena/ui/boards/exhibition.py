"""AI games that follow one another for as long as someone looks on."""

from collections.abc import Callable
from functools import partial

from othello_arena.app.game import GameController
from othello_arena.app.tasks import Tasks
from othello_arena.games.game import Game, Side
from othello_arena.play.session import GameSession
from othello_arena.players.player import Player
from othello_arena.ui.boards.view import Marks
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.frame import Frame

RESULT_SECONDS = 3
MOVE_SECONDS = 0.6
NO_PERSON = ("", "")  # seats; who plays them is up to `player_for`


class Exhibition:
    def __init__(
        self, tasks: Tasks, game: Game, player_for: Callable[[Side], Player], labelled: bool
    ) -> None:
        self._new_table = partial(GameController, tasks, player_for=player_for, labelled=labelled)
        self.table = self._new_table(GameSession(game, NO_PERSON))
        self.seconds_per_move = MOVE_SECONDS

    def draw(self, ui: Frame, room: Box, playing: bool) -> Box:
        """Returns the board's outline."""
        table = self.table
        table.paused = not (playing and table.rested(ui, self.seconds_per_move))
        table.advance(ui)
        outline = table.view.fit(ui, room)
        table.view.draw(ui, Marks(winning=table.winning))
        if playing and table.outcome and table.rested(ui, RESULT_SECONDS):
            self.table = self._new_table(GameSession(table.game, NO_PERSON))
        return outline

    def close(self) -> None:
        self.table.close()
