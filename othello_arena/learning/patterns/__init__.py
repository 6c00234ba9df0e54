"""The `patterns` method: TD(lambda) learning of an n-tuple network."""

import numpy as np

from othello_arena.evaluation.ntuple.network import NTupleNetwork
from othello_arena.games.game import ALL_GAMES, Game
from othello_arena.i18n import N_
from othello_arena.learning.learner import Learner, Method, MetricGroup
from othello_arena.learning.patterns.settings import PatternSettings
from othello_arena.players.alphabeta_player import AlphaBetaPlayer, SearchLimits, SearchSettings
from othello_arena.players.player import Player


def _create(game: Game, settings: PatternSettings, rng: np.random.Generator) -> Learner:
    from othello_arena.learning.patterns.learner import PatternLearner

    return PatternLearner(game, settings, rng)


def _create_player(game: Game, model: NTupleNetwork, settings: SearchSettings) -> Player:
    default = SearchLimits(depth=4, exact=10 if game.id == "othello" else 0, eval_noise=0.4)
    return AlphaBetaPlayer(game, model, settings.limits(default), wipe_out_guard=True)


METHOD = Method(
    name="patterns",
    title=N_("Patterns"),
    description=N_(
        "Reinforcement learning: it plays itself and learns which shapes of discs win. The "
        "fastest way to a strong opponent."
    ),
    games=ALL_GAMES,
    presets={"default": PatternSettings()},
    rounds="games",
    infancy=10_000,
    charts=(
        MetricGroup(
            N_("Prediction error"),
            {"error": N_("Error")},
            N_("How far its guesses miss what it then finds out."),
        ),
    ),
    create=_create,
    read_model=NTupleNetwork.from_tensors,
    create_player=_create_player,
    player_description=N_("Knows which shapes of discs win, and looks four moves ahead."),
    player_settings=SearchSettings,
)
