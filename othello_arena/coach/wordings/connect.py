"""The sentences of Connect's reasons."""

from othello_arena.coach.wordings.wording import Wording
from othello_arena.i18n import N_

WORDINGS = {
    "missed_win": Wording(
        "missed_win",
        N_("{us} could have won at once in column {best}."),
        N_("Column {best} wins at once."),
    ),
    "missed_block": Wording(
        "missed_block",
        N_("{us} had to block column {cell}, where {them} now wins."),
        N_("{us} must block column {cell}, or {them} wins there."),
    ),
    "under_threat": Wording(
        "under_threat",
        N_("Column {move} plays right under {them}'s threat, and {them} wins on top of it."),
        N_(
            "Column {best} keeps clear of {them}'s threat. In column {move}, {them} would win on "
            "top."
        ),
    ),
    "threat_spoiled": Wording(
        "under_threat",
        N_("Column {move} plays right under {us}'s own threat, so {them} can block it."),
        N_(
            "Column {best} keeps {us}'s threat alive. Playing under it in column {move} would let "
            "{them} block it."
        ),
    ),
    "double_given": Wording(
        "double_threat",
        N_(
            "Column {move} lets {them} make two threats at once in column {last}, and only one can "
            "be blocked."
        ),
        N_("Column {best} prevents the double threat that {them} would make after column {move}."),
    ),
    "double_given_soon": Wording(
        "double_threat",
        N_(
            "After column {move}, {them} can force a double threat in {0} moves, and only one can "
            "be blocked."
        ),
        N_(
            "Column {best} prevents the double threat that {them} could force in {0} moves after "
            "column {move}."
        ),
    ),
    "double_missed": Wording(
        "double_threat",
        N_("Column {best} would have made two threats at once, and {them} could block only one."),
        N_("Column {best} makes two threats at once, and {them} can block only one."),
    ),
    "double_missed_soon": Wording(
        "double_threat",
        N_("Column {best} would have led to a winning double threat in {0} moves."),
        N_("Column {best} leads to a winning double threat in {0} moves."),
    ),
    "odd_given": Wording(
        "odd_threat",
        N_(
            "With best play after column {move}, {them} gets an odd threat in column {cell}, row "
            "{row}, and in the end {us} has to play under it."
        ),
        N_(
            "Column {best} is safer than column {move}, after which {them} wins with an odd threat "
            "in column {cell}, row {row}."
        ),
    ),
    "odd_given_standing": Wording(
        "odd_threat",
        N_(
            "After column {move}, {us} runs out of safe moves, and has to play under {them}'s odd "
            "threat in column {cell}, row {row}."
        ),
        N_(
            "Column {best} holds off {them}'s odd threat in column {cell}, row {row}, which would "
            "win after column {move}."
        ),
    ),
    "odd_missed": Wording(
        "odd_threat",
        N_(
            "Column {best} would have led to an odd threat in column {cell}, row {row}, which "
            "{them} has to play under in the end."
        ),
        N_(
            "Column {best} leads to an odd threat in column {cell}, row {row}, which {them} has to "
            "play under in the end."
        ),
    ),
    "odd_missed_standing": Wording(
        "odd_threat",
        N_(
            "After column {best}, {them} would have had to play under {us}'s odd threat in column "
            "{cell}, row {row} in the end."
        ),
        N_(
            "After column {best}, {them} has to play under {us}'s odd threat in column {cell}, row "
            "{row} in the end."
        ),
    ),
    "even_given": Wording(
        "even_threat",
        N_(
            "With best play after column {move}, {them} gets an even threat in column {cell}, row "
            "{row}, and in the end {us} has to play under it."
        ),
        N_(
            "Column {best} is safer than column {move}, after which {them} wins with an even threat"
            " in column {cell}, row {row}."
        ),
    ),
    "even_given_standing": Wording(
        "even_threat",
        N_(
            "After column {move}, {us} runs out of safe moves, and has to play under {them}'s even "
            "threat in column {cell}, row {row}."
        ),
        N_(
            "Column {best} holds off {them}'s even threat in column {cell}, row {row}, which would "
            "win after column {move}."
        ),
    ),
    "even_missed": Wording(
        "even_threat",
        N_(
            "Column {best} would have led to an even threat in column {cell}, row {row}, which "
            "{them} has to play under in the end."
        ),
        N_(
            "Column {best} leads to an even threat in column {cell}, row {row}, which {them} has to"
            " play under in the end."
        ),
    ),
    "even_missed_standing": Wording(
        "even_threat",
        N_(
            "After column {best}, {them} would have had to play under {us}'s even threat in column "
            "{cell}, row {row} in the end."
        ),
        N_(
            "After column {best}, {them} has to play under {us}'s even threat in column {cell}, row"
            " {row} in the end."
        ),
    ),
    "double_given_later": Wording(
        "double_threat",
        N_(
            "With best play after column {move}, {them} builds up to a double threat, and only one "
            "can be blocked."
        ),
        N_(
            "Column {best} is safer than column {move}, after which {them} builds up to a double "
            "threat."
        ),
    ),
    "double_missed_later": Wording(
        "double_threat",
        N_(
            "With best play after column {best}, {us} would have built up to a winning double "
            "threat."
        ),
        N_("With best play after column {best}, {us} builds up to a winning double threat."),
    ),
    "open_lines": Wording(
        "open_lines",
        N_(
            "A disc in column {best} would lie on {1} lines that can still be completed, against "
            "{0} in column {move}."
        ),
        N_(
            "A disc in column {best} lies on {1} lines that can still be completed, against {0} in "
            "column {move}."
        ),
    ),
    "column_line": Wording(
        "line",
        N_("Column {best} was better. Here is how play could go on."),
        N_("Here is how play could go on after column {best}."),
    ),
}
