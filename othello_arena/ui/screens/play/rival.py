"""Starting a game against one opponent, without going through the select screen."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from othello_arena.games.game import Game
from othello_arena.i18n import _
from othello_arena.players.registry import HUMAN
from othello_arena.ui import wording
from othello_arena.ui.kit.overlays import Dialog

if TYPE_CHECKING:
    from othello_arena.ui.shell import Shell


def challenge(shell: Shell, game: Game, spec: str) -> None:
    unless_it_displaces(shell, partial(sit_down, shell, game, spec))


def unless_it_displaces(shell: Shell, start: Callable[[], None]) -> None:
    """Asks first if the user has an unfinished game."""
    if shell.library.unfinished:
        shell.overlays.show(Dialog(_("New game"), _(wording.DISPLACES), _("Start game"), start))
    else:
        start()


def sit_down(shell: Shell, game: Game, spec: str) -> None:
    shell.prefer(game=game.id, seats=(HUMAN, spec))
    shell.start_game(game, (HUMAN, spec))
