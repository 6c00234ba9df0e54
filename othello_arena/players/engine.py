"""The engine: the bundled pattern model and the search, at levels from easy to hard."""

from functools import cache
from typing import Annotated, cast

from othello_arena.errors import UserError
from othello_arena.evaluation.evaluator import Model
from othello_arena.evaluation.ntuple.network import NTupleNetwork
from othello_arena.games.game import Game
from othello_arena.i18n import N_, _
from othello_arena.players.alphabeta_player import (
    AlphaBetaPlayer,
    SearchLimits,
    SearchSettings,
)
from othello_arena.players.connect_engine import ConnectEngine
from othello_arena.players.levels import FULL_STRENGTH, LEVELS
from othello_arena.players.trained import bundled_path, load_model
from othello_arena.search.alphabeta.iterative_deepening import TO_THE_END
from othello_arena.search.alphabeta.solver import OthelloSolver
from othello_arena.search.connect.solver import ConnectSolver
from othello_arena.search.solver import Solver
from othello_arena.settings import option

HINT_SECONDS = 0.3


class EngineSettings(SearchSettings, frozen=True):
    level: Annotated[int, option(N_("Level"), N_("From 1, the easiest."), 1, 10)] | None = None


def engine_player(game: Game, settings: EngineSettings) -> AlphaBetaPlayer | ConnectEngine:
    levels = LEVELS[game.id]
    level = settings.level or len(levels)
    if level > len(levels):
        raise UserError(
            _("'level' must be from 1 to {top} in {game}.").format(top=len(levels), game=game.id)
        )
    return _player(game, settings.limits(levels[level - 1]), settings.book)


def hint_player(game: Game) -> AlphaBetaPlayer | ConnectEngine:
    """Full strength, but quick enough to answer a click."""
    return _player(game, SearchLimits(TO_THE_END, seconds=HINT_SECONDS), book=True)


def exact_solver(game: Game, threads: int, *, book: bool = True) -> Solver:
    if game.family == "connect":
        return ConnectSolver(game, threads, book)
    return OthelloSolver(game, cast(NTupleNetwork, engine_model(game)), threads)


def _player(game: Game, limits: SearchLimits, book: bool) -> AlphaBetaPlayer | ConnectEngine:
    def searcher(seconds: float | None) -> AlphaBetaPlayer:
        return AlphaBetaPlayer(game, engine_model(game), limits._replace(seconds=seconds))

    full_strength = limits.depth == TO_THE_END and limits.eval_noise <= FULL_STRENGTH.eval_noise
    if game.family == "connect" and full_strength and limits.seconds:
        return ConnectEngine(game, searcher, limits.seconds, limits.cores, book)
    return searcher(limits.seconds)


@cache
def engine_model(game: Game) -> Model:
    return load_model(bundled_path(game, "patterns"))
