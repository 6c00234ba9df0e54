import threading

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from othello_arena.jit.bitboard import cells_of, nth_cell
from othello_arena.jit.cancel import Cancel, is_raised
from othello_arena.jit.compiler import kernel


@kernel
def nth(cells, n):
    return nth_cell(cells, n)


@kernel
def wait_for(flag):
    while not is_raised(flag):
        pass


@given(st.integers(1, 2**64 - 1))
def test_nth_cell_lists_the_set_in_order(cells):
    assert [nth(np.uint64(cells), n) for n in range(cells.bit_count())] == list(cells_of(cells))


def test_a_spinning_kernel_sees_the_flag_rise():
    cancel = Cancel()
    wait_for(np.ones(1, np.uint8))
    spinner = threading.Thread(target=wait_for, args=[cancel.flag], daemon=True)
    spinner.start()
    spinner.join(0.05)
    assert spinner.is_alive()
    cancel.cancel()
    spinner.join(30)
    assert not spinner.is_alive()


def test_a_time_limit_raises_only_its_own_flag():
    cancel = Cancel()
    with cancel.within(0.001) as stop:
        wait_for(stop.flag)
    assert not cancel.cancelled
    with cancel.within(None) as stop:
        cancel.cancel()
        assert stop.cancelled
