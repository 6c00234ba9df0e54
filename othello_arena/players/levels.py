"""The engine's levels in each game, tuned to lie about evenly on the rating scale."""

from othello_arena.players.alphabeta_player import Effort
from othello_arena.search.alphabeta.iterative_deepening import TO_THE_END

FULL_STRENGTH = Effort(TO_THE_END, whim=0.3, seconds=1.0)

LEVELS = {
    "othello": (
        Effort(1, whim=100, greed=12),
        Effort(1, whim=41, greed=4.5),
        Effort(1, whim=20, greed=2),
        Effort(1, whim=7, greed=0.6),
        Effort(2, exact=4, whim=5, greed=0.3),
        Effort(3, exact=8, whim=2.8),
        Effort(4, exact=12, whim=0.6),
        Effort(7, exact=14, whim=0.6),
        Effort(10, exact=20, whim=0.4),
        FULL_STRENGTH,
    ),
    "othello6": (
        Effort(1, whim=150, greed=12),
        Effort(1, whim=52, greed=6),
        Effort(1, whim=28, greed=3),
        Effort(1, whim=15, greed=1),
        Effort(1, whim=6.5, greed=0.3),
        Effort(2, whim=6),
        Effort(3, exact=6, whim=3.5),
        Effort(4, exact=10, whim=1.5),
        Effort(6, exact=14, whim=0.7),
        FULL_STRENGTH,
    ),
    "othello4": (
        Effort(1, whim=54, greed=2),
        Effort(1, whim=27),
        FULL_STRENGTH,
    ),
    "connect4": (
        Effort(1, whim=800),
        Effort(1, whim=150),
        Effort(1, whim=80),
        Effort(1, whim=47),
        Effort(2, whim=37),
        Effort(2, whim=18),
        Effort(3, whim=10),
        Effort(4, whim=3.5),
        Effort(8, whim=1.5),
        FULL_STRENGTH,
    ),
    "connect3": (
        Effort(1, whim=600),
        Effort(1, whim=150),
        FULL_STRENGTH,
    ),
}
