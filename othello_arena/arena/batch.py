"""Many games side by side, so that each player is asked once for a whole batch of moves."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from othello_arena.games.game import Game
from othello_arena.games.rules import (
    Boards,
    Moves,
    Rules,
    can_pass,
    canonical,
    final_score,
    legal,
    play,
)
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
        """The seat to move in each game, or FINISHED."""
        self.scores = np.zeros(len(boards), np.int8)
        """Each finished game's final score, for seat 0."""

    def waiting_for(self, seat: int) -> NDArray[np.intp]:
        return np.flatnonzero(self.seats == seat)

    def play(self, games: NDArray[np.intp], moves: Moves) -> None:
        """Make one legal move in each of these games."""
        _advance(self._rules, self.boards, self.seats, self.scores, games, moves)

    def ask(self, seat: int, player: Player, rng: np.random.Generator, cancel: Cancel) -> bool:
        """Play the player's move in every game where that seat is to move. False if none."""
        cancel.check()
        games = self.waiting_for(seat)
        if len(games):
            self.play(games, player.choose(self.boards.take(games, axis=0), rng, cancel))
        return len(games) > 0

    def play_on(
        self, players: tuple[Player, Player], rng: np.random.Generator, cancel: Cancel
    ) -> Iterator[int]:
        """Ask the players in turn until every game is over, yielding the rough ply count."""
        plies = 0
        while self.ask(0, players[0], rng, cancel) | self.ask(1, players[1], rng, cancel):
            yield (plies := plies + 2)

    def finish(
        self, players: tuple[Player, Player], rng: np.random.Generator, cancel: Cancel
    ) -> None:
        for _plies in self.play_on(players, rng, cancel):
            pass


def canonical_boards(game: Game, boards: Boards) -> Boards:
    """Return each position's least symmetric image."""
    images = np.empty_like(boards)
    _canonicalise(game.rules, boards, images)
    return images


@kernel
def _canonicalise(rules: Rules, boards: Boards, images: Boards) -> None:
    for row in range(len(boards)):
        images[row, 0], images[row, 1] = canonical(rules, boards[row, 0], boards[row, 1])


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
