"""The sentences of Othello's reasons."""

from othello_arena.coach.wordings.wording import Wording
from othello_arena.i18n import N_

WORDINGS = {
    "line": Wording(
        "line",
        N_("{best} was better. Here is how play could go on."),
        N_("Here is how play could go on after {best}."),
    ),
    "wipe_out_given": Wording(
        "wipe_out",
        N_("After {move}, {them} can flip every one of {us}'s discs: a wipe-out."),
        N_("{best} keeps {us} alive. After {move}, {them} could flip every disc."),
    ),
    "wipe_out_missed": Wording(
        "wipe_out",
        N_("{best} would have led to a wipe-out, with every one of {them}'s discs flipped."),
        N_("{best} leads to a wipe-out, with every one of {them}'s discs flipped."),
    ),
    "corner_given": Wording(
        "corner",
        N_("{move} lets {them} take the corner {cell}."),
        N_("{best} keeps {them} out of the corner {cell}, which {move} would give up."),
    ),
    "corner_given_later": Wording(
        "corner",
        N_("{move} costs the corner {cell}: {them} takes it with {line}."),
        N_("{best} keeps {them} out of the corner {cell}, which would fall after {line}."),
    ),
    "corner_missed": Wording(
        "corner",
        N_("{us} could have taken the corner {cell}."),
        N_("{best} takes a corner, which can never be flipped."),
    ),
    "corner_missed_later": Wording(
        "corner",
        N_("{best} would have won the corner {cell}, with {line}."),
        N_("{best} wins the corner {cell}, with {line}."),
    ),
    "corner_opened": Wording(
        "corner",
        N_(
            "{move} opens the corner {cell} to {them} at once. After {best}, it is out of reach for"
            " now."
        ),
        N_(
            "{best} keeps the corner {cell} out of {them}'s reach for now. {move} would open it at "
            "once."
        ),
    ),
    "corner_delayed": Wording(
        "corner",
        N_("This was the moment to take the corner {cell}, and {move} puts it off."),
        N_("This is the moment to take the corner {cell}."),
    ),
    "corner_early": Wording(
        "corner",
        N_(
            "The corner {cell} could wait: after {best}, {us} keeps it as a spare move and takes it"
            " later."
        ),
        N_("{best} comes first. The corner {cell} can wait, as a spare move for later."),
    ),
    "x_square": Wording(
        "x_square",
        N_(
            "{move} is an X-square, diagonally next to the empty corner {cell}, and puts that "
            "corner at risk."
        ),
        N_("{best} avoids the X-square {move}, which would put the empty corner {cell} at risk."),
    ),
    "c_square": Wording(
        "c_square",
        N_(
            "{move} is a C-square, on the edge next to the empty corner {cell}, and gives {them} a "
            "target."
        ),
        N_(
            "{best} avoids the C-square {move}, which would be a target next to the empty corner "
            "{cell}."
        ),
    ),
    "x_square_safe": Wording(
        "x_square",
        N_(
            "The X-square {best} was a safe move here, as {them} cannot reach the corner {cell} "
            "yet."
        ),
        N_(
            "The X-square {best} is a safe move here, as {them} cannot reach the corner {cell} yet."
        ),
    ),
    "sacrifice": Wording(
        "sacrifice",
        N_(
            "{best} was a sacrifice: if {them} takes the corner {cell}, {us} gets in beside it at "
            "{last}."
        ),
        N_(
            "{best} is a sacrifice: if {them} takes the corner {cell}, {us} gets in beside it at "
            "{last}."
        ),
    ),
    "wedge_given": Wording(
        "wedge",
        N_("After {move}, {them} wedges in at {cell}, between two of {us}'s discs on the edge."),
        N_("{best} avoids the wedge at {cell} that {them} would get after {move}."),
    ),
    "wedge_missed": Wording(
        "wedge",
        N_("With {line}, {us} could have wedged in between two of {them}'s discs on the edge."),
        N_("With {line}, {us} wedges in between two of {them}'s discs on the edge."),
    ),
    "edge_given": Wording(
        "edge",
        N_("After {move}, {them} takes the edge with {cell} and keeps it."),
        N_("{best} denies {them} the edge that {cell} would take after {move}."),
    ),
    "edge_missed": Wording(
        "edge",
        N_("With {line}, {us} could have taken the edge and kept it."),
        N_("With {line}, {us} takes the edge and keeps it."),
    ),
    "edge_at_end": Wording(
        "edge",
        N_(
            "With best play after {move}, {us} ends with {0} of the marked edge's discs, against "
            "{1} after {best}."
        ),
        N_(
            "With best play after {best}, {us} ends with {1} of the marked edge's discs, against "
            "{0} after {move}."
        ),
    ),
    "unbalanced_edge": Wording(
        "edge",
        N_(
            "{move} leaves {us} with an unbalanced edge, which {them} can attack from its open end."
        ),
        N_("{best} avoids the unbalanced edge that {move} would leave open to attack."),
    ),
    "their_moves": Wording(
        "mobility",
        N_("{move} gives {them} {0} moves to choose from. {best} allows only {1}."),
        N_("{best} holds {them}'s choice of moves to {1}, against {0} after {move}."),
    ),
    "their_moves_later": Wording(
        "mobility",
        N_(
            "After {line}, {them} has {0} moves to choose from. The line with {best} allows only "
            "{1}."
        ),
        N_(
            "After {line}, {them} has a choice of only {1}, against {0} moves in the line with "
            "{move}."
        ),
    ),
    "our_moves_later": Wording(
        "mobility",
        N_(
            "After {line}, {us} has a choice of only {0}, against {1} moves in the line with "
            "{best}."
        ),
        N_("After {line}, {us} has {1} moves to choose from, against {0} in the line with {move}."),
    ),
    "squeeze_given": Wording(
        "mobility",
        N_("After {line}, {us} has run out of safe moves, and must play next to an empty corner."),
        N_(
            "{best} keeps a safe move in hand. After {line}, {us} would have to play next to an "
            "empty corner."
        ),
    ),
    "squeeze_missed": Wording(
        "mobility",
        N_(
            "{best} would have run {them} out of safe moves: after {line}, every move is next to an"
            " empty corner."
        ),
        N_(
            "{best} runs {them} out of safe moves: after {line}, every move is next to an empty "
            "corner."
        ),
    ),
    "frontier": Wording(
        "frontier",
        N_(
            "{move} leaves {us} with {0} frontier discs, next to empty cells, against {1} after "
            "{best}."
        ),
        N_(
            "{best} keeps {us}'s frontier small: its discs next to empty cells number {1}, against "
            "{0} after {move}."
        ),
    ),
    "frontier_later": Wording(
        "frontier",
        N_(
            "After {line}, {us} has {0} frontier discs, next to empty cells, against {1} in the "
            "line with {best}."
        ),
        N_(
            "After {line}, {us}'s frontier discs, next to empty cells, number {1}, against {0} in "
            "the line with {move}."
        ),
    ),
    "openness": Wording(
        "frontier",
        N_(
            "{move} flips discs on the outside: they touch {0} empty cells, against {1} for {best}."
        ),
        N_(
            "{best} opens less than {move}, whose flipped discs would touch {0} empty cells, "
            "against {1}."
        ),
    ),
    "tempo": Wording(
        "tempo",
        N_(
            "{move} was a spare move, out of {them}'s reach. After {best}, {us} keeps it for later."
        ),
        N_("{best} keeps {move} as a spare move for later, out of {them}'s reach."),
    ),
    "wall_built": Wording(
        "wall",
        N_(
            "{move} builds a wall of {us}'s own discs, which shuts {us} out of that side of the "
            "board."
        ),
        N_("{best} avoids the wall of {us}'s own discs that {move} would build."),
    ),
    "wall_broken": Wording(
        "wall",
        N_("{move} breaks through {them}'s wall, which opens new moves for {them}."),
        N_(
            "{best} leaves {them}'s wall standing. Breaking it with {move} would open new moves for"
            " {them}."
        ),
    ),
    "quiet_missed": Wording(
        "quiet_move",
        N_(
            "{best} was a quiet move, which opens little. The discs that {move} flips touch {0} "
            "empty cells, against {1}."
        ),
        N_(
            "{best} is a quiet move, which opens little. The discs that {move} would flip touch {0}"
            " empty cells, against {1}."
        ),
    ),
    "quiet_given": Wording(
        "quiet_move",
        N_("{move} leaves {them} a quiet move at {cell}, which {best} would have denied."),
        N_("{best} denies {them} the quiet move at {cell} that {move} would allow."),
    ),
    "key_square": Wording(
        "key_square",
        N_("Both sides want {cell}, and {move} lets {them} play there first."),
        N_("Both sides want {best}. After {move}, {them} would play there first."),
    ),
    "access": Wording(
        "access",
        N_(
            "{move} lets {them} play {cell}, the strongest reply. After {best}, {them} has no move "
            "there."
        ),
        N_("{best} leaves {them} no move at {cell}, which would be the strongest reply to {move}."),
    ),
    "pass_given": Wording(
        "pass",
        N_("After {line}, {us} has no move and must pass."),
        N_("{best} keeps {us} in play. After {line}, {us} would have to pass."),
    ),
    "pass_missed": Wording(
        "pass",
        N_("{best} would have made {them} pass after {line}, so that {us} moves twice in a row."),
        N_("{best} makes {them} pass after {line}, so that {us} moves twice in a row."),
    ),
    "parity_even": Wording(
        "parity",
        N_(
            "{move} opens an even region of {0} empty cells, and {them} gets the last move there. "
            "After {best}, {us} does."
        ),
        N_(
            "{best} keeps the last move in the even region of {0} empty cells. Opening it with "
            "{move} would give that to {them}."
        ),
    ),
    "parity_odd": Wording(
        "parity",
        N_(
            "{best} would have entered an odd region of {0} empty cells and got the last move "
            "there. After {move}, {them} gets it."
        ),
        N_("{best} enters an odd region of {0} empty cells, and {us} gets the last move there."),
    ),
    "parity": Wording(
        "parity",
        N_(
            "{move} loses parity: {them} gets the last move in the marked region. After {best}, "
            "{us} does."
        ),
        N_(
            "{best} keeps parity: {us} gets the last move in the marked region. After {move}, "
            "{them} would."
        ),
    ),
    "stable_given": Wording(
        "stable_discs",
        N_("After {line}, {them} has {0} stable discs that the line with {best} denies it."),
        N_("{best} denies {them} {0} discs that would be stable after {line}."),
    ),
    "stable_missed": Wording(
        "stable_discs",
        N_("With {line}, {us} would have gained {0} stable discs that {move} lets slip."),
        N_("With {line}, {us} gains {0} stable discs that {move} would let slip."),
    ),
}
