"""A GTP server, with GoGui's rules extension. Its replies are never translated."""

import inspect
import re
import time
from collections.abc import Callable, Iterable
from dataclasses import replace

from othello_arena import __version__
from othello_arena.errors import UserError
from othello_arena.games.game import Game, IllegalMoveError, Move, Position, Side
from othello_arena.games.notation import SIDE_MARKS, UnreadableError, board_string, replay
from othello_arena.games.rules import PASS
from othello_arena.jit.cancel import Cancel
from othello_arena.protocols.backend import EngineBackend, Limits
from othello_arena.protocols.clients import COLOURS, SET_UP
from othello_arena.protocols.clock import Clock
from othello_arena.records.record import othello_of_size, read_setup

SYNTAX_ERROR = "syntax error"


def serve_gtp(
    game: Game, backend: EngineBackend, lines: Iterable[str], say: Callable[[str], None]
) -> None:
    session = _Session(game, backend)
    for line in lines:
        words = line.partition("#")[0].lower().split()
        if not words:
            continue
        number = words.pop(0) if words[0].isdecimal() else ""
        try:
            say(f"={number} {session.run(*words)}\n")
        except UserError as error:
            say(f"?{number} {error}\n")
        if words[:1] == ["quit"]:
            return


class _Session:
    def __init__(self, game: Game, backend: EngineBackend) -> None:
        self._game, self._backend = game, backend
        self._positions = [game.start]
        self._full_clocks: dict[Side, Clock] = {}
        """Empty without a time limit."""
        self._clocks: dict[Side, Clock] = {}
        self._commands: dict[str, Callable[..., str | None]] = {
            "protocol_version": lambda: "2",
            "name": lambda: f"Othello Arena ({backend.name})",
            "version": lambda: __version__,
            "known_command": lambda name: str(name in self._commands).lower(),
            "list_commands": lambda: "\n".join(self._commands),
            "quit": lambda: None,
            "list_games": lambda: "Othello",
            "set_game": _set_game,
            "boardsize": self._resize,
            "clear_board": self._clear,
            "komi": lambda _komi: None,  # required by GTP, though Othello has none
            "time_settings": self._set_clocks,
            "time_left": self._correct_clock,
            "play": self._play,
            "genmove": self._generate,
            "reg_genmove": self._suggest,
            "undo": self._undo,
            "showboard": self._show,
            "final_score": self._score,
            SET_UP: self._set_up,
            "gogui-rules_game_id": lambda: "Othello",
            "gogui-rules_board_size": lambda: str(self._game.columns),
            "gogui-rules_board": lambda: "\n".join(self._rows()[::-1]),  # row 1 is GoGui's lowest
            "gogui-rules_side_to_move": lambda: COLOURS[self._positions[-1].side],
            "gogui-rules_legal_moves": self._legal_moves,
            "gogui-rules_captured_count": lambda: "0 0",
            "gogui-rules_final_result": self._result,
        }

    def run(self, name: str = "", *arguments: str) -> str:
        if name not in self._commands:
            raise UserError("unknown command")
        try:
            inspect.signature(self._commands[name]).bind(*arguments)
        except TypeError:
            raise UserError(SYNTAX_ERROR) from None
        return self._commands[name](*arguments) or ""

    def _resize(self, size: str) -> None:
        try:
            game = othello_of_size(size)
            self._backend.prepare(game)
        except UserError:
            raise UserError("unacceptable size") from None
        self._game = game
        self._clear()

    def _clear(self) -> None:
        self._positions, self._clocks = [self._game.start], dict(self._full_clocks)

    def _set_clocks(self, main: str, period: str, moves: str) -> None:
        clock = Clock(_number(main), _number(period), int(_number(moves)))
        # The protocol writes "no limit" as overtime for no moves. Some programs send only zeros.
        limited = clock.period_moves if clock.period else clock.left
        clock = clock if clock.period else Clock(clock.left)
        self._full_clocks = dict.fromkeys(Side, clock) if limited else {}
        self._clocks = dict(self._full_clocks)

    def _correct_clock(self, colour: str, seconds: str, moves: str) -> None:
        side, left, moves_left = _side(colour), _number(seconds), int(_number(moves))
        if left or side in self._clocks:
            clock = self._clocks.get(side, Clock(left))
            self._clocks[side] = replace(clock, left=left, moves_left=moves_left)

    def _set_up(self, cells: str, turn: str) -> None:
        self._positions = [read_setup(self._game, f"{cells} {turn}")]

    def _play(self, colour: str, move: str) -> None:
        position = self._turn_of(colour)
        if position is None and move != "pass":
            raise UserError("illegal move")
        last = self._positions[-1]
        if position is None and last.side == _side(colour) and not self._game.outcome(last):
            position = last  # the pass that is due; any other changes nothing
        try:
            after = replay(self._game, position, [move]).end if position else last
        except UnreadableError:
            raise UserError(SYNTAX_ERROR) from None
        except IllegalMoveError:
            raise UserError("illegal move") from None
        self._positions.append(after)

    def _suggest(self, colour: str) -> str:
        position = self._turn_of(colour)
        if position is None:
            return "pass"
        clock = self._clocks.get(position.side)
        seconds = clock.allowance(self._game.empty_count(position)) if clock else None
        limits = Limits(seconds=seconds, clock=clock)
        move = self._backend.choose(self._game, position, limits, Cancel())
        return self._vertex(move)

    def _generate(self, colour: str) -> str:
        side, began = _side(colour), time.perf_counter()
        move = self._suggest(colour)
        if side in self._clocks:
            self._clocks[side] = self._clocks[side].after_move(time.perf_counter() - began)
        self._play(colour, move.lower())
        return move

    def _turn_of(self, colour: str) -> Position | None:
        """Return the position in which that colour places a disc, or None if it can only pass.

        The controller may leave passes out, so the other colour's is made here.
        """
        side, position = _side(colour), self._positions[-1]
        theirs = Position(position.discs(side), position.discs(side.other), side)
        if self._game.legal_moves(theirs) in ([], [PASS]):
            return None
        if side != position.side and self._game.legal_moves(position) != [PASS]:
            raise UserError("illegal move")
        return theirs

    def _undo(self) -> None:
        if len(self._positions) == 1:
            raise UserError("cannot undo")
        self._positions.pop()

    def _rows(self) -> list[str]:
        size, cells = self._game.columns, board_string(self._game, self._positions[-1], "XO.")
        return [" ".join(cells[row * size :][:size]) for row in range(size)]

    def _show(self) -> str:
        rows = [f"{number} {row}" for number, row in enumerate(self._rows(), 1)]
        turn = f"{self._game.side_names[self._positions[-1].side]} to move"
        return "\n".join(["", f"  {' '.join('abcdefgh'[: len(rows)])}", *rows, turn])

    def _legal_moves(self) -> str:
        """GoGui ends the game when there are none, so a forced pass is listed."""
        return " ".join(map(self._vertex, self._game.legal_moves(self._positions[-1])))

    def _vertex(self, move: Move) -> str:
        return "pass" if move == PASS else self._game.move_name(move).upper()

    def _result(self) -> str:
        position = self._positions[-1]
        if (outcome := self._game.outcome(position)) is None:
            return "The game is not over."
        discs = "Black has {} discs and White {}.".format(
            *(position.discs(side).bit_count() for side in Side)
        )
        if outcome.winner is None:
            return f"A draw. {discs}"
        return f"{self._game.side_names[outcome.winner]} wins by {abs(outcome.score)}. {discs}"

    def _score(self) -> str:
        outcome = self._game.outcome(self._positions[-1])
        if outcome is None:
            raise UserError("cannot score")
        return "0" if outcome.winner is None else f"{'BW'[outcome.winner]}+{abs(outcome.score)}"


def _side(colour: str) -> Side:
    if colour not in ("b", "black", "w", "white"):
        raise UserError(SYNTAX_ERROR)
    return SIDE_MARKS[colour]


def _number(word: str) -> float:
    if not re.fullmatch(r"[0-9]{1,10}(\.[0-9]*)?", word):
        raise UserError(SYNTAX_ERROR)
    return float(word)


def _set_game(name: str) -> None:
    if name not in ("othello", "reversi"):
        raise UserError("unsupported game")
