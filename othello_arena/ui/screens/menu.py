"""The first screen: where to go and what to do today, beside a game that plays itself."""

from functools import cache, partial

from othello_arena.app.exhibition import ExhibitionController, Replayer
from othello_arena.games.game import GAMES, Side
from othello_arena.i18n import _
from othello_arena.players.player import Player
from othello_arena.players.registry import HUMAN, create_player
from othello_arena.storage.saved_game import SavedGame
from othello_arena.ui import routes, wording
from othello_arena.ui.boards.families import view_of
from othello_arena.ui.boards.spectator import draw_game
from othello_arena.ui.kit import theme, widgets
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.canvas import CENTRE
from othello_arena.ui.kit.controls import Action, Control
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.screens import today
from othello_arena.ui.screens.play.players import opposition
from othello_arena.ui.screens.profiles.chip import CHIP_HEIGHT, draw_profile_chip
from othello_arena.ui.screens.screen import Screen
from othello_arena.ui.window import TITLE

COLUMN_WIDTH = 440
BANNER_HEIGHT = 212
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
        self._game = GAMES.get(context.preferences.last_played, context.game)
        self._first_entry = None
        context.library.unfinished.refresh()
        context.practice.refresh()
        self._exhibit(self._last_game())

    def leave(self) -> None:
        self.exhibition.close()

    def update(self, now: float) -> float:
        context = self.context
        if (last := self._last_game()) != self._replayed:
            self.exhibition.close()
            self._exhibit(last)
        self.exhibition.paused = context.preferences.reduced_motion or not context.window.in_front
        return self.exhibition.update(now)

    def _last_game(self) -> SavedGame | None:
        """The user's last game against an AI, if it went from the usual start to the end."""
        index = self.context.library.opponent_index(self._game)
        last = index.results[-1].saved if index and index.results else None
        return last if last and last.termination == "finished" and not last.set_up else None

    def _exhibit(self, replayed: SavedGame | None) -> None:
        context, game = self.context, self._game
        player = cache(partial(create_player, game=game))
        replayer = Replayer(game, replayed.moves) if replayed else None

        def player_for(_side: Side) -> Player:
            return replayer or player(FALLBACK_PLAYER if context.library.compiling else DEMO_PLAYER)

        self._view, self._replayed = view_of(game, labelled=True), replayed
        self.exhibition = ExhibitionController(
            context.tasks, game, player_for, context.animation_seconds
        )

    def draw(self, ui: Frame) -> None:
        column, stage = ui.page.inset(theme.GAP, 0).cut_left(COLUMN_WIDTH, 48)
        suggestions, stage = stage.cut_bottom(today.HEIGHT, 12)
        self._draw_exhibition(ui, stage)
        chip, column = column.cut_bottom(CHIP_HEIGHT, theme.PAD)
        self._draw_column(ui, column)
        draw_profile_chip(ui, self.context, chip)
        today.draw_today(ui, self.context, suggestions)

    def _draw_column(self, ui: Frame, column: Box) -> None:
        count = 4 if self.context.library.unfinished.games else 3
        height = count * (ENTRY_HEIGHT + GAP) + 2 * SMALL_HEIGHT + GAP
        entries, column = column.cut_bottom(height, GAP)
        if self.context.active_training:
            badge, column = column.cut_bottom(theme.CONTROL_HEIGHT, GAP)
            self.badge(ui, badge)
        if column.height >= BANNER_HEIGHT:
            logo, column = column.centred(column.width, BANNER_HEIGHT).cut_top(88, 4)
            ui.logo((logo.x + 38, logo.centre[1]), logo.height)
        title, motto = column.centred(column.width, 120).cut_top(64, 4)
        ui.text(TITLE, title, theme.LOGO)
        ui.paragraph(_("Raise your own AI from nothing, and lose to it a minute later."), motto)
        self._draw_entries(ui, entries)

    def _draw_entries(self, ui: Frame, column: Box) -> None:
        context, link = self.context, self.context.link
        entries: list[tuple[str, str, str, str, Action]] = [
            (
                "play",
                "play",
                _("Play"),
                _("Climb the ladder, or play a friend"),
                link(routes.Select()),
            ),
            (
                "learn",
                "book",
                _("Learn"),
                _("Lessons, puzzles, drills and openings"),
                link(routes.Learn()),
            ),
            ("train", "grow", _("Train"), _("Watch a new opponent learn"), link(routes.Train())),
        ]
        if unfinished := context.library.unfinished.games:
            game, saved = unfinished[0].game, unfinished[0].saved
            if saved.seats != (HUMAN, HUMAN):
                summary = _("{game} against {name}")
            else:
                summary = _("{game}: {name}") if any(saved.names) else _("{game} for two people")
            summary = summary.format(game=_(game.title), name=opposition(context, game, saved))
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
        self._draw_small_entries(ui, column)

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
        if self._replayed:
            about = _("This is your last game against {name}. Click to start another.")
            about = about.format(name=opposition(self.context, self._game, self._replayed))
        else:
            about = _("Two AIs are playing here. Click to start a game of your own.")
        ui.explain(board, about)
