"""The review's graph of who was ahead after each move."""

from collections.abc import Callable
from functools import lru_cache

import pygame

from othello_arena.analysis.analyser import ANALYSERS
from othello_arena.analysis.review import Review
from othello_arena.analysis.score import Score
from othello_arena.games.game import Game, Side
from othello_arena.i18n import _
from othello_arena.ui.boards.move_list import move_number
from othello_arena.ui.boards.view import BoardView
from othello_arena.ui.kit import shapes, theme
from othello_arena.ui.kit.box import Box, Point
from othello_arena.ui.kit.canvas import CENTRE, RIGHT
from othello_arena.ui.kit.controls import Control
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.kit.icons import stroke
from othello_arena.ui.kit.theme import Colour
from othello_arena.ui.screens.games.grades import grade_colour
from othello_arena.ui.wording import signed

KEY = "graph"
OVERSAMPLING = 2


def draw_graph(
    ui: Frame, panel: Box, review: Review, view: BoardView, ply: int, go_to: Callable[[int], object]
) -> None:
    ui.panel(panel)
    numbers, room = panel.inset(12, 6).cut_top(4)[1].cut_right(6)[1].cut_bottom(18)
    sides, room = room.cut_left(16)
    scale = _scale(review.game)
    labels, plot = room.cut_left(
        max(ui.width_of(one, theme.SMALL) for one in scale.values()) + 6, 8
    )
    for side, box in enumerate((sides.cut_top(20)[0], sides.cut_bottom(20)[0])):
        view.draw_sample(ui, side, box.centre, 14)
    last = max(1, len(review.nodes) - 1)
    scores = [review.scores.get(node) for node in review.nodes]  # a worker may still be adding

    def height(score: Score) -> float:
        advantage = ANALYSERS[review.game.family].advantage(review.game, score.for_side(Side.FIRST))
        return 0.5 - 0.47 * min(max(advantage, -1), 1)

    def ply_at(point: Point) -> int:
        return min(max(round((point[0] - plot.x) / plot.width * last), 0), last)

    shares = {at: (at / last, height(score)) for at, score in enumerate(scores) if score}

    def place(at: int) -> Point:
        return plot.x + shares[at][0] * plot.width, plot.y + shares[at][1] * plot.height

    ui.declare(Control(KEY, panel, on_point=lambda point: go_to(ply_at(point))))
    estimated = [at for at, score in enumerate(scores) if not (score and score.exact)]
    exact = plot.cut_left(plot.width * min((max(estimated, default=-1) + 1) / last, 1))[1]
    ui.fill(exact, theme.mix(theme.PANEL, theme.GOOD, 0.1), 4)
    for value, words in scale.items():
        y = plot.y + plot.height * height(Score(value, True, Side.FIRST))
        ui.rule(plot.x, y, plot.width, theme.mix(theme.PANEL, theme.LINE, 0.5 if value else 1))
        ui.text(words, Box(labels.x, y - 10, labels.width, 20), theme.SMALL, theme.FAINT, RIGHT)
    for at, number in _numbered_plies(review).items():
        box = Box.around((plot.x + plot.width * at / last, numbers.centre[1]), 32, 20)
        ui.text(number, box, theme.SMALL, theme.FAINT, CENTRE)
    if len(shares) > 1:
        ui.sprite(_curve(ui.area(plot).size, tuple(shares.values()), theme.TEXT), plot.centre)
    if exact.width > ui.width_of(_("exact"), theme.SMALL) + 16:
        ahead = shares[max(shares)][1] < 0.5
        corner = (exact.cut_bottom if ahead else exact.cut_top)(22)[0].inset(6, 0)
        ui.text(_("exact"), corner, theme.SMALL, theme.GOOD, RIGHT)
    cursors = {ply_at(ui.controls.pointer): theme.FAINT} if ui.controls.hovered == KEY else {}
    for at, colour in (cursors | {ply: theme.ACCENT}).items():
        ui.fill(Box(plot.x + plot.width * at / last - 1, plot.y, 2, plot.height), colour, 0)
    for at, reviewed in review.flagged_moves().items():
        if at in shares:
            ui.circle(place(at), 2 + 2.5 * reviewed.grade, grade_colour(reviewed.grade))
    if (turning := review.turning_point) is not None and turning in shares:
        ui.circle(place(turning), 22, theme.TEXT, 2)
    ui.focus_ring(KEY, panel, theme.RADIUS)


def _scale(game: Game) -> dict[float, str]:
    """The scores that get a line across the graph, and their labels."""
    if not game.scores_in_discs:
        return {1: _("Win"), 0: _("Draw"), -1: _("Win")}
    step = 2 * round(len(game.cells) / 16)
    return {times * step: signed(abs(times) * step) for times in (3, 1, 0, -1, -3)}


def _numbered_plies(review: Review) -> dict[int, str]:
    """The round move numbers, by the ply from which each move was played."""
    moves, first = review.nodes[-1].moves, review.nodes[0].position.side
    numbers = (move_number(review.game, moves, ply, first) for ply in range(len(moves)))
    endings = "0" if len(moves) > 42 else ("0", "5")
    plies = {number: ply for ply, number in reversed(list(enumerate(numbers)))}
    return {ply: number for number, ply in plies.items() if number.endswith(endings)}


@lru_cache(maxsize=2)
def _curve(size: shapes.Size, shares: tuple[Point, ...], colour: Colour) -> pygame.Surface:
    large = shapes.clear((size[0] * OVERSAMPLING, size[1] * OVERSAMPLING), colour)
    points = [(x * large.width, y * large.height) for x, y in shares]
    level = [(x, large.height / 2) for x, _y in (points[-1], points[0])]
    pygame.draw.polygon(large, (*colour, 44), points + level)
    stroke(large, colour, points, large.height / 56)
    return pygame.transform.smoothscale(large, size)
