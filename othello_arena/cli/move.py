"""`move`: a player's move in each position of a file."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from io import BufferedReader

import click
import numpy as np

from othello_arena.cli.options import PLAYER_HELP, game_option, json_option, print_json, seed_option
from othello_arena.cli.positions import POSITION_HELP, positions_argument, read_positions
from othello_arena.errors import UserError
from othello_arena.games.game import GAMES, Game
from othello_arena.jit.cancel import Cancel
from othello_arena.players.player import Player, choose_move
from othello_arena.players.registry import create_player


@click.command("move", epilog=f"{PLAYER_HELP}\n\n{POSITION_HELP}")
@click.argument("spec", metavar="PLAYER")
@positions_argument
@game_option
@seed_option
@json_option
def command(spec: str, file: BufferedReader, game: Game, seed: int | None, as_json: bool) -> None:
    """Print PLAYER's move for each position in FILE, which may be -."""
    player_for = cache(partial(create_player, spec))
    _check_player(player_for, game)
    rng, cancel = np.random.default_rng(seed), Cancel()
    for place, played, position in read_positions(game, file):
        if played.outcome(position):
            raise UserError(f"{place}: the game is over, so there is no move")
        move = played.move_name(choose_move(played, player_for(played), position, rng, cancel))
        if as_json:
            print_json(move=move)
        else:
            click.echo(move)


def _check_player(player_for: Callable[[Game], Player], game: Game) -> None:
    """Refuses a player of no game before any input is read. The file may name another game."""
    try:
        player_for(game)
    except UserError:
        for other in GAMES.values():
            with suppress(UserError):
                player_for(other)
                return
        raise
