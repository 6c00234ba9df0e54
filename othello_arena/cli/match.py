"""`match`: a series of games between two players."""

import time
from typing import get_args

import click
import numpy as np

from othello_arena.arena.match import BATCH, play_match
from othello_arena.arena.openings import Openings, starting_positions
from othello_arena.cli.options import game_option, json_option, print_json, seed_option
from othello_arena.games.game import Game
from othello_arena.jit.cancel import Cancel
from othello_arena.players.registry import create_player


@click.command("match")
@click.argument("a")
@click.argument("b")
@game_option
@click.option("--games", type=click.IntRange(1, 10**12), default=100, show_default=True)
@click.option(
    "--openings",
    type=click.Choice(get_args(Openings)),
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
    """Play A against B, with colours alternating."""
    players = create_player(a, game), create_player(b, game)
    if not any(player.unpredictable for player in players):
        _warn_of_repeats(game, openings or "distinct", games)
    began = time.perf_counter()
    tally = play_match(game, players, games, np.random.default_rng(seed), Cancel(), openings)
    seconds = time.perf_counter() - began
    if as_json:
        print_json(**tally._asdict(), seconds=seconds)
    else:
        click.echo(
            f"{a} against {b}: {tally.wins} wins, {tally.draws} draws, {tally.losses} losses "
            f"({tally.points / games:.1%} of the points) in {seconds:.2f} s"
        )


def _warn_of_repeats(game: Game, openings: Openings, games: int) -> None:
    pairs = (games + 1) // 2
    starts = starting_positions(game, openings, min(pairs, BATCH // 2), np.random.default_rng(0))
    if (different := len(np.unique(starts, axis=0))) < pairs:
        click.echo(
            f"The openings repeat after {2 * different} games, so some games may too.", err=True
        )
