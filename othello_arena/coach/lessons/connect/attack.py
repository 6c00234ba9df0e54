"""Attacking in Connect: the middle, double threats and stacked threats."""

from othello_arena.coach.lessons import goals, marks
from othello_arena.coach.lessons.lesson import Lesson, Step, Task
from othello_arena.i18n import N_

FINISH = N_("Yellow could block only one. Win with the other.")
ON_TOP = N_("Yellow had to block, and made a step for you. Win on top of it.")

MIDDLE = Lesson(
    "middle",
    N_("The middle"),
    N_("The middle is part of the most lines."),
    N_(
        "A cell in a corner is part of only 3 lines of four. A cell in the very middle is part of "
        "13. Early on, put your discs where they have the most ways to win."
    ),
    (
        Task(
            "",
            Step(
                goals.most_lines,
                "4",
                N_(
                    "You are Red, and Red goes first. Which cell on the bottom row is part of the "
                    "most lines?"
                ),
            ),
            praise=N_(
                "Seven lines. Computers have proved that this is the only first move that wins "
                "against perfect play."
            ),
            markers=[marks.line_counts],
        ),
        Task(
            "4",
            Step(
                goals.most_lines,
                "4",
                N_(
                    "Now you are Yellow. A line with a red disc in it is no use to you. Where do "
                    "you have the most left?"
                ),
            ),
            praise=N_(
                "Nine lines, right on top. Do not let your opponent have the middle column alone."
            ),
            markers=[marks.line_counts],
        ),
        Task(
            "4355",
            Step(
                goals.most_lines,
                "5",
                N_(
                    "You are Red again. Height matters too, so the middle column is not always "
                    "best. Which cell has the most lines now?"
                ),
            ),
            praise=N_("The best cells are near the middle both ways: across, and up and down."),
            markers=[marks.line_counts],
        ),
    ),
    ("open_lines",),
)

DOUBLE_THREATS = Lesson(
    "double-threats",
    N_("Double threats"),
    N_("Two threats at once cannot both be blocked."),
    N_(
        "One threat is easy to block. But if a single move makes two, your opponent can block only "
        "one of them, and you win with the other."
    ),
    (
        Task(
            "2233",
            Step(
                goals.win_soonest,
                "4",
                N_("Make three in a row with an empty cell at each end."),
                "5",
            ),
            Step(goals.connect_now, "1", FINISH),
            praise=N_("Three with both ends open is the simplest trap there is."),
            markers=[marks.threats],
        ),
        Task(
            "445",
            Step(
                goals.stop_double,
                "3 6",
                N_(
                    "You are Yellow, and Red is setting that same trap on the bottom row. Stop it "
                    "now, before it is too late."
                ),
            ),
            praise=N_(
                "Just in time. Two in a row with room on both sides must be stopped at once."
            ),
            markers=[marks.threats],
        ),
        Task(
            "45353554",
            Step(
                goals.win_soonest,
                "2",
                N_(
                    "You are Red again. Find the disc that joins two lines at once, one across and "
                    "one diagonal."
                ),
                "1",
            ),
            Step(goals.connect_now, "4", FINISH),
            praise=N_("Look for cells where two of your lines cross."),
            markers=[marks.threats],
        ),
    ),
    ("double_threat",),
)

STACKED_THREATS = Lesson(
    "stacked-threats",
    N_("Stacked threats"),
    N_("When they block one, you win on top."),
    N_(
        "Two threats in one column, one right above the other, are deadly. When your opponent "
        "blocks the lower one, that very disc lifts you up to the upper one."
    ),
    (
        Task(
            "272553327555",
            Step(
                goals.win_soonest,
                "4",
                N_(
                    "Your two threats are ringed, one above the other. For once, play right under "
                    "them."
                ),
                "4",
            ),
            Step(goals.connect_now, "4", ON_TOP),
            praise=N_("Yellow lost by blocking, and would have lost by not blocking."),
            markers=[marks.threats],
        ),
        Task(
            "5453421445",
            Step(
                goals.win_soonest,
                "2",
                N_("Now build the stack yourself. One disc makes two threats in column 3."),
                "3",
            ),
            Step(goals.connect_now, "3", ON_TOP),
            praise=N_("One line across and one diagonal, ending one above the other."),
            markers=[marks.threats],
        ),
        Task(
            "43354333",
            Step(
                goals.win_soonest,
                "4",
                N_("This one takes three moves. Begin with a threat that Yellow must block."),
                "4",
            ),
            Step(goals.win_soonest, "5", N_("Now make two threats in the same column."), "6"),
            Step(goals.connect_now, "6", ON_TOP),
            praise=N_("Yellow never had a choice. Stacked threats win a great many games."),
            markers=[marks.threats],
        ),
    ),
)
