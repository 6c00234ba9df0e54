"""One lesson: its idea, its tasks on a live board, and its stars at the end."""

import math
from functools import lru_cache

import pygame

from othello_arena.app.courses import LessonController
from othello_arena.app.exercise import Run
from othello_arena.app.learn import Covers
from othello_arena.coach.lessons.course import course_for
from othello_arena.coach.lessons.exercise import TaskExercise
from othello_arena.coach.lessons.lesson import MAX_STARS
from othello_arena.games.game import Game
from othello_arena.i18n import _
from othello_arena.ui import routes, wording
from othello_arena.ui.context import AppContext
from othello_arena.ui.kit import theme, widgets
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.canvas import CENTRE
from othello_arena.ui.kit.confetti import draw_confetti
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.screens.learn import course_parts, parts
from othello_arena.ui.screens.learn.exercise import GAP, ExerciseScreen
from othello_arena.ui.screens.learn.lesson_marks import draw_marks

STAR_SIZE = 72
STAR_SECONDS = 0.3

_marks = lru_cache(maxsize=4)(TaskExercise.marks)


class LessonScreen(ExerciseScreen[LessonController]):
    heading_height = 192
    move_rows = 1
    word_styles = (theme.Style(18), theme.BODY, theme.SMALL)

    def __init__(self, context: AppContext, game: Game, id: str) -> None:
        super().__init__(context, LessonController(context.tasks, context.practice, game, id))
        self._course, self._lesson = self.controller.course, self.controller.lesson
        self._covers = Covers(context.tasks, self._course)
        self._finished_at: float | None = None

    def _title(self) -> str:
        return _(self._lesson.title)

    def _draw_heading(self, ui: Frame, room: Box, run: Run) -> None:
        results, count = self.controller.results, len(self._lesson.tasks)
        top, room = room.cut_top(28, 8)
        ui.text(
            course_parts.lesson_number(self._course, self._lesson), top, theme.LABEL, theme.MUTED
        )
        for place, box in enumerate(top.cut_right(34 * count)[0].columns(count)):
            result = results[place] if place < len(results) else None
            if result == "failed":  # it ends in a tick all the same, only not a green one
                done = place < len(results) - 1 or run.over
                ui.circle(box.centre, 22, theme.FAINT if done else theme.LINE)
                if done:
                    ui.icon("check", box.centre, theme.PANEL, 14)
            else:
                parts.draw_result(ui, box.centre, 22, result)
            if place == len(results) - 1:
                ui.circle(box.centre, 30, theme.ACCENT, 2)
        idea = _(self._lesson.idea)
        fits = ui.height_of(idea, room.width) <= room.height
        ui.paragraph(idea, room, theme.BODY if fits else theme.SMALL, theme.TEXT)

    def _task(self, run: Run) -> tuple[str, str]:
        ask = "" if run.playback.running else _(self.controller.exercise.steps[run.turn].ask)
        return wording.to_move(self.game, run.exercise.side), ask

    def _ending(self, run: Run) -> tuple[str, str]:
        headline = _("Well done!") if run.result == "solved" else _("You got there")
        return headline, _(self.controller.exercise.task.praise)

    def _footnote(self, run: Run) -> tuple[str, str]:
        return _("Remember"), _(self._lesson.motto)

    def _onward(self, run: Run) -> tuple[widgets.Button, widgets.Button]:
        again = "review", _("Watch again"), run.replay, "again"
        if self.controller.at_last_task:
            return again, ("next", _("See your stars"), self._finish, "star")
        return again, ("next", _("Next task"), self.controller.next, "play")

    def _finish(self) -> None:
        self._finished_at = self.context.window.ui.now
        self.context.sounds.play("win")

    def _play(self) -> None:
        if course_for(self.context.game) is not self._course:
            self.context.prefer(game=self.game.id)
        self.context.navigate(routes.Select())

    def _draw_marks(self, ui: Frame, run: Run) -> None:
        exercise, node = self.controller.exercise, run.playback.node
        marks = _marks(exercise, node)
        if node.parent and not ui.reached(self.view.settles_at):  # new ones wait for the discs
            marks = [mark for mark in marks if mark in _marks(exercise, node.parent)]
        draw_marks(ui, self.view, marks)

    def _draw_column(self, ui: Frame, column: Box, run: Run) -> None:
        if self._finished_at is None:
            super()._draw_column(ui, column, run)
            return
        course, stars, link = self._course, self.context.practice.lesson_stars, self.context.link
        following = course.next_lesson(stars, self._lesson)
        buttons, column = column.cut_bottom(56, GAP)
        coming, card = column.cut_bottom(164, GAP)
        self._draw_award(ui, card, self._finished_at)
        ui.panel(coming)
        play = _("Play a game"), self._play, "people"
        if following:
            room = widgets.caption(ui, coming.inset(20, theme.GAP), _("Up next"))
            course_parts.draw_lesson(ui, room, self._covers, following)
            other, onward = (
                play,
                (_("Next lesson"), link(routes.Lesson(self.game, following.id)), "play"),
            )
        else:
            words = _(
                "You have finished every lesson. Try it all in a game, or go on to the puzzles."
            )
            room = widgets.caption(ui, coming.inset(20, theme.GAP), _("Course complete!"))
            ui.paragraph(words, room, colour=theme.TEXT)
            other, onward = (_("Puzzles"), link(routes.Puzzles(self.game)), "trophy"), play
        left, right = buttons.columns(2, GAP)
        widgets.button(ui, "other", left, *other)
        widgets.button(ui, "next", right, *onward, "primary")
        ui.controls.shortcut(pygame.K_n, onward[1])
        draw_confetti(ui, ui.page, self._finished_at)

    def _draw_award(self, ui: Frame, card: Box, since: float) -> None:
        earned = self.controller.stars
        ui.panel(card, theme.mix(theme.PANEL, theme.GOOD, 0.1), theme.GOOD)
        tally, room = card.inset(theme.PAD).cut_bottom(36, theme.GAP)
        course_parts.draw_tally(ui, tally, self._course, self.context.practice.lesson_stars)
        row, room = room.centred(room.width, 304).cut_top(STAR_SIZE + 16, 8)
        for place, box in enumerate(row.centred(MAX_STARS * 88, row.height).columns(MAX_STARS)):
            ui.icon("hollow star", box.centre, theme.FAINT, STAR_SIZE)
            share = ui.progress(since + (place + 1) * STAR_SECONDS, STAR_SECONDS)
            if place < earned and share:
                swell = share + 0.6 * math.sin(math.pi * share)
                ui.icon("star", box.centre, theme.STAR, max(8, 8 * round(STAR_SIZE * swell / 8)))
        title, room = room.cut_top(44, 8)
        ui.text(_("Lesson complete!"), title, theme.TITLE, theme.GOOD, CENTRE)
        room = ui.paragraph(_(self._lesson.motto), room, theme.STRONG, theme.TEXT, CENTRE)
        if earned == MAX_STARS:
            words = _("Every task at the first try.")
        else:
            words = _("Solve every task at the first try, with no hint, for three stars.")
        note, room = room.cut_top(8)[1].cut_top(44, 4)
        ui.paragraph(words, note, theme.SMALL, align=CENTRE)
        again = self.context.link(routes.Lesson(self.game, self._lesson.id))
        button = room.cut_top(40)[0].centred(200, 40)
        widgets.button(ui, "again", button, _("Once more"), again, "again", "quiet")
