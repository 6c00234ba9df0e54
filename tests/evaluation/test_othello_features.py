import pytest

from othello_arena.evaluation.othello_features import stable_discs
from othello_arena.games.game import GAMES, OTHELLO_GAMES, Side
from othello_arena.jit.bitboard import u64
from othello_arena.jit.compiler import kernel


@kernel
def stable(rules, discs, occupied):
    return stable_discs(rules, discs, occupied)


@pytest.mark.parametrize("id", OTHELLO_GAMES)
def test_a_stable_disc_is_never_flipped(id, rng):
    game, found = GAMES[id], 0
    for _ in range(60):
        position, promised = game.start, dict.fromkeys(Side, 0)
        while moves := game.legal_moves(position):
            position = game.play(position, moves[rng.integers(len(moves))])
            for side in Side:
                assert promised[side] & ~position.discs(side) == 0
                promised[side] |= stable(
                    game.rules, u64(position.discs(side)), u64(position.me | position.opp)
                )
        found += sum(promised.values()).bit_count()
    assert found > 30 * len(game.cells)
