"""`move`: a player's move in each position of a file."""

from io import BufferedReader

import click
import numpy as np

from othello_arena.cli.options import (
    PLAYER_HELP,
    POSITION_HELP,
    game_option,
    json_option,
    positions_argument,
    print_json,
    read_positions,
    seed_option,
)
from othello_arena.errors import UserError
from othello_arena.games.game import Game
from othello_arena.jit.cancel import Cancel
from othello_arena.players.player import choose_move
from othello_arena.players.registry import create_player


@click.command("move", epilog=f"{PLAYER_HELP}\n\n{POSITION_HELP}")
@click.argument("spec", metavar="PLAYER")
@positions_argument
@game_option
@seed_option
@json_option
def command(spec: str, file: BufferedReader, game: Game, seed: int | None, as_json: bool) -> None:
    """Print PLAYER's move for each position in FILE, which may be -."""
    player, rng, cancel = create_player(spec, game), np.random.default_rng(seed), Cancel()
    for number, position in read_positions(game, file):
        if game.outcome(position):
            raise UserError(f"line {number}: the game is over, so there is no move")
        move = game.move_name(choose_move(game, player, position, rng, cancel))
        if as_json:
            print_json(move=move)
        else:
            click.echo(move)
