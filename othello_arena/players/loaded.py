"""A player that stays loaded, for callers that ask about one position at a time."""

from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from othello_arena.errors import UserError
from othello_arena.games.board import Board
from othello_arena.games.game import Game, boards_of
from othello_arena.games.rules import PASS, Boards, Moves
from othello_arena.jit.cancel import Cancel
from othello_arena.jit.entry_point import entry_point
from othello_arena.players.alphabeta_player import AlphaBetaPlayer
from othello_arena.players.function_player import Function, FunctionPlayer, name_of
from othello_arena.players.player import Player, Scorer, choose_move
from othello_arena.players.registry import SCRIPT_PLAYERS, create_player, find_player, read_spec
from othello_arena.search.alphabeta.iterative_deepening import RootParams, RootResult
from othello_arena.search.alphabeta.parallel import deepening, search_into
from othello_arena.storage.directories import data_directory
from othello_arena.storage.names import name_key

KEPT_PLAYERS = 8


class LoadedPlayer:
    """It is also a function from a board to a move. A pickled copy loads the player again."""

    def __init__(
        self, source: Function | Player | str, game: Game, seed: int | None = None
    ) -> None:
        self.game, self.__name__ = game, source if isinstance(source, str) else name_of(source)
        self._source, self._rng, self._cancel = source, np.random.default_rng(seed), Cancel()
        self.player = self._chooser = _player_of(source, game)
        if isinstance(self.player, AlphaBetaPlayer) and _FixedDepthSearch.suits(self.player):
            self._chooser = _FixedDepthSearch(self.player, game)

    def __reduce__(self) -> tuple[object, ...]:
        return LoadedPlayer, (self._source, self.game), {"_rng": self._rng}

    def __repr__(self) -> str:
        return f"<player {self.__name__!r} of {self.game.id}>"

    def move(self, board: Board, seed: int | None = None) -> str:
        """Its move. With a seed it does not depend on what the player was asked before."""
        self._check(board)
        rng = self._rng
        if seed is not None:
            rng = np.random.default_rng(seed)
            self.forget()
        move = choose_move(self.game, self._chooser, board.position, rng, self._cancel)
        return self.game.move_name(move)

    __call__ = move

    def scores(self, board: Board) -> dict[str, float]:
        """Each legal move's score for the side to move, in the player's own units."""
        self._check(board)
        if not isinstance(self.player, Scorer):
            raise UserError(f"{self.__name__!r} gives a move, but no scores.")
        if (moves := self.game.legal_moves(board.position)) == [PASS]:
            return {"pass": -max(self.scores(board.swapped).values())}
        (scores,) = self.player.score_moves(boards_of(board.position), self._cancel)
        return {self.game.move_name(move): float(scores[move]) for move in moves}

    def choose(self, boards: Boards, rng: np.random.Generator) -> Moves:
        """Pick a move in each position, which must have one. The array must be contiguous."""
        return self._chooser.choose(boards, rng, self._cancel)

    def forget(self) -> None:
        """Drop what earlier searches found, so that chance alone decides the next moves."""
        if isinstance(self._chooser, _FixedDepthSearch):
            self._chooser.clear_tables()

    def _check(self, board: Board) -> None:
        if not isinstance(board, Board) or board.game is not self.game:
            raise UserError(f"{self.__name__!r} takes a Board of {self.game.id}.")
        if not board.moves:
            raise UserError("The game is over, so there is no move.")


def _player_of(source: Function | Player | str, game: Game) -> Player:
    if isinstance(source, str):
        return create_player(source, game)
    if callable(source):
        return FunctionPlayer(game, source)
    if not hasattr(source, "choose"):
        raise UserError(f"A player is a name or a function, not {source!r}.")
    return source


def loaded(source: Function | str, game: Game) -> LoadedPlayer:
    """Load a player, unless it is a loaded one already."""
    if not isinstance(source, LoadedPlayer):
        return LoadedPlayer(source, game)
    if source.game is not game:
        raise UserError(f"{source.__name__!r} was loaded for {source.game.id}, not {game.id}.")
    return source


def recently_loaded(spec: str, game: Game) -> LoadedPlayer:
    """Load a player, or reuse the last one if that name still means the same."""
    name = read_spec(spec)[0]
    kept = _kept(spec, game, (data_directory(), SCRIPT_PLAYERS.get(name_key(name))))
    if kept.player is None or kept.version != kept.file_version():
        kept.path = find_player(name, game).path
        kept.player, kept.version = None, kept.file_version()
        kept.player = LoadedPlayer(spec, game)
    return kept.player


@dataclass
class _Kept:
    player: LoadedPlayer | None = None
    path: Path | None = None
    version: tuple[int, ...] = ()

    def file_version(self) -> tuple[int, ...]:
        """Changes when the model is trained further, renamed or deleted."""
        with suppress(OSError):
            if self.path:
                status = self.path.stat()
                return status.st_ino, status.st_mtime_ns, status.st_size
        return ()


@lru_cache(KEPT_PLAYERS)
def _kept(_spec: str, _game: Game, _meaning: object) -> _Kept:
    return _Kept()


class _FixedDepthSearch:
    """An `AlphaBetaPlayer` with one context for all its moves, and no dispatch.

    For a shallow search of one position, those two would take most of the time.
    """

    unpredictable = False

    def __init__(self, player: AlphaBetaPlayer, game: Game) -> None:
        self._params = params = player.limits.root_params(np.random.default_rng())
        (self._context,) = player.tables.contexts(Cancel(), selective=False)
        examples = self._context, boards_of(game.start), params, _no_results(1)
        self._deepen = deepening(params)
        self._search = entry_point(search_into, *examples, self._deepen)

    @staticmethod
    def suits(player: AlphaBetaPlayer) -> bool:
        return player.limits.usual_seconds is None and not player.limits.enhanced

    def choose(self, boards: Boards, rng: np.random.Generator, cancel: Cancel) -> Moves:
        results = _no_results(len(boards))
        depth, exact, noise, bias, _seed, timed = self._params
        params = RootParams(depth, exact, noise, bias, rng.bit_generator.random_raw(), timed)
        self._search(self._context, boards, params, results, self._deepen)
        return results[:, 0]

    def clear_tables(self) -> None:
        self._context.table.fill(0)
        self._context.endgame.table.fill(0)


def _no_results(count: int) -> NDArray[np.int64]:
    return np.empty((count, len(RootResult._fields)), np.int64)
