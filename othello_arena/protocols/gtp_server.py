"""Our end of GTP when we are the engine. Its error words are the protocol's, so untranslated."""

import importlib.metadata
import inspect
from collections.abc import Callable, Iterable

from othello_arena.errors import UserError
from othello_arena.games.game import Game, IllegalMoveError, Position
from othello_arena.games.notation import SIDE_MARKS, UnreadableError, board_string, replay
from othello_arena.games.rules import PASS
from othello_arena.jit.cancel import Cancel
from othello_arena.protocols.clients import SET_UP
from othello_arena.protocols.thinker import Thinker
from othello_arena.records.record import othello_of_size, read_setup

SYNTAX_ERROR = "syntax error"


def serve_gtp(
    game: Game, thinker: Thinker, lines: Iterable[str], say: Callable[[str], None]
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
    def __init__(self, game: Game, thinker: Thinker) -> None:
        self._game, self._thinker = game, thinker
        self._positions = [game.start]
        self._commands: dict[str, Callable[..., str | None]] = {
            "protocol_version": lambda: "2",
            "name": lambda: f"Othello Arena ({thinker.name})",
            "version": _version,
            "known_command": lambda name: str(name in self._commands).lower(),
            "list_commands": lambda: "\n".join(self._commands),
            "quit": lambda: None,
            "list_games": lambda: "Othello",
            "set_game": _set_game,
            "boardsize": self._resize,
            "clear_board": self._clear,
            "komi": lambda _komi: None,  # required by GTP, though Othello has none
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
        self._positions = [self._game.start]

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
        return self._game.move_name(self._thinker.choose(self._game, position, Cancel())).upper()

    def _generate(self, colour: str) -> str:
        move = self._suggest(colour)
        self._play(colour, move.lower())
        return move

    def _turn_of(self, colour: str) -> Position | None:
        """The position in which that colour places a disc, or None if it can only pass.

        Passes may be left unsaid, so the other colour's is made here.
        """
        if colour not in ("b", "black", "w", "white"):
            raise UserError(SYNTAX_ERROR)
        side, position = SIDE_MARKS[colour], self._positions[-1]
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


def _set_game(name: str) -> None:
    if name not in ("othello", "reversi"):
        raise UserError("unsupported game")


def _version() -> str:
    """GTP's answer is empty when there is none, as in a checkout that is not installed."""
    return next(
        (found.version for found in importlib.metadata.distributions(name="othello-arena")), ""
    )
