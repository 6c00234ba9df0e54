"""The engine's levels in each game, tuned to lie about evenly on the rating scale."""

from othello_arena.players.alphabeta_player import SearchLimits
from othello_arena.search.alphabeta.iterative_deepening import TO_THE_END

FULL_STRENGTH = SearchLimits(TO_THE_END, eval_noise=0.3, seconds=1.0)

LEVELS = {
    "othello": (
        SearchLimits(1, eval_noise=100, flip_bias=12),
        SearchLimits(1, eval_noise=41, flip_bias=4.5),
        SearchLimits(1, eval_noise=20, flip_bias=2),
        SearchLimits(1, eval_noise=7, flip_bias=0.6),
        SearchLimits(2, exact=4, eval_noise=5, flip_bias=0.3),
        SearchLimits(3, exact=8, eval_noise=2.8),
        SearchLimits(4, exact=12, eval_noise=0.6),
        SearchLimits(7, exact=14, eval_noise=0.6),
        SearchLimits(10, exact=20, eval_noise=0.4),
        FULL_STRENGTH,
    ),
    "othello6": (
        SearchLimits(1, eval_noise=150, flip_bias=12),
        SearchLimits(1, eval_noise=52, flip_bias=6),
        SearchLimits(1, eval_noise=28, flip_bias=3),
        SearchLimits(1, eval_noise=15, flip_bias=1),
        SearchLimits(1, eval_noise=6.5, flip_bias=0.3),
        SearchLimits(2, eval_noise=6),
        SearchLimits(3, exact=6, eval_noise=3.5),
        SearchLimits(4, exact=10, eval_noise=1.5),
        SearchLimits(6, exact=14, eval_noise=0.7),
        FULL_STRENGTH,
    ),
    "othello4": (
        SearchLimits(1, eval_noise=54, flip_bias=2),
        SearchLimits(1, eval_noise=27),
        FULL_STRENGTH,
    ),
    "connect4": (
        SearchLimits(1, eval_noise=800),
        SearchLimits(1, eval_noise=150),
        SearchLimits(1, eval_noise=80),
        SearchLimits(1, eval_noise=47),
        SearchLimits(2, eval_noise=37),
        SearchLimits(2, eval_noise=18),
        SearchLimits(3, eval_noise=10),
        SearchLimits(4, eval_noise=3.5),
        SearchLimits(8, eval_noise=1.5),
        FULL_STRENGTH,
    ),
    "connect3": (
        SearchLimits(1, eval_noise=600),
        SearchLimits(1, eval_noise=150),
        FULL_STRENGTH,
    ),
}
