"""Our end of GTP when we are the engine. Its error words are the protocol's, so untranslated."""

import inspect
import re
import time
from collections.abc import Callable, Iterable
from dataclasses import replace

from othello_arena import __version__
from othello_arena.errors import UserError
from othello_arena.games.game import Game, IllegalMoveError, Position, Side
from othello_arena.games.notation import SIDE_MARKS, UnreadableError, board_string, replay
from othello_arena.games.rules import PASS
from othello_arena.jit.cancel import Cancel
from othello_arena.protocols.backend import EngineBackend, Limits
from othello_arena.protocols.clients import SET_UP
from othello_arena.protocols.clock import Clock
from othello_arena.records.record import othello_of_size, read_setup

SYNTAX_ERROR = "syntax error"


def serve_gtp(
    game: Game, thinker: EngineBackend, lines: Iterable[str], say: Callable[[str], None]
) -> None:
    session = _Session(game, thinker)
    for line in lines:
        words = line.partition("#")[0].lower().split()
        if not words:
            continue
        number = words.pop(0) if words[0].isdecimal() else ""
        try:
            say(f"={number} {session.obey(*words)}\n")
        except UserError as error:
            say(f"?{number} {error}\n")
        if words[:1] == ["quit"]:
            return


class _Session:
    def __init__(self, game: Game, thinker: EngineBackend) -> None:
        self._game, self._thinker = game, thinker
        self._positions = [game.start]
        self._full_clocks: dict[Side, Clock] = {}
        """Empty without a time limit."""
        self._clocks: dict[Side, Clock] = {}
        self._commands: dict[str, Callable[..., str | None]] = {
            "protocol_version": lambda: "2",
            "name": lambda: f"Othello Arena ({thinker.name})",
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
        }

    def obey(self, name: str = "", *arguments: str) -> str:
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
            self._thinker.prepare(game)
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
        try:
            after = replay(self._game, position, [move]).end if position else self._positions[-1]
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
        limits = Limits(
            seconds=clock.allowance(self._game.empty_count(position)) if clock else None
        )
        move = self._thinker.choose(self._game, position, limits, Cancel())
        return self._game.move_name(move).upper()

    def _generate(self, colour: str) -> str:
        side, began = _side(colour), time.perf_counter()
        move = self._suggest(colour)
        if side in self._clocks:
            self._clocks[side] = self._clocks[side].after_move(time.perf_counter() - began)
        self._play(colour, move.lower())
        return move

    def _turn_of(self, colour: str) -> Position | None:
        """The position in which that colour places a disc, or None if it can only pass.

        Passes may be left unsaid, so the other colour's is made here.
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

    def _show(self) -> str:
        size, position = self._game.columns, self._positions[-1]
        cells = board_string(self._game, position, "XO.")
        rows = [f"{row + 1} {' '.join(cells[row * size :][:size])}" for row in range(size)]
        turn = f"{self._game.side_names[position.side]} to move"
        return "\n".join(["", f"  {' '.join('abcdefgh'[:size])}", *rows, turn])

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
