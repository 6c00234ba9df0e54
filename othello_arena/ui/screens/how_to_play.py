"""Each game's rules in three pictures, taken from a game that is really played."""

from functools import partial
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from othello_arena.app.game import discs_of, view_of
from othello_arena.app.tasks import TaskSlot
from othello_arena.games.game import Connect, Game, Position
from othello_arena.games.rules import PASS
from othello_arena.i18n import N_, _
from othello_arena.play.session import GameSession
from othello_arena.ui.boards.view import BoardView, Marks
from othello_arena.ui.kit import theme, widgets
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.canvas import CENTRE
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.screens.screen import SubScreen

if TYPE_CHECKING:
    from othello_arena.ui.shell import Shell

STEPS = {
    "othello": (
        (
            N_("Trap"),
            N_(
                "Black moves first. Place a disc so that a straight line of your opponent's lies "
                "between it and one of yours. Dots show where you can."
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
    "connect": (
        (N_("Drop"), N_("Red moves first. Choose a column, and your disc falls as far as it can.")),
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
}
TIPS = {
    "othello": N_(
        "A corner can never be flipped, so keep off the cells beside an empty one. Early on, "
        "having many moves matters more than having many discs."
    ),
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


class Picture(NamedTuple):
    view: BoardView
    marks: Marks


class HowToPlayScreen(SubScreen):
    first_focus = "back"

    def __init__(self, shell: Shell, game: Game | None = None) -> None:
        super().__init__(shell)
        self._playing = TaskSlot(shell.tasks)
        self._choose(game or shell.game)

    def _choose(self, game: Game) -> None:
        self._game = game
        self._pictures: list[Picture] = []
        self._playing.submit(lambda _cancel: _pictures(game), partial(setattr, self, "_pictures"))

    def draw(self, ui: Frame) -> None:
        game = self._game
        page = self.game_choice(ui, self.header(ui, _("How to play")), self._choose, game)
        tip, page = page.cut_bottom(88, theme.GAP)
        ui.panel(tip, theme.mix(theme.PANEL, theme.ACCENT, 0.1))
        sign, words = tip.inset(theme.PAD, theme.GAP).cut_left(32, theme.GAP)
        ui.icon("hint", sign.centre, theme.ACCENT, 32)
        height = min(words.height, ui.height_of(_(TIPS[game.id]), words.width))
        ui.paragraph(_(TIPS[game.id]), words.centred(words.width, height), colour=theme.TEXT)
        for step, panel in enumerate(page.columns(3, theme.GAP)):
            self._draw_step(ui, panel, step)

    def _draw_step(self, ui: Frame, panel: Box, step: int) -> None:
        game = self._game
        ui.panel(panel)
        words, stage = panel.inset(theme.PAD).cut_bottom(148, theme.GAP)
        if self._pictures:
            view, marks = self._pictures[step]
            view.fit(ui, stage)
            view.draw(ui, marks)
        else:
            widgets.busy(ui, stage.centre)
        heading, words = words.cut_top(32, 10)
        number, heading = heading.cut_left(32, 12)
        ui.circle(number.centre, 32, theme.ACCENT)
        ui.text(str(step + 1), number, theme.STRONG, theme.ON_ACCENT, CENTRE)
        title, rule = STEPS[game.family][step]
        ui.text(_(title), heading, theme.COUNT)
        ui.paragraph(_(rule).format(run=game.rules.run if isinstance(game, Connect) else 0), words)


def _example(game: Game) -> GameSession:
    """A game of random moves that is won, and not too soon."""
    rng = np.random.default_rng(1)
    while True:
        session = GameSession(game, ("", ""))
        while moves := game.legal_moves(session.position):
            session.play(moves[rng.integers(len(moves))])
        won = session.outcome and session.outcome.winner is not None
        if won and PASS not in session.moves and len(session.moves) > len(game.cells) // 3:
            return session


def _pictures(game: Game) -> list[Picture]:
    example = _example(game)
    positions, moves = example.positions, example.moves

    def picture(position: Position, marks: Marks) -> Picture:
        view = view_of(game)
        view.show(discs_of(game, position), None, None)
        return Picture(view, marks)

    def choosing(ply: int) -> Picture:
        legal = [game.locate(move) for move in game.legal_moves(positions[ply])]
        return picture(positions[ply], Marks(ply % 2, legal, game.locate(moves[ply])))

    def flipped(ply: int) -> int:
        return positions[ply].opp & positions[ply + 1].opp

    end = picture(
        positions[-1], Marks(winning=[*map(game.locate, game.winning_cells(positions[-1]))])
    )
    if game.family == "connect":
        return [choosing(4), picture(positions[-2], Marks(hint=game.locate(moves[-1]))), end]
    ply = max(range(0, len(moves) // 3, 2), key=lambda ply: flipped(ply).bit_count())
    turned = [game.locate(cell) for cell in game.cells if flipped(ply) >> cell & 1]
    after = picture(positions[ply + 1], Marks(winning=turned))
    after.view.last = game.locate(moves[ply])
    return [choosing(ply), after, end]
