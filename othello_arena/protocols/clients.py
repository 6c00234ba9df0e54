"""Our end of NBoard and GTP when the other program is the engine."""

import re
from typing import Protocol

from othello_arena.games.game import Game, Move, Position
from othello_arena.games.notation import board_string
from othello_arena.games.rules import PASS
from othello_arena.i18n import _
from othello_arena.jit.cancel import Cancel
from othello_arena.protocols.move_sequence import MoveSequence, MoveSequenceFinder
from othello_arena.protocols.process import EngineError, Process
from othello_arena.records import ggf
from othello_arena.records.record import Record

COLOURS = ("black", "white")
SET_UP = "grhino-setup_board"
"""GTP has no command that sets up a board. This is GRhino's, and `serve` takes it too."""


class Client(Protocol):
    def show(self, me: int, opp: int, cancel: Cancel) -> None:
        """Returns when the engine has the position."""

    def ask(self, cancel: Cancel) -> str:
        """The engine's move there, as the engine wrote it."""

    def played(self, move: Move) -> None:
        """That move was legal."""


class NBoardClient:
    def __init__(self, process: Process, game: Game, depth: int, cancel: Cancel) -> None:
        self._process, self._game, self._pings = process, game, 0
        process.send("nboard 2", f"set depth {depth}")
        self._catch_up(cancel)

    def show(self, me: int, opp: int, cancel: Cancel) -> None:
        record = Record(self._game, Position.of(me, opp))
        self._process.send(f"set game {ggf.write(record, clock=int(self._process.timeout))}")
        self._catch_up(cancel)

    def ask(self, cancel: Cancel) -> str:
        self._process.send("go")
        answer = next(line for line in self._process.lines(cancel) if line.startswith("==="))
        return re.split(r"[\s/]", answer.removeprefix("===").strip())[0]

    def played(self, move: Move) -> None:
        pass

    def _catch_up(self, cancel: Cancel) -> None:
        self._pings += 1
        self._process.send(f"ping {self._pings}")
        pong = ["pong", str(self._pings)]
        next(line for line in self._process.lines(cancel) if line.split() == pong)


class GtpClient:
    def __init__(
        self, process: Process, game: Game, routes: MoveSequenceFinder, cancel: Cancel
    ) -> None:
        self._process, self._game, self._routes = process, game, routes
        self._shown = MoveSequence(game.start, b"")
        self._demand(f"boardsize {game.columns}", cancel)
        self._demand("clear_board", cancel)
        self._takes_boards = self._request(f"known_command {SET_UP}", cancel) == (True, "true")

    def show(self, me: int, opp: int, cancel: Cancel) -> None:
        if self._takes_boards:
            self._shown = MoveSequence(Position.of(me, opp), b"")
            self._demand(f"{SET_UP} {board_string(self._game, self._shown.end)}", cancel)
            return
        route, known = self._routes.to(me, opp, cancel), len(self._shown.moves)
        if not route.moves.startswith(self._shown.moves):
            self._demand("clear_board", cancel)
            known = 0
        for ply, move in enumerate(route.moves[known:], known):
            # Some engines pass by themselves, and then refuse to be told of it.
            tell = self._request if move == PASS else self._demand
            tell(f"play {COLOURS[ply % 2]} {self._game.move_name(move)}", cancel)
        self._shown = route

    def ask(self, cancel: Cancel) -> str:
        return self._demand(f"genmove {COLOURS[self._shown.end.side]}", cancel)

    def played(self, move: Move) -> None:
        if not self._takes_boards:
            self._shown = self._routes.extended(self._shown, move)
            self._routes.remember(self._shown)

    def _request(self, command: str, cancel: Cancel) -> tuple[bool, str]:
        """Whether the engine accepts it, and the first line of its answer."""
        self._process.send(command)
        answer = next(line for line in self._process.lines(cancel) if line[0] in "=?")
        return answer[0] == "=", answer[1:].strip()

    def _demand(self, command: str, cancel: Cancel) -> str:
        accepted, answer = self._request(command, cancel)
        if not accepted:
            raise EngineError(
                _("it refused {command!r}, saying {words!r}").format(
                    command=command, words=answer[:200]
                )
            )
        return answer
