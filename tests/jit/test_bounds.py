"""Kernels never check their indices, so one run compiles them all with Numba's bounds checks on."""

import os

from tests.processes import run_python

# The lowest optimisation level compiles fastest. The cache keeps this build apart from the others.
CHECKED = os.environ | {"NUMBA_BOUNDSCHECK": "1", "NUMBA_OPT": "0"}


def run_checked(part):
    status, output, errors = run_python("-m", "tests.jit.checked_run", part, env=CHECKED)
    assert status == 0, errors
    return output.splitlines()


def test_no_kernel_indexes_out_of_range():
    assert run_checked("workload") == ["kernels that never ran: []"]


def test_the_checks_catch_each_kind_of_overrun():
    assert run_checked("overruns") == [
        "read_array ok IndexError",
        "write_stack_buffer ok IndexError",
        "load_vector_ending_at ok IndexError",
        "search ok IndexError",
    ]
