"""What passes between a Python file's process and its parent, as lines of JSON.

The parent sends a `Setup`. The process replies None when it is ready to load the file, and None
again once it has. After that it gets lists of positions, and replies to each position in turn.
"""

from typing import Literal, NamedTuple

type Cause = Literal["illegal move", "exception", "exit", "timeout", "memory", "start-up"]
type Reply = int | Fault | None


class Fault(NamedTuple):
    """Why a file gave no move."""

    cause: Cause
    detail: str


class Limits(NamedTuple):
    move_seconds: float = 1.0
    megabytes: int = 2048

    @property
    def out_of_memory(self) -> Fault:
        return Fault("memory", f"it needed more than {self.megabytes} MB")


class Setup(NamedTuple):
    game: str
    limits: Limits
    seed: int


def out_of_time(seconds: float) -> Fault:
    return Fault("timeout", f"it took more than {seconds:g} s")
