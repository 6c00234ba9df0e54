"""Each level's line is held against what the level does, in positions from random games."""

from functools import cache, partial
from itertools import islice

import numpy as np
import pytest

from othello_arena.games.game import GAMES, boards_of
from othello_arena.jit.cancel import Cancel
from othello_arena.players import characters
from othello_arena.players.characters import LADDERS, style_of
from othello_arena.players.levels import ENGINE_LEVELS
from othello_arena.players.registry import create_player

POSITIONS = 2000
SAMPLE, COSTLY_SAMPLE = 300, 30


@cache
def positions(game):
    rng, found = np.random.default_rng(0), []
    while len(found) < POSITIONS:
        position = game.start
        while moves := game.legal_moves(position):
            found += [position] * (len(moves) > 1)
            position = game.play(position, moves[rng.integers(len(moves))])
    return found


@cache
def children(game, position):
    return {move: game.play(position, move) for move in game.legal_moves(position)}


def most_flips(game, position):
    counts = {move: after.opp.bit_count() for move, after in children(game, position).items()}
    return {move for move in counts if counts[move] == max(counts.values())}


def corners(game, position):
    return set(game.handicap_cells) & set(children(game, position))


def middle(game, position):
    moves = children(game, position)
    return {move for move in moves if abs(game.locate(move)[0] - game.columns // 2) <= 1}


@cache
def wins(game, position):
    return {move for move, after in children(game, position).items() if game.winning_cells(after)}


def blocks(game, position):
    safe = {move for move, after in children(game, position).items() if not wins(game, after)}
    return set() if wins(game, position) else safe


@cache
def forks(game, position):
    def is_lost(after):
        replies = children(game, after).values()
        return replies and not wins(game, after) and all(wins(game, one) for one in replies)

    moves = {} if wins(game, position) else children(game, position)
    return {move for move, after in moves.items() if is_lost(after)}


def stops_forks(game, position):
    moves = set() if forks(game, position) else blocks(game, position)
    return {move for move in moves if not forks(game, children(game, position)[move])}


def share(game, spec, kind):
    """How often it plays a move of that kind, where only some of its moves are."""
    telling = (p for p in positions(game) if 0 < len(kind(game, p)) < len(children(game, p)))
    asked = list(islice(telling, COSTLY_SAMPLE if kind in (forks, stops_forks) else SAMPLE))
    assert len(asked) >= 15
    moves = create_player(spec, game).choose(boards_of(*asked), np.random.default_rng(0), Cancel())
    return np.mean([move in kind(game, p) for move, p in zip(moves, asked, strict=True)])


CLAIMS = {
    characters.GREEDY: lambda limits, does, luck: (
        limits.depth == 1 and does(most_flips) > luck(most_flips) + 0.08
    ),
    characters.ERRATIC: lambda limits, does, luck: (
        limits.eval_noise > 40 and does(most_flips) > luck(most_flips) + 0.08
    ),
    characters.TEMPTED: lambda limits, does, luck: (
        does(most_flips) > luck(most_flips) and does(corners) > luck(corners)
    ),
    characters.GUESSES: lambda limits, does, luck: limits.depth == 1 and limits.eval_noise > 40,
    characters.CORNERS: lambda limits, does, luck: (
        limits.depth == 1 and does(corners) > luck(corners) + 0.15
    ),
    characters.SENSIBLE: lambda limits, does, luck: limits.depth == 1 and limits.eval_noise < 8,
    characters.CAREFUL: lambda limits, does, luck: limits.depth == 2,
    characters.FINISHES: lambda limits, does, luck: limits.exact > limits.depth > 1,
    characters.FULL: lambda limits, does, luck: limits.seconds == 1,
    characters.CHAMPION: lambda limits, does, luck: limits.enhanced,
    characters.PERFECT: lambda limits, does, luck: limits.seconds == 1,
    characters.NEVER_BLOCKS: lambda limits, does, luck: (
        does(wins) == 1 and abs(does(blocks) - luck(blocks)) < 0.15
    ),
    characters.HALF_BLOCKS: lambda limits, does, luck: 0.4 < does(blocks) < 0.68,
    characters.MOSTLY_BLOCKS: lambda limits, does, luck: 0.7 < does(blocks) < 0.92,
    characters.NEARLY_BLOCKS: lambda limits, does, luck: (
        limits.depth == 1 and 0.92 < does(blocks) < 1
    ),
    characters.ALWAYS_BLOCKS: lambda limits, does, luck: limits.depth == 2 and does(blocks) == 1,
    characters.CENTRAL: lambda limits, does, luck: (
        does(blocks) == 1 and does(middle) > luck(middle) + 0.1
    ),
    characters.FORKS: lambda limits, does, luck: does(forks) == 1,
    characters.SEES_FORKS: lambda limits, does, luck: does(stops_forks) == 1,
    characters.FAR_SIGHTED: lambda limits, does, luck: does(stops_forks) == does(forks) == 1,
}


@pytest.mark.parametrize("game", GAMES.values(), ids=repr)
def test_each_level_has_its_own_character_and_a_true_line(game):
    lines = LADDERS[game.id].values()
    for number, (line, level) in enumerate(zip(lines, ENGINE_LEVELS[game.id], strict=True), 1):
        does = partial(share, game, f"engine:level={number}")
        assert CLAIMS[line](level.limits, does, partial(share, game, "random")), line
    assert len({style_of(game, number + 1) for number in range(len(lines))}) == len(lines)
