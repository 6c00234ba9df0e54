"""The arena's first tab: two players on a large board."""

from functools import partial

import pygame

from othello_arena.app.game import GameController
from othello_arena.app.library import OpponentIndex
from othello_arena.app.watch import WatchController
from othello_arena.i18n import N_, _
from othello_arena.ui import routes, wording
from othello_arena.ui.boards.families import view_of
from othello_arena.ui.boards.spectator import draw_game
from othello_arena.ui.context import AppContext
from othello_arena.ui.kit import theme, widgets
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.canvas import CENTRE, RIGHT
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.portraits import draw_portrait

SPEEDS = {2.0: N_("Slow"), 0.5: N_("Normal"), 0.0: N_("Fast")}
DEFAULT_PAIR = ("engine:level=2", "engine:level=3")
COLUMN_WIDTH = 264
SEAT_HEIGHT = 112


class WatchTab:
    def __init__(self, context: AppContext) -> None:
        self._context = context
        self.controller: WatchController | None = None
        self._view = view_of(context.game, labelled=True)
        self._wanted = DEFAULT_PAIR
        self._active_seat = 0
        self._seconds_per_move = 0.5

    @property
    def prompt(self) -> str:
        return _("Choose the lower player") if self._active_seat else _("Choose the upper player")

    def picked(self, index: OpponentIndex) -> list[str]:
        pair = zip(self._wanted, DEFAULT_PAIR, strict=True)
        return [spec if spec in index.opponents else default for spec, default in pair]

    def pick(self, picked: list[str], spec: str) -> None:
        self._wanted = (picked[0], spec) if self._active_seat else (spec, picked[1])
        self._active_seat = 1 - self._active_seat

    def open(self) -> None:
        if self.controller:
            self.controller.open()

    def close(self) -> None:
        if self.controller:
            self.controller.close()

    def update(self, now: float, index: OpponentIndex) -> float:
        """Advance the match, first replacing it if another game or player has been chosen."""
        context, watch, (upper, lower) = self._context, self.controller, self.picked(index)
        if watch is None or (watch.game, watch.players) != (context.game, (upper, lower)):
            self.close()
            self._view = view_of(context.game, labelled=True)
            watch = self.controller = WatchController(
                context.tasks, context.game, (upper, lower), context.animation_seconds
            )
            watch.open()
        watch.seconds_per_move = self._seconds_per_move
        return watch.update(now)

    def draw(self, ui: Frame, stage: Box, index: OpponentIndex, picked: list[str]) -> None:
        if (watch := self.controller) is None:
            return
        column, stage = stage.cut_right(COLUMN_WIDTH, theme.GAP)
        titles = [index.opponents[spec].title for spec in picked]
        centre = draw_game(ui, stage, self._view, watch.current).centre
        if notice := _notice(watch, titles):
            widgets.pill(ui, centre, notice)
        controls, column = column.cut_bottom(172, 12)
        upper, column = column.cut_top(SEAT_HEIGHT, 8)
        lower, score = column.cut_bottom(SEAT_HEIGHT, 8)
        for player, box in enumerate((upper, lower)):
            self._draw_seat(ui, box, watch, player, index)
        _draw_score(ui, score, watch)
        self._draw_controls(ui, controls, watch, titles)

    def _draw_seat(
        self, ui: Frame, box: Box, watch: WatchController, player: int, index: OpponentIndex
    ) -> None:
        opponent, side = index.opponents[watch.players[player]], watch.side_of(player)
        fill = partial(setattr, self, "_active_seat", player)
        widgets.card(ui, f"seat {player}", box, fill, player == self._active_seat)
        portrait, words = box.inset(theme.GAP).cut_left(80, 12)
        draw_portrait(ui, portrait, opponent)
        name, words = words.cut_top(26)
        rating, count = words.cut_top(22, 2)
        ui.name(opponent.title, name, theme.STRONG)
        ui.text(wording.rating(opponent.rating), rating, theme.LABEL, theme.ACCENT)
        if (current := watch.current) is None:
            return
        disc, count = count.cut_left(26, 8)
        self._view.draw_sample(ui, side, disc.centre, 24)
        position = current.session.position
        if watch.game.scores_in_discs:
            ui.text(str(position.discs(side).bit_count()), count, theme.COUNT)
        if position.side == side and not current.outcome:
            ui.text(_("To move"), count, theme.SMALL, theme.MUTED, RIGHT)

    def _draw_controls(
        self, ui: Frame, room: Box, watch: WatchController, titles: list[str]
    ) -> None:
        speed, room = room.cut_top(44, 8)
        speeds = {seconds: _(label) for seconds, label in SPEEDS.items()}
        choose = partial(setattr, self, "_seconds_per_move")
        widgets.choice(ui, "speed", speed, speeds, self._seconds_per_move, choose)
        main, tools = room.cut_top(theme.CONTROL_HEIGHT, 8)
        toggle = partial(setattr, watch, "paused", not watch.paused)
        label, icon = wording.pause_or_resume(watch.paused)
        widgets.button(ui, "start", main, label, toggle, icon, "primary")
        ui.controls.shortcut(pygame.K_p, toggle)
        ui.controls.shortcut(pygame.K_PERIOD, watch.step)
        review = partial(self._review, watch, watch.current, titles) if watch.current else None
        step = ("step", _("One move"), watch.step, "step")
        widgets.tools(ui, tools, [step, ("review", _("Review"), review, "grow")])

    def _review(self, watch: WatchController, current: GameController, titles: list[str]) -> None:
        first = watch.side_of(0)
        watch.paused = True
        subject = current.session.as_subject((titles[first], titles[first.other]))
        self._context.navigate(routes.Review(subject))


def _notice(watch: WatchController, titles: list[str]) -> str | None:
    if watch.current is None:
        return _("Preparing")
    if outcome := watch.current.outcome:
        if outcome.winner is None:
            return _("A draw")
        return _("{name} wins").format(name=titles[outcome.winner != watch.side_of(0)])
    if watch.current.must_pass:
        return wording.passes(watch.game, watch.current.session.position.side)
    return None


def _draw_score(ui: Frame, box: Box, watch: WatchController) -> None:
    ui.panel(box)
    tally = watch.tally
    heading, room = box.centred(box.width - 32, 124).cut_top(20, 4)
    ui.text(_("Match score"), heading, theme.LABEL, theme.MUTED, CENTRE)
    score, remark = room.cut_top(56, 2)
    ui.text(f"{tally.points:g} : {tally.games - tally.points:g}", score, theme.LOGO, align=CENTRE)
    ui.paragraph(
        _("Each opening is played twice, with colours swapped."), remark, theme.SMALL, align=CENTRE
    )
