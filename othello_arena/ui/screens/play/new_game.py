"""Starting a game against one opponent, without going through the select screen."""

from collections.abc import Callable
from functools import partial

from othello_arena.games.game import Game
from othello_arena.i18n import _
from othello_arena.players.registry import HUMAN
from othello_arena.ui import wording
from othello_arena.ui.context import AppContext
from othello_arena.ui.kit.overlays import Dialog


def challenge(context: AppContext, game: Game, spec: str) -> None:
    confirm_new_game(context, partial(play_against, context, game, spec))


def confirm_new_game(context: AppContext, start: Callable[[], None]) -> None:
    """Call `start`, asking first if it would replace an unfinished game."""
    if context.library.unfinished:
        context.overlays.show(
            Dialog(_("New game"), _(wording.REPLACES_UNFINISHED), _("Start game"), start)
        )
    else:
        start()


def play_against(context: AppContext, game: Game, spec: str) -> None:
    context.prefer(game=game.id, seats=(HUMAN, spec))
    context.start_game(game, (HUMAN, spec))
