"""Each profile's rank and number of games, for the list of profiles."""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from othello_arena.arena.roster import roster, with_snapshots
from othello_arena.games.game import GAMES, Game
from othello_arena.play.ranks import UNRATED, Rank
from othello_arena.play.results import results_of
from othello_arena.play.user_rating import user_rating
from othello_arena.storage.history import History
from othello_arena.storage.ids import Id
from othello_arena.storage.notices import Report


class Summary(NamedTuple):
    game: Game
    rank: Rank
    games: int


def summaries(profiles: Iterable[Id], default: Game, report: Report) -> dict[Id, Summary]:
    """Sum up the game that each has played most, or `default`. This waits for the disk."""
    opponents = cache(lambda game: with_snapshots(roster(game).opponents))

    def summary(profile: Id) -> Summary:
        history = History(report, profile).games()
        counts = Counter(one.saved.game for one in history)
        game = max((default, *GAMES.values()), key=lambda game: counts[game.id])
        results = results_of(one for one in history if one.saved.game == game.id)
        own = user_rating(results, opponents(game))
        return Summary(game, own.rank if own else UNRATED, counts[game.id])

    return {profile: summary(profile) for profile in profiles}
