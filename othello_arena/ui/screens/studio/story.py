"""The page of one of the user's own opponents: its ages, its games, and the day it first won."""

import math
import time
from functools import partial

from othello_arena.app.keeping_up import LIMIT_SECONDS
from othello_arena.app.library import OpponentIndex
from othello_arena.app.story import first_win, was_just_beaten
from othello_arena.arena.match import Tally
from othello_arena.games.game import Game
from othello_arena.i18n import _
from othello_arena.play.results import GameResult
from othello_arena.storage.model_file import ModelInfo
from othello_arena.ui import routes, wording
from othello_arena.ui.context import AppContext
from othello_arena.ui.kit import theme, widgets
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.canvas import CENTRE
from othello_arena.ui.kit.controls import Scroll
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.portraits import draw_portrait
from othello_arena.ui.screens.new_game import play_against
from othello_arena.ui.screens.screen import SubScreen
from othello_arena.ui.screens.studio import story_lists
from othello_arena.ui.screens.studio.ages import AGE_HEIGHT, draw_age
from othello_arena.ui.screens.studio.live_charts import titled
from othello_arena.ui.screens.studio.study import study_offer, train_further, users_level

CARD_WIDTH = 328
AGE_COLUMNS = 7
FACE_SIZES = (24, 32, 40, 48)
"""From the newborn to the grown one, where the ages fit in one row."""
AGE_HEIGHTS = (AGE_HEIGHT + FACE_SIZES[-1] + 8, AGE_HEIGHT, 72)
"""In one row, two, and three. More rows scroll."""


class StoryScreen(SubScreen):
    first_focus = "play"

    def __init__(self, context: AppContext, game: Game, spec: str) -> None:
        super().__init__(context)
        self._game, self._spec = game, spec.partition(":")[0]
        self._ages, self._events, self._games = Scroll(), Scroll(), Scroll()

    def draw(self, ui: Frame) -> None:
        page = self.header(ui, _("Its story"), _(self._game.title))
        index = self.context.library.opponent_index(self._game)
        opponent = index.opponents.get(self._spec) if index else None
        if index is None:
            widgets.waiting(ui, page, _("Loading"))
        elif opponent and opponent.model:
            self._draw_story(ui, page, index, opponent.model)
        else:
            name = self.context.library.opponent(self._game, self._spec).title
            gone = _("'{name}' is no longer among your opponents.").format(name=name)
            ui.name(gone, page, align=CENTRE)

    def _draw_story(self, ui: Frame, page: Box, index: OpponentIndex, info: ModelInfo) -> None:
        results = index.results_against(self._spec)
        card, page = page.cut_left(CARD_WIDTH, theme.GAP)
        self._draw_card(ui, card, info, results)
        events, games = self._draw_ages(ui, page, index, info).columns(2, theme.GAP)
        story_lists.draw_events(ui, events, self._events, index, info)
        story_lists.draw_games(ui, games, self._games, self.context, info, results)

    def _draw_card(self, ui: Frame, card: Box, info: ModelInfo, results: list[GameResult]) -> None:
        ui.panel(card)
        room = self._draw_actions(ui, card.inset(theme.PAD), info, results)
        day, room = room.cut_bottom(116, theme.GAP)
        _draw_the_day(ui, day, results)
        words, stage = room.cut_bottom(100, 8)
        size, beaten = min(stage.height, 208) // 8 * 8, was_just_beaten(info, results)
        draw_portrait(ui, stage.centred(size, size), info, "thinking" if beaten else "happy")
        name, words = words.cut_top(44, 4)
        rating, age = words.rows(2)
        ui.name(info.name, name, theme.TITLE, align=CENTRE)
        rated = f"{_('Rating')} {wording.rating(info.rating)}"
        ui.text(rated, rating, theme.STRONG, theme.ACCENT, CENTRE)
        ui.text(wording.games_played(info.as_kept()), age, theme.SMALL, theme.MUTED, CENTRE)

    def _draw_actions(
        self, ui: Frame, room: Box, info: ModelInfo, results: list[GameResult]
    ) -> Box:
        """Draw the buttons at the bottom, and return the room above them."""
        context, game = self.context, self._game
        more = self._way_to_grow(info, results)
        row, room = room.cut_bottom(56 + (theme.CONTROL_HEIGHT + 8) * bool(more), theme.GAP)
        play, below = row.cut_top(56, 8)
        begin = partial(play_against, context, game, self._spec)
        widgets.button(ui, "play", play, _("Play"), begin, "play", "primary")
        if more:
            key, label, action, icon = more
            widgets.button(ui, key, below, label, action, icon)
        return room

    def _way_to_grow(self, info: ModelInfo, results: list[GameResult]) -> widgets.Button | None:
        context, game = self.context, self._game
        if training := context.active_training:
            watch = context.link(routes.Live())
            return (
                ("more", _("Watch it learn"), watch, "grow")
                if training.spec == self._spec
                else None
            )
        if was_just_beaten(info, results) and (offer := study_offer(context, game, self._spec)):
            return "study", offer.label, offer.action, "book"
        if (level := users_level(context, game)) > info.rating:
            catch_up = partial(train_further, context, info, LIMIT_SECONDS, level)
            return "my level", _("Raise it to my level"), catch_up, "grow"
        return None

    def _draw_ages(self, ui: Frame, page: Box, index: OpponentIndex, info: ModelInfo) -> Box:
        """Draw the panel of ages, and return the page below it."""
        ages = list(enumerate((*info.ages, None)))
        rows = min(math.ceil(len(ages) / AGE_COLUMNS), len(AGE_HEIGHTS))
        columns = min(max(math.ceil(len(ages) / rows), 4), AGE_COLUMNS)
        height = AGE_HEIGHTS[rows - 1]
        panel, below = page.cut_top(rows * (height + 8) - 8 + 2 * theme.GAP + 28, theme.GAP)
        view = titled(ui, panel, _("Play it at any age"))
        for (place, age), box in widgets.grid(
            ui, "ages", self._ages, view, ages, columns, height, 8
        ):
            draw_age(ui, box, self.context, index, info, age)
            if rows == 1:
                size = FACE_SIZES[
                    (len(FACE_SIZES) - 1) * place // max(len(ages) - 1, 1) if age else -1
                ]
                stage = box.cut_top(FACE_SIZES[-1] + 12)[0].cut_bottom(size)[0]
                draw_portrait(ui, stage.centred(size, size), info)
        return below


def _draw_the_day(ui: Frame, box: Box, results: list[GameResult]) -> None:
    won = first_win(results)
    ui.fill(box, theme.mix(theme.PANEL, theme.ACCENT, 0.12) if won else theme.WELL)
    heading, day, record = box.inset(8, 12).rows(3)
    ui.text(_("The day it overtook you"), heading, theme.LABEL, theme.MUTED, CENTRE)
    if won:
        date = time.strftime("%Y-%m-%d", time.localtime(won.finished_at))
        ui.text(date, day, theme.COUNT, theme.ACCENT, CENTRE)
    else:
        ui.text(_("Still to come"), day, theme.COUNT, theme.TEXT, CENTRE)
    tally = Tally(*map(sum, zip(*(one.tally for one in results), strict=True))) if results else None
    ui.text(wording.standing(tally), record, theme.SMALL, theme.MUTED, CENTRE)
