"""The engine's levels in each game, tuned to lie about evenly on the rating scale."""

from typing import NamedTuple

from othello_arena.games.game import Game
from othello_arena.players.alphabeta_player import SearchLimits
from othello_arena.search.alphabeta.iterative_deepening import TO_THE_END


class Level(NamedTuple):
    """Ratings and stored results refer to a level, so a released one keeps its strength."""

    evaluator: str
    """The name of its file, as `bundled_evaluator` takes it."""
    limits: SearchLimits


PATTERNS = "{game}-patterns"
FULL_STRENGTH = SearchLimits(TO_THE_END, eval_noise=0.3, seconds=1.0)
CHAMPION = Level("engine/{game}-champion", FULL_STRENGTH._replace(eval_noise=0.1, enhanced=True))

ENGINE_LEVELS = {
    "othello": (
        Level(PATTERNS, SearchLimits(1, eval_noise=100, flip_bias=12)),
        Level(PATTERNS, SearchLimits(1, eval_noise=41, flip_bias=4.5)),
        Level(PATTERNS, SearchLimits(1, eval_noise=20, flip_bias=2)),
        Level(PATTERNS, SearchLimits(1, eval_noise=7, flip_bias=0.6)),
        Level(PATTERNS, SearchLimits(2, exact=4, eval_noise=5, flip_bias=0.3)),
        Level(PATTERNS, SearchLimits(3, exact=8, eval_noise=2.8)),
        Level(PATTERNS, SearchLimits(4, exact=12, eval_noise=0.6)),
        Level(PATTERNS, SearchLimits(7, exact=14, eval_noise=0.6)),
        Level(PATTERNS, SearchLimits(10, exact=20, eval_noise=0.4)),
        Level(PATTERNS, FULL_STRENGTH),
        CHAMPION,
    ),
    "othello6": (
        Level(PATTERNS, SearchLimits(1, eval_noise=150, flip_bias=12)),
        Level(PATTERNS, SearchLimits(1, eval_noise=52, flip_bias=6)),
        Level(PATTERNS, SearchLimits(1, eval_noise=28, flip_bias=3)),
        Level(PATTERNS, SearchLimits(1, eval_noise=15, flip_bias=1)),
        Level(PATTERNS, SearchLimits(1, eval_noise=6.5, flip_bias=0.3)),
        Level(PATTERNS, SearchLimits(2, eval_noise=6)),
        Level(PATTERNS, SearchLimits(3, exact=6, eval_noise=3.5)),
        Level(PATTERNS, SearchLimits(4, exact=10, eval_noise=1.5)),
        Level(PATTERNS, SearchLimits(6, exact=14, eval_noise=0.7)),
        Level(PATTERNS, FULL_STRENGTH),
    ),
    "othello4": (
        Level(PATTERNS, SearchLimits(1, eval_noise=54, flip_bias=2)),
        Level(PATTERNS, SearchLimits(1, eval_noise=27)),
        Level(PATTERNS, FULL_STRENGTH),
    ),
    "connect4": (
        Level(PATTERNS, SearchLimits(1, eval_noise=800)),
        Level(PATTERNS, SearchLimits(1, eval_noise=150)),
        Level(PATTERNS, SearchLimits(1, eval_noise=80)),
        Level(PATTERNS, SearchLimits(1, eval_noise=47)),
        Level(PATTERNS, SearchLimits(2, eval_noise=37)),
        Level(PATTERNS, SearchLimits(2, eval_noise=18)),
        Level(PATTERNS, SearchLimits(3, eval_noise=10)),
        Level(PATTERNS, SearchLimits(4, eval_noise=3.5)),
        Level(PATTERNS, SearchLimits(8, eval_noise=1.5)),
        Level(PATTERNS, FULL_STRENGTH),
    ),
    "connect3": (
        Level(PATTERNS, SearchLimits(1, eval_noise=600)),
        Level(PATTERNS, SearchLimits(1, eval_noise=150)),
        Level(PATTERNS, FULL_STRENGTH),
    ),
}
"""By game, from level 1."""


def level_specs(game: Game) -> dict[str, SearchLimits]:
    """Return each level's limits by its spec, such as `engine:level=1`, from the easiest."""
    levels = enumerate(ENGINE_LEVELS[game.id], 1)
    return {f"engine:level={number}": level.limits for number, level in levels}
