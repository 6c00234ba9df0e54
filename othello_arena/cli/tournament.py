"""`tournament`: a round robin, with its cross table and ratings."""

import tempfile
from pathlib import Path

import click
import numpy as np
import rich.console
import rich.table

from othello_arena.arena.cross_table import CrossTable
from othello_arena.arena.tournament import MAX_GAMES, play_tournament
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
from othello_arena.storage.exports import check_export_path
from othello_arena.storage.files import saving
from othello_arena.storage.spreadsheet import write_csv


@click.command("tournament", epilog=PLAYER_HELP)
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
    "--csv",
    type=click.Path(dir_okay=False, readable=False, writable=True, path_type=Path),
    help="Also write the table to this file.",
)
@seed_option
@json_option
def command(
    players: tuple[str, ...],
    game: Game,
    games: int,
    csv: Path | None,
    seed: int | None,
    as_json: bool,
) -> int:
    """Play everyone against everyone, each opening once with either colour."""
    if csv:
        _check_writable(csv)
    latest = CrossTable(players, {})

    def play(cancel: Cancel, show: ShowShare) -> None:
        nonlocal latest
        for table in play_tournament(game, players, games, np.random.default_rng(seed), cancel):
            latest = table
            show(len(table.games) / table.planned)

    def report(seconds: float) -> None:
        if not (table := latest).games:
            return
        try:
            _warn_of_missing_games(table, games)
            if as_json:
                _print_json(table, seconds)
            else:
                _print(table)
        finally:  # printing fails once the terminal has closed
            if csv:
                write_csv(csv, table.rows())

    status = run_stoppable(play, report)
    if not latest.games:
        warn(NOTHING_PLAYED)
    return status


def _check_writable(path: Path) -> None:
    """Raise UserError now if the table could not be written after the games."""
    check_export_path(path)
    with saving(path):
        try:
            path.stat()  # click has checked a file that exists
        except FileNotFoundError:
            tempfile.TemporaryFile(dir=path.resolve().parent).close()


def _warn_of_missing_games(table: CrossTable, wanted: int) -> None:
    if len(table.games) < table.planned:
        warn(f"Stopped after {len(table.games):,} of {table.planned:,} games.")
    elif (each := table.tally(*table.players[:2]).games) < wanted:
        warn(f"This board has too few openings for {wanted} games, so each pair played {each}.")


def _print_json(table: CrossTable, seconds: float) -> None:
    standings = [_standing(table, name) for name in table.ranking]
    print_json(players=standings, games=len(table.games), planned=table.planned, seconds=seconds)


def _standing(table: CrossTable, name: str) -> dict[str, object]:
    against = {
        other: table.tally(name, other)._asdict() for other in table.ranking if other != name
    }
    rating, error = table.ratings.get(name, (None, None))
    totals = table.tally(name)._asdict()
    return {"player": name, "rating": rating, "error": error, **totals, "against": against}


def _print(table: CrossTable) -> None:
    sheet = rich.table.Table("#", "Player", box=None, pad_edge=False)
    for heading in ("Rating", "±", "Score", *range(1, len(table.players) + 1)):
        sheet.add_column(str(heading), justify="right")
    for place, name in enumerate(table.ranking, 1):
        cells = [
            "" if other == name else "{}-{}-{}".format(*table.tally(name, other))
            for other in table.ranking
        ]
        rating = [str(round(figure)) for figure in table.ratings.get(name, ())] or ["", ""]
        sheet.add_row(str(place), name, *rating, f"{table.tally(name).share:.1%}", *cells)
    # So wide that no figure is ever cut short.
    console = rich.console.Console(markup=False, emoji=False, highlight=False, width=10_000)
    console.print(sheet)
    console.print("Cells are wins-draws-losses, and ± is one standard error.")
