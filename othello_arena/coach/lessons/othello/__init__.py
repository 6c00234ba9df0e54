"""The Othello course."""

from othello_arena.coach.lessons.lesson import Chapter
from othello_arena.coach.lessons.othello import corners, midgame, rules, whole_game
from othello_arena.i18n import N_

CHAPTERS = (
    Chapter(N_("The rules"), (rules.FLIPPING, rules.PASSING, rules.COUNTING)),
    Chapter(N_("Around the corners"), (corners.CORNERS, corners.X_SQUARES, corners.STABLE_DISCS)),
    Chapter(N_("The middle of the game"), (midgame.MOBILITY, midgame.QUIET_MOVES, midgame.EDGES)),
    Chapter(
        N_("From start to finish"), (whole_game.OPENINGS, whole_game.PARITY, whole_game.ENDINGS)
    ),
)
