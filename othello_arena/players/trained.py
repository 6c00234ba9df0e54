"""Trained opponents: from a model file to a player, for each method."""

from functools import lru_cache
from pathlib import Path

from othello_arena.evaluation.evaluator import Model
from othello_arena.games.game import GAMES, Game
from othello_arena.i18n import _
from othello_arena.players.methods import METHODS, load_method
from othello_arena.players.player import Player
from othello_arena.resources import bundled
from othello_arena.storage.model_file import (
    SUFFIX,
    ModelFileError,
    ModelInfo,
    read_info,
    read_tensors,
)
from othello_arena.storage.names import MAX_NAME_LENGTH
from othello_arena.storage.notices import printable
from othello_arena.storage.snapshots import nearest_age, read_snapshot


def player_of(game: Game, method: str, model: Model) -> Player:
    """The model as it plays when the user sets nothing."""
    playable = load_method(method)
    return playable.create_player(game, model, playable.player_settings())


def bundled_path(game: Game, method: str) -> Path:
    return bundled("trained") / f"{game.id}-{method}{SUFFIX}"


def missing_method(info: ModelInfo) -> str | None:
    """Say why the model cannot play, if its method is not loaded. No file can load one."""
    if info.method in METHODS:
        return None
    return _(
        "its method, '{method}', is not loaded; start the program from the script that adds it"
    ).format(method=printable(info.method[:MAX_NAME_LENGTH]))


def load_model(path: Path, age: float | None = None) -> Model:
    """With an age, the kept snapshot that is nearest to it."""
    info = read_info(path)
    if info.game not in GAMES:
        raise ModelFileError(path, _("this version does not know its game or method"))
    if reason := missing_method(info):
        raise ModelFileError(path, reason)
    kept = None if age is None else nearest_age(info, age)
    try:
        tensors = read_snapshot(path, kept) if kept else read_tensors(path, "model")
        return load_method(info.method).read_model(GAMES[info.game], tensors)
    except ValueError as error:
        raise ModelFileError(path, str(error)) from error


def verify(path: Path, info: ModelInfo) -> None:
    """Raises ModelFileError unless the model would load."""
    _verify_once(path, info.saved_at)


@lru_cache(maxsize=4096)
def _verify_once(path: Path, saved_at: float) -> None:
    load_model(path)
