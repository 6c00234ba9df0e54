"""NBoard and GTP clients, for playing against an outside engine."""

import re
from typing import Protocol

from othello_arena.games.game import Game, Move, Position
from othello_arena.games.notation import board_string
from othello_arena.games.rules import PASS
from othello_arena.i18n import _
from othello_arena.jit.cancel import Cancel
from othello_arena.protocols.move_sequence import MoveSequence, MoveSequenceFinder
from othello_arena.protocols.process import MAX_QUOTE_LENGTH, EngineError, EngineProcess
from othello_arena.records import ggf
from othello_arena.records.record import Record

COLOURS = ("black", "white")
SET_UP = "grhino-setup_board"
"""GTP has no command that sets up a board. This is GRhino's, and `serve` takes it too."""


class Client(Protocol):
    def set_position(self, me: int, opp: int, cancel: Cancel) -> None:
        """Give the engine the position, and wait until it has it."""

    def request_move(self, cancel: Cancel) -> str:
        """Return its move in that position, as it wrote it."""

    def confirm_move(self, move: Move) -> None:
        """Note that the move was legal. A GTP engine has played it on its own board."""


class NBoardClient:
    def __init__(self, process: EngineProcess, game: Game, depth: int, cancel: Cancel) -> None:
        self._process, self._game, self._pings = process, game, 0
        process.send("nboard 2", f"set depth {depth}")
        self._synchronise(cancel)

    def set_position(self, me: int, opp: int, cancel: Cancel) -> None:
        record = Record(self._game, Position.of(me, opp))
        self._process.send(f"set game {ggf.write(record, clock=int(self._process.timeout))}")
        self._synchronise(cancel)

    def request_move(self, cancel: Cancel) -> str:
        self._process.send("go")
        answer = next(line for line in self._process.lines(cancel) if line.startswith("==="))
        return re.split(r"[\s/]", answer.removeprefix("===").strip())[0]

    def confirm_move(self, move: Move) -> None:
        pass

    def _synchronise(self, cancel: Cancel) -> None:
        self._pings += 1
        self._process.send(f"ping {self._pings}")
        pong = ["pong", str(self._pings)]
        next(line for line in self._process.lines(cancel) if line.split() == pong)


class GtpClient:
    def __init__(
        self, process: EngineProcess, game: Game, finder: MoveSequenceFinder, cancel: Cancel
    ) -> None:
        self._process, self._game, self._finder = process, game, finder
        self._on_board = MoveSequence(game.start, b"")
        self._require(f"boardsize {game.columns}", cancel)
        self._require("clear_board", cancel)
        self._takes_boards = self._request(f"known_command {SET_UP}", cancel) == (True, "true")

    def set_position(self, me: int, opp: int, cancel: Cancel) -> None:
        if self._takes_boards:
            self._on_board = MoveSequence(Position.of(me, opp), b"")
            self._require(f"{SET_UP} {board_string(self._game, self._on_board.end)}", cancel)
            return
        sequence, known = self._finder.find(me, opp, cancel), len(self._on_board.moves)
        if not sequence.moves.startswith(self._on_board.moves):
            self._require("clear_board", cancel)
            known = 0
        for ply, move in enumerate(sequence.moves[known:], known):
            # Some engines pass by themselves, and then refuse to be told of it.
            tell = self._request if move == PASS else self._require
            tell(f"play {COLOURS[ply % 2]} {self._game.move_name(move)}", cancel)
        self._on_board = sequence

    def request_move(self, cancel: Cancel) -> str:
        return self._require(f"genmove {COLOURS[self._on_board.end.side]}", cancel)

    def confirm_move(self, move: Move) -> None:
        if not self._takes_boards:
            self._on_board = self._finder.extended(self._on_board, move)
            self._finder.remember(self._on_board)

    def _request(self, command: str, cancel: Cancel) -> tuple[bool, str]:
        """Send a command. Returns whether it was accepted, and the answer's first line."""
        self._process.send(command)
        answer = next(line for line in self._process.lines(cancel) if line[0] in "=?")
        return answer[0] == "=", answer[1:].strip()

    def _require(self, command: str, cancel: Cancel) -> str:
        accepted, answer = self._request(command, cancel)
        if not accepted:
            raise EngineError(
                _("it refused {command!r}, saying {words!r}").format(
                    command=command, words=answer[:MAX_QUOTE_LENGTH]
                )
            )
        return answer
