"""The one table of learning methods, and what playing a trained model needs from its method."""

import pkgutil
from collections.abc import Callable
from typing import Any, Protocol, cast

from othello_arena.evaluation.evaluator import Model
from othello_arena.games.game import Game
from othello_arena.players.player import Player
from othello_arena.settings import Settings
from othello_arena.storage.model_file import Tensors

METHODS = {
    "patterns": "othello_arena.learning.patterns:METHOD",
    "q-learning": "othello_arena.learning.q_learning:METHOD",
    "genetic": "othello_arena.learning.genetic:METHOD",
    "dqn": "othello_arena.learning.dqn:METHOD",
    "alphazero": "othello_arena.learning.alphazero:METHOD",
}
"""Where each `learning.learner.Method` is, by its name. A module is imported on first use."""


class PlayableMethod(Protocol):
    """The part of `learning.learner.Method` that reads and plays a model."""

    @property
    def title(self) -> str: ...

    @property
    def player_description(self) -> str: ...

    @property
    def player_settings(self) -> type[Settings]: ...

    @property
    def read_model(self) -> Callable[[Game, Tensors], Model]: ...

    @property
    def create_player(self) -> Callable[[Game, Any, Any], Player]: ...


def register_method(name: str, location: str) -> None:
    """Add a method for as long as this process runs. `location` is `"module:ATTRIBUTE"`."""
    if METHODS.setdefault(name, location) != location:
        raise ValueError(f"There is already a method named {name!r}.")


def load_method(name: str) -> PlayableMethod:
    return cast(PlayableMethod, pkgutil.resolve_name(METHODS[name]))
