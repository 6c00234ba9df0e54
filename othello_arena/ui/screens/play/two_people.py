"""Two people at one computer give their names and begin a series."""

from functools import partial

from othello_arena.games.game import Game, Side
from othello_arena.i18n import _
from othello_arena.play.archive import person_name
from othello_arena.players.registry import HUMAN
from othello_arena.ui.boards.families import view_of
from othello_arena.ui.context import AppContext
from othello_arena.ui.kit import theme, widgets
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.canvas import CENTRE
from othello_arena.ui.kit.controls import Control
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.kit.text_field import TextField
from othello_arena.ui.screens.play.options import options_button
from othello_arena.ui.screens.play.players import draw_person
from othello_arena.ui.screens.profiles.editor import NAME_LENGTH
from othello_arena.ui.screens.screen import SubScreen

COLUMN_WIDTH = 480
PERSON_HEIGHT = 176
MAX_OFFERED = 7  # profiles, as faces that fill in a name


class TwoPeopleScreen(SubScreen):
    first_focus = "start"

    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self._fields = [TextField(name, NAME_LENGTH) for name in context.preferences.people]
        self._view = view_of(context.game, labelled=True)

    @property
    def _names(self) -> tuple[str, str]:
        return self._fields[0].value.strip(), self._fields[1].value.strip()

    def leave(self) -> None:
        self.context.prefer(people=self._names)

    def draw(self, ui: Frame) -> None:
        page = self.header(ui, _("Two people"), _("Take turns at this computer."))
        column, stage = self.game_choice(ui, page, self._choose_game).cut_right(
            COLUMN_WIDTH, theme.MARGIN
        )
        self._view.fit(ui, stage)
        self._view.draw(ui)
        first, column = column.cut_top(PERSON_HEIGHT, 8)
        swap, column = column.cut_top(40, 8)
        second, column = column.cut_top(PERSON_HEIGHT, theme.GAP)
        start, column = column.cut_bottom(56, 12)
        options, note = column.cut_bottom(theme.CONTROL_HEIGHT, 8)
        self._draw_person(ui, first, Side.FIRST)
        self._draw_person(ui, second, Side.SECOND)
        widgets.button(ui, "swap", swap, _("Swap seats"), self._fields.reverse, "swap", "quiet")
        rule = _("You swap colours after each game, and the score of your series is kept.")
        ui.paragraph(rule, note, theme.SMALL, align=CENTRE)
        options_button(ui, self.context, options)
        widgets.button(ui, "start", start, _("Start game"), self._start, "play", "primary")

    def _draw_person(self, ui: Frame, card: Box, side: Side) -> None:
        ui.panel(card)
        face, room = card.inset(20).cut_left(96, 20)
        draw_person(ui, self.context, face, self._names[side])
        profiles = [one for one in self.context.profiles.everyone if one.name][:MAX_OFFERED]
        heading, room = room.centred(room.width, 136 if profiles else 86).cut_top(28, 10)
        field, offers = room.cut_top(theme.CONTROL_HEIGHT, 10)
        disc, words = heading.cut_left(28, 10)
        self._view.draw_sample(ui, side, disc.centre, 26)
        ui.text(_("Moves second") if side else _("Moves first"), words, theme.STRONG)
        onward = self._start if side else partial(self.context.focus, "name 1")
        prompt = person_name(("", ""), side)
        self._fields[side].draw(ui, f"name {side}", field, onward, prompt=prompt)
        for profile, cell in zip(profiles, offers.columns(MAX_OFFERED), strict=False):
            key, box = f"person {side} {profile.id}", cell.centred(cell.height, cell.height)
            ui.declare(Control(key, box, partial(self._name, side, profile.name)))
            draw_person(ui, self.context, box, profile.name, "happy" if ui.hover(key) else "calm")
            ui.focus_ring(key, box, box.height / 2)
            ui.explain(box, profile.name, key)

    def _name(self, side: Side, name: str) -> None:
        self._fields[side] = TextField(name, NAME_LENGTH)

    def _choose_game(self, game: Game) -> None:
        self.context.prefer(game=game.id)
        self._view = view_of(game, labelled=True)

    def _start(self) -> None:
        self.context.prefer(people=self._names)
        self.context.start_game(self.context.game, (HUMAN, HUMAN))
