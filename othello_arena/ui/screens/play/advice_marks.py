"""A hint or an objection on the board: in the game's position, or along one of its lines."""

from othello_arena.app.advice import Advice, Objection
from othello_arena.app.playback import Playback
from othello_arena.games.game import Move
from othello_arena.games.rules import PASS
from othello_arena.i18n import _
from othello_arena.ui import wording
from othello_arena.ui.boards import board_input, discs
from othello_arena.ui.boards.reasons import MARK, draw_cells, draw_reason
from othello_arena.ui.boards.view import BoardView, Marks
from othello_arena.ui.kit import theme, widgets
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.canvas import CENTRE
from othello_arena.ui.kit.controls import Control
from othello_arena.ui.kit.frame import Frame

MAX_FORESEEN = 6


def draw_advice_marks(ui: Frame, view: BoardView, advice: Advice) -> None:
    """Draw over the game's own position, which for an objection is the one after the move."""
    if not (reason := advice.reason):
        return
    made = isinstance(advice, Objection)
    follows = reason.line[0] == (reason.move if made else advice.best)
    foreseen = reason.line[: reason.ply] if follows and reason.ply <= MAX_FORESEEN else ()
    draw_cells(ui, view, reason, len(foreseen))
    _draw_foreseen(ui, view, advice, foreseen)
    if reason.move != advice.best and (made or reason.line[0] == reason.move):
        board_input.draw_cross(ui, view, view.cell(view.game.locate(reason.move)))


def _draw_foreseen(ui: Frame, view: BoardView, advice: Advice, line: tuple[Move, ...]) -> None:
    """Number the moves that the sentence foresees, on small discs of their players' colours."""
    turns = enumerate(line, advice.node.position.side)
    placed = [(view.materials[ply % 2], move) for ply, move in turns if move != PASS]
    style = theme.Style(view.pitch * 0.26, bold=True)
    for number, (material, move) in enumerate(placed[1:], 2):
        cell = view.cell(view.game.locate(move))
        ui.sprite(
            discs.face(material._replace(emblem=""), ui.diameter(view.pitch / 2)), cell.centre
        )
        ink = theme.WHITE if material is view.materials[0] else theme.BLACK
        ui.text(str(number), cell, style, ink, CENTRE)


def draw_line(ui: Frame, view: BoardView, outline: Box, advice: Advice, playback: Playback) -> None:
    """Draw the board within a line, framed so that nobody takes it for the game."""
    node, game, reason = playback.node, view.game, advice.reason
    view.follow(node, advice.animated_from if playback.played else None)
    ui.declare(Control(board_input.KEY, outline, advice.leave_line))
    view.draw(ui, Marks(winning=view.squares(game.winning_cells(node.position))))
    if reason:
        if playback.line != reason.line:
            reason = reason._replace(line=playback.line, cells=())
        draw_reason(ui, view, reason, playback.played)
    ui.outline(outline.inset(-5), MARK, theme.RADIUS + 5, 3)
    words = _("Only a preview. Click the board to return.")
    label = Box.around((outline.centre[0], outline.y - 6), ui.width_of(words, theme.LABEL) + 32, 26)
    ui.fill(label, MARK, label.height / 2)
    ui.text(words, label, theme.LABEL, theme.BLACK, CENTRE)
    if node.move == PASS and playback.played and playback.running:
        widgets.pill(ui, outline.centre, wording.passes(game, node.position.side.other))
