"""Every unfinished game, to continue or to discard."""

from functools import partial

import pygame

from othello_arena.app.unfinished import UnfinishedGame
from othello_arena.games.game import GAMES, Side
from othello_arena.i18n import _, ngettext
from othello_arena.players.registry import HUMAN
from othello_arena.storage.ids import Id
from othello_arena.ui import routes, wording
from othello_arena.ui.boards.families import view_of
from othello_arena.ui.boards.thumbnail import draw_thumbnail
from othello_arena.ui.context import AppContext
from othello_arena.ui.kit import theme, widgets
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.canvas import CENTRE, RIGHT
from othello_arena.ui.kit.controls import Scroll
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.kit.overlays import Dialog
from othello_arena.ui.screens.play import rated_line
from othello_arena.ui.screens.play.players import draw_player, full_name, opposition
from othello_arena.ui.screens.screen import Screen

ASIDE_WIDTH = 456
CARD_HEIGHT = 120
GAP = 12


class UnfinishedScreen(Screen):
    first_focus = "continue"

    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self._unfinished = context.library.unfinished
        self._chosen: Id | None = None
        self._scroll = Scroll()
        self._views = {game: view_of(game) for game in GAMES.values()}

    def enter(self) -> None:
        self._unfinished.refresh()

    def update(self, now: float) -> float:
        if not (self._unfinished.games or self._unfinished.loading):
            self.context.navigate(routes.Menu())
        return super().update(now)

    def draw(self, ui: Frame) -> None:
        games = self._unfinished.games
        remark = ngettext("{count:,} game", "{count:,} games", len(games)).format(count=len(games))
        page = self.header(ui, _("Unfinished games"), remark)
        if not games:
            widgets.waiting(ui, page, _("Loading"))
            return
        chosen = next((one for one in games if one.saved.id == self._chosen), games[0])
        aside, panel = page.cut_right(ASIDE_WIDTH, theme.PAD)
        ui.fill(panel, theme.WELL, theme.RADIUS)
        ui.outline(panel, theme.EDGE, theme.RADIUS)
        foot, room = panel.inset(20, theme.GAP).cut_bottom(24, GAP)
        promise = _("Every game in which you have moved stays here until you finish or discard it.")
        ui.text(promise, foot, theme.SMALL, theme.MUTED, CENTRE)
        for one, box in widgets.grid(ui, "games", self._scroll, room, games, 1, CARD_HEIGHT, 8):
            id = one.saved.id
            choose = self.context.continue_game if one is chosen else self._choose
            widgets.card(ui, f"unfinished {id}", box, partial(choose, id), one is chosen)
            if box.overlaps(room):
                self._draw_card(ui, box.inset(GAP), one)
        self._draw_aside(ui, aside, chosen)

    def _choose(self, id: Id) -> None:
        self._chosen = id

    def _draw_card(self, ui: Frame, box: Box, one: UnfinishedGame) -> None:
        context, saved = self.context, one.saved
        board, words = box.cut_left(box.height, theme.GAP)
        draw_thumbnail(ui, board, one.game, one.position)
        heading, words = words.inset(0, 2).cut_top(40, 4)
        date, heading = heading.cut_right(152, GAP)
        portrait, name = heading.cut_left(36, GAP)
        side = wording.opposite(saved.seats)
        draw_player(ui, context, portrait.centred(36, 36), one.game, saved, side)
        ui.name(opposition(context, one.game, saved), name, theme.STRONG)
        ui.text(wording.moment(one.saved_at), date.moved(-4, 0), theme.SMALL, theme.MUTED, RIGHT)
        title, progress = words.rows(2)
        ui.text(_(one.game.title), title, theme.SMALL)
        ui.text(_progress(one), progress, theme.SMALL, theme.MUTED)

    def _draw_aside(self, ui: Frame, aside: Box, one: UnfinishedGame) -> None:
        context, view = self.context, self._views[one.game]
        ui.panel(aside)
        buttons, room = aside.inset(theme.PAD).cut_bottom(56, GAP)
        line, room = room.cut_bottom(rated_line.HEIGHT, 8)
        seats, stage = room.cut_bottom(2 * 52 + 8, theme.GAP)
        view.show(one.position)
        view.fit(ui, stage)
        view.draw(ui)
        for side, row in zip(Side, seats.rows(2, 8), strict=True):
            self._draw_seat(ui, row, one, side)
        reason = rated_line.why_unrated(context.library, one.game, one.saved)
        rated_line.draw_rated_line(ui, line, reason)
        left, right = buttons.columns(2, 8)
        discard, go_on = (
            partial(self._ask_to_discard, one),
            partial(context.continue_game, one.saved.id),
        )
        widgets.button(ui, "discard", left, _("Discard"), discard, "trash")
        widgets.button(ui, "continue", right, _("Continue"), go_on, "play", "primary")
        ui.controls.shortcut(pygame.K_DELETE, discard)

    def _draw_seat(self, ui: Frame, row: Box, one: UnfinishedGame, side: Side) -> None:
        saved, to_move = one.saved, one.position.side == side
        ui.fill(row, theme.RAISED if to_move else theme.WELL)
        disc, words = row.inset(GAP, 0).cut_left(36, GAP)
        self._views[one.game].draw_sample(ui, side, disc.centre, 34)
        if one.game.scores_in_discs:
            discs = str(one.position.discs(side).bit_count())
            ui.text(discs, disc, theme.LABEL, theme.BLACK if side else theme.WHITE, CENTRE)
        if saved.clocks and saved.seats[side] == HUMAN:
            clock, words = words.cut_right(72, 8)
            ui.text(wording.countdown(saved.clocks[side]), clock, theme.STRONG, theme.MUTED, CENTRE)
        name = full_name(self.context, one.game, saved, side)
        ui.name(name, words, theme.STRONG, theme.ACCENT if to_move else theme.TEXT)

    def _ask_to_discard(self, one: UnfinishedGame) -> None:
        message = _("Its moves are deleted for good. It does not count as a loss.")
        discard = partial(self._unfinished.discard, one.saved.id)
        self.context.overlays.show(Dialog(_("Discard this game?"), message, _("Discard"), discard))


def _progress(one: UnfinishedGame) -> str:
    number = sum(name != "pass" for name in one.saved.moves) + 1
    turn = wording.to_move(one.game, one.position.side)
    return _("Move {number}, {turn}").format(number=number, turn=turn)
