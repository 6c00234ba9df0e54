"""The levels, as a user meets them: from the usual start."""

from itertools import pairwise

from othello_arena.arena.match import play_match
from othello_arena.arena.roster import measured_ratings
from othello_arena.jit.cancel import Cancel
from othello_arena.players.levels import level_specs
from othello_arena.players.registry import create_player

SIMPLE = {"othello": ("random", "count-stone"), "connect": ("random", "rules")}
CLEAR_LEAD = 100


def share(game, spec, opponent, games, rng):
    players = create_player(spec, game), create_player(opponent, game)
    return play_match(game, players, games, rng, Cancel(), "start").share


def games_for(game, limits):
    if limits.depth <= 2:
        return 400
    return 40 if limits.depth <= 4 or len(game.cells) <= 25 else 2


def shortened(spec, limits):
    """Ten plies at full width take seconds a game against a weak player, who leaves many moves."""
    if limits.seconds:
        return f"{spec},seconds=0.01,threads=1"
    return f"{spec},depth=8,exact=14" if limits.depth > 8 else spec


def test_the_levels_keep_their_order_against_the_simple_opponents(game, rng):
    ratings, totals = measured_ratings(game), []
    for spec, limits in level_specs(game).items():
        quick, games = shortened(spec, limits), games_for(game, limits)
        shares = {other: share(game, quick, other, games, rng) for other in SIMPLE[game.family]}
        for other, taken in shares.items():
            lead = ratings[spec].value - ratings[other].value
            assert abs(lead) < CLEAR_LEAD or (taken > 0.5) == (lead > 0), (spec, other)
        totals.append(sum(shares.values()) / len(shares))

    assert 0.4 < totals[0] < 0.85  # a beginner can beat level 1
    for lower, higher in pairwise(totals):
        # Once a level wins nearly every game, the next can only match it.
        assert higher > lower if lower < 0.97 else higher >= 0.97, totals


def test_each_quick_level_beats_the_one_below(game, rng):
    quick = [spec for spec, limits in level_specs(game).items() if limits.depth <= 3]
    for lower, higher in pairwise(quick):
        assert share(game, higher, lower, 300, rng) > 0.53, higher
