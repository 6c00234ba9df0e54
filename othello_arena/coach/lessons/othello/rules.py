"""Othello's rules: flipping, passing and counting."""

from othello_arena.coach.lessons import goals, marks
from othello_arena.coach.lessons.lesson import Lesson, Step, Task
from othello_arena.i18n import N_

FLIPPING = Lesson(
    "flipping",
    N_("Trap and flip"),
    N_("Trap a line of discs, and it turns your colour."),
    N_(
        "Put down a disc so that your opponent's discs lie in a straight line between it and "
        "another of yours. They are trapped, and they all flip to your colour."
    ),
    (
        Task(
            "",
            Step(
                goals.flip_most,
                "f5 e6 d3 c4",
                N_(
                    "You are Black, and Black goes first. The dots show where you can trap a white "
                    "disc. Choose any one."
                ),
            ),
            praise=N_(
                "The white disc was trapped between two of yours, so now it is black. Every move "
                "must flip something."
            ),
            markers=[marks.flips],
        ),
        Task(
            "e6f4d3c2g3g4",
            Step(
                goals.flip_most,
                "h4",
                N_("A line can be longer than one disc. Find the move that flips three in a row."),
            ),
            praise=N_("Three at once! A line can be any length, as long as it has no gap."),
            markers=[marks.flips],
        ),
        Task(
            "c4e3f5g6e2c5",
            Step(
                goals.flip_ringed,
                "h7",
                N_("Slanting lines count too. Flip both of the ringed discs with one move."),
            ),
            praise=N_("That is a diagonal. You can trap across, down or diagonally."),
            markers=[marks.Ringed("f5 g6")],
        ),
        Task(
            "e6f4e3d6g4f3c4d3f2g2",
            Step(
                goals.flip_most,
                "e2",
                N_("One disc can trap several lines at once. Find the move that flips five discs."),
            ),
            praise=N_(
                "Three lines with one disc! Whatever you trap must flip: you cannot pick and "
                "choose."
            ),
            markers=[marks.flips],
        ),
    ),
)

PASSING = Lesson(
    "passing",
    N_("Passing"),
    N_("With nothing to flip, you pass."),
    N_(
        "If you cannot flip anything, you pass, and your opponent moves again. If you can flip "
        "something, you must move, even when you would rather not."
    ),
    (
        Task(
            "e6f4f3f6f5d6c6e3c7g5e7c5g4h4c4g3h5d8e2d7h3h6h7d2g6e1c8f7c3d3"
            "c1b3c2b4a3g2b6a6a5b8b5b2f2g1a7a4f1h1e8d1a8b1b7h2a1a2",
            Step(
                goals.win_ending,
                "g7",
                N_(
                    "You have just one move, so you must play it. Then watch what happens to your "
                    "next turn."
                ),
                "h8 pass g8",
            ),
            Step(
                goals.win_ending,
                "f8",
                N_(
                    "You had nothing to flip, so you passed and White moved twice. Now you can "
                    "play again."
                ),
            ),
            praise=N_("You passed, and you still won 34–30. A pass only skips one turn."),
        ),
        Task(
            "e6d6c5f6d3d2c4f3e2b4d1f1",
            Step(
                goals.force_pass,
                "f2",
                N_("Now make White pass. One of your three moves leaves White nothing to trap."),
                "pass",
            ),
            praise=N_(
                "White has plenty of discs, but none of them can trap yours. It is your turn again."
            ),
            markers=[marks.replies],
        ),
        Task(
            "e6f4e3d2c4d6f5f6e7f8f2c5g5d3c6c7e8f7e2h4f3d7g8g4d1b4h5h6d8b6"
            "b3c3g7c2g3g6a5h8c1h3b7a4b5c8g2a2a3b1a1b2h2a8a7a6b8h1g1e1",
            Step(
                goals.force_pass,
                "f1",
                N_("Two cells are left. Play them in the right order, and you get them both."),
                "pass",
            ),
            Step(goals.win_ending, "h7", N_("White must pass. Take the last cell too.")),
            praise=N_("Two moves in a row, and you win 33–31. The other order would have lost."),
            markers=[marks.replies],
        ),
    ),
    ("pass",),
)

COUNTING = Lesson(
    "counting",
    N_("Who wins?"),
    N_("Only the count at the end matters."),
    N_(
        "The game ends when neither side can move, which is usually when the board is full. Then "
        "you count. Whoever has more discs wins."
    ),
    (
        Task(
            "f5d6c3d3c6f4e6b3d2c5b4b7f6c7a3e7d7g6g5e8g3c4f7h5d8c8b6b2e3e2"
            "a8a2b5d1f8g4c2a6a4a5h6h7a1h2f3f2h3h4f1b8e1g1g2b1g7h1c1h8g8 pass",
            Step(
                goals.win_ending,
                "a7",
                N_(
                    "Look at the count below: you are far behind, with one cell left. Play it "
                    "anyway!"
                ),
            ),
            praise=N_(
                "Twelve discs flipped, and you win 34–30! It is never over until the last move."
            ),
            markers=[marks.flips],
        ),
        Task(
            "d3c5d6e7b5c3c4c6e6f3f4a5f2d2e8f7g6e3b6b4d7e2f5g3d1g4a6a4g5f1"
            "h4f6c2a7h3c8d8b3c7f8e1c1g7g8b2b1a1a2a3h8a8b8b7g1h7h6h5g2",
            Step(
                goals.win_ending,
                "h1",
                N_(
                    "Two cells are left: one for you and one for White. Count what each would "
                    "flip, and choose the one that wins."
                ),
                "h2",
            ),
            praise=N_("33–31 to you. With 64 cells on the board, 33 discs are always enough."),
            markers=[marks.flips],
        ),
        Task(
            "d3c5f6f3f4e3b5f5",
            Step(
                goals.wipe_out,
                "f2",
                N_("A game can end early, too. Flip every white disc with one move."),
            ),
            praise=N_(
                "A wipe-out! Nobody can move, so the game is over. Now you know all the rules."
            ),
            markers=[marks.flips],
        ),
    ),
    ("wipe_out",),
)
