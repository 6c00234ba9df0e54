"""A picture of what any model has learned: how much it likes a move to each cell."""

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
    """From -1 to 1: how far a move there beats the other moves, on average over fixed positions.

    Cells where nobody can ever play are left out.
    """
    playable = load_method(method)
    at_a_glance = (
        {"depth": 1} if any(f.name == "depth" for f in fields(playable.player_settings)) else {}
    )
    player = playable.create_player(game, model, changed(playable.player_settings(), at_a_glance))
    if isinstance(player, HasPolicy):
        scores = player.policy(_samples(game))
    elif isinstance(player, Scorer):
        scores = player.score_moves(_samples(game), cancel)
    else:
        return {}
    lead = scores - np.nanmean(scores, axis=1, keepdims=True)
    met = np.isfinite(lead).sum(axis=0)
    worth = np.nansum(lead, axis=0) / np.maximum(met, 1)
    worth /= np.abs(worth).max() or 1.0
    return {cell: float(worth[cell]) for cell in game.cells if met[cell]}


@cache
def _samples(game: Game) -> Boards:
    rng = np.random.default_rng(0)
    return random_positions(
        game, SAMPLES, rng.integers(len(game.cells) * 3 // 4, size=SAMPLES), rng
    )
