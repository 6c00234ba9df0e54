"""`puzzles`: positions with exactly one winning move, and their solutions."""

import secrets
from collections.abc import Iterator

import click

from othello_arena.cli.options import game_option, json_option, print_json, seed_option
from othello_arena.coach.puzzles.generator import make_puzzle, position_text
from othello_arena.coach.puzzles.puzzle import LEVELS, Puzzle, PuzzleId
from othello_arena.games.game import Game
from othello_arena.games.notation import board_string
from othello_arena.games.rules import PASS
from othello_arena.jit.cancel import Cancel

MAX_COUNT = 1_000_000
MARKS = "XO."


@click.command("puzzles")
@game_option
@click.option(
    "--level",
    type=click.IntRange(LEVELS[0], LEVELS[-1]),
    default=2,
    show_default=True,
    help="In Othello, at most 5, 8, 11, 14 or 18 empty cells.",
)
@click.option(
    "--count", type=click.IntRange(1, MAX_COUNT), default=1, show_default=True, help="How many."
)
@seed_option
@json_option
def command(game: Game, level: int, count: int, seed: int | None, as_json: bool) -> None:
    """Make puzzles that have exactly one winning move, in othello, othello6 or connect4."""
    seed = secrets.randbelow(10**9) if seed is None else seed
    for number in range(count):
        puzzle = make_puzzle(PuzzleId(game, level, seed, number), Cancel())
        solution = [game.move_name(move) for move in puzzle.solution if move != PASS]
        if as_json:
            position, theme = position_text(puzzle), puzzle.theme.id
            print_json(position=position, solution=solution, theme=theme, level=level)
        else:
            click.echo("\n".join(_page(puzzle, solution)))


def _page(puzzle: Puzzle, solution: list[str]) -> Iterator[str]:
    (game, level, seed, number), side = puzzle.id, puzzle.position.side
    yield f"Puzzle {number + 1} (level {level}, seed {seed})"
    yield f"{game.side_names[side]} ({MARKS[side]}) to play and win.\n"
    cells = board_string(game, puzzle.position, MARKS)
    yield "    " + " ".join(game.move_name(cell)[0] for cell in game.cells[: game.columns])
    for first in range(0, len(game.cells), game.columns):
        row = game.move_name(game.cells[first])[1:]  # in Connect, a move names no row
        yield f"  {row:1} {' '.join(cells[first : first + game.columns])}"
    yield f"\nPosition: {position_text(puzzle)}"
    yield f"Theme:    {puzzle.theme.title}. {puzzle.theme.tip}"
    yield f"Solution: {' '.join(solution)}\n"
