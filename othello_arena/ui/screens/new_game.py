"""Starting a game against one opponent, without going through the select screen."""

from othello_arena.games.game import Game
from othello_arena.players.registry import HUMAN
from othello_arena.ui.context import AppContext


def play_against(context: AppContext, game: Game, spec: str) -> None:
    context.prefer(game=game.id, seats=(HUMAN, spec))
    context.start_game(game, (HUMAN, spec))
