"""Trained opponents: from a model file to a player, for each method."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from othello_arena.evaluation.evaluator import Model
from othello_arena.evaluation.ntuple.network import NTupleNetwork
from othello_arena.games.game import GAMES, Game
from othello_arena.i18n import N_, _
from othello_arena.learning.alphazero.model import PolicyValueWeights
from othello_arena.learning.alphazero.player import AlphaZeroPlayer, PlayerSettings
from othello_arena.learning.common.torch_loader import load_torch
from othello_arena.learning.dqn.model import QNetworkWeights
from othello_arena.learning.genetic.model import FeatureNet
from othello_arena.learning.q_learning.model import QTable
from othello_arena.learning.q_learning.player import table_player
from othello_arena.players.alphabeta_player import AlphaBetaPlayer, SearchLimits, SearchSettings
from othello_arena.players.player import Player
from othello_arena.resources import bundled
from othello_arena.settings import Settings
from othello_arena.storage.model_file import (
    SUFFIX,
    ModelFileError,
    ModelInfo,
    Tensors,
    read_info,
    read_tensors,
)
from othello_arena.storage.snapshots import nearest_age, read_snapshot


@dataclass(frozen=True)
class Kind:
    """How the models of one learning method are read and played."""

    title: str
    description: str
    read: Callable[[Game, Tensors], Model]
    """Raises ValueError unless the tensors are safe to play with in that game."""
    settings: type[Settings]
    player: Callable[[Game, Any, Any], Player]
    """Takes the model and the settings."""


def _pattern_player(game: Game, model: Model, settings: SearchSettings) -> Player:
    usual = SearchLimits(depth=4, exact=10 if game.id == "othello" else 0, eval_noise=0.4)
    return AlphaBetaPlayer(game, model, settings.limits(usual))


def _evolved_player(game: Game, model: Model, settings: SearchSettings) -> Player:
    return AlphaBetaPlayer(game, model, settings.limits(SearchLimits(depth=1, eval_noise=0.1)))


def _network_player(game: Game, model: QNetworkWeights, _settings: Settings) -> Player:
    load_torch()
    from othello_arena.learning.common.device import CPU
    from othello_arena.learning.dqn.network import QNetwork
    from othello_arena.learning.dqn.player import DqnPlayer

    return DqnPlayer(QNetwork(game, model, CPU))


def _guided_player(game: Game, model: PolicyValueWeights, settings: PlayerSettings) -> Player:
    load_torch()
    from othello_arena.learning.alphazero.network import NetworkEvaluator
    from othello_arena.learning.common.device import quickest_cpu

    return AlphaZeroPlayer(game, NetworkEvaluator(game, model, quickest_cpu()), settings)


KINDS = {
    "patterns": Kind(
        N_("Patterns"),
        N_("Knows which shapes of discs win, and looks four moves ahead."),
        NTupleNetwork.from_tensors,
        SearchSettings,
        _pattern_player,
    ),
    "q-learning": Kind(
        N_("Q-learning"),
        N_("Looks up each move in a table of how it has turned out before."),
        QTable.from_tensors,
        SearchSettings,
        table_player,
    ),
    "genetic": Kind(
        N_("Evolved network"),
        N_("A tiny network, bred over generations, judges each move."),
        FeatureNet.from_tensors,
        SearchSettings,
        _evolved_player,
    ),
    "dqn": Kind(
        N_("Deep Q-network"),
        N_("A neural network picks a move without looking ahead."),
        QNetworkWeights.from_tensors,
        Settings,
        _network_player,
    ),
    "alphazero": Kind(
        N_("AlphaZero"),
        N_("A neural network's hunches guide its search."),
        PolicyValueWeights.from_tensors,
        PlayerSettings,
        _guided_player,
    ),
}


def player_of(game: Game, method: str, model: Model) -> Player:
    """The model as it plays when the user sets nothing."""
    kind = KINDS[method]
    return kind.player(game, model, kind.settings())


def bundled_path(game: Game, method: str) -> Path:
    return bundled("trained") / f"{game.id}-{method}{SUFFIX}"


def load_model(path: Path, age: float | None = None) -> Model:
    """With an age, the kept snapshot that is nearest to it."""
    info = read_info(path)
    if info.game not in GAMES or info.method not in KINDS:
        raise ModelFileError(path, _("this version does not know its game or method"))
    kept = None if age is None else nearest_age(info, age)
    try:
        tensors = read_snapshot(path, kept) if kept else read_tensors(path, "model")
        return KINDS[info.method].read(GAMES[info.game], tensors)
    except ValueError as error:
        raise ModelFileError(path, str(error)) from error


def verify(path: Path, info: ModelInfo) -> None:
    """Raises ModelFileError unless the model would load."""
    _verify_once(path, info.saved_at)


@lru_cache(maxsize=4096)
def _verify_once(path: Path, saved_at: float) -> None:
    load_model(path)
