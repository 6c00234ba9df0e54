"""The midgame: mobility, quiet moves and edges."""

from othello_arena.coach.lessons import goals, marks
from othello_arena.coach.lessons.lesson import Lesson, Step, Task
from othello_arena.i18n import N_

MOBILITY = Lesson(
    "mobility",
    N_("Taking moves away"),
    N_("Count moves, not discs."),
    N_(
        "Until near the end, having moves matters more than having discs. That is called mobility. "
        "Leave your opponent few moves, and soon only bad ones are left."
    ),
    (
        Task(
            "d3e3f5e6f3g5e7d7",
            Step(
                goals.fewest_replies,
                "f7",
                N_(
                    "You have four moves. Picture the board after each one. Which leaves White "
                    "only three?"
                ),
            ),
            praise=N_("White has just three moves. The move that flips most would have left five."),
            markers=[marks.replies],
        ),
        Task(
            "c4e3f4g3e6d6c6c5",
            Step(
                goals.fewest_replies,
                "d3",
                N_(
                    "Your discs on the outside are what White uses to move. Leave White as few "
                    "moves as you can."
                ),
            ),
            praise=N_("Only four. Every other move would have given White ten or more."),
            markers=[marks.replies],
        ),
        Task(
            "f5d6c3d3c4b3c6f4a2f6d2b6f3b4a5e6c5b5a6f2e7d7a7c2f7e1e3d8g6g4"
            "h4h5h6g5d1c1f1e2f8e8c8c7h3g3b1a3",
            Step(
                goals.fewest_replies,
                "a4",
                N_("Here is the reward. Leave White only two moves, both of them X-squares."),
                "b2",
            ),
            Step(
                goals.take_corner,
                "a1",
                N_("White may not pass, and had to play an X-square. Collect your corner."),
            ),
            praise=N_(
                "That is how strong players win corners: they wait until the opponent has to give "
                "one up."
            ),
            markers=[marks.replies],
        ),
    ),
    ("mobility", "tempo", "access"),
)

QUIET_MOVES = Lesson(
    "quiet-moves",
    N_("Quiet moves"),
    N_("Flip the discs on the inside."),
    N_(
        "A disc of yours beside an empty cell may give your opponent a move there. A quiet move "
        "flips only discs on the inside, so it opens up very little."
    ),
    (
        Task(
            "f5f6e6d6c5c4",
            Step(
                goals.quiet_move,
                "c6",
                N_("The ringed white disc is almost surrounded. Flip it, and nothing else."),
            ),
            praise=N_(
                "The disc that you flipped touches no empty cell at all. That is as quiet as a "
                "move can be."
            ),
            markers=[marks.inside_discs, marks.openness],
        ),
        Task(
            "d3c5e6e3d6c3d2c1b5b6b3f4f5f6",
            Step(
                goals.quiet_move,
                "c4",
                N_(
                    "Twelve moves, and only one is perfectly quiet. Look at the ringed discs on "
                    "the inside."
                ),
            ),
            praise=N_(
                "Right in the middle, where it opens nothing. Quiet moves are the first ones to "
                "look for."
            ),
            markers=[marks.inside_discs, marks.openness],
        ),
        Task(
            "c4e3f6e6f4b3c6c3f7c5d2c7d6f5",
            Step(
                goals.quiet_move,
                "d3",
                N_("No rings this time. Find the quiet move by yourself. It flips two discs."),
            ),
            praise=N_("What matters is not how many discs you flip, but which ones."),
            markers=[marks.openness],
        ),
    ),
    ("quiet_move", "frontier", "wall", "key_square"),
)

EDGES = Lesson(
    "edges",
    N_("Fighting for edges"),
    N_("On an edge, watch the gaps."),
    N_(
        "A disc on an edge can only be flipped along that edge. So look at who can trap whom "
        "there, and at the gaps: a disc that slips in between two enemy discs is very hard to "
        "flip."
    ),
    (
        Task(
            "c4c5d6c3b3b4a4a5",
            Step(
                goals.take_edge,
                "a6",
                N_(
                    "White has moved in beside your disc on the left edge, and is about to trap "
                    "it. Strike first."
                ),
            ),
            praise=N_(
                "Now the only discs on that edge are yours, and White has nothing there to trap "
                "them with."
            ),
            markers=[marks.Ringed("a5")],
        ),
        Task(
            "f5f4f3f6e6f2g5c6g6h7g4h4d3h5",
            Step(
                goals.win_corner,
                "h6",
                N_("White has left a gap of one cell on the right edge. Slip into it."),
                "e3",
            ),
            Step(
                goals.take_corner,
                "h8",
                N_("That is a wedge, and White cannot flip it. Now use it to reach a corner."),
            ),
            praise=N_("A wedge often wins a corner. Take care not to leave such a gap yourself."),
            markers=[marks.Ringed("h5 h7")],
        ),
        Task(
            "f5f6e6d6c5b4f7g6c4e3f4d3c7c3e7c6b5g3d7a6a4e8a3b6a5a2",
            Step(
                goals.best_move,
                "b7",
                N_(
                    "White's five discs on the left are an unbalanced edge. Attack its open end: "
                    "for once, play the X-square and offer a corner!"
                ),
                "a8",
            ),
            Step(
                goals.best_move, "a7", N_("White took the corner, and left a gap. Wedge in."), "b8"
            ),
            Step(goals.take_corner, "a1", N_("Now collect your prize at the other end.")),
            praise=N_(
                "You gave one corner, and got another with nearly the whole edge. Club players "
                "look for this all the time."
            ),
            markers=[marks.Ringed("a2 a3 a4 a5 a6")],
        ),
    ),
    ("edge", "wedge", "sacrifice"),
)
