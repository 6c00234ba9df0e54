"""`solve`: the exact score of each position of a file."""

from functools import cache, partial
from io import BufferedReader

import click

from othello_arena.cli.compiling import Stopwatch
from othello_arena.cli.options import game_option, json_option, print_json
from othello_arena.cli.positions import POSITION_HELP, positions_argument, read_positions
from othello_arena.games.game import Game
from othello_arena.jit.cancel import Cancel
from othello_arena.jit.threads import MAX_THREADS, thread_count
from othello_arena.players.engine import exact_solver


@click.command("solve", epilog=POSITION_HELP)
@positions_argument
@game_option
@click.option("--threads", type=click.IntRange(1, MAX_THREADS), help="Default: every core.")
@click.option("--no-book", is_flag=True, help="Do not use Connect Four's opening book.")
@json_option
def command(
    file: BufferedReader, game: Game, threads: int | None, no_book: bool, as_json: bool
) -> None:
    """Print the exact score and a best move for each position in FILE, which may be -."""
    solver_for = cache(partial(exact_solver, threads=thread_count(threads or 0), book=not no_book))
    cancel = Cancel()
    for _place, played, position in read_positions(game, file):
        solver = solver_for(played)
        with Stopwatch() as watch:
            score, move, nodes = solver.solve(position, cancel)
        name = None if move is None else played.move_name(move)
        if as_json:
            print_json(score=score, move=name, nodes=nodes, seconds=watch.seconds)
        else:
            click.echo(f"{score:+d} {name or '(over)'}  {nodes:,} nodes  {watch.seconds:.3f} s")
