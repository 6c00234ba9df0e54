"""Write a player as a function from a board to a move. docs/python-api.md is the guide."""

import inspect
from collections.abc import Iterable

import numpy as np

from othello_arena.__main__ import main
from othello_arena.api.environments import aec_env, env, vector_env
from othello_arena.api.own_method import add_method
from othello_arena.api.training import Curve, train
from othello_arena.arena.ladder import Ladder
from othello_arena.arena.match import Tally, play_match
from othello_arena.arena.rating import Rating
from othello_arena.errors import UserError
from othello_arena.games.board import Board
from othello_arena.games.game import ALL_GAMES, Game, get_game
from othello_arena.jit.cancel import Cancel
from othello_arena.players.entry import PlayerEntry
from othello_arena.players.function_player import Function, FunctionPlayer, name_of
from othello_arena.players.loaded import LoadedPlayer, loaded, recently_loaded
from othello_arena.players.player import Player
from othello_arena.players.registry import SCRIPT_PLAYERS, is_taken
from othello_arena.settings import Settings, option
from othello_arena.storage.names import checked_name, name_key

__all__ = [
    "Board",
    "Curve",
    "UserError",
    "add",
    "add_method",
    "aec_env",
    "ask",
    "env",
    "main",
    "match",
    "option",
    "player",
    "rate",
    "train",
    "vector_env",
]


def player(spec: Function | str, game: str = "othello", seed: int | None = None) -> LoadedPlayer:
    """A player that stays loaded, with `move(board)` and `scores(board)`."""
    return LoadedPlayer(spec, get_game(game), seed)


def ask(player: Function | str, board: Board, seed: int | None = None) -> str:
    """The player's move. The last few players that were asked by name stay loaded."""
    game = board.game
    asked = recently_loaded(player, game) if isinstance(player, str) else loaded(player, game)
    return asked.move(board, seed)


def match(
    player: Function | str,
    opponent: Function | str,
    game: str = "othello",
    games: int = 100,
    seed: int | None = None,
) -> Tally:
    """The player's wins, draws and losses, with colours alternating."""
    rules, rng = get_game(game), np.random.default_rng(seed)
    pair = _player(player, rules), _player(opponent, rules)
    return play_match(rules, pair, games, rng, Cancel())


def rate(
    player: Function | str, game: str = "othello", games: int = 100, seed: int | None = None
) -> Rating:
    """On the window's scale, from that many games against each of the nearest levels."""
    rules, rng = get_game(game), np.random.default_rng(seed)
    return Ladder(rules).rate(_player(player, rules), 0.0, games, rng, Cancel())


def add(function: Function, name: str = "", games: Iterable[str] = ALL_GAMES) -> None:
    """Makes it a player by name, in the window too, for as long as this process runs."""
    name = checked_name(name or name_of(function))
    if is_taken(name) and name_key(name) not in SCRIPT_PLAYERS:
        raise UserError(f"There is already a player named {name!r}.")
    summary = (inspect.getdoc(function) or name_of(function)).splitlines()[0]
    ids = tuple(get_game(id).id for id in ([games] if isinstance(games, str) else games))
    SCRIPT_PLAYERS[name_key(name)] = PlayerEntry(
        name,
        name,
        summary,
        ids,
        Settings,
        lambda game, _settings: FunctionPlayer(game, function),
        outside=True,
    )


def _player(player: Function | str, game: Game) -> Player:
    return loaded(player, game).player
