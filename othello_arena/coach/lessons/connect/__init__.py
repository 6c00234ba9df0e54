"""The Connect course, which is taught on the board of Connect Four."""

from othello_arena.coach.lessons.connect import attack, basics, planning
from othello_arena.coach.lessons.lesson import Chapter
from othello_arena.i18n import N_

CHAPTERS = (
    Chapter(N_("First steps"), (basics.FOUR_IN_A_ROW, basics.BLOCKING, basics.LOOK_ABOVE)),
    Chapter(N_("Attacking"), (attack.MIDDLE, attack.DOUBLE_THREATS, attack.STACKED_THREATS)),
    Chapter(
        N_("Thinking ahead"), (planning.FORCING_MOVES, planning.WAITING, planning.ODD_AND_EVEN)
    ),
)
