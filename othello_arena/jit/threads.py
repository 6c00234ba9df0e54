"""Runs kernels in parallel. They release the GIL, so plain threads use every core."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

MAX_THREADS = 64


def thread_count(wanted: int) -> int:
    """Resolve a `threads` setting, where zero means every core."""
    return wanted or min(os.process_cpu_count() or 1, MAX_THREADS)


def in_parallel[T](work: Callable[[int], T], threads: int) -> list[T]:
    """Call `work(0)` here and `work(1)`, `work(2)`... on other threads, and wait for all."""
    if threads == 1:
        return [work(0)]
    with ThreadPoolExecutor(threads - 1) as pool:
        others = [pool.submit(work, thread) for thread in range(1, threads)]
        return [work(0), *(other.result() for other in others)]
