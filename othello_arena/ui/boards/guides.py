"""Each family's rules, in words and in three pictures taken from a game of random moves."""

from collections.abc import Callable
from typing import NamedTuple, cast

import numpy as np

from othello_arena.games.game import Game
from othello_arena.games.rules import PASS
from othello_arena.games.tree import GameNode
from othello_arena.i18n import N_, _
from othello_arena.ui.boards.families import view_of
from othello_arena.ui.boards.view import BoardView, Marks


class Picture(NamedTuple):
    view: BoardView
    marks: Marks


class Guide(NamedTuple):
    """Its texts are untranslated, and may name a field of the game's rules, such as {run}."""

    summary: str
    steps: tuple[tuple[str, str], ...]
    """A title and a rule for each picture."""
    tip: str
    """For a size that has none in SIZE_TIPS."""
    first_pictures: Callable[[GameNode], tuple[Picture, Picture]]
    """Picks two moments from a finished game, given its last node. The third is its end."""


def rules_summary(game: Game) -> str:
    return _worded(game, GUIDES[game.family].summary)


def rule_steps(game: Game) -> list[tuple[str, str]]:
    return [(_(title), _worded(game, rule)) for title, rule in GUIDES[game.family].steps]


def strategy_tip(game: Game) -> str:
    return _(SIZE_TIPS.get(game.id, GUIDES[game.family].tip))


def rule_pictures(game: Game) -> list[Picture]:
    """Make a picture for each step. It needs the compiled rules, so call it on a worker."""
    end = _example_game(game)
    view = view_of(game, end.position)
    last = Picture(view, Marks(winning=view.squares(game.winning_cells(end.position))))
    return [*GUIDES[game.family].first_pictures(end), last]


def _worded(game: Game, text: str) -> str:
    return _(text).format(**cast(NamedTuple, game.rules)._asdict())


def _example_game(game: Game) -> GameNode:
    """Play random games until one is won without a pass and not too soon. Return its end."""
    rng = np.random.default_rng(1)
    while True:
        node = GameNode(game, game.start)
        while moves := game.legal_moves(node.position):
            node = node.play(moves[rng.integers(len(moves))])
        outcome = game.outcome(node.position)
        won = outcome and outcome.winner is not None
        if won and PASS not in node.moves and node.ply > len(game.cells) // 3:
            return node


def _choosing(end: GameNode, ply: int) -> Picture:
    game, position = end.game, end.path[ply].position
    view = view_of(game, position)
    legal = view.squares(game.legal_moves(position))
    return Picture(view, Marks(position.side, legal, game.locate(end.moves[ply])))


def _othello_pictures(end: GameNode) -> tuple[Picture, Picture]:
    """Black's early move that flips the most, before and after."""
    game, positions = end.game, [node.position for node in end.path]

    def flipped(ply: int) -> int:
        return positions[ply].opp & positions[ply + 1].opp

    ply = max(range(0, end.ply // 3, 2), key=lambda ply: flipped(ply).bit_count())
    view = view_of(game, positions[ply + 1])
    view.last = game.locate(end.moves[ply])
    turned = view.squares(cell for cell in game.cells if flipped(ply) >> cell & 1)
    return _choosing(end, ply), Picture(view, Marks(winning=turned))


def _connect_pictures(end: GameNode) -> tuple[Picture, Picture]:
    """An early move, and the cell that the loser should have blocked."""
    threat = Marks(hint=end.game.locate(end.moves[-1]))
    return _choosing(end, 4), Picture(view_of(end.game, end.path[-2].position), threat)


GUIDES = {
    "othello": Guide(
        summary=N_(
            "Place a disc so that it traps a line of your opponent's discs against one of your "
            "own. The trapped discs turn over.\n\nWith no such move, you pass. When neither "
            "side can move, the one with more discs wins."
        ),
        steps=(
            (
                N_("Trap"),
                N_(
                    "Black moves first. Place a disc so that a straight line of your opponent's "
                    "lies between it and one of yours. Dots show where you can."
                ),
            ),
            (
                N_("Flip"),
                N_(
                    "Every trapped disc turns to your colour, across, down and diagonally. If you "
                    "cannot trap any, you pass."
                ),
            ),
            (N_("Count"), N_("When neither side can move, the one with more discs wins.")),
        ),
        tip=N_(
            "A corner can never be flipped, so keep off the cells beside an empty one. Early on, "
            "having many moves matters more than having many discs."
        ),
        first_pictures=_othello_pictures,
    ),
    "connect": Guide(
        summary=N_(
            "Drop a disc into any column that has room.\n\nThe first to make a line of {run}, "
            "across, down or diagonally, wins."
        ),
        steps=(
            (
                N_("Drop"),
                N_("Red moves first. Choose a column, and your disc falls as far as it can."),
            ),
            (
                N_("Block"),
                N_("Watch for a line that lacks one disc. Fill it before your opponent does."),
            ),
            (
                N_("Connect"),
                N_(
                    "The first to make a line of {run}, across, down or diagonally, wins. A full "
                    "board is a draw."
                ),
            ),
        ),
        tip=N_("Cells near the middle are part of the most lines. Make two threats at once."),
        first_pictures=_connect_pictures,
    ),
}
SIZE_TIPS = {
    "othello6": N_(
        "The edges are close, so the fight for the corners starts at once. With perfect play, "
        "White wins by four discs."
    ),
    "othello4": N_(
        "There are only twelve moves, and with perfect play White wins. It is small enough for "
        "an AI to learn by heart in seconds."
    ),
    "connect4": N_(
        "The middle column is part of the most lines. With perfect play, Red wins by starting "
        "there."
    ),
    "connect3": N_(
        "Two discs side by side with room at both ends cannot be stopped. Make two threats at once."
    ),
}
