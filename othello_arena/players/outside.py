"""An outside NBoard or GTP engine as a player."""

import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Annotated, Literal

import msgspec
import numpy as np

from othello_arena.errors import UserError
from othello_arena.games.game import Game, Move, Position, Side
from othello_arena.games.notation import read_move
from othello_arena.games.rules import Boards, Moves
from othello_arena.i18n import N_, _
from othello_arena.jit.cancel import Cancel
from othello_arena.players.alphabeta_player import Depth
from othello_arena.players.player import no_moves
from othello_arena.protocols.clients import Client, GtpClient, NBoardClient
from othello_arena.protocols.move_sequence import MoveSequenceFinder
from othello_arena.protocols.process import CANCEL_POLL, EngineError, EngineProcess
from othello_arena.settings import Settings, option
from othello_arena.storage.documents import Document

PROTOCOLS = ("nboard", "gtp")

type Timeout = Annotated[
    float, option(N_("Timeout"), N_("Seconds after which it counts as hung."), 0.1, 86_400)
]


class OutsideEngine(msgspec.Struct, frozen=True):
    name: str
    protocol: Literal["nboard", "gtp"]
    command: str
    folder: str = ""
    """Its working directory. Empty for the program's own folder."""
    depth: Depth = 12
    """Sent to an NBoard engine. A GTP engine takes its strength from its command."""
    timeout: Timeout = 60.0
    game: Literal["othello", "othello6", "othello4"] = "othello"


ENGINES = Document("engines.json", list[OutsideEngine])


class GtpSettings(Settings, frozen=True):
    """A setting that is None takes the value that is stored with the engine."""

    timeout: Timeout | None = None


class NBoardSettings(GtpSettings, frozen=True):
    depth: Depth | None = None


def outside_player(game: Game, engine: OutsideEngine, settings: GtpSettings) -> OutsidePlayer:
    values = msgspec.structs.asdict(settings)
    given = {name: value for name, value in values.items() if value is not None}
    return OutsidePlayer(game, msgspec.structs.replace(engine, **given))


class OutsidePlayer:
    """The program starts when it is first needed, and again after a failure or a cancel."""

    unpredictable = False

    def __init__(self, game: Game, engine: OutsideEngine) -> None:
        self._game, self._engine = game, engine
        self._finder = MoveSequenceFinder(game)
        self._lock = threading.Lock()
        self._running: tuple[EngineProcess, Client] | None = None
        self.seconds = 0.0
        """Wall time spent waiting for moves, without start-up or setting up positions."""
        self.moves = 0

    def choose(self, boards: Boards, rng: np.random.Generator, cancel: Cancel) -> Moves:
        moves = no_moves(boards)
        with self._client(cancel) as client:
            for row, (me, opp) in enumerate(boards.tolist()):
                client.set_position(me, opp, cancel)
                began = time.perf_counter()
                answer = client.request_move(cancel)
                self.seconds += time.perf_counter() - began
                self.moves += 1
                moves[row] = move = self._legal(Position(me, opp, Side.FIRST), answer)
                client.confirm_move(move)
        return moves

    def follow(self, moves: Iterable[Move]) -> None:
        """Tell it the moves so far. Only a GTP engine that joins a game midway needs them."""
        with self._lock:
            self._finder.follow(moves)

    def close(self) -> None:
        """End the program. So does dropping the player, or the end of this process."""
        with self._lock:
            self._stop(at_once=False)

    def _legal(self, position: Position, answer: str) -> Move:
        try:
            return read_move(self._game, position, answer)
        except UserError:
            raise EngineError(
                _("it answered {answer!r}, which is not a legal move").format(answer=answer[:20])
            ) from None

    @contextmanager
    def _client(self, cancel: Cancel) -> Iterator[Client]:
        while not self._lock.acquire(timeout=CANCEL_POLL):
            cancel.check()
        try:
            self._running = self._running or self._start(cancel)
            yield self._running[1]
        except BaseException as error:
            self._stop(at_once=True)  # or a late answer would be taken for the next one
            if isinstance(error, EngineError):
                message = _("The engine '{name}' failed: {cause}.")
                raise EngineError(message.format(name=self._engine.name, cause=error)) from None
            raise
        finally:
            self._lock.release()

    def _start(self, cancel: Cancel) -> tuple[EngineProcess, Client]:
        engine = self._engine
        process = EngineProcess(engine.command, engine.folder, engine.timeout)
        try:
            if engine.protocol == "nboard":
                return process, NBoardClient(process, self._game, engine.depth, cancel)
            return process, GtpClient(process, self._game, self._finder, cancel)
        except BaseException:
            process.close(at_once=True)
            raise

    def _stop(self, *, at_once: bool) -> None:
        if self._running:
            self._running[0].close(at_once=at_once)
            self._running = None
