"""Connect's first steps: making four, blocking, and the cell above."""

from othello_arena.coach.lessons import goals, marks
from othello_arena.coach.lessons.lesson import Lesson, Step, Task
from othello_arena.i18n import N_

FOUR_IN_A_ROW = Lesson(
    "four-in-a-row",
    N_("Four in a row"),
    N_("Across, up or diagonally: four wins."),
    N_(
        "Take turns to drop a disc into a column. It falls as far as it can. The first to get four "
        "in a straight line wins, and a full board with no line is a draw."
    ),
    (
        Task(
            "445566",
            Step(
                goals.connect_now,
                "3 7",
                N_(
                    "You are Red, and you have three side by side. Choose a column that makes it "
                    "four."
                ),
            ),
            praise=N_("Four across, and you win!"),
        ),
        Task(
            "434745",
            Step(goals.connect_now, "4", N_("A tower counts too. Finish yours.")),
            praise=N_("Four straight up!"),
        ),
        Task(
            "453655213442",
            Step(
                goals.connect_now,
                "5",
                N_("Slanting lines are the hardest to see. Find yours, and finish it."),
            ),
            praise=N_("A diagonal! It needs other discs to stand on, and either colour will do."),
        ),
    ),
    ("missed_win",),
)

BLOCKING = Lesson(
    "blocking",
    N_("Blocking"),
    N_("Win if you can. If not, block."),
    N_(
        "An empty cell that would complete a line is called a threat. On every turn, ask two "
        "questions: can I win now? And if not, could my opponent win next?"
    ),
    (
        Task(
            "454565",
            Step(
                goals.survive,
                "5",
                N_("Yellow is one disc from winning, on the ringed cell. Get there first."),
            ),
            praise=N_("Blocked. That tower can never reach four now."),
            markers=[marks.threats],
        ),
        Task(
            "5552434324",
            Step(
                goals.survive,
                "5",
                N_("No ring this time. Yellow has a threat somewhere. Find it, and block it."),
            ),
            praise=N_("Well spotted. Diagonal threats are the ones that people miss."),
            markers=[marks.later_threats],
        ),
        Task(
            "454545",
            Step(
                goals.connect_now,
                "4",
                N_("Yellow has three in a row again. Think before you block!"),
            ),
            praise=N_("There is no need to block when you can win first."),
        ),
    ),
    ("missed_block",),
)

LOOK_ABOVE = Lesson(
    "look-above",
    N_("Look above"),
    N_("Never play right under a threat."),
    N_(
        "Every disc that you drop is a step up for your opponent. Before you play, look at the "
        "cell just above. If it would complete their line, choose another column."
    ),
    (
        Task(
            "54344343443555",
            Step(
                goals.survive,
                "3 5 1 7",
                N_(
                    "Yellow would win on either ringed cell, but cannot reach them yet. Play a "
                    "move that keeps it that way."
                ),
            ),
            praise=N_("Safe. Columns 2 and 6 would have given Yellow the step that it needs."),
            markers=[marks.threats],
        ),
        Task(
            "44354544355233525343622622",
            Step(
                goals.survive,
                "6",
                N_("Now without rings. Of the three columns with room, only one is safe."),
            ),
            praise=N_("Yellow is waiting on the second row, at both ends. You gave it no step."),
            markers=[marks.later_threats],
        ),
        Task(
            "64555613434334654436656537",
            Step(
                goals.survive,
                "1",
                N_("Three columns again. Look above each one before you choose."),
            ),
            praise=N_("Both of the other columns would have lost at once. Always look above!"),
            markers=[marks.later_threats],
        ),
    ),
    ("under_threat",),
)
