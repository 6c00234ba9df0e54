"""The process that loads one Python file and answers with its `play(board)`."""

import importlib.machinery
import importlib.util
import io
import math
import os
import random
import reprlib
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, NoReturn

import msgspec
import numpy as np

from othello_arena.errors import UserError
from othello_arena.games.board import Board
from othello_arena.games.game import GAMES
from othello_arena.games.notation import read_move
from othello_arena.players.files.messages import Fault, Limits, Reply, Setup, out_of_time
from othello_arena.storage.notices import MAX_REASON_LENGTH, printable

MODULE = "submission"
"""The file's `__name__`. Its own name might be a library's."""

type Play = Callable[[Board], object]


def serve(arguments: list[str]) -> NoReturn:
    """Play the file that the one argument names, until the parent closes the pipe."""
    path, (requests, replies) = Path(arguments[0]), _take_pipes()

    def send(reply: Reply) -> None:
        replies.write(msgspec.json.encode(reply) + b"\n")

    setup = msgspec.json.decode(requests.readline(), type=Setup)
    game, alarm = GAMES[setup.game], _Alarm(setup.limits.move_seconds)
    game.prepare()
    _compiled = Board(game, *game.start[:2]).planes
    random.seed(setup.seed)
    np.random.seed(setup.seed)
    _limit_memory(setup.limits.megabytes)
    send(None)
    play = _load(path, setup.limits)
    send(play if isinstance(play, Fault) else None)
    if not isinstance(play, Fault):
        for line in requests:
            for me, opp in msgspec.json.decode(line):
                send(_answer(play, Board(game, me, opp), alarm, path, setup.limits))
    os._exit(0)  # the file's own threads must not keep it alive


def _take_pipes() -> tuple[BinaryIO, BinaryIO]:
    """Move the parent's pipes aside, so that `print` and `input` cannot disturb them."""
    pipes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb", buffering=0)
    nothing = os.open(os.devnull, os.O_RDWR)
    for number, name in enumerate(("stdin", "stdout", "stderr")):
        os.dup2(nothing, number)
        stream = os.fdopen(number, "w" if number else "r", -1, "utf-8", "replace", closefd=False)
        setattr(sys, name, stream)
    sys.stdin = io.StringIO()  # Windows takes its null device for a terminal
    if sys.platform != "win32":  # a forked copy would keep the parent from seeing this one end
        os.register_at_fork(after_in_child=pipes[1].close)
    return pipes


def _limit_memory(megabytes: int) -> None:
    """Limit the writable memory. A limit on address space would stop torch from loading."""
    if sys.platform != "win32":  # there the parent's job object does it
        import resource

        with suppress(ValueError, OSError):  # macOS may refuse; the parent watches it too
            resource.setrlimit(resource.RLIMIT_DATA, (megabytes << 20, megabytes << 20))


def _load(path: Path, limits: Limits) -> Play | Fault:
    # Its folder comes last, so that a classmate's queue.py does not replace a library's.
    sys.path.append(str(path.parent))
    sys.argv, sys.dont_write_bytecode = [str(path)], True
    loader = importlib.machinery.SourceFileLoader(MODULE, str(path))
    spec = importlib.util.spec_from_loader(MODULE, loader)
    assert spec
    module = sys.modules[MODULE] = importlib.util.module_from_spec(spec)
    try:
        os.chdir(path.parent)
        loader.exec_module(module)
    except BaseException as error:  # noqa: BLE001 - it is the file's own
        return _fault_of(error, path, limits)
    play: Play | None = vars(module).get("play")
    return play if callable(play) else Fault("start-up", "it defines no function play(board)")


def _answer(play: Play, board: Board, alarm: _Alarm, path: Path, limits: Limits) -> Reply:
    reply: Reply
    try:
        alarm.start()
        try:
            reply = _move_of(play(board), board)
        finally:
            alarm.stop()
    except BaseException as error:  # noqa: BLE001 - it is the file's own
        reply = _fault_of(error, path, limits)
    return out_of_time(limits.move_seconds) if alarm.rang else reply


def _move_of(answer: object, board: Board) -> Reply:
    try:
        return read_move(board.game, board.position, str(answer))
    except UserError:
        moves = ", ".join(map(repr, board.moves))
        return Fault(
            "illegal move", _line(f"it answered {reprlib.repr(answer)}, not one of {moves}")
        )


def _fault_of(error: BaseException, path: Path, limits: Limits) -> Fault:
    if isinstance(error, MemoryError):
        return limits.out_of_memory
    frames = reversed(traceback.extract_tb(error.__traceback__))
    own = (frame for frame in frames if Path(frame.filename).is_relative_to(path.parent))
    place = next((f"{Path(one.filename).name}, line {one.lineno}: " for one in own), "")
    if isinstance(error, SystemExit):
        return Fault("exit", _line(f"{place}it called exit"))
    words = type(error).__name__
    with suppress(Exception):  # its `__str__` is the file's code too
        words = f"{words}: {error}".removesuffix(": ")
    return Fault("exception", _line(place + words))


def _line(text: str) -> str:
    return printable(" ".join(text[:MAX_REASON_LENGTH].split()))


class _Alarm:
    """Raises KeyboardInterrupt in a move that overruns, which is far cheaper than a new process."""

    def __init__(self, seconds: float) -> None:
        self.rang = False
        self._seconds, self._deadline = seconds, math.inf
        signal.signal(signal.SIGINT, self._interrupt)
        threading.Thread(target=self._watch, args=(threading.get_ident(),), daemon=True).start()

    def start(self) -> None:
        self.rang, self._deadline = False, time.monotonic() + self._seconds

    def stop(self) -> None:
        self.rang |= time.monotonic() > self._deadline
        self._deadline = math.inf

    def _interrupt(self, _number: int, _frame: object) -> None:
        if time.monotonic() > self._deadline:
            self.stop()
            raise KeyboardInterrupt

    def _watch(self, main_thread: int) -> None:
        while True:
            time.sleep(min(max(self._deadline - time.monotonic(), 0.001), self._seconds))
            if time.monotonic() <= self._deadline:
                continue
            if sys.platform == "win32":
                signal.raise_signal(signal.SIGINT)
            else:
                signal.pthread_kill(main_thread, signal.SIGINT)


if __name__ == "__main__":
    serve(sys.argv[1:])
