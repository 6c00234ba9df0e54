"""The words on the card that ends a game."""

from othello_arena.arena.sitting import Sitting
from othello_arena.games.game import Outcome, Side
from othello_arena.i18n import _
from othello_arena.players.registry import HUMAN


def headline(sitting: Sitting, outcome: Outcome) -> str:
    game = sitting.game
    if outcome.winner is None:
        return _("A draw")
    if sitting.seats.count(HUMAN) == 1:
        return _("You win!") if sitting.is_human(outcome.winner) else _("You lose")
    return _("{side} wins").format(side=_(game.side_names[outcome.winner]))


def detail(sitting: Sitting, outcome: Outcome) -> str:
    game = sitting.game
    if outcome.resigned and outcome.winner is not None:
        words = _("{side} ran out of time") if sitting.timed_out else _("{side} resigned")
        return words.format(side=_(game.side_names[outcome.winner.other]))
    if game.family == "othello":
        black, white = (sitting.position.discs(side).bit_count() for side in Side)
        return _("Black {black} – {white} White").format(black=black, white=white)
    if outcome.winner is None:
        return _("The board is full")
    return _("Connected on move {number}").format(number=sitting.position.opp.bit_count())
