"""Each profile's rank and number of games, for the list of profiles."""

from collections.abc import Iterable
from typing import NamedTuple

from othello_arena.arena.roster import roster, with_snapshots
from othello_arena.games.game import Game
from othello_arena.play.ranks import UNRATED, Rank
from othello_arena.play.results import results_of
from othello_arena.play.user_rating import user_rating
from othello_arena.storage.history import History
from othello_arena.storage.ids import Id
from othello_arena.storage.notices import Report


class Summary(NamedTuple):
    rank: Rank
    games: int


def summaries(game: Game, profiles: Iterable[Id], report: Report) -> dict[Id, Summary]:
    """This waits for the disk, so call it on a worker."""
    opponents = with_snapshots(roster(game).opponents)

    def summary(profile: Id) -> Summary:
        games = History(report, profile).games(game.id)
        own = user_rating(results_of(games), opponents)
        return Summary(own.rank if own else UNRATED, len(games))

    return {profile: summary(profile) for profile in profiles}
