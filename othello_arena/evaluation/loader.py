"""Loads the evaluators that the engine's levels name, from the files in `trained/`."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

from othello_arena.evaluation.evaluator import Evaluator
from othello_arena.evaluation.nnue.network import NnueNetwork
from othello_arena.evaluation.ntuple.network import NTupleNetwork
from othello_arena.games.game import Game
from othello_arena.i18n import _
from othello_arena.resources import bundled
from othello_arena.storage.model_file import (
    SUFFIX,
    ModelFileError,
    Tensors,
    read_info,
    read_tensors,
)

READERS: dict[str, Callable[[Game, Tensors], Evaluator]] = {
    "patterns": NTupleNetwork.from_tensors,
    "nnue": NnueNetwork.from_tensors,
}
"""The kinds of evaluator, by the method that a model file's metadata names."""


def bundled_evaluator(game: Game, name: str) -> Evaluator:
    return read_evaluator(game, evaluator_path(game, name))


def evaluator_path(game: Game, name: str) -> Path:
    """`name` is a path within `trained/`, without its suffix; `{game}` stands for the game's id.

    Every model directly in `trained/` is also listed as an opponent, so an evaluator that is only
    the engine's belongs in `trained/engine/`.
    """
    return bundled("trained") / f"{name.format(game=game.id)}{SUFFIX}"


@cache
def read_evaluator(game: Game, path: Path) -> Evaluator:
    """Read a file once, so that all the levels that name it share its weights."""
    info = read_info(path)
    if info.game != game.id or info.method not in READERS:
        raise ModelFileError(path, _("the engine cannot use it in {game}").format(game=game.id))
    try:
        return READERS[info.method](game, read_tensors(path, "model"))
    except ValueError as error:
        raise ModelFileError(path, str(error)) from error
