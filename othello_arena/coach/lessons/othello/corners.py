"""Corners: taking them, the X-squares beside them, and the stable discs that grow from them."""

from othello_arena.coach.lessons import goals, marks
from othello_arena.coach.lessons.lesson import Lesson, Step, Task
from othello_arena.i18n import N_

TAKE_IT = N_("There it is. Take the corner!")

CORNERS = Lesson(
    "corners",
    N_("Taking corners"),
    N_("A disc in a corner is yours for good."),
    N_(
        "Nothing can get behind a corner, so a disc there can never be flipped. Look for a corner "
        "on every turn, and check that your move does not give one away."
    ),
    (
        Task(
            "e6f4e3d6c5c4c6b6a6a7",
            Step(
                goals.take_corner,
                "a8",
                N_("The four corners are ringed. White has been careless, and you can take one."),
            ),
            praise=N_(
                "Other moves flipped more, but this disc will still be yours at the very end."
            ),
            markers=[marks.corners],
        ),
        Task(
            "e6f4e3d2g4g5g3d6c5f6h6h4f3f2f5c6d3c3h5h7h2g6c4h3",
            Step(
                goals.take_corner,
                "h8",
                N_("A corner can be reached from far away. Follow the long lines, and take one."),
            ),
            praise=N_(
                "The corner, and five discs along the edge with it. None of them can be flipped "
                "back."
            ),
            markers=[marks.corners],
        ),
        Task(
            "c4c3d3c5c6f4b5b6c2d6e6a5f3e3f6b1f5e7f2g6d7b3d2e1c1d1b4e2f8c7a6a7f7a4h5d8b8c8",
            Step(
                goals.guard_corners,
                "e8",
                N_(
                    "White wants corners too, and is about to take the one at the bottom left. "
                    "Only one of your five moves stops that."
                ),
            ),
            praise=N_(
                "Safe! Before each move, ask yourself: could my opponent take a corner after this?"
            ),
            markers=[marks.corners],
        ),
    ),
    ("corner",),
)

X_SQUARES = Lesson(
    "x-squares",
    N_("Beware the X-square"),
    N_("Keep off the X while its corner is empty."),
    N_(
        "The cell diagonally next to a corner is called an X-square. While that corner is empty, a "
        "disc there is a stepping stone: your opponent can often jump over it into the corner."
    ),
    (
        Task(
            "e6d6c5f4c6b6f5c7d7e8b5g5a6c4c8f6d8a4f8b7",
            Step(
                goals.take_corner,
                "a8",
                N_("White has just played on an X-square. Show why that was a mistake."),
            ),
            praise=N_("Straight down the diagonal, over the X-square and into the corner."),
            markers=[marks.x_squares],
        ),
        Task(
            "e6f4c3c6c4d6f6d3c5b4d7f5b6c8e8e7d8f8e3b5c7b3a6a4g3g6g5h5f7g8a3a5h6h7",
            Step(
                goals.guard_corners,
                "g4",
                N_(
                    "Two of your moves are X-squares. Two more are C-squares, on the edge beside a "
                    "corner, and those are risky too. Find the fifth."
                ),
            ),
            praise=N_("Each of the other four would have given White a corner at once."),
            markers=[marks.x_squares],
        ),
        Task(
            "e6f4f3d6f5g5g6e7h5g2",
            Step(
                goals.win_corner,
                "f2",
                N_(
                    "White is on an X-square, but you have no disc on that diagonal to trap it "
                    "with. Get one there that White cannot flip back."
                ),
                "e2",
            ),
            Step(goals.take_corner, "h1", TAKE_IT),
            praise=N_(
                "That is called cutting the diagonal. An X-square that looks safe seldom stays "
                "safe."
            ),
            markers=[marks.x_squares],
        ),
    ),
    ("x_square", "c_square"),
)

STABLE_DISCS = Lesson(
    "stable-discs",
    N_("Stable discs"),
    N_("Grow outwards from your corner."),
    N_(
        "A disc that can never be flipped is called stable. A corner is stable, and so is every "
        "disc of its colour in an unbroken row from it along the edge. They are points in the "
        "bank."
    ),
    (
        Task(
            "d3e3f4c5f3g2g3f2f5h3e2c3d2f1h1g4g1c1",
            Step(goals.gain_stable, "e1", N_("Your two stable discs are ringed. Make it four.")),
            praise=N_("Four in a row from the corner. White can never get behind them."),
            markers=[marks.stable_discs],
        ),
        Task(
            "f5f6e6d6e7f4g6g7g4d8f7h4h8d7c6g8e8c7b7f8",
            Step(
                goals.gain_stable,
                "c8",
                N_("Find the move that joins five more discs to your corner."),
            ),
            praise=N_("Five more in the bank. This is why one corner can be worth so much."),
            markers=[marks.stable_discs],
        ),
        Task(
            "c4c3d3c5b3e2b4b2e3a2a1a3a4d2c2f3f4g3d1f2e1c1",
            Step(
                goals.gain_stable,
                "b1",
                N_(
                    "Stable discs can shelter the discs behind them, too. Which move adds the most?"
                ),
            ),
            praise=N_(
                "Filling the gap joined everything up. Even discs away from the edge are stable "
                "now."
            ),
            markers=[marks.stable_discs],
        ),
    ),
    ("stable_discs",),
)
