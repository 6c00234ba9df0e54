"""Rules: a rule-based Connect player.

It wins, blocks a win, forks or blocks a fork, in that order. Among the moves left it avoids those
under an opponent's threat, then prefers open lines, then the centre.
"""

from typing import Annotated, NamedTuple

from othello_arena.games.connect import COLUMN, ConnectRules, playable, threats
from othello_arena.games.game import Game
from othello_arena.i18n import N_
from othello_arena.jit.bitboard import EMPTY, Bitboard, bit, clear_lsb, lsb, popcount, u64
from othello_arena.jit.compiler import implements, inline
from othello_arena.jit.rng import RngState, uniform
from othello_arena.players.kernel_player import KernelPlayer, candidate_moves
from othello_arena.settings import Settings, option


class RulesSettings(Settings, frozen=True):
    noise: Annotated[float, option(N_("Noise"), N_("How often it plays at random."), 0, 1)] = 0.0


class Checklist(NamedTuple):
    noise: float


def rules_player(game: Game, settings: RulesSettings) -> KernelPlayer:
    return KernelPlayer(game, Checklist(settings.noise), unpredictable=settings.noise > 0)


@implements(candidate_moves, Checklist)
def _first_rule_that_applies(
    policy: Checklist,
    rules: ConnectRules,
    me: Bitboard,
    opp: Bitboard,
    moves: Bitboard,
    rng_state: RngState,
) -> Bitboard:
    if uniform(rng_state) < policy.noise:
        return moves
    their_threats = threats(rules, opp, me)
    for urgent in (
        moves & threats(rules, me, opp),
        moves & their_threats,
        _forks(rules, me, opp, moves & ~(their_threats >> 1)),
        _forks(rules, opp, me, moves),
    ):
        if urgent:
            moves = urgent
            break
    moves = _prefer(moves, ~(their_threats >> 1))
    moves = _prefer(moves, _open_lines(rules, me, opp, moves))
    return _most_central(rules, moves)


@inline
def _prefer(moves: Bitboard, wanted: Bitboard) -> Bitboard:
    return moves & wanted if moves & wanted else moves


@inline
def _forks(rules: ConnectRules, me: Bitboard, opp: Bitboard, moves: Bitboard) -> Bitboard:
    """Return the moves after which `me` could win in two columns."""
    forks = EMPTY
    while moves:
        disc = bit(lsb(moves))
        if popcount(threats(rules, me | disc, opp) & playable(rules, me | opp | disc)) >= 2:
            forks |= disc
        moves = clear_lsb(moves)
    return forks


@inline
def _open_lines(rules: ConnectRules, me: Bitboard, opp: Bitboard, moves: Bitboard) -> Bitboard:
    """Return the moves that make a line one short of winning, with an empty cell at each end."""
    openers = EMPTY
    while moves:
        disc = bit(lsb(moves))
        empty = rules.cells & ~(me | opp | disc)
        for step in (COLUMN - 1, COLUMN, COLUMN + 1):
            starts, through_disc = empty & (empty >> step * rules.run), EMPTY
            for along in range(1, rules.run):
                starts &= (me | disc) >> step * along
                through_disc |= disc >> step * along
            if starts & through_disc:
                openers |= disc
        moves = clear_lsb(moves)
    return openers


@inline
def _most_central(rules: ConnectRules, moves: Bitboard) -> Bitboard:
    columns = u64(0xFF) << popcount(rules.bottom) // 2 * COLUMN
    while not columns & moves:
        columns |= columns << COLUMN | columns >> COLUMN
    return columns & moves
