"""A heat map of any model's preference for a move to each cell."""

from functools import cache

import numpy as np

from othello_arena.arena.start_lines import random_positions
from othello_arena.evaluation.evaluator import Model
from othello_arena.games.game import Game
from othello_arena.games.rules import Boards
from othello_arena.jit.cancel import Cancel
from othello_arena.players.methods import load_method
from othello_arena.players.player import HasPolicy, Scorer
from othello_arena.settings import changed, fields

SAMPLES = 1000


def move_heatmap(game: Game, method: str, model: Model, cancel: Cancel) -> dict[int, float]:
    """Return each cell's mean advantage over fixed positions, scaled to lie from -1 to 1.

    A move's advantage is its score, or policy probability, less the mean of the legal moves.
    Cells where nobody can ever play are left out.
    """
    playable = load_method(method)
    one_ply = (
        {"depth": 1} if any(f.name == "depth" for f in fields(playable.player_settings)) else {}
    )
    player = playable.create_player(game, model, changed(playable.player_settings(), one_ply))
    if isinstance(player, HasPolicy):
        scores = player.policy(_samples(game))
    elif isinstance(player, Scorer):
        scores = player.score_moves(_samples(game), cancel)
    else:
        return {}
    advantage = scores - np.nanmean(scores, axis=1, keepdims=True)
    counts = np.isfinite(advantage).sum(axis=0)
    mean = np.nansum(advantage, axis=0) / np.maximum(counts, 1)
    mean /= np.abs(mean).max() or 1.0
    return {cell: float(mean[cell]) for cell in game.cells if counts[cell]}


@cache
def _samples(game: Game) -> Boards:
    rng = np.random.default_rng(0)
    return random_positions(
        game, SAMPLES, rng.integers(len(game.cells) * 3 // 4, size=SAMPLES), rng
    )
