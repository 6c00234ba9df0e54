"""What the user has chosen to compare, and the page for choosing the setting."""

from functools import partial

import msgspec

from othello_arena.errors import UserError
from othello_arena.games.game import Game
from othello_arena.i18n import _
from othello_arena.lab.experiment import (
    DEFAULT_SEEDS,
    PRESET,
    Experiment,
    as_text,
    variable_fields,
)
from othello_arena.lab.suggestions import suggested_values
from othello_arena.learning.learner import Method
from othello_arena.settings import Field, changed
from othello_arena.ui.kit import theme, widgets
from othello_arena.ui.kit.band_chart import line_colours
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.canvas import RIGHT
from othello_arena.ui.kit.controls import Scroll
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.kit.text_field import TextField
from othello_arena.ui.screens.studio.form import Form

DEFAULT_SECONDS = 5
MAX_VALUES_LENGTH = 200
CARD_HEIGHT = 96


class Design:
    """The form's state, for one method."""

    def __init__(self, method: Method, preset: str = "default") -> None:
        self.method, self.seeds = method, DEFAULT_SEEDS
        self.fields = variable_fields(method)
        self.setting: Field | None = None
        self.values = TextField()
        self._cards_scroll, self._form_scroll = Scroll(), Scroll()
        self.choose_preset(preset)

    @classmethod
    def of(cls, experiment: Experiment) -> Design:
        """Fill the form with an experiment that it made earlier."""
        design = cls(experiment.method, experiment.preset or "default")
        design.seeds, rounds = experiment.seeds, experiment.method.rounds
        design.form = Form(changed(design.usual, experiment.changes))
        design.by_count = not experiment.seconds
        design.length = TextField(as_text(experiment.seconds or experiment.changes[rounds]))
        for setting in design.fields:
            if typed := experiment.varied.get(setting.name):
                design.choose_setting(setting)
                design.values = TextField(typed, MAX_VALUES_LENGTH)
        return design

    def choose_preset(self, preset: str) -> None:
        self.preset, self.usual = preset, self.method.presets[preset]
        if hasattr(self.usual, "threads"):  # each run has one core
            self.usual = changed(self.usual, {"threads": 1})
        self.form = Form(self.usual)
        self.form.hidden = (self.method.rounds,)
        self.measure_by_count(bool(getattr(self.usual, self.method.rounds)))
        rates = (one for one in self.fields if one.name.endswith("_rate"))
        if setting := self.setting or next(rates, None) or next(iter(self.fields), None):
            self.choose_setting(setting)

    def measure_by_count(self, by_count: bool) -> None:
        counts = (getattr(one, self.method.rounds) for one in self.method.presets.values())
        count = getattr(self.usual, self.method.rounds) or max(counts) or 10_000
        self.by_count = by_count
        self.length = TextField(str(count if by_count else DEFAULT_SECONDS))

    def choose_setting(self, setting: Field) -> None:
        usual = getattr(self.usual, setting.name, None)
        self.setting, self.form.hidden = setting, (setting.name, self.method.rounds)
        self.values = TextField(suggested_values(self.method, setting, usual), MAX_VALUES_LENGTH)

    def experiment(self, game: Game) -> Experiment:
        """Raises UserError, which says what to correct."""
        if error := self.form.error:
            raise UserError(error)
        varied = {self.setting.name: self.values.value} if self.setting else {}
        length = _positive_number(self.length.value)
        changes = self._edited() | {self.method.rounds: as_text(length) if self.by_count else 0}
        experiment = Experiment(
            self.method,
            game,
            varied,
            None if self.by_count else length,
            None if PRESET.name in varied else self.preset,
            changes,
            self.seeds,
        )
        if len(experiment.variants) > (limit := len(line_colours())):
            raise UserError(_("The chart has room for {limit} values.").format(limit=limit))
        return experiment

    def _edited(self) -> dict[str, object]:
        """The settings that differ from the preset's, which then hold for every preset compared."""
        shown = {k: v for k, v in self.form.values.items() if k not in self.form.hidden}
        entered = msgspec.structs.asdict(changed(self.usual, shown))
        return {name: one for name, one in entered.items() if one != getattr(self.usual, name)}

    def draw_settings(self, ui: Frame, view: Box) -> None:
        """A card for each setting that can be varied."""
        cards = widgets.grid(
            ui, "settings", self._cards_scroll, view, self.fields, 2, CARD_HEIGHT, 12
        )
        for setting, box in cards:
            choose = partial(self.choose_setting, setting)
            widgets.card(ui, f"vary {setting.name}", box, choose, setting is self.setting)
            heading, words = box.inset(theme.GAP, 12).cut_top(24, 4)
            usual = _shown(self.form.values.get(setting.name, ""))
            value, label = heading.cut_right(min(ui.width_of(usual, theme.LABEL), 120), 8)
            ui.text(_(setting.label), label, theme.STRONG)
            ui.name(usual, value, theme.LABEL, theme.MUTED, RIGHT)
            ui.paragraph(_(setting.help), words, theme.SMALL)

    def draw_form(self, ui: Frame, view: Box) -> None:
        with ui.scrolling("form", self._form_scroll, view, self.form.height) as content:
            self.form.draw(ui, content)


def _shown(value: object) -> str:
    return "" if value is None else as_text(value)


def _positive_number(typed: str) -> float:
    try:
        if (number := float(typed.replace(",", ""))) > 0:
            return number
    except ValueError:
        pass
    raise UserError(_("The length must be a number above 0, not '{value}'.").format(value=typed))
