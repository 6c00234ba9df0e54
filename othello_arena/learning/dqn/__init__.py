"""The `dqn` method: a deep Q-network with experience replay and a target network."""

from typing import Any

import numpy as np

from othello_arena.games.encoding import encode
from othello_arena.games.game import ALL_GAMES, Game, boards_of
from othello_arena.i18n import N_, _
from othello_arena.learning.common.torch_loader import load_torch
from othello_arena.learning.dqn.graph import GRAPH, GraphModel
from othello_arena.learning.dqn.model import QNetworkWeights
from othello_arena.learning.dqn.settings import CLASSIC, DqnSettings
from othello_arena.learning.learner import Learner, Method, MetricGroup, StepContext
from othello_arena.players.player import Player
from othello_arena.settings import Settings
from othello_arena.storage.model_file import Tensors


def _create(game: Game, settings: DqnSettings, rng: np.random.Generator, **extras: Any) -> Learner:
    load_torch(to_learn=True)
    from othello_arena.learning.dqn.learner import DqnLearner

    return DqnLearner(game, settings, rng, **extras)


def _read_model(game: Game, tensors: Tensors) -> QNetworkWeights | GraphModel:
    if GRAPH in tensors:
        return GraphModel.from_tensors(tensors)
    return QNetworkWeights.from_tensors(game, tensors)


def _create_player(game: Game, model: QNetworkWeights | GraphModel, _settings: Settings) -> Player:
    load_torch()
    from othello_arena.learning.common.device import CPU
    from othello_arena.learning.dqn.graph_runner import GraphQFunction
    from othello_arena.learning.dqn.network import QFunction
    from othello_arena.learning.dqn.player import DqnPlayer

    if isinstance(model, GraphModel):
        return DqnPlayer(GraphQFunction(game, model))
    return DqnPlayer(QFunction(model, CPU))


def _compile_kernels(game: Game, context: StepContext) -> None:
    from othello_arena.learning.common.transitions import all_action_transitions, augment

    encode(game, boards_of(game.start))
    _indices, transitions = all_action_transitions(game, boards_of(game.start))
    augment(game, transitions, context.rng)


def _caution(game: Game) -> str | None:
    if game.id in ("othello4", "connect3"):
        return None
    return _(
        "On a board this large a deep Q-network needs many minutes to play well. Patterns learns "
        "this game in seconds."
    )


METHOD = Method(
    name="dqn",
    title=N_("Deep Q-network"),
    description=N_(
        "A neural network learns from remembered games (experience replay) what each move is worth."
    ),
    games=ALL_GAMES,
    presets={"default": DqnSettings(), "classic": CLASSIC},
    rounds="episodes",
    charts=(
        MetricGroup(
            N_("Loss"),
            {"loss": N_("Loss")},
            N_("How far its guesses miss their targets (TD error, squared)."),
        ),
        MetricGroup(
            N_("Exploration"),
            {"epsilon": N_("Epsilon")},
            N_("How often it tries a random move (epsilon-greedy)."),
        ),
    ),
    create=_create,
    # A user's reward may not be symmetric, and it needs the reply that only a played move has.
    extras={"reward": {"every_move": False, "mirror": False}, "network": {}},
    caution=_caution,
    needs_torch=True,
    compile_kernels=_compile_kernels,
    read_model=_read_model,
    create_player=_create_player,
    player_description=N_("A neural network picks a move without looking ahead."),
)
