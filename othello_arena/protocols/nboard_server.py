"""An NBoard server, for version 2 of the protocol in NTest's `Protocol.htm`."""

import math
import re
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager

from othello_arena.errors import UserError
from othello_arena.games.game import Game, Move
from othello_arena.games.rules import PASS
from othello_arena.i18n import _
from othello_arena.jit.cancel import Cancel, CancelledError
from othello_arena.protocols.backend import EngineBackend, Limits, SearchReport, Variation
from othello_arena.protocols.nboard_game import NBoardGame
from othello_arena.records import ggf
from othello_arena.storage.log import explain

BARE_MOVE = re.compile(r"(?i)([a-h][1-8]|pa)(/.*)?")
COUNT = re.compile("[0-9]{1,3}")
HEARTBEAT_SECONDS = 1.0


def serve_nboard(
    game: Game, backend: EngineBackend, lines: Iterable[str], say: Callable[[str], None]
) -> None:
    """Run the commands in order on one thread. This one reads on, so a ping can stop a search."""
    session, cancel = _Session(game, backend, say), Cancel()
    with ThreadPoolExecutor(1) as worker:
        try:
            for line in lines:
                match line.split():
                    case ["quit", *_rest]:
                        break
                    case ["ping", *_rest]:
                        cancel.cancel()
                        cancel = Cancel()
                worker.submit(session.run, line, cancel)
            # A piped script is still waiting for its answers, and a closed NBoard is not.
            # Only a write tells them apart: it fails if nobody reads it.
            finished = worker.submit(lambda: None)
            while not wait([finished], HEARTBEAT_SECONDS).done:
                session.repeat_status()
        finally:
            cancel.cancel()


class _Session:
    def __init__(self, game: Game, backend: EngineBackend, say: Callable[[str], None]) -> None:
        self._game, self._backend, self._say = game, backend, say
        self._record: NBoardGame | None = NBoardGame(game, game.start)
        """None after a game or move was refused, since an answer would be for the wrong board."""
        self._depth: int | None = None
        self._status, self._status_lock = "", threading.Lock()
        self._began = 0.0

    def run(self, line: str, cancel: Cancel) -> None:
        try:
            self._dispatch(line, cancel)
        except CancelledError, BrokenPipeError:
            pass
        except Exception as error:  # noqa: BLE001 - the traceback goes to the log
            self._say(f"status {explain(error)}")

    def repeat_status(self) -> None:
        with self._status_lock:
            if self._status:
                self._say(f"status {self._status}")

    def _dispatch(self, line: str, cancel: Cancel) -> None:
        match line.split():
            case ["nboard", *_version]:  # NBoard reads a name up to its first space
                self._say(f"set myname {'_'.join(self._backend.name.split())}")
            case ["set", "game", *_record]:
                self._set_game(line.partition("game")[2])
            case ["set", "depth", depth] if COUNT.fullmatch(depth):
                self._depth = int(depth)
            case ["move", move, *_rest]:
                self._play(move)
            case [move] if BARE_MOVE.fullmatch(move):  # version 1 had no `move`
                self._play(move)
            case ["go", *_rest]:
                self._go(self._current(), cancel)
            case ["hint", count, *_rest] if COUNT.fullmatch(count):
                self._hint(self._current(), max(int(count), 1), cancel)
            case ["hint", *_rest]:
                self._hint(self._current(), 1, cancel)
            case ["analyze", *_rest]:
                self._analyse(self._current(), cancel)
            case ["ping", *number]:
                self._say(" ".join(["pong", *number]))
            case ["learn", *_rest]:
                self._say("learned")

    def _set_game(self, text: str) -> None:
        self._record = None
        record = NBoardGame.read(text, self._game)
        self._backend.prepare(record.game)
        self._game, self._record = record.game, record

    def _play(self, move: str) -> None:
        record, self._record = self._current(), None
        record.play(move)
        self._record = record

    def _go(self, record: NBoardGame, cancel: Cancel) -> None:
        game, position = record.game, record.position
        moves = game.legal_moves(position) or [PASS]
        best = Variation((moves[0],), math.nan)
        limits = Limits(self._depth, record.allowance(), record.clock)
        with self._working("Thinking", cancel):
            if len(moves) > 1:
                for report in self._backend.think(game, position, limits, cancel):
                    best = report.variations[0]
                    if report.depth:
                        self._send(report)
        score = "" if math.isnan(best.score) else self._score(best.score)
        self._say(f"=== {self._word(best.moves[0])}/{score}/{self._elapsed()}")

    def _hint(self, record: NBoardGame, count: int, cancel: Cancel) -> None:
        game, position, limits = record.game, record.position, Limits(self._depth)
        with self._working("Thinking", cancel):
            if (moves := game.legal_moves(position)) == [PASS]:
                passed = game.play(position, PASS)
                for report in self._backend.rank(game, passed, 1, limits, cancel):
                    ((line, score),) = report.variations
                    self._send(report._replace(variations=[Variation((PASS, *line), -score)]))
            elif moves:
                for report in self._backend.rank(game, position, count, limits, cancel):
                    self._send(report)

    def _analyse(self, record: NBoardGame, cancel: Cancel) -> None:
        """Retrograde analysis: score each position for Black, from the last to the first.

        The score of the move that was played is that of the next position, which saw further
        than any search from here. A search can only show that another move was better.
        """
        game, limits = record.game, Limits(self._depth)
        with self._working("Analysing", cancel):
            nodes, score = 0, 0.0
            for ply, position in reversed(list(enumerate(record.positions))):
                played = record.moves[ply] if ply < len(record.moves) else None
                moves = game.legal_moves(position)
                if outcome := game.outcome(position):
                    score = outcome.score
                elif moves != [played]:
                    searched = game.play(position, PASS) if moves == [PASS] else position
                    report = self._backend.evaluate(game, searched, limits, cancel)
                    best, sign = report.variations[0], -1 if searched.side else 1
                    if played is None or (best.moves[0] != played and best.score > sign * score):
                        score = sign * best.score
                    nodes += report.nodes or 0
                    self._say(f"nodestats {nodes} {self._elapsed()}")
                self._say(f"analysis {ply} {self._score(score)}")

    def _send(self, report: SearchReport) -> None:
        if report.nodes is not None:
            self._say(f"nodestats {report.nodes} {self._elapsed()}")
        depth = "100%" if report.exact else report.depth or 0
        for moves, score in report.variations:
            shown = self._score(0 if math.isnan(score) else score)
            self._say(f"search {'-'.join(map(self._word, moves))} {shown} 0 {depth}")

    @contextmanager
    def _working(self, status: str, cancel: Cancel) -> Iterator[None]:
        """Show a status for as long as a search runs, and time the search."""
        cancel.check()
        self._began = time.perf_counter()
        self._set_status(status)
        try:
            yield
        finally:
            self._set_status("")

    def _set_status(self, status: str) -> None:
        with self._status_lock:
            self._status = status
            self._say(f"status {status}".strip())

    def _elapsed(self) -> str:
        return f"{time.perf_counter() - self._began:.2f}"

    def _score(self, score: float) -> str:
        """An evaluation can overshoot in a lopsided position, but no lead exceeds the board."""
        cells = len(self._game.cells)
        return f"{min(max(score, -cells), cells):z.2f}"

    def _word(self, move: Move) -> str:
        return ggf.write_word(self._game.move_name(move))

    def _current(self) -> NBoardGame:
        if self._record is None:
            raise UserError(_("The position is unknown, because a game or move was refused."))
        return self._record
