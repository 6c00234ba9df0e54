"""The `nnue` method: a small neural network on patterns, trained on its own searches."""

import numpy as np

from othello_arena.evaluation.nnue.network import NnueNetwork
from othello_arena.games.game import OTHELLO_GAMES, Game
from othello_arena.i18n import N_
from othello_arena.learning import patterns
from othello_arena.learning.learner import Learner, Method
from othello_arena.learning.nnue.settings import NnueSettings


def _create(game: Game, settings: NnueSettings, rng: np.random.Generator) -> Learner:
    from othello_arena.learning.nnue.learner import NnueLearner

    return NnueLearner(game, settings, rng)


METHOD = Method(
    name="nnue",
    title=N_("NNUE"),
    description=N_(
        "A small neural network that learns from its own search how patterns combine. The "
        "strongest method, given a night to train."
    ),
    games=OTHELLO_GAMES,
    presets={"default": NnueSettings()},
    rounds="games",
    charts=patterns.METHOD.charts,
    create=_create,
    read_model=NnueNetwork.from_tensors,
    create_player=patterns.METHOD.create_player,
    player_description=N_("Judges positions with a small network, and looks four moves ahead."),
    player_settings=patterns.METHOD.player_settings,
    first_run_only=("start_from",),
)
