"""The two ends of a game: named openings, parity, and counting an ending."""

from othello_arena.coach.lessons import goals, marks
from othello_arena.coach.lessons.lesson import Lesson, Step, Task
from othello_arena.i18n import N_

LAST_CELL = N_("Play the last cell, and count.")
ANSWER = N_("Black had to open an even region. Take its last cell.")
FROM_MEMORY = N_("What comes next in the Tiger?")

OPENINGS = Lesson(
    "openings",
    N_("First openings"),
    N_("Start small, near the middle."),
    N_(
        "Good ways to begin have been worked out and given names. They flip little and stay near "
        "the middle. A cell is named by its column's letter and its row's number, like c3."
    ),
    (
        Task(
            "f5",
            Step(
                goals.best_move,
                "d6 f6",
                N_(
                    "You are White. Two of your three replies are good. Avoid the one that lines "
                    "your discs up side by side with Black's."
                ),
            ),
            praise=N_(
                "d6 is the Perpendicular opening and f6 is the Diagonal. Champions play both."
            ),
        ),
        Task(
            "f5f6",
            Step(
                goals.follow_opening,
                "e6",
                N_(
                    "You are Black again, and White chose the Diagonal. Answer with e6: column e, "
                    "row 6."
                ),
                "f4",
            ),
            Step(
                goals.follow_opening, "e3", N_("Now e3, which flips just one disc in the middle.")
            ),
            praise=N_("That is the Cow, one of the first openings that most players learn."),
        ),
        Task(
            "f5d6",
            Step(
                goals.follow_opening,
                "c3",
                N_("This time White chose the Perpendicular. Play c3, and remember it."),
                "d3",
            ),
            Step(
                goals.follow_opening,
                "c4",
                N_("White has flipped your disc back. Take it again, from c4."),
            ),
            praise=N_("That is the Tiger, a favourite in tournaments: f5, d6, c3, d3, c4."),
        ),
        Task(
            "",
            Step(
                goals.follow_opening,
                "f5",
                N_("Now play the Tiger from memory. It begins on f5."),
                "d6",
            ),
            Step(goals.follow_opening, "c3", FROM_MEMORY, "d3"),
            Step(goals.follow_opening, "c4", FROM_MEMORY),
            praise=N_(
                "You know an opening by heart. There are many more under Openings, in Learn."
            ),
        ),
    ),
)

PARITY = Lesson(
    "parity",
    N_("Parity"),
    N_("Get the last move in each region."),
    N_(
        "Near the end, the empty cells form small regions. It pays to have the last move in each. "
        "So play where an odd number are empty, and let your opponent open the even regions."
    ),
    (
        Task(
            "f5f4e3d2e2d6f3e1d3c4e6f7c3c2e7f6c5g6g5c6d7d8c8e8f8f2h5g3c7g7"
            "b6h6h4g8d1a6h3g4h8h7f1c1b1g1h1b2b7a8a7b4a2a1b3a3a4a5b5",
            Step(
                goals.win_ending,
                "b8",
                N_(
                    "You are White. The numbers give the size of each region. Play in the odd one, "
                    "though it flips less."
                ),
                "g2",
            ),
            Step(goals.win_ending, "h2", ANSWER),
            praise=N_("You had the last move in both regions, and you win 33–31."),
            markers=[marks.region_sizes],
        ),
        Task(
            "e6f4d3e7f6d6c6g5e3c5b6b4b5a6d7c3c4a5g4c7d8f3a3e8f5c8f7h5h6f8"
            "g6h4h3g3h2g2h1e2e1a4f2a2b7d2a7a8d1g1f1c1b8c2g7h7b2",
            Step(
                goals.win_ending,
                "b3",
                N_("A corner is on offer, but look at the regions first. Which move wins?"),
                "b1",
            ),
            Step(goals.win_ending, "a1", ANSWER, "h8"),
            Step(goals.win_ending, "g8", LAST_CELL),
            praise=N_(
                "Three regions, three last moves, and 35–29. Taking the corner at once would have "
                "lost."
            ),
            markers=[marks.region_sizes],
        ),
        Task(
            "e6f4f3d6f5e3c6g5g6f2g3f6h5e7d7h6e2h3h7c5b5h4h2g4c3d3c4d1c7b6"
            "e8g2b4d2f7c2a5a3a4a6h1g1b3g7f1f8g8e1d8h8a7b2b7a8c1",
            Step(
                goals.win_ending,
                "b1",
                N_(
                    "No numbers this time. Count the regions yourself, and leave Black only even "
                    "ones."
                ),
                "a1",
            ),
            Step(goals.win_ending, "a2", ANSWER, "b8"),
            Step(goals.win_ending, "c8", LAST_CELL),
            praise=N_(
                "33–31. If nobody passes, White has the last move of the game, so parity is "
                "White's friend."
            ),
        ),
    ),
    ("parity",),
)

ENDINGS = Lesson(
    "endings",
    N_("Counting an ending"),
    N_("Count what you flip, and what flips back."),
    N_(
        "With a few cells left, you need not guess. Try each move in your head: add the discs that "
        "you gain, and take away those that the reply flips back. The biggest flip is not always "
        "the best."
    ),
    (
        Task(
            "c4c3d3c5b5b3b4d2d6f4c2a6b6c6a3e6c7a4e3a5f3d7g5a2f6c1b7f5e8f7"
            "e7g4h3g6h6e2g3g7e1f1d1f2h8a8a7b8f8g8a1c8d8h4h2h1g1g2h5h7",
            Step(
                goals.win_ending,
                "b1",
                N_(
                    "You are Black. One move flips six discs and the other only two. Count White's "
                    "reply before you choose."
                ),
                "b2",
            ),
            praise=N_("The small move wins 33–31. The big one would have lost by two."),
        ),
        Task(
            "c4c3d3e3c2c6f2f3d6e6e2f1f6c5f4f5g3e1d1c1g4d2g6h6e7e8f7g5h5h4"
            "d7c8b6d8f8g8c7b8g7b5b3a7b4h8h7a2a5a3b7a4a6a8a1g2b2b1h2",
            Step(
                goals.win_ending,
                "h1",
                N_(
                    "You are White, with three cells left. Look three moves ahead: yours, Black's, "
                    "and yours again."
                ),
                "g1",
            ),
            Step(goals.win_ending, "h3", LAST_CELL),
            praise=N_("33–31, and no other first move would have won."),
        ),
        Task(
            "c4e3f6b4d3e2b3b5d2c2b6c5e1a2d6c6d1a5a6a4c7d7b7c3a3b2a1f3e8c8"
            "b8d8f4f2e7b1e6a8a7f8g3g6h6g2g4f1h1g7f5c1g5h4g1h2h8h7",
            Step(
                goals.win_ending,
                "f7",
                N_(
                    "The final test: you are Black, with four cells left. One move wins, one draws "
                    "and one loses. Take your time."
                ),
                "g8",
            ),
            Step(goals.win_ending, "h3", N_("Two cells are left. Count once more."), "h5"),
            praise=N_("33–31. You have counted a game right to its end, just as champions do."),
        ),
    ),
)
