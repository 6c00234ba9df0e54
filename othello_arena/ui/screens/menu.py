"""The first screen: where to go, beside a game between two AIs."""

from functools import cache, partial

from othello_arena.app.exhibition import ExhibitionController
from othello_arena.games.game import Side
from othello_arena.i18n import _
from othello_arena.players.player import Player
from othello_arena.players.registry import create_player
from othello_arena.ui import routes, wording
from othello_arena.ui.boards.families import view_of
from othello_arena.ui.boards.spectator import draw_game
from othello_arena.ui.kit import theme, widgets
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.canvas import CENTRE
from othello_arena.ui.kit.controls import Action, Control
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.screens.learn.parts import drills_due
from othello_arena.ui.screens.screen import Screen
from othello_arena.ui.window import TITLE

COLUMN_WIDTH = 440
ENTRY_HEIGHT = 72
SMALL_HEIGHT = 52
GAP = 10
DEMO_PLAYER = "engine:level=3"
FALLBACK_PLAYER = "random"  # plays at a first launch, while the engine is still being compiled


class MenuScreen(Screen):
    exhibition: ExhibitionController
    _first_entry: str | None = None

    def enter(self) -> None:
        context = self.context
        self._view, self._first_entry = view_of(context.game, labelled=True), None
        context.library.unfinished.refresh()
        context.practice.refresh()
        player = cache(partial(create_player, game=context.game))

        def player_for(_side: Side) -> Player:
            return player(FALLBACK_PLAYER if context.library.compiling else DEMO_PLAYER)

        self.exhibition = ExhibitionController(
            context.tasks, context.game, player_for, context.animation_seconds
        )

    def leave(self) -> None:
        self.exhibition.close()

    def update(self, now: float) -> float:
        context = self.context
        context.library.opponent_index(context.game)  # read ahead, so that Play opens complete
        self.exhibition.paused = context.preferences.reduced_motion or not context.window.in_front
        return self.exhibition.update(now)

    def draw(self, ui: Frame) -> None:
        column, stage = ui.page.inset(theme.GAP, 0).cut_left(COLUMN_WIDTH, 48)
        self._draw_exhibition(ui, stage.inset(0, theme.PAD))
        unfinished = self.context.library.unfinished.games
        entries = (4 if unfinished else 3) * (ENTRY_HEIGHT + GAP) + 2 * (SMALL_HEIGHT + GAP)
        badge_room = 60 if self.context.active_training else 0
        column = column.centred(column.width, 228 + entries + badge_room)
        logo, column = column.cut_top(88, 4)
        ui.logo((logo.x + 38, logo.centre[1]), logo.height)
        title, column = column.cut_top(64, 4)
        ui.text(TITLE, title, theme.LOGO)
        motto, column = column.cut_top(52, 16)
        ui.paragraph(_("Raise your own AI from nothing, and lose to it a minute later."), motto)
        self._draw_entries(ui, column)

    def _draw_entries(self, ui: Frame, column: Box) -> None:
        context, link = self.context, self.context.link
        entries: list[tuple[str, str, str, str, Action]] = [
            (
                "play",
                "play",
                _("Play"),
                _("Othello or Connect, at any level"),
                link(routes.Select()),
            ),
            ("learn", "hint", _("Learn"), self._to_learn(), link(routes.Learn())),
            ("train", "grow", _("Train"), _("Watch a new opponent learn"), link(routes.Train())),
        ]
        if unfinished := context.library.unfinished.games:
            game, saved = unfinished[0].game, unfinished[0].saved
            name = wording.seat_name(
                context.library, game, saved.seats, wording.opposite(saved.seats)
            )
            summary = _("{game} against {name}").format(game=_(game.title), name=name)
            go_on = partial(context.continue_game, saved.id)
            entries.insert(0, ("continue", "clock", _("Continue"), summary, go_on))
        if self._first_entry != entries[0][0]:  # Continue appears once the saved game has been read
            self._first_entry = ui.controls.focused = entries[0][0]
        for index, (key, icon, label, summary, action) in enumerate(entries):
            box, column = column.cut_top(ENTRY_HEIGHT, GAP)
            beside, box = box.cut_right(64, GAP) if key == "continue" else (None, box)
            widgets.card(ui, key, box, action, chosen=index == 0)
            if beside:
                self._draw_unfinished(ui, beside, len(unfinished))
            tile, words = box.inset(12).cut_left(48, theme.GAP)
            ui.fill(tile, theme.LINE if index else theme.ACCENT, 12)
            ui.icon(icon, tile.centre, theme.ACCENT if index else theme.ON_ACCENT, 24)
            if not beside:
                arrow, words = words.cut_right(24)
                ui.icon("forward", arrow.moved(4 * ui.hover(key), 0).centre, theme.FAINT)
            upper, lower = words.rows(2)
            ui.text(label, upper, theme.STRONG)
            ui.name(summary, lower, theme.SMALL, theme.MUTED)
        small, column = column.cut_top(2 * SMALL_HEIGHT + GAP, GAP)
        self._draw_small_entries(ui, small)
        self.badge(ui, column.cut_top(theme.CONTROL_HEIGHT)[0])

    def _to_learn(self) -> str:
        due = self.context.practice.due(self.context.game)
        return drills_due(len(due)) if due else _("Rules, puzzles, drills and openings")

    def _draw_unfinished(self, ui: Frame, box: Box, count: int) -> None:
        widgets.card(ui, "unfinished", box, self.context.link(routes.Unfinished()))
        sign, number = box.inset(4, 12).rows(2)
        ui.icon("list", sign.centre, theme.ACCENT, 22)
        ui.text(wording.count(count), number, theme.LABEL, theme.MUTED, CENTRE)
        ui.explain(box, _("Unfinished games"), "unfinished")

    def _draw_small_entries(self, ui: Frame, room: Box) -> None:
        context, link = self.context, self.context.link
        entries: list[tuple[str, str, Action, str]] = [
            ("gallery", _("My opponents"), link(routes.Gallery()), "people"),
            ("arena", _("Arena"), link(routes.Arena()), "trophy"),
            ("games", _("Past games"), link(routes.Games()), "list"),
            ("settings", _("Settings"), link(routes.Settings()), "settings"),
        ]
        boxes = [box for row in room.rows(2, GAP) for box in row.columns(2, GAP)]
        keys, boxes[-1] = boxes[-1].cut_right(SMALL_HEIGHT, GAP)
        for (key, label, action, icon), box in zip(entries, boxes, strict=True):
            widgets.card(ui, key, box, action)
            sign, words = box.inset(theme.GAP, 0).cut_left(32, 8)
            ui.icon(icon, sign.centre, theme.ACCENT, 22)
            ui.text(label, words, theme.STRONG)
        widgets.card(ui, "keys", keys, context.show_shortcuts)
        ui.icon("keyboard", keys.centre, theme.ACCENT, 22)
        ui.explain(keys, _("Keys"), "keys")

    def _draw_exhibition(self, ui: Frame, stage: Box) -> None:
        board = draw_game(ui, stage, self._view, self.exhibition.current)
        ui.declare(
            Control("exhibition", board, self.context.link(routes.Select()), focusable=False)
        )
        ui.explain(board, _("Two AIs are playing here. Click to start a game of your own."))
