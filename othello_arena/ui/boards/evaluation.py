"""The engine's values as words, as labels on the board and as a bar beside it."""

from collections.abc import Mapping

from othello_arena.analysis.analyser import Score, advantage
from othello_arena.games.game import Game, Move, Position
from othello_arena.games.rules import PASS
from othello_arena.i18n import _
from othello_arena.ui.boards.view import BoardView, Label, Square
from othello_arena.ui.kit import theme
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.canvas import CENTRE
from othello_arena.ui.kit.frame import Frame

BAR_WIDTH = 16
BAR_ROOM = 44


def signed(number: float, decimals: int = 0) -> str:
    return f"{number:+.{decimals}f}".replace("-", "−") if round(number, decimals) else "0"


def value_label(game: Game, position: Position, value: Score) -> Label:
    """For the side to move. A Connect win is counted in the winner's own moves."""
    score = value.score
    if game.family == "othello":
        return Label(signed(score), _("exact") if value.exact else "")
    if abs(score) < 1:
        return Label(_("Draw"), _("exact")) if value.exact else Label(signed(score, 1))
    moves_left = (game.empty_count(position) + (score > 0)) // 2
    note = _("in {moves}").format(moves=round(moves_left + 1 - abs(score))) if value.exact else ""
    return Label(_("Win") if score > 0 else _("Lose"), note)


def value_words(game: Game, position: Position, value: Score) -> str:
    label = value_label(game, position, value)
    counts_moves = game.family == "connect" and label.note and value.score
    return f"{label.words} {label.note}" if counts_moves else label.words


def move_labels(
    game: Game, position: Position, values: Mapping[Move, Score]
) -> dict[Square, Label]:
    best = max((value.score for value in values.values()), default=0)
    return {
        game.locate(move): value_label(game, position, value)._replace(best=value.score == best)
        for move, value in values.items()
        if move != PASS
    }


def score_labels(game: Game, scores: Mapping[Move, float]) -> dict[Square, Label]:
    """Each kind of player has a scale of its own, so only the size of the numbers is known."""
    largest = max(map(abs, scores.values()))
    decimals, best = 2 if largest < 2 else 1 if largest < 10 else 0, max(scores.values())
    return {
        game.locate(move): Label(signed(score, decimals), best=score == best)
        for move, score in scores.items()
    }


def draw_bar(ui: Frame, view: BoardView, outline: Box, game: Game, value: Score | None) -> None:
    """Left of the board, the first player's share from the bottom. `value` is that player's."""
    room = Box(outline.x - BAR_ROOM, view.cells.y, BAR_ROOM - 4, view.cells.height)
    bar = room.centred(BAR_WIDTH, room.height - 40 * (game.family == "othello"))
    share = ui.glide("evaluation", 0.5 + advantage(game, value) / 2 if value else 0.5, 0.4)
    first, second = (material.colour for material in view.materials)
    ui.fill(bar.inset(-2), theme.FAINT, BAR_WIDTH / 2 + 2)
    ui.fill(bar, second, BAR_WIDTH / 2)
    with ui.clipped(bar.cut_bottom(bar.height * min(max(share, 0), 1))[0].inset(-2, 0)):
        ui.fill(bar, first, BAR_WIDTH / 2)
    ui.fill(bar.centred(BAR_WIDTH + 10, 2), theme.ACCENT, 0)
    if value and game.family == "othello":
        top = bar.bottom + 6 if value.score >= 0 else bar.y - 42
        lines = Box(room.x - 6, top, BAR_ROOM + 6, 36).rows(2)
        near, far = lines if value.score >= 0 else lines[::-1]
        ui.text(signed(abs(value.score)), near, theme.LABEL, theme.TEXT, CENTRE)
        ui.text(_("exact") if value.exact else "", far, theme.SMALL, theme.GOOD, CENTRE)
