"""Scores as labels on the board, and as a bar beside it."""

from collections.abc import Mapping

from othello_arena.analysis.analyser import ANALYSERS
from othello_arena.analysis.score import Score
from othello_arena.games.game import Game, Move, Position, Side
from othello_arena.games.rules import PASS
from othello_arena.i18n import _
from othello_arena.ui.boards.view import BoardView, Label, Square
from othello_arena.ui.kit import theme
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.canvas import CENTRE
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.wording import signed

BAR_WIDTH = 16
BAR_ROOM = 44


def engine_labels(
    view: BoardView, position: Position, scores: Mapping[Move, Score]
) -> dict[Square, Label]:
    best = max((score.value for score in scores.values()), default=0)
    return {
        view.game.locate(move): view.score_label(position, score)._replace(best=score.value == best)
        for move, score in scores.items()
        if move != PASS
    }


def opponent_labels(game: Game, scores: Mapping[Move, float]) -> dict[Square, Label]:
    """Label scores of an unknown scale, with as many decimals as their size calls for."""
    largest = max(map(abs, scores.values()))
    decimals, best = 2 if largest < 2 else 1 if largest < 10 else 0, max(scores.values())
    return {
        game.locate(move): Label(signed(score, decimals), best=score == best)
        for move, score in scores.items()
    }


def draw_bar(ui: Frame, view: BoardView, outline: Box, score: Score | None) -> None:
    """Draw the evaluation bar left of the board, with the first player's share at the bottom."""
    game, score = view.game, score and score.for_side(Side.FIRST)
    room = Box(outline.x - BAR_ROOM, view.cells.y, BAR_ROOM - 4, view.cells.height)
    bar = room.centred(BAR_WIDTH, room.height - 40 * game.scores_in_discs)
    advantage = ANALYSERS[game.family].advantage(game, score) if score else 0
    share = ui.glide("evaluation", 0.5 + advantage / 2, 0.4)
    first, second = (material.colour for material in view.materials)
    first = theme.mix(first, theme.BLACK, 0.2)  # red is otherwise too near yellow in lightness
    ui.fill(bar.centred(BAR_WIDTH + 14, 2), theme.TEXT, 0)
    ui.fill(bar.inset(-2), theme.FAINT, BAR_WIDTH / 2 + 2)
    ui.fill(bar, second, BAR_WIDTH / 2)
    with ui.clipped(bar.cut_bottom(bar.height * min(max(share, 0), 1))[0].inset(-2, 0)):
        ui.fill(bar, first, BAR_WIDTH / 2)
    if score and game.scores_in_discs:
        top = bar.bottom + 6 if score.value >= 0 else bar.y - 42
        lines = Box(room.x - 6, top, BAR_ROOM + 6, 36).rows(2)
        near, far = lines if score.value >= 0 else lines[::-1]
        ui.text(signed(abs(score.value)), near, theme.LABEL, theme.TEXT, CENTRE)
        ui.text(_("exact") if score.exact else "", far, theme.SMALL, theme.GOOD, CENTRE)
