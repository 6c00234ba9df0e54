"""What the engine found in a review, kept so that the review opens at once the next time."""

from typing import Annotated, Any

import msgspec

from othello_arena.storage.document_folder import DocumentFolder
from othello_arena.storage.ids import Id

type StoredScore = tuple[Annotated[float, msgspec.Meta(ge=-1000, le=1000)], bool]
"""A value for the side to move, and whether it is exact."""


class StoredMove(msgspec.Struct, frozen=True):
    grade: int
    best_move: str
    best: StoredScore
    played: StoredScore
    reasons: tuple[tuple[Any, ...], ...] = ()


class StoredReview(msgspec.Struct, frozen=True, kw_only=True):
    """Positions and moves are keyed by the moves from the start, separated by spaces."""

    id: Id
    evaluator: str
    """A digest of what made it. Another evaluator makes the review again."""
    scores: dict[str, StoredScore]
    moves: dict[str, StoredMove]


REVIEWS = DocumentFolder("reviews", StoredReview)
