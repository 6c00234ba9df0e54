"""A processor compiles only one of the two ways to flip toward lower cells, so both run here."""

from hypothesis import given, settings
from hypothesis import strategies as st

from othello_arena.games.othello import RAYS, flips_down_by_count, flips_down_by_fill
from othello_arena.jit.bitboard import cells_of, u64
from othello_arena.jit.compiler import kernel
from othello_arena.jit.simd import broadcast, load, reduce_or

WORDS = st.integers(0, 2**64 - 1)


@kernel
def both_ways(me, opp, cell):
    ray, mine, not_theirs = load(RAYS, cell * 8 + 4, 4), broadcast(me), broadcast(~opp)
    by_count = flips_down_by_count(ray, mine, not_theirs)
    return reduce_or(by_count), reduce_or(flips_down_by_fill(ray, mine, not_theirs))


def walked(me, opp, ray):
    run = 0
    for cell in reversed(list(cells_of(ray))):
        if not opp >> cell & 1:
            return run if me >> cell & 1 else 0
        run |= 1 << cell
    return 0


@settings(deadline=None)
@given(WORDS, WORDS, WORDS)
def test_both_ways_to_flip_downward_agree_with_a_walk_along_each_ray(first, second, third):
    opp = first | second
    me = third & ~opp
    for cell in range(64):
        expected = sum(walked(me, opp, ray) for ray in RAYS[cell * 8 + 4 : cell * 8 + 8].tolist())
        assert both_ways(u64(me), u64(opp), cell) == (expected, expected)
