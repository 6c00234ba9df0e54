"""The card that says what the engine thinks of the move on show."""

from functools import partial

import pygame

from othello_arena.analysis.review import Grade, MoveReview, Review
from othello_arena.app.review import ReviewController, Variation
from othello_arena.games.game import Position
from othello_arena.i18n import N_, _, ngettext
from othello_arena.ui import wording
from othello_arena.ui.boards.view import BoardView
from othello_arena.ui.kit import theme, widgets
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.canvas import RIGHT
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.screens.games.review_graph import grade_colour

GRADES = (N_("Best move"), N_("Good"), N_("Inaccuracy"), N_("Mistake"), N_("Blunder"))


def draw_comment(
    ui: Frame, card: Box, view: BoardView, controller: ReviewController, review: Review
) -> None:
    game, record, reviewed = controller.game, controller.record, controller.move_review
    node, variation = controller.node, controller.variation
    turning = variation is None and node.ply == review.turning_point
    ui.panel(card, edge=theme.ACCENT if turning or variation else None)
    heading, room = card.inset(20, theme.GAP).cut_top(32, 4)
    foot, words = room.cut_bottom(44, 4)
    if variation:
        _draw_variation(ui, heading, words, controller, variation)
    elif reviewed:
        _draw_move_review(ui, heading, words, view, node.position, reviewed, turning)
    elif node.ply < review.opening:
        ui.text(_("Opening move"), heading, theme.COUNT)
        ui.paragraph(_("This move was made for the players, so it has no grade."), words)
    elif node is not review.nodes[-1]:
        ui.text(_("Analysing"), heading, theme.COUNT)
    else:
        ui.name(
            wording.ending(record, node.position, controller.subject.timed_out),
            heading,
            theme.COUNT,
        )
        occasion = " · ".join(filter(None, (record.event, record.date)))
        line, words = words.cut_top(24)
        ui.name(occasion or _(game.title), line, theme.BODY, theme.MUTED)
        ui.paragraph(
            _("Play any move on the board to try a variation. It is kept."), words, theme.SMALL
        )
    if not review.done:
        share = len(review.scores) / len(review.nodes)
        widgets.meter(ui, foot.centred(foot.width, 8), share)
    elif best_line := controller.analysis.best_line:
        play_out = partial(controller.play, *best_line)
        label = " ".join(wording.move_word(game, move) for move in best_line)
        widgets.button(ui, "best line", foot, label, play_out, "hint")
        ui.controls.shortcut(pygame.K_b, play_out)
    elif controller.choices:
        widgets.busy(ui, foot.centre)


def _draw_move_review(
    ui: Frame,
    heading: Box,
    words: Box,
    view: BoardView,
    position: Position,
    reviewed: MoveReview,
    turning: bool,
) -> None:
    disc, heading = heading.cut_left(24, 10)
    view.draw_sample(ui, position.side, disc.centre, 24)
    title = f"{view.move_phrase(reviewed.move)}  {_(GRADES[reviewed.grade])}"
    ui.text(title, heading, theme.COUNT, grade_colour(reviewed.grade))
    if turning:
        ui.text(_("Turning point"), heading, theme.LABEL, theme.ACCENT, RIGHT)
    best, played = (
        view.score_phrase(position, score) for score in (reviewed.best, reviewed.played)
    )
    if reviewed.grade is Grade.BEST:
        sentence = _("No move is better. Its value is {played}.")
    elif best == played:
        sentence = _("{move} is only slightly better.")
    else:
        sentence = _("{move} was better: {best} instead of {played}.")
    sentence = sentence.format(move=view.move_phrase(reviewed.best_move), best=best, played=played)
    basis, words = words.cut_bottom(22)
    ui.paragraph(sentence, words, colour=theme.TEXT)
    discs = round(reviewed.best.value) - round(reviewed.played.value)
    if discs and view.game.scores_in_discs:
        lost = ngettext("Lost {count} disc", "Lost {count} discs", discs).format(count=discs)
        ui.text(lost, basis, theme.SMALL, theme.MUTED)
    certainty = (_("Exact"), theme.GOOD) if reviewed.exact else (_("Estimate"), theme.MUTED)
    ui.text(certainty[0], basis, theme.LABEL, certainty[1], RIGHT)


def _draw_variation(
    ui: Frame, heading: Box, words: Box, controller: ReviewController, variation: Variation
) -> None:
    label = _("Back to the game") if controller.record.moves else _("Back to the start")
    leave = partial(controller.go_to, variation.start)
    button, heading = heading.cut_right(widgets.button_width(ui, label))
    ui.text(_("Variation"), heading, theme.COUNT, theme.ACCENT)
    widgets.button(ui, "main line", button, label, leave, "undo", "quiet")
    if controller.record.moves:  # with no game to go back to, Esc leaves the review
        ui.controls.shortcut(pygame.K_ESCAPE, leave)
    made = controller.node.moves[variation.start.ply :][-20:]
    line = " ".join(wording.move_word(controller.game, move) for move in made)
    ui.paragraph(line, words.inset(0, 6), colour=theme.TEXT)
