"""`tournament`: a round robin, with its cross table and ratings."""

from pathlib import Path

import click
import numpy as np
import rich.console
import rich.table

from othello_arena.arena.cross_table import CrossTable
from othello_arena.arena.tournament import MAX_GAMES, play_tournament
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
    type=click.Path(dir_okay=False, path_type=Path),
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
) -> None:
    """Play everyone against everyone, each opening once with either colour."""
    with games_bar() as show, Stopwatch() as watch:
        for table in play_tournament(game, players, games, np.random.default_rng(seed), Cancel()):
            show(len(table.games) / table.planned)
    each = table.tally(*players[:2]).games
    if each < games:
        warn(f"This board has too few openings for {games} games, so each pair played {each}.")
    if as_json:
        standings = [_standing(table, name) for name in table.ranking]
        print_json(players=standings, games=len(table.games), seconds=watch.seconds)
    else:
        _print(table)
    if csv:
        write_csv(csv, table.rows())


def _standing(table: CrossTable, name: str) -> dict[str, object]:
    against = {
        other: table.tally(name, other)._asdict() for other in table.ranking if other != name
    }
    rating, error = table.ratings[name]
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
        rating = (str(round(figure)) for figure in table.ratings[name])
        sheet.add_row(str(place), name, *rating, f"{table.tally(name).share:.1%}", *cells)
    # So wide that no figure is ever cut short.
    console = rich.console.Console(markup=False, emoji=False, highlight=False, width=10_000)
    console.print(sheet)
    console.print("Cells are wins-draws-losses, and ± is one standard error.")
