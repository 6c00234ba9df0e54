"""A game as it is stored, finished or not."""

from typing import Annotated, TypeAlias

import msgspec

Line: TypeAlias = Annotated[str, msgspec.Meta(max_length=2000, pattern=r"^[^\x00-\x1f]*\Z")]


class GameRecord(msgspec.Struct, frozen=True, kw_only=True):
    game: Line
    seats: tuple[Line, Line]
    moves: Annotated[tuple[Line, ...], msgspec.Meta(max_length=200)]
    """By name, passes included."""
    assisted: bool = False
    resigned: bool = False
    winner: Annotated[int, msgspec.Meta(ge=0, le=1)] | None = None
    """An index into `seats`. None for a draw or an unfinished game."""
