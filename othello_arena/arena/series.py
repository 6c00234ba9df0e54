"""Two entrants' games from some openings, each played once with either colour."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from othello_arena.arena.batch import FINISHED, GameBatch
from othello_arena.arena.cross_table import Played
from othello_arena.arena.match import Tally
from othello_arena.games.game import Game, Move, boards_of
from othello_arena.games.line import Line, play_while_legal
from othello_arena.games.notation import move_names
from othello_arena.games.rules import PASS, Moves
from othello_arena.jit.cancel import Cancel
from othello_arena.players.files.messages import Fault
from othello_arena.players.files.player import FilePlayer
from othello_arena.players.player import Player
from othello_arena.records.record import Record

type Contestant = Player | FilePlayer


class Forfeit(NamedTuple):
    player: str
    fault: Fault
    position: str
    """The moves before it, as `Board.read` takes them."""


class Series(GameBatch):
    """Seat 0 is the first of the pair. It keeps each game's moves, but for the players' passes."""

    def __init__(self, game: Game, pair: tuple[str, str], openings: list[Line]) -> None:
        super().__init__(game, boards_of(*(line.end for line in openings)).repeat(2, axis=0))
        self.pair, self.forfeits = pair, list[Forfeit]()
        self._game, self._openings = game, openings
        self._lines: list[list[Move]] = [list(one.moves) for one in openings for _colour in (0, 1)]

    @property
    def tally(self) -> Tally:
        """For the first of the pair. A forfeit is a loss."""
        return Tally.of(self.scores)

    def play(self, games: NDArray[np.intp], moves: Moves) -> None:
        super().play(games, moves)
        for index, move in zip(games.tolist(), moves.tolist(), strict=True):
            self._lines[index].append(move)

    def ask(self, seat: int, player: Contestant, rng: np.random.Generator, cancel: Cancel) -> bool:
        if not isinstance(player, FilePlayer):
            return super().ask(seat, player, rng, cancel)
        if not len(games := self.waiting_for(seat)):
            return False
        moves = {}
        answers = player.answers(self.boards.take(games, axis=0), cancel)
        for index, answer in zip(games.tolist(), answers, strict=True):
            if isinstance(answer, Fault):
                self._forfeit(index, seat, answer)
            else:
                moves[index] = answer
        self.play(np.fromiter(moves, np.intp), np.fromiter(moves.values(), np.int64))
        return True

    def play_out(
        self, players: tuple[Contestant, Contestant], rng: np.random.Generator, cancel: Cancel
    ) -> Series:
        while self.ask(0, players[0], rng, cancel) | self.ask(1, players[1], rng, cancel):
            pass
        return self

    def records(self) -> Iterator[Played]:
        game, names = self._game, move_names(self._game)
        for index, moves in enumerate(self._lines):
            line, _used = play_while_legal(game, game.start, [names[move] for move in moves])
            in_order = index % 2 == self._openings[index // 2].end.side
            seats = self.pair if in_order else self.pair[::-1]
            outcome = game.outcome(line.end)
            yield Played(Record(game, game.start, line.moves, outcome, seats), line.end)

    def _forfeit(self, index: int, seat: int, fault: Fault) -> None:
        self.seats[index], self.scores[index] = FINISHED, 1 if seat else -1
        moves = (self._game.move_name(move) for move in self._lines[index] if move != PASS)
        self.forfeits.append(Forfeit(self.pair[seat], fault, "".join(moves) or "start"))
