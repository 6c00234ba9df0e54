"""`serve`: a player as an engine for other programs."""

import io
import sys

import click
import numpy as np

from othello_arena.cli.options import PLAYER_HELP, othello_option, seed_option
from othello_arena.games.game import Game
from othello_arena.games.notation import MAX_LINE
from othello_arena.players.served import ServedPlayer
from othello_arena.protocols.gtp_server import serve_gtp
from othello_arena.protocols.nboard_server import serve_nboard

SERVERS = {"nboard": serve_nboard, "gtp": serve_gtp}


@click.command("serve", epilog=PLAYER_HELP)
@click.argument("spec", metavar="PLAYER")
@click.option("--protocol", type=click.Choice(list(SERVERS), case_sensitive=False), required=True)
@othello_option
@seed_option
def command(spec: str, protocol: str, game: Game, seed: int | None) -> None:
    """Speak NBoard or GTP for PLAYER on standard input and output.

    It follows the other program's depth or clock, unless PLAYER sets a strength of its own.
    """
    served = ServedPlayer(spec, np.random.default_rng(seed))
    served.prepare(game)
    commands = io.TextIOWrapper(sys.stdin.buffer, "utf-8-sig", "replace")
    SERVERS[protocol](game, served, iter(lambda: commands.readline(MAX_LINE), ""), click.echo)
