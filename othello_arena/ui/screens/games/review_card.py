"""The card that says what the engine thinks of the move in question, and why."""

from collections.abc import Sequence
from functools import partial

import pygame

from othello_arena.analysis.review import Grade, MoveReview
from othello_arena.app.playback import Playback
from othello_arena.app.reactions import blocks_a_line
from othello_arena.app.review import ReviewController
from othello_arena.coach.reason import Reason
from othello_arena.games.game import Game, Move
from othello_arena.games.rules import PASS
from othello_arena.games.tree import GameNode
from othello_arena.i18n import _
from othello_arena.ui import wording
from othello_arena.ui.boards.view import BoardView
from othello_arena.ui.kit import theme, widgets
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.canvas import RIGHT
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.screens.games.grades import GRADES, grade_colour

HEIGHT = 204


class ReviewCard:
    def __init__(self, controller: ReviewController, view: BoardView) -> None:
        self._controller, self._view = controller, view
        self._chosen: tuple[GameNode | None, int] = None, 0

    @property
    def reason(self) -> Reason | None:
        """The one of the move's reasons that is on show."""
        reasons = self._controller.reasons
        return reasons[self._page] if reasons and not self._at_the_end else None

    @property
    def _page(self) -> int:
        node, page = self._chosen
        return page if node is self._controller.focus else 0

    @property
    def _at_the_end(self) -> bool:
        """Whether the game as a whole is in question, and not a move."""
        controller = self._controller
        being_entered = controller.study.editable and controller.choices and controller.node.parent
        return controller.node is controller.review.nodes[-1] and not being_entered

    def draw(self, ui: Frame, card: Box) -> None:
        controller, review = self._controller, self._controller.review
        turning = not controller.in_variation and controller.node.ply == review.turning_point
        ui.panel(card, edge=theme.ACCENT if turning or controller.playback else None)
        heading, room = card.inset(theme.GAP, 12).cut_top(32, 4)
        foot, words = room.cut_bottom(40, 6)
        if controller.playback:
            self._draw_playback(ui, heading, words, foot, controller.playback)
            return
        if controller.in_variation:
            heading = self._draw_way_back(ui, heading)
        elif turning:
            tag, heading = heading.cut_right(ui.width_of(_("Turning point"), theme.LABEL), 4)
            ui.text(_("Turning point"), tag, theme.LABEL, theme.ACCENT)
        if self._at_the_end:
            self._draw_ending(ui, heading, words)
        elif reviewed := controller.move_review:
            self._draw_move_review(ui, heading, words, reviewed)
        elif controller.focus in review and controller.node.ply < review.opening:
            ui.text(_("Opening move"), heading, theme.COUNT)
            ui.paragraph(_("This move was made for the players, so it has no grade."), words)
        else:
            ui.text(_("Analysing"), heading, theme.COUNT)
        self._draw_foot(ui, foot)

    def _draw_way_back(self, ui: Frame, heading: Box) -> Box:
        leave = partial(self._controller.go_to, self._controller.fork)
        label = _("Back to the game")
        button, heading = heading.cut_right(ui.width_of(label, theme.LABEL) + 24, 4)
        widgets.toggle(ui, "main line", button, label, False, leave)
        ui.controls.shortcut(pygame.K_ESCAPE, leave)
        return heading

    def _draw_ending(self, ui: Frame, heading: Box, words: Box) -> None:
        controller, record = self._controller, self._controller.record
        ending = wording.ending(record, controller.node.position)
        ui.name(ending, heading, theme.COUNT)
        occasion = " · ".join(filter(None, (record.event, record.date)))
        line, words = words.cut_top(24, 4)
        ui.name(occasion or _(record.game.title), line, theme.BODY, theme.MUTED)
        if controller.study.editable and controller.choices:
            advice = _("Play the moves of both sides on the board. Each is graded and kept.")
        else:
            advice = _("Play any move on the board to try a variation. It is kept.")
        ui.paragraph(advice, words, theme.SMALL)

    def _draw_move_review(self, ui: Frame, heading: Box, words: Box, reviewed: MoveReview) -> None:
        view, position = self._view, self._controller.focus.path[-2].position
        disc, heading = heading.cut_left(24, 10)
        view.draw_sample(ui, position.side, disc.centre, 24)
        forced = _forced(self._controller.focus) if reviewed.grade is Grade.BEST else None
        verdict = forced[0] if forced else _(GRADES[reviewed.grade])
        move = _("Pass") if reviewed.move == PASS else view.move_phrase(reviewed.move)
        title = f"{move}  {verdict}"
        style = theme.COUNT if ui.width_of(title, theme.COUNT) < heading.width else theme.STRONG
        ui.text(title, heading, style, theme.MUTED if forced else grade_colour(reviewed.grade))
        best, played = (
            view.score_phrase(position, score) for score in (reviewed.best, reviewed.played)
        )
        if forced:
            sentence = forced[1]
        elif reviewed.grade is Grade.BEST:
            sentence = _("No move is better. It leads to {played}.")
        elif best == played:
            sentence = _("{move} is only slightly better.")
        else:
            sentence = _("{move} was better: {best}, not {played}.")
        better = view.move_phrase(reviewed.best_move)
        sentence = sentence.format(move=better, best=best, played=played)
        basis, words = words.cut_bottom(22)
        certainty, ink = (
            (_("Exact"), theme.GOOD) if reviewed.exact else (_("Estimate"), theme.MUTED)
        )
        if reason := self.reason:
            _draw_sentence(ui, reason.text(view.game), words)
            ui.text(sentence, basis, theme.SMALL, theme.MUTED)
            basis = basis.cut_left(ui.width_of(sentence, theme.SMALL), 8)[1]
        else:
            _draw_sentence(ui, sentence, words)
        if ui.width_of(certainty, theme.LABEL) <= basis.width:
            ui.text(certainty, basis, theme.LABEL, ink, RIGHT)

    def _draw_foot(self, ui: Frame, foot: Box) -> None:
        controller, review = self._controller, self._controller.review
        if not (review.done or controller.study.editable):
            widgets.meter(ui, foot.centred(foot.width, 8), len(review.scores) / len(review.nodes))
            return
        best_line = controller.analyst.analysis.best_line
        show_best = controller.show_best_line if best_line else None
        ui.controls.shortcut(pygame.K_b, show_best)
        if reason := self.reason:
            if len(controller.reasons) > 1:
                foot = self._draw_pager(ui, foot, len(controller.reasons))
            why, best = foot.columns(2, 8)
            show_why = partial(controller.show_reason, reason)
            widgets.button(ui, "why", why, _("Show why"), show_why, "play", "primary")
            ui.controls.shortcut(pygame.K_w, show_why)
            widgets.button(ui, "best line", best, _("Best line"), show_best, "hint")
        elif best_line:
            label = _line_text(controller.game, best_line)
            widgets.button(ui, "best line", foot, label, show_best, "hint")
            ui.explain(foot, _("Play out the best line"), "best line")
        elif controller.choices:
            widgets.busy(ui, foot.centre)

    def _draw_pager(self, ui: Frame, foot: Box, count: int) -> Box:
        box, rest = foot.cut_right(80, 8)
        turn = partial(setattr, self, "_chosen", (self._controller.focus, (self._page + 1) % count))
        widgets.toggle(ui, "next reason", box, f"{self._page + 1} / {count}  ›", False, turn)
        ui.explain(box, _("Another reason"), "next reason")
        return rest

    def _draw_playback(
        self, ui: Frame, heading: Box, words: Box, foot: Box, playback: Playback
    ) -> None:
        controller, reason = self._controller, self._controller.shown_reason
        ui.text(_("Why") if reason else _("Best line"), heading, theme.COUNT, theme.ACCENT)
        count = f"{playback.played} / {len(playback.line)}"
        ui.text(count, heading, theme.LABEL, theme.MUTED, RIGHT)
        moves, words = words.cut_bottom(22)
        advice = _("The engine's best moves for both sides. Left and Right step through them.")
        _draw_sentence(ui, reason.text(controller.game) if reason else advice, words)
        played = _line_text(controller.game, playback.line[: playback.played])
        ui.name(played, moves, theme.LABEL)
        rest = moves.cut_left(ui.width_of(played and played + " ", theme.LABEL))[1]
        if rest.width > 0:
            coming = _line_text(controller.game, playback.line[playback.played :])
            ui.name(coming, rest, theme.LABEL, theme.FAINT)
        back, keep = foot.cut_left(168, 8)
        widgets.button(ui, "end playback", back, _("Close"), controller.end_playback, "close")
        widgets.button(ui, "keep", keep, _("Keep as a variation"), controller.keep_playback, "plus")
        for key in (pygame.K_ESCAPE, pygame.K_w, pygame.K_b):
            ui.controls.shortcut(key, controller.end_playback)
        ui.controls.shortcut(pygame.K_k, controller.keep_playback)


def _forced(node: GameNode) -> tuple[str, str] | None:
    """Return a verdict and a sentence for a move that was no choice, and so earns no praise."""
    game = node.game
    if node.move == PASS:
        return _("Forced"), _("There was no legal move.")
    if len(game.legal_moves(node.path[-2].position)) == 1:
        return _("Forced"), _("It was the only legal move.")
    if blocks_a_line(node) and not game.outcome(node.position):
        return _("Forced"), _("Any other move loses at once.")
    return None


def _draw_sentence(ui: Frame, sentence: str, room: Box) -> None:
    fits = ui.height_of(sentence, room.width) <= room.height
    ui.paragraph(sentence, room, theme.BODY if fits else theme.SMALL, theme.TEXT)


def _line_text(game: Game, moves: Sequence[Move]) -> str:
    return " ".join(wording.move_word(game, move) for move in moves)
