"""What each move of a Connect position does at once."""

from typing import NamedTuple, cast

from othello_arena.games.connect import ConnectRules, playable, threats
from othello_arena.games.game import Game, Move, Position
from othello_arena.jit.bitboard import EMPTY, Bitboard, bit, clear_lsb, lsb, u64
from othello_arena.jit.compiler import kernel


class Tactics(NamedTuple):
    """Sets of moves, as bitboards."""

    blocks: Bitboard
    """Where the opponent threatens to win with the next disc."""
    safe: Bitboard
    """After these, the opponent cannot win with the next disc."""
    forcing: Bitboard
    """The safe moves that threaten to win with the next disc."""


def tactics(game: Game, position: Position) -> Tactics:
    return Tactics(*_tactics(cast(ConnectRules, game.rules), u64(position.me), u64(position.opp)))


def off_centre(game: Game, move: Move) -> int:
    return abs(game.locate(move)[0] - game.columns // 2)


@kernel
def _tactics(
    rules: ConnectRules, me: Bitboard, opp: Bitboard
) -> tuple[Bitboard, Bitboard, Bitboard]:
    moves = untried = playable(rules, me | opp)
    theirs, safe, forcing = threats(rules, opp, me), EMPTY, EMPTY
    while untried:
        disc, untried = bit(lsb(untried)), clear_lsb(untried)
        replies = playable(rules, me | opp | disc)
        if not replies & theirs:
            safe |= disc
            forcing |= disc if replies & threats(rules, me | disc, opp) else EMPTY
    return moves & theirs, safe, forcing
