"""The column beside the review's board: title, players, the move's card, tabs and steps."""

from functools import partial

import pygame

from othello_arena.app.review import ReviewController
from othello_arena.games.game import Position
from othello_arena.i18n import _, ngettext
from othello_arena.ui import routes
from othello_arena.ui.boards.board_input import turn_button
from othello_arena.ui.boards.view import BoardView
from othello_arena.ui.context import AppContext
from othello_arena.ui.kit import theme, widgets
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.controls import Action
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.screens.games import review_card, review_graph, review_players
from othello_arena.ui.screens.games.review_details import DetailsForm
from othello_arena.ui.screens.games.review_explorer import ExplorerPanel
from othello_arena.ui.screens.games.review_tree import MoveTree

GAP = 8
SQUARE = theme.CONTROL_HEIGHT
TAB_KEYS = {"moves": pygame.K_m, "explorer": pygame.K_e, "game": pygame.K_g}


class ReviewColumn:
    def __init__(self, context: AppContext, controller: ReviewController, view: BoardView) -> None:
        self._context, self._controller, self._view = context, controller, view
        self.card = review_card.ReviewCard(controller, view)
        self._players = review_players.PlayerCards(controller, view)
        self._done_typing = done = partial(context.focus, review_graph.KEY)
        self._panels: dict[str, MoveTree | ExplorerPanel | DetailsForm] = {
            "moves": MoveTree(controller, view, done),
            "explorer": ExplorerPanel(context.tasks, context.library, controller, view),
            "game": DetailsForm(context, controller, view, done),
        }
        self._tab = "game" if controller.study.is_new_game else "moves"
        self._awaits_first_move = controller.study.is_new_game

    def draw(self, ui: Frame, column: Box) -> None:
        """The back button's square, at the top left, is left free."""
        controller = self._controller
        position = (controller.playback or controller).node.position
        bar, column = column.cut_top(SQUARE, GAP)
        self._draw_bar(ui, bar.cut_left(SQUARE, 12)[1], position)
        players, column = column.cut_top(review_players.HEIGHT, GAP)
        self._players.draw(ui, players, position)
        card, column = column.cut_top(review_card.HEIGHT, GAP)
        self.card.draw(ui, card)
        steps, panel = column.cut_bottom(SQUARE, GAP)
        self._draw_tabs(ui, panel)
        self._draw_steps(ui, steps)
        if ui.caret:
            ui.controls.shortcut(pygame.K_ESCAPE, self._done_typing)

    def _draw_bar(self, ui: Frame, bar: Box, position: Position) -> None:
        controller, files, game = self._controller, self._context.game_files, self._controller.game
        buttons, words = bar.cut_right(2 * SQUARE + GAP, GAP)
        turn, words = words.cut_right(SQUARE, GAP)
        turn_button(ui, turn, self._view)
        title, status = words.cut_top(26)
        name = controller.opening.name if controller.opening else _(game.title)
        ui.name(name, title, theme.STRONG)
        ui.text(self._status(position), status, theme.SMALL, theme.MUTED)
        tools: tuple[tuple[str, str, Action, str, int], ...] = (
            (
                "copy",
                _("Copy the moves"),
                partial(files.copy, controller.shown),
                "copy",
                pygame.K_c,
            ),
            ("save", _("Save the game"), self._save, "export", pygame.K_s),
        )
        for (key, about, action, icon, letter), box in zip(
            tools, buttons.columns(2, GAP), strict=True
        ):
            widgets.button(ui, key, box, "", action, icon)
            ui.explain(box, about, key)
            ui.controls.shortcut(letter, action, command=True)

    def _status(self, position: Position) -> str:
        controller, analysis = self._controller, self._controller.analyst.analysis
        empty = controller.game.empty_count(position)
        parts = [ngettext("{count} empty cell", "{count} empty cells", empty).format(count=empty)]
        if analysis.move_scores and not controller.playback:
            depth = _("Depth {plies}").format(plies=analysis.depth)
            parts.append(
                _("Solved") if analysis.exact else depth + "…" * controller.analyst.deepening
            )
        return "  ·  ".join(parts)

    def _save(self) -> None:
        study = self._controller.study
        record = study.annotated()
        with_notes = any(node.comment or node not in study.review for node in study.root.walk())
        self._context.game_files.save(lambda: [record], with_notes)

    def _draw_tabs(self, ui: Frame, panel: Box) -> None:
        if self._awaits_first_move and self._controller.study.root.children:
            self._tab, self._awaits_first_move = "moves", False
        ui.panel(panel)
        tabs, room = panel.inset(GAP).cut_top(40, 6)
        titles = {"moves": _("Moves"), "explorer": _("Explorer"), "game": _("Details")}
        choose = partial(setattr, self, "_tab")
        widgets.choice(ui, "tab", tabs, titles, self._tab, choose)
        for tab, key in TAB_KEYS.items():
            ui.controls.shortcut(key, partial(choose, tab))
        self._panels[self._tab].draw(ui, room)

    def _draw_steps(self, ui: Frame, row: Box) -> None:
        controller, review = self._controller, self._controller.review

        def jump(ply: int | None) -> Action | None:
            return None if ply is None else partial(controller.go_to_ply, ply)

        steps = {
            "first": (pygame.K_HOME, jump(0)),
            "back": (pygame.K_LEFT, partial(controller.step, -1)),
            "forward": (pygame.K_RIGHT, partial(controller.step, 1)),
            "last": (pygame.K_END, partial(controller.step, 2 * len(controller.game.cells))),
            "flag": (pygame.K_t, jump(review.turning_point)),
        }
        again, row = row.cut_right(184, 6)
        boxes = row.columns(len(steps), 6)
        for (icon, (key, action)), box in zip(steps.items(), boxes, strict=True):
            widgets.button(ui, f"step {icon}", box, "", action, icon)
            ui.controls.shortcut(key, action)
        ui.explain(boxes[-1], _("The move on which the game was lost."), "step flag")
        flagged, here = review.flagged_moves(), controller.node.ply
        earlier = max((ply for ply in flagged if ply < here), default=None)
        later = min((ply for ply in flagged if ply > here), default=None)
        ui.controls.shortcut(pygame.K_PAGEUP, jump(earlier))
        ui.controls.shortcut(pygame.K_PAGEDOWN, jump(later))
        if self._tab == "moves":  # elsewhere they move between the controls
            ui.controls.shortcut(pygame.K_UP, partial(controller.switch, -1))
            ui.controls.shortcut(pygame.K_DOWN, partial(controller.switch, 1))
        play = self._play_from_here if controller.choices else None
        widgets.button(ui, "again", again, _("Play from here"), play, "people")
        ui.controls.shortcut(pygame.K_a, play)

    def _play_from_here(self) -> None:
        controller = self._controller
        moves = tuple(controller.node.moves)
        self._context.navigate(routes.Challenge(controller.game, controller.record.start, moves))
