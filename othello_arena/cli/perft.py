"""`perft`: the leaves of the game tree."""

import click

from othello_arena.cli.compiling import Stopwatch
from othello_arena.cli.options import game_option, json_option, print_json
from othello_arena.games.game import Game
from othello_arena.games.perft import perft


@click.command("perft")
@click.argument("depth", type=click.IntRange(0, 128))
@game_option
@json_option
def command(depth: int, game: Game, as_json: bool) -> None:
    """Count the leaves DEPTH plies from the start. A pass is a ply, a finished game a leaf."""
    with Stopwatch() as watch:
        leaves = perft(game, depth)
    if as_json:
        print_json(leaves=leaves, seconds=watch.seconds)
    else:
        click.echo(f"{leaves} leaves in {watch.seconds:.3f} s")
