"""`explore`: a position's name, and each move's value in the book and record in games."""

from io import BufferedReader

import click

from othello_arena.cli.options import game_option, json_option, print_json, warn
from othello_arena.coach.explorer import Collection, ExploredMove, Explorer, explore
from othello_arena.coach.game_index import after_any_pass
from othello_arena.coach.opening_names import opening_of
from othello_arena.errors import UserError
from othello_arena.games.game import Game, Position
from othello_arena.play.archive import listed
from othello_arena.records.files import MAX_BYTES, read_games
from othello_arena.records.record import Record
from othello_arena.storage.profiles import find_profile

PROBLEMS_SHOWN = 5
ROW = "{:<12}{:>7}{:>9}{:>8}{:>8}{:>8}{:>7}  {}"


# A board may begin with dashes, which must not be taken for an option.
@click.command("explore", context_settings={"ignore_unknown_options": True})
@click.argument("text", metavar="POSITION")
@click.option(
    "--games",
    "file",
    type=click.File("rb"),
    metavar="FILE",
    help="Count the games of this file, which may be -. Default: your played and imported games.",
)
@click.option(
    "--profile",
    metavar="NAME",
    help="Whose played games to count. Default: the player last chosen in the window.",
)
@game_option
@json_option
def command(
    text: str, file: BufferedReader | None, profile: str | None, game: Game, as_json: bool
) -> None:
    """Print the opening's name, and each move's value in the book and record in games.

    POSITION is start, the moves so far (f5d6c3, 4453), or a board. Values and results are for the
    side that makes the move.
    """
    record = _read_position(text, game)
    game = record.game
    opening = opening_of(game, record.start, record.moves)
    name, position = opening.name if opening else None, after_any_pass(game, record.end())
    if file is None:
        moves = Explorer(warn, find_profile(profile, warn).id).explore(game, position)
    else:
        moves = explore(game, position, [_read_collection(file, game)])
    if as_json:
        print_json(name=name, moves=[_as_json(game, one) for one in moves])
    else:
        _print_table(game, position, name, moves)


def _read_position(text: str, game: Game) -> Record:
    try:
        records, problems = read_games(text.strip() or "start", game)
    except UserError:
        raise UserError(
            f"{text[:20]!r} is not a position. Give start, the moves so far, or a board."
        ) from None
    if problems:
        raise UserError(problems[0])
    if len(records) > 1:
        raise UserError("POSITION holds several games. Give one.")
    if records[0].game is not game:
        warn(f"Note: the position is read as {records[0].game.id}.")
    return records[0]


def _read_collection(file: BufferedReader, game: Game) -> Collection:
    records, problems = read_games(file.read(MAX_BYTES + 1), game)
    for problem in problems[:PROBLEMS_SHOWN]:
        warn(problem)
    faulty = sum(problem.left_out for problem in problems)
    if left_out := faulty + sum(record.game is not game for record in records):
        warn(f"Note: games left out as faulty or not {game.id}: {left_out:,}.")
    return Collection.of(game, (listed(record, "") for record in records))


def _as_json(game: Game, one: ExploredMove) -> dict[str, object]:
    value = None if one.value is None else round(one.value, 2)
    name = game.move_name(one.move)
    return {"move": name, "value": value, "games": one.games, "points": one.points}


def _print_table(
    game: Game, position: Position, name: str | None, moves: list[ExploredMove]
) -> None:
    turn = f"{game.side_names[position.side]} to move." if moves else "The game is over."
    click.echo(f"{name}. {turn}" if name else turn)
    if moves:
        click.echo(
            ROW.format("Move", "Book", "Games", "Won", "Drawn", "Lost", "Score", "").rstrip()
        )
    for one in moves:
        if one.move == one.twins[0]:
            cells = (
                " ".join(map(game.move_name, one.twins)),
                "-" if one.value is None else f"{round(one.value, 1):+zg}",
                *(f"{count:,}" for count in (one.games, one.wins, one.draws, one.losses)),
                "-" if one.score is None else f"{one.score:.0%}",
                one.opening.name if one.opening else "",
            )
            click.echo(ROW.format(*cells).rstrip())
