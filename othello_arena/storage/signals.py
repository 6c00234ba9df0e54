"""The signals that ask the program to end, for work that has something to save first."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager

STOP_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")


@contextmanager
def stop_signals(on_signal: Callable[[int], object] = lambda _number: None) -> Iterator[list[int]]:
    """Catch Ctrl-C, SIGTERM and a closed terminal. Yields the list of the signals received.

    Python runs a handler only on the main thread, and never while that is inside a kernel.
    """
    received: list[int] = []

    def handle(number: int, _frame: object) -> None:
        received.append(number)
        on_signal(number)

    numbers = [getattr(signal, name) for name in STOP_SIGNALS if hasattr(signal, name)]
    # A hang-up stays ignored under nohup.
    wanted = [n for n in numbers if n.name != "SIGHUP" or signal.getsignal(n) != signal.SIG_IGN]
    before = {number: signal.signal(number, handle) for number in wanted}
    try:
        yield received
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


def exit_status(received: list[int]) -> int:
    """As a shell reports it: 128 plus the first signal's number, or 0 without one."""
    return 128 + received[0] if received else 0
