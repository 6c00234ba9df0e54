"""The live panel's small board, on which the newest snapshot plays itself."""

from functools import partial
from typing import TYPE_CHECKING

from othello_arena.app.game import GameController, view_of
from othello_arena.app.tasks import TaskSlot
from othello_arena.app.training import Training
from othello_arena.games.game import Game, Position, Side, boards_of
from othello_arena.games.rules import PASS
from othello_arena.i18n import _
from othello_arena.learning.training.runner import Progress, Stage
from othello_arena.players.player import HasPolicy, Player
from othello_arena.ui.boards.exhibition import Exhibition
from othello_arena.ui.boards.view import BoardView, Square
from othello_arena.ui.kit import theme
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.canvas import CENTRE
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.screens.studio.live_charts import titled

if TYPE_CHECKING:
    from othello_arena.ui.shell import Shell

READING_SECONDS = 1.6  # between moves, while there are numbers on the board
COLD, HOT = (36, 30, 90), (255, 128, 220)  # like no disc and no board
SHADES = 10


class LiveBoard:
    def __init__(self, shell: Shell, training: Training) -> None:
        self.policy: dict[Square, float] = {}
        """The probability of each move on the board, if the player has an instinct."""
        self._shell, self._training, self._game = shell, training, training.config.game
        self._exhibition: Exhibition | None = None
        self._lane = TaskSlot(shell.tasks)
        self._asked: tuple[Position, HasPolicy] | None = None

    def close(self) -> None:
        self._lane.cancel()
        if self._exhibition:
            self._exhibition.close()
        self._exhibition, self._asked = None, None

    def draw(self, ui: Frame, panel: Box, progress: Progress) -> None:
        player = progress.player
        intuitive = isinstance(player, HasPolicy)
        room = titled(
            ui, panel, _("Its policy as it plays, in %") if intuitive else _("Playing itself now")
        )
        if player is None:
            view = view_of(self._game)
            view.fit(ui, room)
            view.draw(ui)
            return
        if self._exhibition is None:
            newest = partial(self._newest, player)
            self._exhibition = Exhibition(self._shell.tasks, self._game, newest, labelled=False)
            if intuitive:
                self._exhibition.seconds_per_move = READING_SECONDS
        moving = bool(self._training.slowed) or progress.stage is not Stage.PAUSED
        table = self._exhibition.table
        self._exhibition.draw(ui, room, moving and self._shell.window.in_front)
        if isinstance(player, HasPolicy) and table.ready:
            self._follow(table, player)
            if table.rested(ui):
                _draw_policy(ui, table.view, self.policy)
            ui.explain(panel, _("How likely the network is to pick each move, before any search."))

    def _newest(self, first: Player, _side: Side) -> Player:
        return self._training.runner.progress.player or first

    def _follow(self, table: GameController, player: HasPolicy) -> None:
        position = table.session.position
        if self._asked == (position, player):
            return
        if self._asked is None or self._asked[0] != position:
            self.policy = {}
        self._asked, ask = (position, player), partial(_policy, self._game, position, player)
        self._lane.submit(lambda _cancel: ask(), partial(setattr, self, "policy"))


def _policy(game: Game, position: Position, player: HasPolicy) -> dict[Square, float]:
    moves = [move for move in game.legal_moves(position) if move != PASS]
    if not moves:
        return {}
    (chances,) = player.policy(boards_of(position))
    return {game.locate(move): float(chances[move]) for move in moves if chances[move] >= 0}


def _draw_policy(ui: Frame, view: BoardView, policy: dict[Square, float]) -> None:
    style = theme.Style(min(view.pitch * 0.4, theme.STRONG.size), bold=True)
    for square, chance in policy.items():
        heat = round(SHADES * chance**0.5) / SHADES
        cell = view.cell(square)
        ui.circle(cell.centre, view.pitch * 0.9, theme.mix(COLD, HOT, heat))
        ink = theme.BLACK if heat > 0.65 else theme.WHITE
        ui.text(f"{100 * chance:.0f}", cell.inset(-4), style, ink, CENTRE)
