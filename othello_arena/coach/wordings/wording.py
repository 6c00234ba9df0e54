"""The form of a reason's sentences, which `Reason.text` fills in."""

from typing import NamedTuple


class Wording(NamedTuple):
    """Both sentences may use these fields, and {0} and {1} for the reason's counts.

    us, them     the side that moves, and its opponent
    move, best   the worse move and the best one
    line         the line's moves up to the fact; `last` is the last of those
    cell, row    the first marked cell as a move, and its row from the bottom
    """

    kind: str
    mistake: str
    hint: str
