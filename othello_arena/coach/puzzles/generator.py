"""Makes the puzzle that an id stands for."""

import numpy as np

from othello_arena.coach.puzzles.composer import Composer
from othello_arena.coach.puzzles.connect import ConnectComposer
from othello_arena.coach.puzzles.othello import OthelloComposer
from othello_arena.coach.puzzles.puzzle import LEVELS, Puzzle, PuzzleId
from othello_arena.errors import UserError
from othello_arena.games.game import GAMES, Game
from othello_arena.games.notation import replay
from othello_arena.games.rules import PASS
from othello_arena.i18n import _
from othello_arena.jit.cancel import Cancel

COMPOSERS: dict[str, type[Composer]] = {"othello": OthelloComposer, "connect": ConnectComposer}
PUZZLE_GAMES = tuple(GAMES[id] for composer in COMPOSERS.values() for id in composer.eval_noises)


def make_puzzle(id: PuzzleId, cancel: Cancel) -> Puzzle:
    game, level, seed, number = id
    check_game(game)
    if level not in LEVELS:
        raise UserError(_("A puzzle's level is from 1 to {top}.").format(top=LEVELS[-1]))
    composer = COMPOSERS[game.family](game, level, cancel)
    rng = np.random.default_rng([level, number, seed])
    while not (found := composer.find(rng)):
        pass
    stage, row, key = found
    lead_up, position = replay(
        game, game.start, list(map(game.move_name, stage.moves[row].tolist()))
    )
    if position != stage.position(row):
        lead_up, position = (*lead_up, PASS), stage.position(row)
    solution = composer.prover.line(position, key)
    return Puzzle(id, lead_up, position, solution, composer.theme(position, solution))


def check_game(game: Game) -> None:
    if game not in PUZZLE_GAMES:
        raise UserError(
            _("{game} is too small for puzzles. There are puzzles in {others}.").format(
                game=_(game.title), others=", ".join(other.id for other in PUZZLE_GAMES)
            )
        )


def nearest_puzzle_game(game: Game) -> Game:
    """Return the game itself, or its family's usual board if it is too small for puzzles."""
    return game if game in PUZZLE_GAMES else GAMES[next(iter(COMPOSERS[game.family].eval_noises))]


def position_text(puzzle: Puzzle) -> str:
    """Othello's cells and side to move, or the columns played so far in Connect Four."""
    return COMPOSERS[puzzle.id.game.family].position_text(puzzle)
