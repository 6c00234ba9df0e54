"""Compiling, as a command meets it: announced once, and left out of the time that it reports."""

from time import perf_counter
from typing import Any

import click
from numba.core import event


class Stopwatch:
    """Times a `with` block, less what went into compiling and loading kernels."""

    seconds = 0.0

    def __enter__(self) -> Stopwatch:
        self._compiling = event.TimingListener()
        event.register("numba:compiler_lock", self._compiling)
        self._began = perf_counter()
        return self

    def __exit__(self, *_error: object) -> None:
        elapsed = perf_counter() - self._began
        event.unregister("numba:compiler_lock", self._compiling)
        self.seconds = elapsed - (self._compiling.duration if self._compiling.done else 0.0)


class _Announcer(event.Listener):  # type: ignore[misc]
    _said = False

    def on_start(self, _event: Any) -> None:
        if not self._said:
            self._said = True
            click.echo("Compiling for this computer. Later runs start at once.", err=True)

    def on_end(self, _event: Any) -> None:
        pass


def announce_compiling() -> None:
    event.register("numba:compile", _Announcer())
