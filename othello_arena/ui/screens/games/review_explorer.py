"""The opening explorer: each move's value in the book, and its record in the stored games."""

from functools import partial

from othello_arena.analysis.score import Score
from othello_arena.app.library import Library
from othello_arena.app.review import ReviewController
from othello_arena.app.tasks import Tasks, TaskSlot
from othello_arena.coach.explorer import ExploredMove
from othello_arena.games.game import Position
from othello_arena.i18n import _
from othello_arena.ui import wording
from othello_arena.ui.boards.view import BoardView
from othello_arena.ui.kit import theme, widgets
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.canvas import CENTRE, RIGHT
from othello_arena.ui.kit.controls import Control, Scroll
from othello_arena.ui.kit.frame import Frame

ROW_HEIGHT = 32


class ExplorerPanel:
    def __init__(
        self, tasks: Tasks, library: Library, controller: ReviewController, view: BoardView
    ) -> None:
        self._library, self._controller, self._view = library, controller, view
        self._imported: bool | None = None
        self._slot, self._scroll = TaskSlot(tasks), Scroll()
        self._asked: object = None
        self._found: tuple[Position, list[ExploredMove]] | None = None

    def draw(self, ui: Frame, room: Box) -> None:
        position = self._controller.node.position
        self._ask(position)
        scope, room = room.cut_bottom(40, 6)
        titles, view = room.cut_right(12)[1].cut_top(24)
        for words, box in zip((_("Move"), _("Book"), _("Games")), _columns(titles), strict=False):
            ui.text(words, box, theme.SMALL, theme.FAINT, 0 if box.x < titles.x + 16 else RIGHT)
        ui.text(_("Points won"), _columns(titles)[3], theme.SMALL, theme.FAINT, RIGHT)
        if self._found and self._found[1]:
            # The last position's rows stay for the moment that a look-up takes, so none flickers.
            shown, moves = self._found
            view = view.cut_top(view.height // ROW_HEIGHT * ROW_HEIGHT)[0]
            for one, box in widgets.grid(
                ui, "explored", self._scroll, view, moves, 1, ROW_HEIGHT, 0
            ):
                self._draw_row(ui, box, shown, one, shown == position)
        elif self._slot.busy:
            widgets.busy(ui, view.centre)
        else:
            ui.text(_("There is no move to choose here."), view, theme.BODY, theme.FAINT, CENTRE)
        origins = {None: _("All"), False: _("Played"), True: _("Imported")}
        choose = partial(setattr, self, "_imported")
        widgets.choice(ui, "explore", scope, origins, self._imported, choose)

    def _ask(self, position: Position) -> None:
        def take(moves: list[ExploredMove]) -> None:
            self._found, self._scroll.offset = (position, moves), 0

        question = position, self._imported, self._library.imported_revision
        if self._asked != question:
            self._asked = question
            look = partial(self._library.explore, self._controller.game, *question[:2])
            self._slot.submit(lambda _cancel: [m for m in look() if m.move == m.twins[0]], take)

    def _draw_row(
        self, ui: Frame, row: Box, position: Position, one: ExploredMove, playable: bool
    ) -> None:
        controller, game = self._controller, self._controller.game
        tried = [child.move for child in controller.node.children if child.move in one.twins]
        move = tried[0] if playable and tried and tried[0] is not None else one.move
        key = f"explore {game.move_name(move)}"
        if playable:
            ui.declare(Control(key, row, partial(controller.play, move)))
        if ui.controls.hovered == key:
            ui.fill(row.inset(0, 1), theme.RAISED, 8)
        words, value, games, results = _columns(row)
        name, opening = words.cut_left(32)
        ink = theme.ACCENT if playable and tried else theme.TEXT
        ui.text(game.move_name(move), name, theme.STRONG, ink)
        if one.opening:
            ui.name(one.opening.name, opening, theme.SMALL, theme.MUTED)
            ui.explain(opening, one.opening.name, key)
        if one.value is None:
            ui.text("–", value, theme.LABEL, theme.FAINT, RIGHT)
        else:
            score = Score(one.value, not game.scores_in_discs, position.side)
            ui.text(self._view.score_label(position, score).words, value, theme.LABEL, align=RIGHT)
        ink = theme.TEXT if one.games else theme.FAINT
        ui.text(wording.count(one.games), games, theme.SMALL, ink, RIGHT)
        if one.score is not None:
            self._draw_results(ui, results, one, one.score)
        ui.focus_ring(key, row.inset(4), 6)

    def _draw_results(self, ui: Frame, box: Box, one: ExploredMove, score: float) -> None:
        number, bar = box.cut_right(46, 2)
        ui.text(f"{score:.0%}", number, theme.SMALL, align=RIGHT)
        bar, finished = bar.centred(bar.width, 8), one.games - one.unfinished
        rest = bar
        for count, ink in (
            (one.wins, theme.GOOD),
            (one.draws, theme.FAINT),
            (one.losses, theme.BAD),
        ):
            part, rest = rest.cut_left(bar.width * count / finished)
            with ui.clipped(part):
                ui.fill(bar, ink, 4)
        about = _("The side that played it won {wins:,}, drew {draws:,} and lost {losses:,}.")
        ui.explain(box, about.format(wins=one.wins, draws=one.draws, losses=one.losses))


def _columns(row: Box) -> list[Box]:
    """The move and its opening, the book's value, the games and their results."""
    results, row = row.inset(8, 0).cut_right(104, 12)
    games, row = row.cut_right(64, 4)
    value, words = row.cut_right(64, 0)
    return [words, value, games, results]
