"""Starts another copy of this program, installed or frozen."""

import sys
from collections.abc import Mapping, Sequence
from typing import Any

from othello_arena.resources import PACKAGE
from othello_arena.storage.child_process import ChildProcess
from othello_arena.storage.directories import data_directory


def start_subcommand(
    arguments: Sequence[str], environment: Mapping[str, str], **options: Any
) -> ChildProcess:
    frozen = getattr(sys, "frozen", False)
    return ChildProcess(
        [sys.executable, *([] if frozen else ["-m", "othello_arena"]), *arguments],
        cwd=PACKAGE.parent,
        env={**environment, "OTHELLO_ARENA_HOME": str(data_directory())},  # it may be relative
        **options,
    )
