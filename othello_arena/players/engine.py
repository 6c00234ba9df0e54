"""The engine: an opening book, an evaluator and a search, at levels from easy to hard."""

import math
from collections.abc import Callable
from typing import Annotated, NamedTuple

from othello_arena.errors import UserError
from othello_arena.evaluation.evaluator import Evaluator
from othello_arena.evaluation.loader import bundled_evaluator
from othello_arena.games.game import Game
from othello_arena.i18n import N_, _
from othello_arena.players.alphabeta_player import AlphaBetaPlayer, SearchLimits, SearchSettings
from othello_arena.players.book_player import BookPlayer
from othello_arena.players.connect_engine import ConnectEngine
from othello_arena.players.levels import ENGINE_LEVELS, FULL_STRENGTH
from othello_arena.players.player import ScoringPlayer
from othello_arena.search.alphabeta.iterative_deepening import TO_THE_END
from othello_arena.search.alphabeta.solver import OthelloSolver
from othello_arena.search.book import connect, othello
from othello_arena.search.book.book import OpeningBook
from othello_arena.search.connect.solver import ConnectSolver
from othello_arena.search.solver import Solver
from othello_arena.settings import option

HINT_SECONDS = 0.3


class EngineSettings(SearchSettings, frozen=True):
    level: Annotated[int, option(N_("Level"), N_("From 1, the easiest."), 1, 11)] | None = None


class EngineParts(NamedTuple):
    """What the engine does differently in each family of games.

    The last argument of `search` and `solver` says whether they may take exact scores from a book.
    """

    book: Callable[[Game], OpeningBook | None]
    search: Callable[[Game, Evaluator, SearchLimits, bool], ScoringPlayer]
    """The player at full strength. Below that, every family uses plain alpha-beta."""
    solver: Callable[[Game, int, bool], Solver]
    """The exact solver, on so many threads."""


def _connect_search(
    game: Game, evaluator: Evaluator, limits: SearchLimits, book: bool
) -> ConnectEngine:
    def fallback(seconds: float) -> AlphaBetaPlayer:
        return AlphaBetaPlayer(game, evaluator, limits._replace(seconds=seconds, clock=None))

    turns = math.ceil(len(game.cells) / 2)  # a side's most, among which a clock is shared evenly
    seconds = min(filter(None, (limits.seconds, limits.clock and limits.clock / turns)))
    return ConnectEngine(game, fallback, seconds, limits.cores, book)


ENGINES = {
    "othello": EngineParts(
        book=othello.bundled_book,
        search=lambda game, evaluator, limits, _book: AlphaBetaPlayer(game, evaluator, limits),
        solver=lambda game, threads, _book: OthelloSolver(game, engine_model(game), threads),
    ),
    "connect": EngineParts(book=connect.bundled_book, search=_connect_search, solver=ConnectSolver),
}


def engine_player(game: Game, settings: EngineSettings) -> ScoringPlayer:
    levels = ENGINE_LEVELS[game.id]
    number = settings.level or len(levels)
    if number > len(levels):
        raise UserError(
            _("'level' must be from 1 to {top} in {game}.").format(top=len(levels), game=game.id)
        )
    level = levels[number - 1]
    evaluator = bundled_evaluator(game, level.evaluator)
    use_book = settings.book and number == len(levels)
    return _player(game, evaluator, settings.limits(level.limits), use_book)


def hint_player(game: Game) -> ScoringPlayer:
    """Build the top level without its noise, and quick enough to answer a click."""
    limits = ENGINE_LEVELS[game.id][-1].limits._replace(eval_noise=0.0, seconds=HINT_SECONDS)
    return _player(game, engine_model(game), limits, use_book=True)


def exact_solver(game: Game, threads: int, *, book: bool = True) -> Solver:
    return ENGINES[game.family].solver(game, threads, book)


def engine_model(game: Game) -> Evaluator:
    """Load the top level's evaluator, which hints, reviews and the solver also use."""
    return bundled_evaluator(game, ENGINE_LEVELS[game.id][-1].evaluator)


def _player(
    game: Game, evaluator: Evaluator, limits: SearchLimits, use_book: bool
) -> ScoringPlayer:
    if limits.depth != TO_THE_END or limits.eval_noise > FULL_STRENGTH.eval_noise:
        # A book would undo the handicap.
        return AlphaBetaPlayer(game, evaluator, limits, wipe_out_guard=True)
    parts = ENGINES[game.family]
    search = parts.search(game, evaluator, limits, use_book)
    book = parts.book(game) if use_book else None
    return search if book is None else BookPlayer(book, search)
