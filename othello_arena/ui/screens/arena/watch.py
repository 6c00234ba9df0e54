"""The arena's first tab: two players on a large board."""

from functools import partial
from typing import TYPE_CHECKING

import pygame

from othello_arena.app.game import GameController, view_of
from othello_arena.app.library import OpponentIndex
from othello_arena.app.watch import WatchController
from othello_arena.i18n import N_, _
from othello_arena.ui import wording
from othello_arena.ui.boards.view import Marks
from othello_arena.ui.kit import theme, widgets
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.canvas import CENTRE, RIGHT
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.portraits import draw_portrait

if TYPE_CHECKING:
    from othello_arena.ui.shell import Shell

SPEEDS = {2.0: N_("Slow"), 0.5: N_("Normal"), 0.0: N_("Fast")}
DEFAULT_PAIR = ("engine:level=2", "engine:level=3")
COLUMN_WIDTH = 264
SEAT_HEIGHT = 112


class WatchTab:
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self.duel: WatchController | None = None
        self._wanted = DEFAULT_PAIR
        self._filling = 0
        self._pace = 0.5

    @property
    def prompt(self) -> str:
        return _("Choose the lower player") if self._filling else _("Choose the upper player")

    def picked(self, shelf: OpponentIndex) -> list[str]:
        pair = zip(self._wanted, DEFAULT_PAIR, strict=True)
        return [spec if spec in shelf.opponents else usual for spec, usual in pair]

    def pick(self, picked: list[str], spec: str) -> None:
        self._wanted = (picked[0], spec) if self._filling else (spec, picked[1])
        self._filling = 1 - self._filling

    def suspend(self) -> None:
        if self.duel:
            self.duel.close()

    def go_on(self) -> None:
        """Back from a review, with the game as it was left."""
        if self.duel and self.duel.table and self.duel.table.ready:
            self.duel.table.reopen()
        else:
            self.duel = None

    def draw(self, ui: Frame, stage: Box, shelf: OpponentIndex, picked: list[str]) -> None:
        game, players, duel = self._shell.game, (picked[0], picked[1]), self.duel
        if duel is None or (duel.game, duel.players) != (game, players):
            if duel:
                duel.close()
            duel = self.duel = WatchController(self._shell.tasks, game, players)
        duel.advance(ui, self._pace)
        column, stage = stage.cut_right(COLUMN_WIDTH, theme.GAP)
        table, titles = duel.table, [shelf.opponents[spec].title for spec in players]
        view = table.view if table else view_of(game, labelled=True)
        centre = view.fit(ui, stage).centre
        view.draw(ui, Marks(winning=table.winning if table else ()))
        if notice := _notice(duel, titles):
            widgets.pill(ui, centre, notice)
        controls, column = column.cut_bottom(172, 12)
        upper, column = column.cut_top(SEAT_HEIGHT, 8)
        lower, score = column.cut_bottom(SEAT_HEIGHT, 8)
        for player, box in enumerate((upper, lower)):
            self._draw_seat(ui, box, duel, player, shelf)
        _draw_score(ui, score, duel)
        self._draw_controls(ui, controls, duel, titles)

    def _draw_seat(
        self, ui: Frame, box: Box, duel: WatchController, player: int, shelf: OpponentIndex
    ) -> None:
        opponent, side, table = (
            shelf.opponents[duel.players[player]],
            duel.side_of(player),
            duel.table,
        )
        fill = partial(setattr, self, "_filling", player)
        widgets.card(ui, f"seat {player}", box, fill, player == self._filling)
        portrait, words = box.inset(theme.GAP).cut_left(80, 12)
        draw_portrait(ui, portrait, opponent)
        name, words = words.cut_top(26)
        rating, count = words.cut_top(22, 2)
        ui.name(opponent.title, name, theme.STRONG)
        ui.text(wording.rating(opponent.rating), rating, theme.LABEL, theme.ACCENT)
        if table is None:
            return
        disc, count = count.cut_left(26, 8)
        table.view.draw_sample(ui, side, disc.centre, 24)
        position = table.session.position
        if duel.game.family == "othello":
            ui.text(str(position.discs(side).bit_count()), count, theme.COUNT)
        if position.side == side and not table.outcome:
            ui.text(_("To move"), count, theme.SMALL, theme.MUTED, RIGHT)

    def _draw_controls(
        self, ui: Frame, room: Box, duel: WatchController, titles: list[str]
    ) -> None:
        speed, room = room.cut_top(44, 8)
        speeds = {seconds: _(label) for seconds, label in SPEEDS.items()}
        widgets.choice(ui, "speed", speed, speeds, self._pace, partial(setattr, self, "_pace"))
        main, tools = room.cut_top(theme.CONTROL_HEIGHT, 8)
        toggle = partial(setattr, duel, "paused", not duel.paused)
        label, icon = wording.pause_or_resume(duel.paused)
        widgets.button(ui, "start", main, label, toggle, icon, "primary")
        ui.controls.shortcut(pygame.K_p, toggle)
        ui.controls.shortcut(pygame.K_PERIOD, duel.step)
        review = partial(self._review, duel, duel.table, titles) if duel.table else None
        step = ("step", _("One move"), duel.step, "step")
        widgets.tools(ui, tools, [step, ("review", _("Review"), review, "grow")])

    def _review(self, duel: WatchController, table: GameController, titles: list[str]) -> None:
        first = duel.side_of(0)
        duel.paused = True
        self._shell.open_review(table.session.as_record((titles[first], titles[first.other])))


def _notice(duel: WatchController, titles: list[str]) -> str | None:
    if duel.table is None:
        return _("Preparing")
    if outcome := duel.table.outcome:
        if outcome.winner is None:
            return _("A draw")
        return _("{name} wins").format(name=titles[outcome.winner != duel.side_of(0)])
    if duel.table.must_pass:
        return wording.passes(duel.game, duel.table.session.position.side)
    return None


def _draw_score(ui: Frame, box: Box, duel: WatchController) -> None:
    ui.panel(box)
    tally = duel.tally
    heading, room = box.centred(box.width - 32, 124).cut_top(20, 4)
    ui.text(_("Match score"), heading, theme.LABEL, theme.MUTED, CENTRE)
    score, remark = room.cut_top(56, 2)
    ui.text(f"{tally.points:g} : {tally.games - tally.points:g}", score, theme.LOGO, align=CENTRE)
    ui.paragraph(
        _("Each opening is played twice, with colours swapped."), remark, theme.SMALL, align=CENTRE
    )
