"""Many games side by side, so that each player is asked once for a whole batch of moves."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from othello_arena.games.game import Game
from othello_arena.games.rules import Boards, Moves, Rules, can_pass, final_score, legal, play
from othello_arena.jit.bitboard import EMPTY
from othello_arena.jit.cancel import Cancel
from othello_arena.jit.compiler import kernel
from othello_arena.players.player import Player

FINISHED = -1


class GameBatch:
    """Seats 0 and 1 are the two players, whichever colour they have in each game.

    Passes are made at once, so the seat to move always has a move.
    """

    def __init__(self, game: Game, boards: Boards, seats: NDArray[np.int8] | None = None) -> None:
        """By default seat 0 is to move in the games of even index."""
        self._rules = game.rules
        self.boards = boards
        self.seats = (np.arange(len(boards)) % 2).astype(np.int8) if seats is None else seats
        """Who is to move in each game, or FINISHED."""
        self.scores = np.zeros(len(boards), np.int8)
        """Of the finished games, for seat 0."""

    def waiting_for(self, seat: int) -> NDArray[np.intp]:
        return np.flatnonzero(self.seats == seat)

    def play(self, games: NDArray[np.intp], moves: Moves) -> None:
        """Makes one legal move in each of these games."""
        _advance(self._rules, self.boards, self.seats, self.scores, games, moves)

    def ask(self, seat: int, player: Player, rng: np.random.Generator, cancel: Cancel) -> bool:
        """Lets the player move wherever it is that seat's turn. False if that is nowhere."""
        cancel.check()
        games = self.waiting_for(seat)
        if len(games):
            self.play(games, player.choose(self.boards.take(games, axis=0), rng, cancel))
        return len(games) > 0

    def play_on(
        self, players: tuple[Player, Player], rng: np.random.Generator, cancel: Cancel
    ) -> Iterator[int]:
        """Asks the players in turn until every game is over, yielding about how many plies."""
        plies = 0
        while self.ask(0, players[0], rng, cancel) | self.ask(1, players[1], rng, cancel):
            yield (plies := plies + 2)

    def finish(
        self, players: tuple[Player, Player], rng: np.random.Generator, cancel: Cancel
    ) -> None:
        for _plies in self.play_on(players, rng, cancel):
            pass


@kernel
def _advance(
    rules: Rules,
    boards: Boards,
    seats: NDArray[np.int8],
    scores: NDArray[np.int8],
    games: NDArray[np.intp],
    moves: Moves,
) -> None:
    for row in range(len(games)):
        game = games[row]
        me, opp = play(rules, boards[game, 0], boards[game, 1], moves[row])
        seat = 1 - seats[game]
        if legal(rules, me, opp) == EMPTY:
            if can_pass(rules, me, opp):
                me, opp, seat = opp, me, 1 - seat
            else:
                scores[game] = final_score(rules, me, opp) * (1 - 2 * seat)
                seat = FINISHED
        boards[game, 0], boards[game, 1], seats[game] = me, opp, seat
