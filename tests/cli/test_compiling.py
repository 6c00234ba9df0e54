from itertools import count

from numba.core.compiler_lock import global_compiler_lock

from othello_arena.cli.compiling import Stopwatch


def test_compiling_is_left_out_of_the_time(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("numba.core.event.timer", count(step=30).__next__)
        patch.setattr("othello_arena.cli.compiling.perf_counter", count(step=100).__next__)
        with Stopwatch() as idle:
            pass
        with Stopwatch() as watch, global_compiler_lock:
            pass
    assert (idle.seconds, watch.seconds) == (100, 70)
