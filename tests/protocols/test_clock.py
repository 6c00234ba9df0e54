import pytest

from othello_arena.protocols.clock import Clock, read_ggf_clock


@pytest.mark.parametrize(
    "clock", [Clock(60), Clock(1, increment=5), Clock(0, 10, 5), Clock(5, 3, 1), Clock(2, 30, 25)]
)
def test_spending_every_allowance_never_runs_out(clock):
    for empty_cells in range(60, 0, -2):
        seconds = clock.allowance(empty_cells)
        assert 0 < seconds <= clock.left + (0 if clock.moves_left else clock.period) + 1e-9
        clock = clock.after_move(seconds)


def test_overtime_begins_when_the_main_time_ends_and_is_renewed():
    clock = Clock(1, 10, 2).after_move(3)
    assert (clock.left, clock.moves_left) == (8, 1)
    assert clock.after_move(1) == Clock(10, 10, 2, 2)


@pytest.mark.parametrize(
    ("text", "clock"),
    [
        ("15:00", Clock(900)),
        ("1:02:03.5", Clock(3723.5)),
        ("05:00//02:00", Clock(300)),
        ("1:00,N20/10/30", Clock(60, increment=10)),
        *((text, None) for text in ("", "0", "soon", "nan", "inf", "-5")),
    ],
)
def test_a_ggf_clock_is_read(text, clock):
    assert read_ggf_clock(text) == clock
