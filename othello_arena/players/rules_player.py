"""Rules: the checklist of a careful Connect player."""

from typing import Annotated, NamedTuple

from othello_arena.games.connect import COLUMN, ConnectRules, playable, threats
from othello_arena.games.game import Game
from othello_arena.i18n import N_
from othello_arena.jit.bitboard import NONE, Bits, bit, count, lowest_cell, u64, without_lowest
from othello_arena.jit.compiler import implements, inline
from othello_arena.jit.rng import Dice, uniform
from othello_arena.players.kernel_player import PolicyPlayer, favourites
from othello_arena.settings import Settings, option


class RulesSettings(Settings, frozen=True):
    noise: Annotated[float, option(N_("Noise"), N_("How often it plays at random."), 0, 1)] = 0.0


class Checklist(NamedTuple):
    noise: float


def rules_player(game: Game, settings: RulesSettings) -> PolicyPlayer:
    return PolicyPlayer(game, Checklist(settings.noise), unpredictable=settings.noise > 0)


@implements(favourites, Checklist)
def _first_rule_that_applies(
    policy: Checklist, rules: ConnectRules, me: Bits, opp: Bits, moves: Bits, dice: Dice
) -> Bits:
    if uniform(dice) < policy.noise:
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
def _prefer(moves: Bits, wanted: Bits) -> Bits:
    return moves & wanted if moves & wanted else moves


@inline
def _forks(rules: ConnectRules, me: Bits, opp: Bits, moves: Bits) -> Bits:
    """The moves after which `me` could win in two columns."""
    forks = NONE
    while moves:
        disc = bit(lowest_cell(moves))
        if count(threats(rules, me | disc, opp) & playable(rules, me | opp | disc)) >= 2:
            forks |= disc
        moves = without_lowest(moves)
    return forks


@inline
def _open_lines(rules: ConnectRules, me: Bits, opp: Bits, moves: Bits) -> Bits:
    """The moves that make a line one short of winning, with an empty cell at each end."""
    openers = NONE
    while moves:
        disc = bit(lowest_cell(moves))
        empty = rules.cells & ~(me | opp | disc)
        for step in (COLUMN - 1, COLUMN, COLUMN + 1):
            starts, through_disc = empty & (empty >> step * rules.run), NONE
            for along in range(1, rules.run):
                starts &= (me | disc) >> step * along
                through_disc |= disc >> step * along
            if starts & through_disc:
                openers |= disc
        moves = without_lowest(moves)
    return openers


@inline
def _most_central(rules: ConnectRules, moves: Bits) -> Bits:
    columns = u64(0xFF) << count(rules.bottom) // 2 * COLUMN
    while not columns & moves:
        columns |= columns << COLUMN | columns >> COLUMN
    return columns & moves
