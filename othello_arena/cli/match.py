"""`match`: a series of games between two players."""

from typing import get_args

import click
import numpy as np

from othello_arena.arena.match import BATCH, play_match, usual_openings
from othello_arena.arena.start_lines import Openings, starting_positions
from othello_arena.cli.compiling import Stopwatch
from othello_arena.cli.games_bar import games_bar
from othello_arena.cli.options import (
    PLAYER_HELP,
    game_option,
    json_option,
    print_json,
    seed_option,
    warn,
)
from othello_arena.games.game import Game
from othello_arena.jit.cancel import Cancel
from othello_arena.players.registry import create_player


@click.command("match", epilog=PLAYER_HELP)
@click.argument("a", metavar="PLAYER")
@click.argument("b", metavar="OPPONENT")
@game_option
@click.option("--games", type=click.IntRange(1), metavar="N", default=100, show_default=True)
@click.option(
    "--openings",
    type=click.Choice(get_args(Openings.__value__)),
    help="Default: start if chance varies a player's games anyway, otherwise distinct.",
)
@seed_option
@json_option
def command(
    a: str,
    b: str,
    game: Game,
    games: int,
    openings: Openings | None,
    seed: int | None,
    as_json: bool,
) -> None:
    """Play PLAYER against OPPONENT, with colours alternating."""
    players = create_player(a, game), create_player(b, game)
    openings, rng = openings or usual_openings(players), np.random.default_rng(seed)
    if not any(player.unpredictable for player in players):
        _warn_of_repeats(game, openings, games)
    with games_bar() as show, Stopwatch() as watch:
        tally = play_match(game, players, games, rng, Cancel(), openings, show)
    if as_json:
        print_json(**tally._asdict(), seconds=watch.seconds)
    else:
        click.echo(
            f"{a} against {b}: {tally.wins} wins, {tally.draws} draws, {tally.losses} losses "
            f"({tally.share:.1%} of the points) in {watch.seconds:.2f} s"
        )


def _warn_of_repeats(game: Game, openings: Openings, games: int) -> None:
    pairs = (games + 1) // 2
    starts = starting_positions(game, openings, min(pairs, BATCH // 2), np.random.default_rng(0))
    if (different := len(np.unique(starts, axis=0))) < pairs:
        warn(f"The openings repeat after {2 * different} games, so some games may too.")
