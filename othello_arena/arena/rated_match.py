"""The matches that ratings come from. By default they begin as a user's game does."""

import numpy as np

from othello_arena.arena.batch import canonical_boards
from othello_arena.arena.match import Tally, match_batches
from othello_arena.arena.rating import Evidence
from othello_arena.arena.start_lines import Openings
from othello_arena.games.game import Game
from othello_arena.jit.cancel import Cancel
from othello_arena.players.player import Player


def play_rated(
    game: Game,
    players: tuple[Player, Player],
    games: int,
    rng: np.random.Generator,
    cancel: Cancel,
    openings: Openings = "start",
) -> Evidence:
    """Play a match, and return the first player's share of the points with the weight it deserves.

    Every game counts towards the share, since a line that recurs is one that a user will meet.
    Unless a player is unpredictable, the weight is only the number of different games: those with
    other colours or another final position, up to symmetry.
    """
    tally, endings = Tally(), set[tuple[int, ...]]()
    for batch in match_batches(game, players, games, rng, cancel, openings):
        tally = tally.plus(Tally.of(batch.scores))
        finals = canonical_boards(game, batch.boards).tolist()
        endings.update((index % 2, *board) for index, board in enumerate(finals))
    independent = any(player.unpredictable for player in players)
    return Evidence(tally.share, games if independent else len(endings))
