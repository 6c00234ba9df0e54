"""`tournament`: a round robin, with its cross table and ratings."""

import math
import sys
from dataclasses import replace
from pathlib import Path

import click
import numpy as np

from othello_arena.arena.cross_table import CrossTable
from othello_arena.arena.entrants import FILE_SUFFIXES, MAX_ENTRANTS, typed_entrants
from othello_arena.arena.match import Tally
from othello_arena.arena.tournament import MAX_GAMES, Tournament
from othello_arena.cli.games_bar import ShowShare
from othello_arena.cli.options import (
    OUTPUT_PATH,
    PLAYER_HELP,
    check_writable,
    game_option,
    json_option,
    seed_option,
    warn,
)
from othello_arena.cli.standings import Forfeits, print_standings, print_standings_json
from othello_arena.cli.stoppable import NOTHING_PLAYED, run_stoppable
from othello_arena.errors import UserError
from othello_arena.games.game import Game
from othello_arena.jit.cancel import Cancel
from othello_arena.players.files.messages import Limits
from othello_arena.storage.notices import printable
from othello_arena.storage.spreadsheet import write_csv

FILES_HELP = (
    "A player may also be a model file, or a Python file that defines play(board), and is then "
    f"named by the file's stem. There may be {MAX_ENTRANTS} players. A Python file runs with your "
    "own rights: this is no sandbox."
)


@click.command("tournament", epilog=f"{PLAYER_HELP}\n\n{FILES_HELP}")
@click.argument("players", nargs=-1, required=True, metavar="PLAYER...")
@game_option
@click.option(
    "--games",
    type=click.IntRange(1, MAX_GAMES),
    default=20,
    show_default=True,
    help="For each pair, rounded up to an even number.",
)
@click.option(
    "--move-seconds",
    type=click.FloatRange(0.001, 86_400),
    default=Limits().move_seconds,
    show_default=True,
    help="A Python file's time for each move, without its start-up.",
)
@click.option(
    "--memory-mb",
    type=click.IntRange(256, 1 << 20),
    default=Limits().megabytes,
    show_default=True,
    help="The memory for each Python file's process.",
)
@click.option(
    "--csv",
    type=OUTPUT_PATH,
    help="Also write the table to this file.",
)
@seed_option
@json_option
def command(
    players: tuple[str, ...],
    game: Game,
    games: int,
    move_seconds: float,
    memory_mb: int,
    csv: Path | None,
    seed: int | None,
    as_json: bool,
) -> int:
    """Play everyone against everyone, each opening once with either colour."""
    if math.isnan(move_seconds):  # click's range lets it through
        raise click.BadParameter("nan is not a number.", param_hint="'--move-seconds'")
    if csv:
        _check_table_path(csv)
    entrants, limits = typed_entrants(players, game), Limits(move_seconds, memory_mb)
    empty, tallies, forfeits = CrossTable((), {}), dict[tuple[str, str], Tally](), Forfeits()

    def play(cancel: Cancel, show: ShowShare) -> None:
        nonlocal empty
        tournament = Tournament(game, entrants, games, np.random.default_rng(seed), cancel, limits)
        empty, played = tournament.empty_table, 0
        for series in tournament.play():
            tallies[series.pair] = series.tally.plus(tallies.get(series.pair, Tally()))
            for forfeit in series.forfeits:
                # At once, so that nobody waits an hour to hear of a file that never answers.
                if forfeits.add(forfeit) and sys.stderr.isatty():
                    print(f"{forfeit.player} forfeits: {forfeit.fault.detail}", file=sys.stderr)
            show((played := played + series.tally.games) / empty.planned)

    def report(seconds: float) -> None:
        if not (table := replace(empty, unrecorded=tallies.copy())).played:
            return
        try:
            _warn_of_missing_games(table, games)
            if as_json:
                print_standings_json(table, forfeits, seconds)
            else:
                print_standings(table, forfeits)
        finally:  # printing fails once the terminal has closed
            if csv:
                write_csv(csv, table.rows())

    status = run_stoppable(play, report)
    if not tallies:
        warn(NOTHING_PLAYED)
    return status


def _check_table_path(path: Path) -> None:
    """A shell turns `--csv class/*.py` into a table written over the first student's file."""
    if path.suffix.lower() in FILE_SUFFIXES and path.exists():
        raise UserError(printable(f"--csv would replace {path}. Name a file such as table.csv."))
    check_writable(path)


def _warn_of_missing_games(table: CrossTable, wanted: int) -> None:
    if table.played < table.planned:
        warn(f"Stopped after {table.played:,} of {table.planned:,} games.")
    elif (each := table.tally(*table.players[:2]).games) < wanted:
        warn(f"This board has too few openings for {wanted} games, so each pair played {each}.")
