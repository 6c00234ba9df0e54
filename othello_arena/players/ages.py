"""A trained opponent as it plays at each age, from the newborn on."""

import math
from bisect import bisect_right
from collections.abc import Callable
from pathlib import Path

from othello_arena.evaluation.evaluator import Model
from othello_arena.games.game import GAMES
from othello_arena.players.blend import blend
from othello_arena.players.methods import load_method
from othello_arena.players.player import Player
from othello_arena.players.random_player import random_player
from othello_arena.players.trained import load_model
from othello_arena.settings import Settings, changed
from othello_arena.storage.model_file import ModelInfo, SnapshotInfo, read_info
from othello_arena.storage.snapshots import blended_from, nearest

DEPTH_SHARES = (0.0, 0.03, 0.1, 0.35, 1.0)
"""The shares of its infancy at which a model searches 0, 1, 2 and 3 plies, and then in full.
Stored ratings depend on these. A full search would make even empty weights beat a beginner."""
SEARCH_LIMITS = ("depth", "exact", "seconds", "clock")


def player_after(
    info: ModelInfo, model: Model, games: int | None, settings: Settings | None = None
) -> Player:
    """Build the player for the weights that a model had after that many games.

    In infancy it blends the two nearest depths, by the logarithm of its games. Depth 0 is random
    play. A search limit among the settings replaces all this.
    """
    game, method = GAMES[info.game], load_method(info.method)
    chosen = method.player_settings() if settings is None else settings
    limited = any(getattr(chosen, limit, None) is not None for limit in SEARCH_LIMITS)
    if games is None or games >= info.infancy or limited or not hasattr(chosen, "depth"):
        return method.create_player(game, model, chosen)

    def searching(depth: int) -> Player:
        if depth == 0:
            return random_player(game)
        in_full = depth == len(DEPTH_SHARES) - 1
        return method.create_player(
            game, model, changed(chosen, {} if in_full else {"depth": depth})
        )

    depth = bisect_right(DEPTH_SHARES, games / info.infancy) - 1
    start, end = (math.log1p(share * info.infancy) for share in DEPTH_SHARES[depth : depth + 2])
    share = (math.log1p(games) - start) / (end - start)
    return blend(searching(depth), searching(depth + 1), share)


def player_at(
    info: ModelInfo, age: SnapshotInfo | None, with_weights: Callable[[SnapshotInfo | None], Player]
) -> Player:
    """Build a snapshot's player from those of snapshots with weights. None is the kept one."""
    if age is None or age.blend is None:
        return with_weights(age)
    before, after = blended_from(info.ages, age)
    weaker = with_weights(before) if before else random_player(GAMES[info.game])
    return blend(weaker, with_weights(after), age.blend) if age.blend else weaker


def stored_player(path: Path, settings: Settings, seconds: float | None = None) -> Player:
    """Load a model file's player, or that of its snapshot nearest to that training time."""
    info = read_info(path)

    def with_weights(age: SnapshotInfo | None) -> Player:
        model = load_model(path, age.seconds if age else None)
        return player_after(info, model, (age or info.kept).games, settings)

    return player_at(
        info, None if seconds is None else nearest(info, info.ages, seconds), with_weights
    )
