"""The table of learning methods, and what playing a trained model needs from its method."""

import pkgutil
from collections.abc import Callable
from typing import Any, Protocol

from othello_arena.evaluation.evaluator import Model
from othello_arena.games.game import Game
from othello_arena.players.player import Player
from othello_arena.settings import Settings
from othello_arena.storage.model_file import Tensors


class PlayableMethod(Protocol):
    """The part of `learning.learner.Method` that reads and plays a model."""

    @property
    def name(self) -> str: ...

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


METHODS: dict[str, str | PlayableMethod] = {
    "patterns": "othello_arena.learning.patterns:METHOD",
    "q-learning": "othello_arena.learning.q_learning:METHOD",
    "genetic": "othello_arena.learning.genetic:METHOD",
    "dqn": "othello_arena.learning.dqn:METHOD",
    "alphazero": "othello_arena.learning.alphazero:METHOD",
    "nnue": "othello_arena.learning.nnue:METHOD",
}
"""Each `learning.learner.Method` by name, or the `module:attribute` to import it from on demand."""
BUILT_IN_METHODS = tuple(METHODS)


def register_method(method: PlayableMethod) -> None:
    """Add a `learning.learner.Method` for as long as this process runs.

    It takes the place of one that was added under that name, as when a notebook's cell runs again.
    """
    if method.name in BUILT_IN_METHODS:
        raise ValueError(f"There is already a method named {method.name!r}.")
    METHODS[method.name] = method


def load_method(name: str) -> PlayableMethod:
    entry = METHODS[name]
    return pkgutil.resolve_name(entry) if isinstance(entry, str) else entry
