"""The `q-learning` method: tabular Q-learning."""

from typing import Any

import numpy as np

from othello_arena.games.game import ALL_GAMES, Game
from othello_arena.i18n import N_, _
from othello_arena.learning.learner import Learner, Method, MetricGroup
from othello_arena.learning.q_learning.model import QTable
from othello_arena.learning.q_learning.player import table_player
from othello_arena.learning.q_learning.settings import CLASSIC, QSettings
from othello_arena.players.alphabeta_player import SearchSettings

SMALL_GAMES = ("othello4", "connect3")


def _create(game: Game, settings: QSettings, rng: np.random.Generator, **extras: Any) -> Learner:
    from othello_arena.learning.q_learning.learner import QLearner

    return QLearner(game, settings, rng, **extras)


def _caution(game: Game) -> str | None:
    if game.id in SMALL_GAMES:
        return None
    return _(
        "A table learns each position by itself, and this game has so many that it will hardly "
        "meet one twice. It will stay weak. Patterns learns this game in seconds."
    )


METHOD = Method(
    name="q-learning",
    title=N_("Q-learning"),
    description=N_(
        "Reinforcement learning at its plainest: a table of how well each move has turned out. "
        "It masters the small boards."
    ),
    games=ALL_GAMES,
    presets={"default": QSettings(), "classic": CLASSIC},
    rounds="games",
    charts=(
        MetricGroup(
            N_("Table size"), {"entries": N_("Entries")}, N_("How many moves it has an opinion of.")
        ),
        MetricGroup(
            N_("Exploration"),
            {"epsilon": N_("Epsilon")},
            N_("How often it tries a random move (epsilon-greedy)."),
        ),
    ),
    create=_create,
    # Afterstates would give one Q to moves that a user's reward may tell apart.
    extras={"reward": {"merge": False}},
    caution=_caution,
    read_model=QTable.from_tensors,
    create_player=table_player,
    player_description=N_("Looks up each move in a table of how it has turned out before."),
    player_settings=SearchSettings,
)
