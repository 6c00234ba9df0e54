"""How times, counts and players are put into words."""

import math
import time

from othello_arena.app.library import Library
from othello_arena.arena.match import Tally
from othello_arena.games.game import Game, Move, Position, Side
from othello_arena.games.rules import PASS
from othello_arena.i18n import N_, _, ngettext
from othello_arena.play.archive import person_name
from othello_arena.play.user_rating import UserRating
from othello_arena.players.methods import METHODS, load_method
from othello_arena.players.registry import HUMAN
from othello_arena.records.record import Record
from othello_arena.storage.model_file import ModelInfo
from othello_arena.storage.notices import printable
from othello_arena.ui.kit.chart import number

RATING = N_("Its rating. Random play is 0, and a lead of 200 wins about three games in four.")


def duration(seconds: float) -> str:
    if 0 < seconds < 0.1:
        return _("{seconds:g} s").format(seconds=max(round(seconds, 2), 0.01))
    if seconds < 60:
        return _("{seconds:g} s").format(seconds=round(seconds, 1 if seconds < 10 else 0))
    if seconds < 3600:
        return _("{minutes:g} min").format(minutes=round(seconds / 60, 1))
    return _("{hours:g} h").format(hours=round(seconds / 3600, 1))


def countdown(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(math.ceil(seconds), 60))


def moment(unix_time: float) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(unix_time))


def count(amount: float) -> str:
    return f"{amount:,.0f}" if amount < 1e6 else number(amount)


def signed(value: float, decimals: int = 0) -> str:
    return f"{value:+.{decimals}f}".replace("-", "−") if round(value, decimals) else "0"


def rating(value: float | None) -> str:
    return "–" if value is None else str(round(value))


def user_number(value: float) -> str:
    return rating(value).replace("-", "−")


def user_rating(own: UserRating) -> str:
    """The number, for those who ask for it. Everyone else is shown a rank."""
    words = _("Your rating: {rating} ± {error:.0f}")
    return words.format(rating=user_number(own.rating.value), error=own.rating.error)


def training_summary(info: ModelInfo) -> str:
    known = info.method in METHODS  # a script's own method is not, in the window
    title = _(load_method(info.method).title) if known else printable(info.method[:32])
    return f"{title}  ·  {duration(info.seconds)}"


def games_played(info: ModelInfo) -> str:
    words = ngettext("{count} game played", "{count} games played", info.games)
    return words.format(count=count(info.games))


def standing(results: Tally | None, with_handicap: Tally | None = None) -> str:
    """The record in even games, or failing those the one in handicap games."""
    if results:
        return _("You won {wins}, drew {draws}, lost {losses}").format(**results._asdict())
    if with_handicap:
        words = _("Handicap: won {wins}, drew {draws}, lost {losses}")
        return words.format(**with_handicap._asdict())
    return _("Not played yet")


def move_word(game: Game, move: Move) -> str:
    return _("pass") if move == PASS else game.move_name(move)


def to_move(game: Game, side: Side) -> str:
    return _("{side} to move").format(side=_(game.side_names[side]))


def passes(game: Game, side: Side) -> str:
    return _("{side} has no move and passes").format(side=_(game.side_names[side]))


def pause_or_resume(paused: bool) -> tuple[str, str]:
    """The button's label and icon."""
    return (_("Resume"), "play") if paused else (_("Pause"), "pause")


def ending(record: Record, end: Position) -> str:
    """How a game ended, or if it has not, whose turn it is."""
    game, outcome = record.game, record.outcome
    if outcome is None:
        return to_move(game, end.side)
    if outcome.winner is None:
        return _("A draw")
    if outcome.timed_out:
        return _("{side} wins on time").format(side=_(game.side_names[outcome.winner]))
    words = (
        _("{side} wins by {discs}") if game.scores_in_discs and outcome.score else _("{side} wins")
    )
    return words.format(side=_(game.side_names[outcome.winner]), discs=abs(outcome.score))


def seat_name(
    library: Library,
    game: Game,
    seats: tuple[str, str],
    side: Side,
    names: tuple[str, str] = ("", ""),
) -> str:
    """`names` are those of two people who play each other."""
    if seats == (HUMAN, HUMAN):
        return person_name(names, side)
    if seats[side] == HUMAN:
        return library.user_name() or _("You")
    return library.opponent(game, seats[side]).title


def opposite(seats: tuple[str, str]) -> Side:
    """The seat across from the user."""
    return Side.SECOND if seats[Side.FIRST] == HUMAN else Side.FIRST
