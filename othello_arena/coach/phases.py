"""The opening, the midgame and the endgame: thirds of the moves that fill the board."""

from enum import IntEnum

from othello_arena.games.game import Game, Position


class Phase(IntEnum):
    OPENING = 0
    MIDGAME = 1
    ENDGAME = 2


def phase_of(game: Game, position: Position) -> Phase:
    return phase_at(game, (position.me | position.opp).bit_count())


def phase_at(game: Game, discs: int) -> Phase:
    """In 8x8 Othello, moves 1 to 20 are the opening, and 41 to 60 the endgame."""
    at_start = (game.start.me | game.start.opp).bit_count()
    third = len(Phase) * (discs - at_start) // (len(game.cells) - at_start)
    return Phase(min(max(third, Phase.OPENING), Phase.ENDGAME))
