"""A game being played or watched."""

from functools import partial

import pygame

from othello_arena.app.advice import Advice, Objection
from othello_arena.app.play import PlayController
from othello_arena.games.game import Move, Side
from othello_arena.i18n import _
from othello_arena.play.session import GameSession
from othello_arena.ui import routes, wording
from othello_arena.ui.boards import board_input
from othello_arena.ui.boards.evaluation import BAR_ROOM, draw_bar, engine_labels, opponent_labels
from othello_arena.ui.boards.families import view_of
from othello_arena.ui.boards.view import Label, Marks, Square
from othello_arena.ui.context import AppContext
from othello_arena.ui.kit import theme, widgets
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.confetti import draw_confetti
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.kit.overlays import Dialog
from othello_arena.ui.screens.play import rated_line
from othello_arena.ui.screens.play.advice_card import TAKE_BACK, draw_advice
from othello_arena.ui.screens.play.advice_marks import draw_advice_marks, draw_line
from othello_arena.ui.screens.play.aid_toggles import draw_aid_toggles
from othello_arena.ui.screens.play.first_defeat import first_defeat_sheet
from othello_arena.ui.screens.play.moves_panel import MovesPanel
from othello_arena.ui.screens.play.players import full_name
from othello_arena.ui.screens.play.result import ResultCard
from othello_arena.ui.screens.play.seat_card import draw_seat
from othello_arena.ui.screens.play.sounds import BoardSounds
from othello_arena.ui.screens.screen import Screen

MIN_COLUMN_WIDTH, MAX_COLUMN_WIDTH = 360, 440
PLAYER_HEIGHT = 80
TOOL_HEIGHT = 68
SWITCH_WIDTH = 42
GAP = 12


class BoardScreen(Screen):
    first_focus = board_input.KEY

    def __init__(self, context: AppContext, session: GameSession) -> None:
        super().__init__(context)
        self.session, self.game = session, session.game
        self.controller = PlayController(
            context.tasks,
            context.library,
            context.preference_store,
            session,
            context.animation_seconds,
            context.overlays.toast,
        )
        self.view = view_of(self.game, session.position, labelled=True)
        self._sounds = BoardSounds(context.sounds, self.controller, self.view.move_sound)
        self._input = board_input.BoardInput(self.view)
        self._moves = MovesPanel(self.controller, self.view)
        self._result_card = ResultCard(context, self.controller, self.view, self._review)
        self._result_shown = False
        self._advice_shown: Advice | None = None
        self._labelled: tuple[object, dict[Square, Label]] = None, {}

    def enter(self) -> None:
        self.controller.open()

    def leave(self) -> None:
        self.controller.close()

    def update(self, now: float) -> float:
        controller = self.controller
        due = controller.update(now)
        self._sounds.update()
        if (advice := controller.advice) is not self._advice_shown:
            if isinstance(advice, Objection):
                self.context.sounds.play("pass")
                self.context.focus(TAKE_BACK)
            elif self._advice_shown:  # the focus may have been on its card
                self.context.focus(board_input.KEY)
            self._advice_shown = advice
        if bool(controller.result) != self._result_shown:
            self._result_shown, self._result_card.shown_at = bool(controller.result), now
            self.context.focus("rematch" if controller.result else board_input.KEY)
            if (winner := controller.first_defeat_by) and winner.model:
                self.context.overlays.sheet = first_defeat_sheet(winner, winner.model, now)
        return due

    def draw(self, ui: Frame) -> None:
        page = ui.page
        bar = BAR_ROOM if self.context.preferences.evaluation else 0
        width = min(max(page.width - page.height - theme.PAD, MIN_COLUMN_WIDTH), MAX_COLUMN_WIDTH)
        page = page.centred(min(page.width, page.height + theme.MARGIN + width + bar), page.height)
        column, stage = page.cut_right(width, theme.PAD)
        outline = self.view.fit(ui, stage.cut_left(bar)[1])
        if (advice := self.controller.advice) and advice.playback:
            draw_line(ui, self.view, outline, advice, advice.playback)
        else:
            self._draw_board(ui, outline)
        self._draw_column(ui, column)
        if self.controller.person_won:
            draw_confetti(ui, outline, self._result_card.shown_at)

    def _draw_board(self, ui: Frame, outline: Box) -> None:
        controller, view, position = self.controller, self.view, self.session.position
        aids, advice, waits = controller.aids, controller.advice, controller.interrupted
        view.follow(self.session.node, controller.animated_from)
        marks = Marks(
            position.side,
            hint=self.game.locate(advice.best) if advice else None,
            winning=view.squares(controller.winning_cells),
            labels={} if waits else self._labels(),
            dots=self.context.preferences.dots,
        )
        self._input.draw(ui, outline, marks, () if waits else controller.choices, self._play)
        if advice:
            draw_advice_marks(ui, view, advice)
        if self.context.preferences.evaluation:
            draw_bar(ui, view, outline, aids.evaluation)
        if not controller.ready:
            widgets.pill(ui, outline.centre, _("Preparing"))
        elif waits and controller.settled and not advice:
            widgets.pill(ui, outline.centre, _("The coach is looking"))
        elif controller.must_pass and controller.settled and not waits:
            widgets.pill(ui, outline.centre, wording.passes(self.game, position.side))

    def _labels(self) -> dict[Square, Label]:
        """Word the move scores, once for each set of them and not in every frame."""
        aids = self.controller.aids
        scores = aids.opponent_scores or aids.engine_scores
        if self._labelled[0] is not scores:
            if aids.opponent_scores:
                labels = opponent_labels(self.game, aids.opponent_scores)
            else:
                labels = engine_labels(self.view, self.session.position, aids.engine_scores)
            self._labelled = scores, labels
        return self._labelled[1]

    def _play(self, move: Move) -> None:
        self.controller.play(move, self.context.window.clock())

    def _review(self) -> None:
        first, second = (full_name(self.context, self.game, self.session, side) for side in Side)
        self.context.navigate(routes.Review(self.controller.subject_to_review((first, second))))

    def _draw_column(self, ui: Frame, column: Box) -> None:
        bar, column = column.cut_top(theme.CONTROL_HEIGHT, GAP)
        switches, bar = bar.cut_right(2 * SWITCH_WIDTH + 6, 6)
        back, new = bar.cut_left(0.46 * bar.width, 6)
        self.back_button(ui, back, _("Menu"))
        new_game = self.context.link(routes.Select())
        widgets.button(ui, "new game", new, _("New game"), new_game, "plus")
        ui.controls.shortcut(pygame.K_n, new_game)
        self._draw_view_switches(ui, switches)
        badge, below = column.cut_top(theme.CONTROL_HEIGHT, GAP)
        if self.badge(ui, badge):
            column = below
        for side in Side:
            card, column = column.cut_top(PLAYER_HEIGHT, GAP)
            draw_seat(ui, card, self.context, self.controller, self.view, side)
        tools, column = column.cut_bottom(TOOL_HEIGHT, GAP)
        aids, column = column.cut_bottom(36, 8)
        line, column = column.cut_bottom(rated_line.HEIGHT, 4)
        reason = rated_line.why_board_unrated(self.context, self.controller)
        rated_line.draw_rated_line(ui, line, reason)
        if outcome := self.controller.result:
            column = self._result_card.draw(ui, column, outcome)
        elif advice := self.controller.advice:
            column = draw_advice(ui, column, self.controller, self.view, advice)
        self._moves.draw(ui, column, self._moves_button())
        if self.session.node.ply and self.controller.ready:
            ui.controls.shortcut(pygame.K_r, self._review)
        draw_aid_toggles(ui, aids, self.context, self.controller)
        self._draw_tools(ui, tools)

    def _draw_view_switches(self, ui: Frame, row: Box) -> None:
        turn, box = row.columns(2, 6)
        board_input.turn_button(ui, turn, self.view)
        dots = self.context.preferences.dots
        switch = partial(self.context.prefer, dots=not dots)
        widgets.button(ui, "dots", box, "", switch, "eye" if dots else "closed eye")
        ui.explain(box, _("Hide the legal moves") if dots else _("Show the legal moves"), "dots")
        ui.controls.shortcut(pygame.K_d, switch)

    def _moves_button(self) -> widgets.Button | None:
        if not self.controller.ready or self._result_shown:
            return None
        if self.session.node.ply:
            return "look back", _("Review"), self._review, "grow"
        return "how to play", _("How to play"), self._explain, "help"

    def _explain(self) -> None:
        self.context.navigate(routes.HowToPlay(self.game))

    def _draw_tools(self, ui: Frame, row: Box) -> None:
        controller, session = self.controller, self.session
        undo = controller.undo if controller.ready and session.can_undo else None
        redo = controller.redo if controller.ready and session.can_redo else None
        tools: list[widgets.Button] = [
            ("undo", _("Undo"), undo, "undo"),
            ("redo", _("Redo"), redo, "redo"),
        ]
        playing = controller.ready and controller.outcome is None
        if controller.watching:
            pause = (
                partial(setattr, controller, "paused", not controller.paused) if playing else None
            )
            label, icon = wording.pause_or_resume(controller.paused)
            tools.append(("pause", label, pause, icon))
            ui.controls.shortcut(pygame.K_p, pause)
        else:
            hint = controller.ask_for_hint if controller.can_hint else None
            tools.append(("hint", _("Hint"), hint, "busy" if controller.hinting.busy else "hint"))
            tools.append(("resign", _("Resign"), self._ask_to_resign if playing else None, "flag"))
            ui.controls.shortcut(pygame.K_h, hint)
        widgets.tools(ui, row, tools)
        for command in (False, True):
            ui.controls.shortcut(pygame.K_z, undo, command)
            ui.controls.shortcut(pygame.K_y, redo, command)

    def _ask_to_resign(self) -> None:
        resign = self.controller.resign
        counts = not (self.session.practice or self.session.has_result)
        message = (
            _("The game ends here, and counts as a loss.") if counts else _("The game ends here.")
        )
        self.context.overlays.show(Dialog(_("Resign this game?"), message, _("Resign"), resign))
