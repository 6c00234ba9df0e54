"""My opponents: the models that the user has trained, and what can be done with each."""

import math
from functools import partial
from pathlib import Path

import pygame

from othello_arena.app.library import OpponentIndex
from othello_arena.app.tasks import TaskSlot
from othello_arena.arena.roster import Opponent, unplayable
from othello_arena.games.game import Game
from othello_arena.i18n import N_, _, ngettext
from othello_arena.storage.model_file import SUFFIX, ModelInfo
from othello_arena.storage.model_store import model_spec
from othello_arena.ui import routes, wording
from othello_arena.ui.context import AppContext
from othello_arena.ui.kit import theme, widgets
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.canvas import CENTRE, RIGHT
from othello_arena.ui.kit.chart import sparkline
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.portraits import draw_portrait
from othello_arena.ui.screens.opponent_filter import OpponentFilter, Views
from othello_arena.ui.screens.screen import Screen
from othello_arena.ui.screens.studio.age_axis import AgeAxis
from othello_arena.ui.screens.studio.earlier_runs import draw_steps
from othello_arena.ui.screens.studio.growth import ratings_of
from othello_arena.ui.screens.studio.model_panel import ModelPanel

INVITATION = N_("Raise one in ten seconds, or drop a friend's file on this window.")
LIST_SHARE = 0.38
CARD_HEIGHT = 84
INVITATION_HEIGHT = 168
ORDERS: Views = {
    N_("Strongest"): lambda own: list(reversed(own)),
    N_("Newest"): lambda own: sorted(own, key=lambda o: -o.model.saved_at if o.model else 0),
}


class GalleryScreen(Screen):
    first_focus = "play"

    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self._filter = OpponentFilter(ORDERS)
        self._chosen = ""
        self._unplayable: list[Opponent] = []
        self._read_with: OpponentIndex | None = None
        self._reading = TaskSlot(context.tasks)
        self._binned: list[tuple[str, Path]] = []
        self._panel = ModelPanel(context, self.show, self._delete)

    def enter(self) -> None:
        self.context.imported_model = None

    def leave(self) -> None:
        self._reading.cancel()
        self._read_with = None

    def update(self, now: float) -> float:
        if info := self.context.imported_model:
            self.context.imported_model = None
            self.show(info)
        index = self.context.library.opponent_index(self.context.game)
        if index is not self._read_with:
            self._read_with = index
            self._reading.submit(
                lambda _cancel: unplayable(), partial(setattr, self, "_unplayable")
            )
        return math.inf

    def show(self, info: ModelInfo) -> None:
        self.context.prefer(game=info.game)
        self._chosen = model_spec(info.id)
        self._filter.reveal(self._chosen)

    def draw(self, ui: Frame) -> None:
        index = self.context.library.opponent_index(self.context.game)
        own = [o for o in index.opponents.values() if o.origin == "user"] if index else []
        own = [
            o for o in self._unplayable if o.model and o.model.game == self.context.game.id
        ] + own
        remark = ngettext("{count} opponent", "{count} opponents", len(own)).format(count=len(own))
        page = self._draw_bar(ui, self.header(ui, _("My opponents"), remark if own else ""))
        if self._binned:
            notice, page = page.cut_bottom(theme.CONTROL_HEIGHT, 12)
            self._draw_undo(ui, notice)
        if index is None:
            widgets.waiting(ui, page, _("Loading"))
            return
        if not own:
            self._draw_welcome(ui, page)
            return
        column, aside = page.cut_left(page.width * LIST_SHARE, theme.PAD)
        found, view = self._filter.draw(ui, column, own)
        chosen = next((o for o in own if o.spec == self._chosen), (found or own)[0])
        for one, box in widgets.grid(
            ui, "cards", self._filter.scroll, view, found, 1, CARD_HEIGHT, 8
        ):
            self._draw_card(ui, box, one, one is chosen)
        spare = view.cut_top(len(own) * (CARD_HEIGHT + 8))[1]
        if spare.height >= INVITATION_HEIGHT:
            self._draw_invitation(ui, spare)
        if chosen.model:
            self._panel.draw(ui, aside, index, chosen.model)

    def _draw_bar(self, ui: Frame, page: Box) -> Box:
        """Draw the game tabs and the buttons, and return the page below them."""
        row, page = page.cut_top(theme.CONTROL_HEIGHT, theme.GAP)
        tools = (
            ("new", _("Train"), self.context.link(routes.Train()), "plus"),
            ("import", _("Import"), self._ask_for_file, "import"),
        )
        for key, label, action, icon in tools:
            box, row = row.cut_right(widgets.button_width(ui, label), 8)
            widgets.button(ui, key, box, label, action, icon)
        self.game_choice(ui, row, self._choose_game)
        return page

    def _choose_game(self, game: Game) -> None:
        self.context.prefer(game=game.id)
        self._filter = OpponentFilter(ORDERS)

    def _ask_for_file(self) -> None:
        context = self.context
        context.dialogs.ask_to_open(_("Import an opponent"), (SUFFIX,), context.import_model)

    def _delete(self, info: ModelInfo) -> None:
        self.context.library.delete_model(info, lambda path: self._binned.append((info.name, path)))

    def _undo(self) -> None:
        if self._binned:
            self.context.library.restore_model(self._binned.pop()[1], self.show)

    def _draw_undo(self, ui: Frame, box: Box) -> None:
        ui.fill(box, theme.RAISED)
        button, words = box.inset(4).cut_right(
            widgets.button_width(ui, _("Bring it back")), theme.GAP
        )
        ui.name(_("{name} was deleted.").format(name=self._binned[-1][0]), words.inset(12, 0))
        widgets.button(ui, "undo", button, _("Bring it back"), self._undo, "undo", "primary")
        ui.controls.shortcut(pygame.K_z, self._undo, command=True)

    def _draw_card(self, ui: Frame, box: Box, opponent: Opponent, chosen: bool) -> None:
        choose = partial(setattr, self, "_chosen", opponent.spec)
        widgets.card(ui, f"opponent {opponent.spec}", box, choose, chosen)
        if (info := opponent.model) is None or not box.overlaps(self._filter.scroll.view):
            return
        portrait, words = box.inset(14).cut_left(56, 14)
        draw_portrait(ui, portrait, info)
        kept = info.as_kept()
        figures, words = words.cut_right(88, 12)
        rating, curve = figures.cut_top(22, 6)
        ui.text(wording.rating(info.rating), rating, theme.STRONG, theme.ACCENT, RIGHT)
        axis = AgeAxis.of(info)
        sparkline(ui, curve, ratings_of(info, axis), theme.ACCENT, (axis.place(kept), kept.rating))
        name, summary = words.inset(0, 4).rows(2)
        ui.name(info.name, name, theme.STRONG)
        ui.text(wording.training_summary(kept), summary, theme.SMALL, theme.MUTED)

    def _draw_invitation(self, ui: Frame, box: Box) -> None:
        widgets.card(ui, "another", box, self.context.link(routes.Train()))
        sign, words = box.centred(box.width - 64, 144).cut_top(56, 12)
        ui.circle(sign.centre, 56, theme.LINE)
        ui.icon("plus", sign.centre, theme.ACCENT, 26)
        title, words = words.cut_top(24, 6)
        ui.text(_("Train another"), title, theme.STRONG, align=CENTRE)
        ui.paragraph(_(INVITATION), words, theme.SMALL, align=CENTRE)

    def _draw_welcome(self, ui: Frame, panel: Box) -> None:
        ui.panel(panel)
        faces, room = panel.centred(760, 500).cut_top(112, theme.PAD)
        for index, box in enumerate(faces.centred(560, 112).columns(5)):
            size = 112 - 24 * abs(index - 2)
            draw_portrait(ui, box.centred(size, size), f"newcomer {index}")
        heading, room = room.cut_top(40, 8)
        ui.text(_("Nobody here yet"), heading, theme.TITLE, align=CENTRE)
        hint, room = room.cut_top(24, theme.PAD)
        ui.text(_(INVITATION), hint, theme.BODY, theme.MUTED, CENTRE)
        start, room = room.cut_bottom(56, theme.GAP)
        draw_steps(ui, room)
        label, train = _("Train an opponent"), self.context.link(routes.Train())
        widgets.button(ui, "play", start.centred(320, 56), label, train, "grow", "primary")
