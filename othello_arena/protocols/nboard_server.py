"""Our end of NBoard when we are the engine."""

import re
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor

from othello_arena.errors import UserError
from othello_arena.games.game import Game, Move, Position
from othello_arena.games.notation import replay
from othello_arena.games.rules import PASS
from othello_arena.i18n import _
from othello_arena.jit.cancel import Cancel, CancelledError
from othello_arena.protocols.backend import EngineBackend, Limits
from othello_arena.records import ggf
from othello_arena.records.files import read_games
from othello_arena.storage.log import explain

CELL_OR_PASS = re.compile(r"(?i)([a-h][1-8]|pa)(/.*)?")


def serve_nboard(
    game: Game, thinker: EngineBackend, lines: Iterable[str], say: Callable[[str], None]
) -> None:
    """One thread obeys in order while this one reads on, so that a ping can stop a search."""
    session, cancel = _Session(game, thinker, say), Cancel()
    with ThreadPoolExecutor(1) as worker:
        for line in lines:
            match line.split():
                case ["quit", *_rest]:
                    break
                case ["ping", *_rest]:
                    cancel.cancel()
                    cancel = Cancel()
            worker.submit(session.obey, line, cancel)


class _Session:
    def __init__(self, game: Game, thinker: EngineBackend, say: Callable[[str], None]) -> None:
        self._game, self._thinker, self._say = game, thinker, say
        self._position: Position | None = game.start
        """None after a game or move that was refused, since any answer would be for another."""
        self._limits = Limits()

    def obey(self, line: str, cancel: Cancel) -> None:
        try:
            self._dispatch(line, cancel)
        except CancelledError:
            self._say("status")
        except Exception as error:  # noqa: BLE001 - the traceback goes to the log
            self._say(f"status {explain(error)}")

    def _dispatch(self, line: str, cancel: Cancel) -> None:
        match line.split():
            case ["nboard", *_version]:
                self._say(f"set myname {self._thinker.name}")
            case ["set", "game", *_record]:
                self._set_game(line.partition("game")[2])
            case ["set", "depth", depth] if re.fullmatch("[0-9]{1,3}", depth):
                self._limits = Limits(depth=int(depth))
            case ["move", move, *_rest]:
                self._play(move)
            case [move] if CELL_OR_PASS.fullmatch(move):  # the first version had no `move`
                self._play(move)
            case ["go", *_rest]:
                self._go(cancel)
            case ["hint", *count]:
                self._hint(int(count[0]) if count and count[0].isdecimal() else 1, cancel)
            case ["ping", *number]:
                self._say(" ".join(["pong", *number]))
            case ["learn", *_rest]:
                self._say("learned")

    def _set_game(self, text: str) -> None:
        self._position = None
        records, problems = read_games(text, self._game)
        if problems:
            raise UserError(problems[0])
        game, position = records[0].game, records[0].start
        self._thinker.prepare(game)
        for move in records[0].moves:
            position = game.play(position, move)
        self._game, self._position = game, position

    def _play(self, move: str) -> None:
        position, self._position = self._known_position(), None
        self._position = replay(self._game, position, [ggf.read_word(move)]).end

    def _go(self, cancel: Cancel) -> None:
        cancel.check()
        position, began, move = self._known_position(), time.perf_counter(), PASS
        if self._game.legal_moves(position):
            move = self._thinker.choose(self._game, position, self._limits, cancel)
        self._say(f"=== {self._word(move)}//{time.perf_counter() - began:.2f}")

    def _hint(self, count: int, cancel: Cancel) -> None:
        cancel.check()
        position = self._known_position()
        if self._game.legal_moves(position):
            self._say("status Thinking")
            ranked = self._thinker.rank(self._game, position, self._limits, cancel)
            for move, score in ranked[: max(count, 1)]:
                self._say(f"search {self._word(move)} {score:.2f} 0 0")
        self._say("status")

    def _word(self, move: Move) -> str:
        return ggf.write_word(self._game.move_name(move))

    def _known_position(self) -> Position:
        if self._position is None:
            raise UserError(_("The position is unknown, because a game or move was refused."))
        return self._position
