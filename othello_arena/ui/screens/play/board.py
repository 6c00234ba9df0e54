"""A game being played or watched."""

from functools import cache, partial
from typing import TYPE_CHECKING

import pygame

from othello_arena.app.game import GameController
from othello_arena.games.game import Connect, Move, Outcome, Side
from othello_arena.i18n import _
from othello_arena.play.session import GameSession
from othello_arena.players.registry import HUMAN, create_player
from othello_arena.ui import wording
from othello_arena.ui.boards import board_input
from othello_arena.ui.boards.evaluation import BAR_ROOM, draw_bar
from othello_arena.ui.boards.move_list import MoveListView
from othello_arena.ui.boards.view import Marks
from othello_arena.ui.kit import theme, widgets
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.controls import Action
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.kit.overlays import Dialog
from othello_arena.ui.screens.how_to_play import HowToPlayScreen
from othello_arena.ui.screens.play import first_defeat
from othello_arena.ui.screens.play.aids import Aids
from othello_arena.ui.screens.play.result import ResultCard
from othello_arena.ui.screens.play.seat_card import draw_seat
from othello_arena.ui.screens.play.sounds import BoardSounds
from othello_arena.ui.screens.screen import Screen

if TYPE_CHECKING:
    from othello_arena.ui.shell import Shell

MIN_COLUMN_WIDTH, MAX_COLUMN_WIDTH = 360, 440
PLAYER_HEIGHT = 80
TOOL_HEIGHT = 68
MIN_MOVE_LIST_HEIGHT = 88
GAP = 12


class BoardScreen(Screen):
    first_focus = board_input.KEY

    def __init__(self, shell: Shell, session: GameSession) -> None:
        super().__init__(shell)
        self.session, self.game = session, session.game
        self._player = cache(lambda side: create_player(session.seats[side], session.game))
        self.table = GameController(shell.tasks, session, self._player, changed=self._changed)
        self.aids = Aids(shell, self.table, self._player)
        self._sounds = BoardSounds(shell.sounds, self.table)
        self._input = board_input.BoardInput(self.game, self.table.view)
        self._moves = MoveListView(self.game, self.table.view, session.start.side)
        self._watching = HUMAN not in session.seats
        self._recorded: set[tuple[tuple[Move, ...], Outcome]] = set()
        self._result = ResultCard(shell, session, self._review)
        self._result_shown = False

    def enter(self) -> None:
        self.table.reopen()

    def leave(self) -> None:
        self.table.close()
        self.aids.close()
        if self.table.ready and self.shell.library.unfinished is self.session:
            self.shell.library.keep(self.session)  # its clocks have run since the last move

    def draw(self, ui: Frame) -> None:
        table, page = self.table, ui.page
        table.advance(ui)
        self.aids.follow(ui)
        self._sounds.follow(ui)
        bar = BAR_ROOM if self.shell.preferences.evaluation else 0
        width = min(max(page.width - page.height - theme.PAD, MIN_COLUMN_WIDTH), MAX_COLUMN_WIDTH)
        page = page.centred(min(page.width, page.height + theme.MARGIN + width + bar), page.height)
        column, stage = page.cut_right(width, theme.PAD)
        outline = table.view.fit(ui, stage.cut_left(bar)[1])
        side = self.session.position.side
        marks = Marks(side, hint=table.hint, winning=table.winning, labels=self.aids.labels)
        self._input.draw(ui, outline, marks, table.choices, self._play)
        if bar:
            draw_bar(ui, table.view, outline, self.game, self.aids.value)
        if not table.ready:
            widgets.pill(ui, outline.centre, _("Preparing"))
        elif table.must_pass and table.rested(ui):
            widgets.pill(ui, outline.centre, wording.passes(self.game, side))
        self._draw_column(ui, column)

    def _play(self, move: Move) -> None:
        self.table.run_clock(self.shell.window.clock())
        if self.table.choices:
            self.table.play(move)

    def _changed(self) -> None:
        """Saves after every move. Undo and redo over the same ending count it once."""
        outcome = self.table.outcome
        if outcome and (ending := (tuple(self.session.moves), outcome)) not in self._recorded:
            self._recorded.add(ending)
            self._result.note_rating()
            self.shell.library.add_result(self.session)
        self.shell.library.keep(self.session)

    def _review(self) -> None:
        """Looking at the engine's answers in the middle of a game is help."""
        if self.table.outcome is None:
            self.session.assisted = True
        first, second = (wording.seat_name(self.shell.library, self.session, side) for side in Side)
        self.shell.open_review(self.session.as_record((first, second)))

    def _draw_column(self, ui: Frame, column: Box) -> None:
        bar, column = column.cut_top(theme.CONTROL_HEIGHT, GAP)
        back, new = bar.columns(2, GAP)
        self.way_back(ui, back, _("Menu"))
        widgets.button(ui, "new game", new, _("New game"), self.shell.open_select, "plus")
        ui.controls.shortcut(pygame.K_n, self.shell.open_select)
        badge, below = column.cut_top(theme.CONTROL_HEIGHT, GAP)
        if self.badge(ui, badge):
            column = below
        for side in Side:
            card, column = column.cut_top(PLAYER_HEIGHT, GAP)
            draw_seat(ui, card, self.shell.library, self.table, side)
        tools, column = column.cut_bottom(TOOL_HEIGHT, GAP)
        aids, column = column.cut_bottom(36, 8)
        outcome = self.table.outcome if self.table.rested(ui) else None
        if bool(outcome) != self._result_shown:
            self._result_shown = bool(outcome)
            ui.controls.focused = "rematch" if outcome else board_input.KEY
            first_defeat.mark(self.shell, self.session, ui.now)
        if outcome:
            column = self._result.draw(ui, column, outcome)
        if column.height >= MIN_MOVE_LIST_HEIGHT:
            self._draw_moves(ui, column)
        if self.session.moves and self.table.ready:
            ui.controls.shortcut(pygame.K_r, self._review)
        self.aids.draw_toggles(ui, aids)
        self._draw_tools(ui, tools)

    def _draw_moves(self, ui: Frame, panel: Box) -> None:
        ui.panel(panel)
        heading, room = panel.inset(20, 8).cut_top(36, 4)
        moves = self.session.moves
        if moves:
            key, label, icon, action = "look back", _("Review"), "grow", self._review
            self._moves.draw(ui, room, moves, len(moves) - 1)
        else:
            key, label, icon, action = "how to play", _("How to play"), "help", self._explain
            ui.paragraph(self._rules(), room, theme.SMALL)
        ui.text(_(self.game.title), heading, theme.LABEL, theme.MUTED)
        if self.table.ready and not self._result_shown:
            button = heading.moved(12, 0).cut_right(widgets.button_width(ui, label))[0]
            widgets.button(ui, key, button, label, action, icon, "quiet")

    def _explain(self) -> None:
        self.shell.open(HowToPlayScreen(self.shell, self.game))

    def _rules(self) -> str:
        if not isinstance(self.game, Connect):
            return _(
                "Place a disc so that it traps a line of your opponent's discs against one of your "
                "own. The trapped discs turn over.\n\nWith no such move, you pass. When neither "
                "side can move, the one with more discs wins."
            )
        return _(
            "Drop a disc into any column that has room.\n\nThe first to make a line of {run}, "
            "across, down or diagonally, wins."
        ).format(run=self.game.rules.run)

    def _draw_tools(self, ui: Frame, row: Box) -> None:
        table, session = self.table, self.session
        undo = partial(self._step, table.undo) if table.ready and session.can_undo else None
        redo = partial(self._step, table.redo) if table.ready and session.can_redo else None
        tools: list[widgets.Button] = [
            ("undo", _("Undo"), undo, "undo"),
            ("redo", _("Redo"), redo, "redo"),
        ]
        playing = table.ready and table.outcome is None
        if self._watching:
            pause = partial(setattr, table, "paused", not table.paused) if playing else None
            label, icon = wording.pause_or_resume(table.paused)
            tools.append(("pause", label, pause, icon))
            ui.controls.shortcut(pygame.K_p, pause)
        else:
            wanted = table.choices and table.hint is None and not table.hinting.busy
            hint = table.ask_for_hint if wanted else None
            tools.append(("hint", _("Hint"), hint, "busy" if table.hinting.busy else "hint"))
            tools.append(("resign", _("Resign"), self._ask_to_resign if playing else None, "flag"))
            ui.controls.shortcut(pygame.K_h, hint)
        widgets.tools(ui, row, tools)
        for command in (False, True):
            ui.controls.shortcut(pygame.K_z, undo, command)
            ui.controls.shortcut(pygame.K_y, redo, command)

    def _step(self, step: Action) -> None:
        """Two AIs wait while the user steps through their game."""
        self.table.paused = self._watching
        step()

    def _ask_to_resign(self) -> None:
        mover = self.session.position.side
        resign = partial(self.table.resign, mover if self.session.is_human(mover) else mover.other)
        message = _("The game ends here, and counts as a loss.")
        self.shell.overlays.show(Dialog(_("Resign this game?"), message, _("Resign"), resign))
