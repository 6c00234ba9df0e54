"""What the menu suggests for today: a lesson, the next opponent, the daily puzzle and drills."""

from functools import partial
from typing import NamedTuple

from othello_arena.app.ladder import next_rung
from othello_arena.arena.roster import Opponent
from othello_arena.coach.lessons.course import course_for
from othello_arena.coach.puzzles.generator import nearest_puzzle_game
from othello_arena.i18n import _
from othello_arena.ui import routes
from othello_arena.ui.context import AppContext
from othello_arena.ui.kit import theme, widgets
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.controls import Action
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.portraits import draw_portrait
from othello_arena.ui.screens.learn.parts import drills_due, streak
from othello_arena.ui.screens.new_game import play_against

HEIGHT = 140
CARDS = 3


class Suggestion(NamedTuple):
    key: str
    picture: Opponent | str
    """Someone's face, or an icon's name."""
    title: str
    detail: str
    action: Action


def draw_today(ui: Frame, context: AppContext, room: Box) -> None:
    heading = _("Today in {game}").format(game=_(context.game.title))
    row = widgets.caption(ui, room, heading)
    if found := _suggestions(context)[:CARDS]:
        for suggestion, card in zip(found, row.columns(len(found), 10), strict=True):
            _draw_card(ui, card, suggestion)


def _suggestions(context: AppContext) -> list[Suggestion]:
    """List them, the most pressing first, once all that they depend on has been read."""
    game, practice, link = context.game, context.practice, context.link
    index = context.library.opponent_index(game)
    if index is None or not practice.loaded:
        return []
    opponent = next_rung(index)
    play = partial(play_against, context, game, opponent.spec)
    found = [Suggestion("next opponent", opponent, _("Next opponent"), opponent.title, play)]
    puzzle_game = nearest_puzzle_game(game)
    progress, daily = practice.progress[puzzle_game], link(routes.Puzzles(puzzle_game, daily=True))
    if progress.daily_result(practice.today):
        icon, detail = "check", _("Done for today")
    elif progress.streak(practice.today):
        icon, detail = "calendar", streak(progress, practice.today)
    else:
        icon, detail = "calendar", _("Find the best move")
    found.append(Suggestion("today's puzzle", icon, _("Daily puzzle"), detail, daily))
    if due := practice.due(game):
        drills = link(routes.Drills(game))
        found.append(Suggestion("due", "again", _("Your mistakes"), drills_due(len(due)), drills))
    course, stars = course_for(game), practice.lesson_stars
    if lesson := course.next_lesson(stars):
        learn = link(routes.Lesson(game, lesson.id))
        if course.is_begun(stars) or index.results:
            found.append(
                Suggestion("next lesson", "book", _("Next lesson"), _(lesson.title), learn)
            )
        else:
            title, detail = _("New to the game?"), _("Learn by playing")
            found.insert(0, Suggestion("next lesson", "book", title, detail, learn))
    return found


def _draw_card(ui: Frame, card: Box, suggestion: Suggestion) -> None:
    key, picture, title, detail, action = suggestion
    widgets.card(ui, key, card, action)
    top, words = card.inset(14).cut_top(48, 10)
    tile, heading = top.cut_left(48, 12)
    if isinstance(picture, str):
        ui.fill(tile, theme.LINE, 12)
        ui.icon(picture, tile.centre, theme.GOOD if picture == "check" else theme.ACCENT, 24)
    else:
        draw_portrait(ui, tile, picture, "happy" if ui.controls.hovered == key else "calm")
    height = min(ui.height_of(title, heading.width, theme.STRONG), heading.height)
    ui.paragraph(title, heading.centred(heading.width, height), theme.STRONG, theme.TEXT)
    ui.name(detail, words, theme.SMALL, theme.MUTED)
    if ui.width_of(detail, theme.SMALL) > words.width:
        ui.explain(card, detail, key)
