"""The card that says what the engine thinks of the move on show."""

from functools import partial

import pygame

from othello_arena.analysis.review import Grade, MoveReview, Review
from othello_arena.app.review import ReviewController
from othello_arena.games.game import Game, Move
from othello_arena.i18n import N_, _, ngettext
from othello_arena.ui import wording
from othello_arena.ui.boards import evaluation
from othello_arena.ui.boards.move_list import move_word
from othello_arena.ui.kit import theme, widgets
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.canvas import RIGHT
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.screens.games.review_graph import grade_colour

GRADES = (N_("Best move"), N_("Good"), N_("Inaccuracy"), N_("Mistake"), N_("Blunder"))


def draw_comment(ui: Frame, card: Box, study: ReviewController, review: Review) -> None:
    game, record, judged = study.game, study.record, study.move_review
    turning = study.fork is None and study.ply == review.turning_point
    ui.panel(card, edge=theme.ACCENT if turning or study.fork is not None else None)
    heading, room = card.inset(20, theme.GAP).cut_top(32, 4)
    foot, words = room.cut_bottom(44, 4)
    if study.fork is not None:
        _draw_side_line(ui, heading, words, study, study.fork)
    elif judged:
        _draw_judgement(ui, heading, words, study, judged, turning)
    elif study.ply < len(study.moves):
        ui.text(_("Analysing"), heading, theme.COUNT)
    else:
        ui.name(wording.ending(record, study.position), heading, theme.COUNT)
        occasion = " · ".join(filter(None, (record.event, record.date)))
        line, words = words.cut_top(24)
        ui.name(occasion or _(game.title), line, theme.BODY, theme.MUTED)
        ui.paragraph(_("Play any move on the board to try a side line."), words, theme.SMALL)
    if not review.done:
        share = sum(value is not None for value in review.values) / len(review.values)
        widgets.meter(ui, foot.centred(foot.width, 8), share)
    elif study.best_line:
        play_out = partial(study.play, *study.best_line)
        label = " ".join(move_word(game, move) for move in study.best_line)
        widgets.button(ui, "best line", foot, label, play_out, "hint")
        ui.controls.shortcut(pygame.K_b, play_out)
    elif study.choices:
        widgets.busy(ui, foot.centre)


def _draw_judgement(
    ui: Frame, heading: Box, words: Box, study: ReviewController, judged: MoveReview, turning: bool
) -> None:
    game = study.game
    disc, heading = heading.cut_left(24, 10)
    study.view.draw_sample(ui, study.position.side, disc.centre, 24)
    title = f"{_spoken(game, study.moves[study.ply])}  {_(GRADES[judged.grade])}"
    ui.text(title, heading, theme.COUNT, grade_colour(judged.grade))
    if turning:
        ui.text(_("Turning point"), heading, theme.LABEL, theme.ACCENT, RIGHT)
    best, played = (
        evaluation.value_words(game, study.position, value)
        for value in (judged.best, judged.played)
    )
    if judged.grade is Grade.BEST:
        sentence = _("No move is better. Its value is {played}.")
    elif best == played:
        sentence = _("{move} is only slightly better.")
    else:
        sentence = _("{move} was better: {best} instead of {played}.")
    sentence = sentence.format(move=_spoken(game, judged.best_move), best=best, played=played)
    basis, words = words.cut_bottom(22)
    ui.paragraph(sentence, words, colour=theme.TEXT)
    if game.family == "othello" and (
        discs := round(judged.best.score) - round(judged.played.score)
    ):
        lost = ngettext("Lost {count} disc", "Lost {count} discs", discs).format(count=discs)
        ui.text(lost, basis, theme.SMALL, theme.MUTED)
    sureness = (_("Exact"), theme.GOOD) if judged.exact else (_("Estimate"), theme.MUTED)
    ui.text(sureness[0], basis, theme.LABEL, sureness[1], RIGHT)


def _draw_side_line(
    ui: Frame, heading: Box, words: Box, study: ReviewController, fork: int
) -> None:
    label = _("Back to the game")
    leave = partial(study.go_to, fork)
    button, heading = heading.cut_right(widgets.button_width(ui, label))
    ui.text(_("Side line"), heading, theme.COUNT, theme.ACCENT)
    widgets.button(ui, "main line", button, label, leave, "undo", "quiet")
    ui.controls.shortcut(pygame.K_ESCAPE, leave)
    made = study.moves[fork : study.ply][-20:]
    line = " ".join(move_word(study.game, move) for move in made)
    ui.paragraph(line, words.inset(0, 6), colour=theme.TEXT)


def _spoken(game: Game, move: Move) -> str:
    """In a sentence, a bare number would not read as a move."""
    name = move_word(game, move)
    return _("Column {number}").format(number=name) if game.family == "connect" else name
