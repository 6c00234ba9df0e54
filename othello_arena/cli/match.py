"""`match`: a series of games between two players."""

from typing import get_args

import click
import numpy as np

from othello_arena.arena.match import BATCH, Tally, match_batches, usual_openings
from othello_arena.arena.start_lines import Openings, starting_positions
from othello_arena.cli.games_bar import ShowShare
from othello_arena.cli.options import (
    PLAYER_HELP,
    game_option,
    json_option,
    print_json,
    seed_option,
    warn,
)
from othello_arena.cli.stoppable import NOTHING_PLAYED, run_stoppable
from othello_arena.games.game import Game
from othello_arena.jit.cancel import Cancel
from othello_arena.players.registry import create_player

OPENING_NAMES: dict[Openings, str] = {
    "start": "the usual start",
    "balanced": "balanced openings",
    "distinct": "distinct balanced openings",
}


@click.command("match", epilog=PLAYER_HELP)
@click.argument("a", metavar="PLAYER")
@click.argument("b", metavar="OPPONENT")
@game_option
@click.option("--games", type=click.IntRange(1), metavar="N", default=100, show_default=True)
@click.option(
    "--openings",
    type=click.Choice(get_args(Openings.__value__)),
    help="Default: start if either player is stochastic, otherwise distinct.",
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
) -> int:
    """Play PLAYER against OPPONENT, with colours alternating."""
    players = create_player(a, game), create_player(b, game)
    openings, rng = openings or usual_openings(players), np.random.default_rng(seed)
    if not any(player.unpredictable for player in players):
        _warn_of_repeats(game, openings, games)
    tally = Tally()

    def play(cancel: Cancel, show: ShowShare) -> None:
        nonlocal tally
        # A batch counts only when it is whole, as the games that end first are no fair sample.
        # The first is one pair of games, so that an early stop has something to report.
        for batch in match_batches(game, players, games, rng, cancel, openings, show, 2):
            tally = tally.plus(Tally.of(batch.scores))

    def report(seconds: float) -> None:
        if not tally.games:
            return
        if tally.games < games:
            warn(f"Stopped after {tally.games:,} of {games:,} games.")
        if as_json:
            print_json(**tally._asdict(), seconds=seconds, openings=openings)
        else:
            click.echo(
                f"{a} against {b}: {tally.wins} wins, {tally.draws} draws, {tally.losses} losses "
                f"({tally.share:.1%} of the points) in {seconds:.2f} s, "
                f"from {OPENING_NAMES[openings]}"
            )

    status = run_stoppable(play, report)
    if not tally.games:
        warn(NOTHING_PLAYED)
    return status


def _warn_of_repeats(game: Game, openings: Openings, games: int) -> None:
    pairs = (games + 1) // 2
    starts = starting_positions(game, openings, min(pairs, BATCH // 2), np.random.default_rng(0))
    if (different := len(np.unique(starts, axis=0))) < pairs:
        warn(f"The openings repeat after {2 * different} games, so some games may too.")
