"""The game that NBoard's `set game` and `move` commands describe: its moves and its clocks."""

from collections.abc import Iterable

from othello_arena.errors import UserError
from othello_arena.games.game import Game, Move, Position, Side
from othello_arena.games.notation import replay
from othello_arena.protocols.clock import Clock, read_ggf_clock, read_ggf_time
from othello_arena.records import ggf, properties
from othello_arena.records.files import read_games

CLOCK_KEYS = {Side.FIRST: "TB", Side.SECOND: "TW"}


class NBoardGame:
    """`positions[n]` is the position after `n` of `moves`, which include passes."""

    def __init__(self, game: Game, start: Position, moves: Iterable[Move] = ()) -> None:
        self.game, self.positions = game, [start]
        self.moves: list[Move] = []
        self._clocks: dict[Side, Clock] = {}
        self._extend(moves)

    @classmethod
    def read(cls, text: str, game: Game) -> NBoardGame:
        """Read a GGF record. `game` is for one that does not give its board."""
        records, problems = read_games(text, game)
        if problems:
            raise UserError(problems[0])
        read = cls(records[0].game, records[0].start, records[0].moves)
        if main_line := next(properties.split(text), None):
            tags = properties.Properties(main_line)
            for side, key in CLOCK_KEYS.items():
                if clock := read_ggf_clock(tags[key] or tags["TI"]):
                    read._clocks[side] = clock
            for side, item in zip(tags.sides, tags.moves, strict=True):
                read._charge(side, item)
        return read

    @property
    def position(self) -> Position:
        return self.positions[-1]

    def play(self, item: str) -> None:
        """Play `move/evaluation/seconds`, after a forced pass if that was left out."""
        self._extend(replay(self.game, self.position, [ggf.read_word(item)]).moves)
        self._charge(self.position.side.other, item)

    @property
    def clock(self) -> Clock | None:
        """That of the side to move."""
        return self._clocks.get(self.position.side)

    def allowance(self) -> float | None:
        """The seconds for the next move, if the game has a clock."""
        return self.clock.allowance(self.game.empty_count(self.position)) if self.clock else None

    def _extend(self, moves: Iterable[Move]) -> None:
        for move in moves:
            self.positions.append(self.game.play(self.position, move))
            self.moves.append(move)

    def _charge(self, side: Side, item: str) -> None:
        if side in self._clocks:
            seconds = read_ggf_time(f"{item}//".split("/")[2])
            self._clocks[side] = self._clocks[side].after_move(seconds)
