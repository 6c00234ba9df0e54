"""The named openings, to search and to choose one to drill."""

from functools import partial

import pygame

from othello_arena.app.learn import OpeningList
from othello_arena.coach.opening_names import Opening
from othello_arena.games.game import Game, Side
from othello_arena.i18n import _
from othello_arena.ui import routes
from othello_arena.ui.boards.families import view_of
from othello_arena.ui.boards.thumbnail import draw_thumbnail
from othello_arena.ui.context import AppContext
from othello_arena.ui.kit import theme, widgets
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.canvas import CENTRE
from othello_arena.ui.kit.controls import Scroll
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.kit.text_field import TextField
from othello_arena.ui.screens.learn.opening import side_titles
from othello_arena.ui.screens.screen import SubScreen

ASIDE_WIDTH = 456
ROW_HEIGHT = 72
GAP = 12


class OpeningsScreen(SubScreen):
    first_focus = "search"

    def __init__(self, context: AppContext, game: Game) -> None:
        super().__init__(context)
        self.game, self._list = game, OpeningList(context.tasks, game)
        self._view = view_of(game, labelled=True)
        self._query, self._searched, self._scroll = TextField(), "", Scroll()
        self._chosen: Opening | None = None
        self._side = Side.FIRST

    def draw(self, ui: Frame) -> None:
        page = self.header(ui, _("Openings"), _(self.game.title))
        if not self._list.openings:
            widgets.waiting(ui, page, _("Loading"))
            return
        aside, room = page.cut_right(ASIDE_WIDTH, theme.MARGIN)
        search, room = room.cut_top(theme.CONTROL_HEIGHT, GAP)
        found = self._list.search(self._query.value)
        if self._searched != self._query.value:
            self._searched, self._scroll.offset, self._chosen = self._query.value, 0, None
        chosen = self._chosen or next(iter(found), None)
        drill = partial(self._drill, chosen) if chosen else None
        self._query.draw(ui, "search", search, drill, prompt=_("A name, or moves such as f5d6"))
        ui.controls.shortcut(pygame.K_f, partial(self.context.focus, "search"), command=True)
        if not found:
            ui.text(_("No opening matches"), room.cut_top(120)[0], theme.BODY, theme.MUTED, CENTRE)
        for one, box in widgets.grid(ui, "openings", self._scroll, room, found, 1, ROW_HEIGHT, 8):
            key = f"opening {self._moves(one, '')}"
            choose = self._drill if one == chosen else partial(setattr, self, "_chosen")
            widgets.card(ui, key, box, partial(choose, one), one == chosen)
            if ui.shows_focus(key):
                self._chosen = one
                if one != chosen:
                    ui.redraw_at(ui.now)
            if box.overlaps(room):
                self._draw_row(ui, box.inset(8), one)
        self._draw_aside(ui, aside, chosen)

    def _moves(self, opening: Opening, separator: str = " ") -> str:
        return separator.join(map(self.game.move_name, opening.moves))

    def _draw_row(self, ui: Frame, row: Box, opening: Opening) -> None:
        board, words = row.cut_left(row.height, theme.GAP)
        draw_thumbnail(ui, board, self.game, opening.position)
        ticks, words = words.cut_right(72, 8)
        name, moves = words.inset(0, 4).rows(2)
        ui.name(opening.name, name, theme.STRONG)
        ui.name(self._moves(opening), moves, theme.SMALL, theme.MUTED)
        for side, box in zip(Side, ticks.columns(2), strict=True):
            if self.context.practice.knows(self.game, opening, side):
                self._view.draw_sample(ui, side, box.centre, 26)
                ui.icon("check", box.centre, theme.BLACK if side else theme.WHITE, 16)
            else:
                ui.circle(box.centre, 26, theme.LINE, 2)
        ui.explain(ticks, _("A tick for each colour with which you have played it without a slip."))

    def _draw_aside(self, ui: Frame, aside: Box, opening: Opening | None) -> None:
        game, view = self.game, self._view
        ui.panel(aside)
        start, room = aside.inset(theme.PAD).cut_bottom(56, GAP)
        sides, room = room.cut_bottom(theme.CONTROL_HEIGHT, GAP)
        words, stage = room.cut_bottom(112, theme.GAP)
        view.show(opening.position if opening else game.start)
        view.fit(ui, stage)
        view.draw(ui)
        if opening:
            self._number_moves(ui, opening)
            name, words = words.cut_top(36)
            ui.name(opening.name, name, theme.COUNT)
            if others := [name for name in opening.all_names if name != opening.name]:
                aliases, words = words.cut_top(24)
                ui.name(" · ".join(others), aliases, theme.SMALL, theme.ACCENT)
            ui.paragraph(self._moves(opening), words, theme.SMALL)
        choose = partial(setattr, self, "_side")
        widgets.choice(ui, "side", sides, side_titles(game), self._side, choose)
        drill = partial(self._drill, opening) if opening else None
        widgets.button(ui, "start", start, _("Drill it"), drill, "play", "primary")

    def _number_moves(self, ui: Frame, opening: Opening) -> None:
        view = self._view
        for number, square in enumerate(view.squares(opening.moves), 1):
            ink = theme.BLACK if view.discs[square] else theme.WHITE
            ui.text(str(number), view.cell(square), theme.STRONG, ink, CENTRE)

    def _drill(self, opening: Opening) -> None:
        self.context.navigate(routes.Opening(self.game, opening, self._side))
