"""The ratings to which an opponent trains in order to keep up with the user."""

from othello_arena.arena.roster import measured_ratings
from othello_arena.games.game import Game
from othello_arena.play.user_rating import UserRating
from othello_arena.storage.model_file import ModelInfo

LIMIT_SECONDS = 300.0
"""After this it stops, even short of the rating."""
MIN_STEP, MAX_STEP = 30, 150


def level_of(game: Game, user: UserRating | None) -> float:
    """Return the user's rating. Someone without one is put halfway from Random to level 1."""
    if user is None:
        return measured_ratings(game)["engine:level=1"].value / 2
    return max(user.rating.value, 0.0)


def comeback_rating(info: ModelInfo, user: UserRating | None) -> float:
    """Return the goal after a loss. It is only a step up, since one win inflates a new rating."""
    behind = user.rating.value - info.rating if user else 0.0
    return info.rating + min(max(behind, MIN_STEP), MAX_STEP)
