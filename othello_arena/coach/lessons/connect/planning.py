"""Thinking ahead in Connect: forcing moves, zugzwang, and odd and even threats."""

from othello_arena.coach.lessons import goals, marks
from othello_arena.coach.lessons.lesson import Lesson, Step, Task
from othello_arena.i18n import N_

KEEP_FORCING = N_("Yellow had to block. Make another threat.")
TWO_AT_ONCE = N_("Now make two threats at once.")
WIN_NOW = N_("Now make your four.")
KEEP_WAITING = N_("Keep waiting. Leave your threat alone.")
STEP_UP = N_("Your opponent had no safe move left. Take your win.")

FORCING_MOVES = Lesson(
    "forcing-moves",
    N_("Forcing moves"),
    N_("A threat tells you what the reply will be."),
    N_(
        "When you make a threat that must be blocked, you know where the next disc will go. So you "
        "can plan several moves ahead: threat, block, threat, block, and then two threats at once."
    ),
    (
        Task(
            "43545443",
            Step(
                goals.win_soonest,
                "7",
                N_(
                    "Win in three moves. First make a threat on the bottom row, so that Yellow's "
                    "block gives you a step."
                ),
                "6",
            ),
            Step(goals.win_soonest, "5", TWO_AT_ONCE, "5"),
            Step(goals.connect_now, "6", WIN_NOW),
            praise=N_("Yellow's own block held up your winning disc."),
            markers=[marks.threats],
        ),
        Task(
            "44344536",
            Step(
                goals.win_soonest,
                "1",
                N_(
                    "Win in three again. You can make several threats, but only one of them leads "
                    "to the quickest win."
                ),
                "2",
            ),
            Step(goals.win_soonest, "3", TWO_AT_ONCE, "2"),
            Step(goals.connect_now, "3", WIN_NOW),
            praise=N_("The order matters. Picture each block before you play."),
            markers=[marks.threats],
        ),
        Task(
            "1445423425",
            Step(
                goals.win_soonest,
                "3",
                N_("A long one: win in four moves, with a threat every time."),
                "1",
            ),
            Step(goals.win_soonest, "3", KEEP_FORCING, "3"),
            Step(goals.win_soonest, "2", TWO_AT_ONCE, "1"),
            Step(goals.connect_now, "5", WIN_NOW),
            praise=N_("Seven discs fell, and you chose where every one of them went."),
            markers=[marks.threats],
        ),
    ),
)

WAITING = Lesson(
    "waiting",
    N_("Waiting to win"),
    N_("Let your opponent play under your threat."),
    N_(
        "If you play under your own threat, your opponent just blocks it. So wait, and play "
        "elsewhere. Nobody may pass, and whoever runs out of safe moves has to give way. That is "
        "called zugzwang."
    ),
    (
        Task(
            "33553424244133544311772222111777",
            Step(
                goals.win_by_waiting,
                "7",
                N_("You have a threat in column 5. Do not spoil it: find a waiting move."),
                "5",
            ),
            Step(goals.connect_now, "5", STEP_UP),
            praise=N_("You took the last safe move, and Yellow had to build your step for you."),
            markers=[marks.threats],
        ),
        Task(
            "12352541745223254155434421117777",
            Step(
                goals.win_by_waiting,
                "7",
                N_("Three columns have room. Which move leaves Yellow nothing safe to do?"),
                "3",
            ),
            Step(goals.connect_now, "3", STEP_UP),
            praise=N_("Both of Yellow's moves were right under a threat of yours."),
            markers=[marks.threats],
        ),
        Task(
            "444144536743333225652322555277",
            Step(
                goals.win_by_waiting,
                "7",
                N_(
                    "Your threat is in column 1. Count the safe moves, and make sure that the last "
                    "one is yours."
                ),
                "7",
            ),
            Step(goals.win_by_waiting, "7", KEEP_WAITING, "1"),
            Step(goals.connect_now, "1", STEP_UP),
            praise=N_(
                "Patience wins. A threat that cannot be reached yet can still decide the game."
            ),
            markers=[marks.threats],
        ),
    ),
)

ODD_AND_EVEN = Lesson(
    "odd-and-even",
    N_("Odd and even"),
    N_("Red wants odd rows, and Yellow even ones."),
    N_(
        "Number the rows from the bottom. Once all the other columns are full, Red gets the odd "
        "rows of the last one and Yellow the even rows. So Red wants threats on rows 3 and 5, and "
        "Yellow on 2, 4 and 6."
    ),
    (
        Task(
            "445333345355464345577216766667",
            Step(
                goals.win_by_waiting,
                "1",
                N_(
                    "You are Red, with a threat on row 3. That is odd, so time is on your side. "
                    "Wait for it."
                ),
                "1",
            ),
            Step(goals.win_by_waiting, "1", KEEP_WAITING, "1"),
            Step(goals.win_by_waiting, "1", KEEP_WAITING, "2"),
            Step(goals.connect_now, "2", STEP_UP),
            praise=N_("Row 2 fell to Yellow and row 3 to you, just as the rule says."),
            markers=[marks.threat_rows],
        ),
        Task(
            "363155425315533324444456122226666",
            Step(
                goals.win_by_waiting,
                "1",
                N_(
                    "Now you are Yellow, with a threat on row 2. That is even, so it will come to "
                    "you."
                ),
                "1",
            ),
            Step(goals.win_by_waiting, "1", KEEP_WAITING, "7"),
            Step(goals.connect_now, "7", STEP_UP),
            praise=N_("Red had to begin the last column, and row 2 was yours."),
            markers=[marks.threat_rows],
        ),
        Task(
            "443544434535533735122511221122717",
            Step(
                goals.win_by_waiting,
                "7",
                N_(
                    "You are Yellow, and both sides have a threat in column 6. Whose will count? "
                    "Play to win."
                ),
                "7",
            ),
            Step(goals.win_by_waiting, "7", KEEP_WAITING, "6"),
            Step(goals.connect_now, "6", STEP_UP),
            praise=N_("Both threats were on the right kind of row, and the lower one came first."),
            markers=[marks.threat_rows],
        ),
    ),
    ("odd_threat", "even_threat"),
)
