"""An experiment's bands, with their legend, the choice of axes and the exports."""

import math
from functools import partial

import numpy as np

from othello_arena.app.compare import export_figure
from othello_arena.i18n import _, current_language
from othello_arena.lab.experiment import flag
from othello_arena.lab.plot import Plot
from othello_arena.lab.results import Results
from othello_arena.lab.statistics import with_spread
from othello_arena.ui.context import AppContext
from othello_arena.ui.kit import theme, widgets
from othello_arena.ui.kit.band_chart import BandChart, Ribbon, line_colours
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.chart import number
from othello_arena.ui.kit.frame import Frame

ROW = 40
FORMATS = ("png", "svg", "pdf")


class Curves:
    def __init__(self, context: AppContext) -> None:
        self._context = context
        self._x, self._y, self._log_x = "games", "rating", False
        self._shown: tuple[object, Plot, BandChart] | None = None

    def draw(self, ui: Frame, panel: Box, results: Results) -> None:
        ui.panel(panel)
        axes, room = panel.inset(theme.PAD, theme.GAP).cut_top(ROW, 12)
        self._draw_axes(ui, axes, results)
        plot, chart = self._chart(results)
        footer, room = room.cut_bottom(ROW + 2, 8)
        legend, room = room.cut_bottom(_legend_rows(plot) * ROW - 8, 8)
        pointed = chart.draw(ui, room)
        if self._context.comparison.running and not results.curves:
            widgets.pill(ui, room.centre, _("Preparing"))
        _draw_legend(ui, legend, plot, chart, pointed)
        footer = self._draw_exports(ui, footer, results, plot)
        if problems := results.problems():
            sign, footer = footer.cut_left(20, 8)
            ui.icon("warning", sign.centre, theme.BAD)
            ui.name(problems[0], footer, theme.SMALL, theme.BAD)
            ui.explain(footer, "\n".join(problems[:4]))
        elif pointed is not None:
            ui.text(f"{plot.x_axis.label}: {number(pointed)}", footer, theme.SMALL, theme.TEXT)
        elif results.curves:
            height = min(ui.height_of(plot.caption, footer.width, theme.SMALL), footer.height)
            ui.paragraph(plot.caption, footer.centred(footer.width, height), theme.SMALL)

    def _draw_axes(self, ui: Frame, row: Box, results: Results) -> None:
        x_axes, y_axes = results.x_axes, results.y_axes
        self._x = self._x if self._x in x_axes else "games"
        self._y = self._y if self._y in y_axes else "rating"
        log, row = row.cut_right(104, 8)
        x_box, y_box = row.cut_right(row.width * 0.38, 8)
        for key, box, axes in (("y", y_box, y_axes), ("x", x_box, x_axes)):
            labels = {name: axis.label for name, axis in axes.items()}
            chosen, choose = getattr(self, f"_{key}"), partial(setattr, self, f"_{key}")
            widgets.stepper(ui, f"{key} axis", box, labels, chosen, choose)
        turn = partial(setattr, self, "_log_x", not self._log_x)
        widgets.toggle(ui, "log", log, _("Log scale"), self._log_x, turn)

    def _chart(self, results: Results) -> tuple[Plot, BandChart]:
        key = results, self._x, self._y, self._log_x, current_language()
        if self._shown is None or self._shown[0] != key:
            plot = results.plot(self._x, [self._y], self._log_x)
            axis, bands = plot.panels[0]
            ribbons = [Ribbon(one.x, one.mean, *one.edges(axis.is_share)) for one in bands]
            label = _percentage if axis.is_share else number
            self._shown = key, plot, BandChart(ribbons, self._planned(results), label, self._log_x)
        return self._shown[1:]

    def _planned(self, results: Results) -> float:
        """Where the x axis will end, if that is known."""
        experiment = results.experiment
        if self._x == "seconds":
            return experiment.seconds or 0
        rounds = experiment.method.rounds
        return float(str(experiment.changes.get(rounds, 0))) if self._x == flag(rounds) else 0

    def _draw_exports(self, ui: Frame, row: Box, results: Results, plot: Plot) -> Box:
        """Draw a button for each format, and return the room that is left."""
        dialogs, experiment = self._context.dialogs, results.experiment
        stem = "-".join([experiment.method.name, *map(flag, experiment.varied)])
        figure = partial(export_figure, plot)
        actions = {
            kind: partial(dialogs.save_as, _("Save as a picture"), f"{stem}.{kind}", figure)
            for kind in FORMATS
        } | {"csv": partial(dialogs.save_rows, _("Save the table"), stem, results.rows())}
        buttons, rest = row.cut_right(88 * len(actions), theme.GAP)
        for (kind, action), box in zip(actions.items(), buttons.columns(len(actions)), strict=True):
            allowed = action if results.curves else None
            widgets.button(ui, f"export {kind}", box, kind.upper(), allowed, "export", "quiet")
        return rest


def _percentage(share: float) -> str:
    return f"{100 * share:.3g}%"


def _draw_legend(ui: Frame, room: Box, plot: Plot, chart: BandChart, x: float | None) -> None:
    """Each variant's colour and value: under the pointer, or else at the end of its curve."""
    rows = room.rows(_legend_rows(plot), 8)
    across = math.ceil(len(plot.variants) / len(rows))
    cells = (cell for row in rows for cell in row.columns(across, 8))
    for values, ribbon, colour, cell in zip(
        plot.variants, chart.ribbons, line_colours(), cells, strict=False
    ):
        ui.fill(cell, theme.WELL)
        swatch, words = cell.inset(12, 0).cut_left(4, 8)
        ui.fill(swatch.inset(0, 9), colour, 2)
        if len(ribbon.x) and (at := ribbon.x[-1] if x is None else x) <= ribbon.x[-1]:
            mean, low, high = (float(np.interp(at, ribbon.x, part)) for part in ribbon[1:])
            spread = max(high - mean, mean - low)
            reading = with_spread(mean, spread, plot.panels[0].axis.is_share)
            box, words = words.cut_right(ui.width_of(reading, theme.SMALL), 8)
            ui.text(reading, box, theme.SMALL)
        ui.name(", ".join(values), words, theme.LABEL)


def _legend_rows(plot: Plot) -> int:
    return math.ceil(len(plot.variants) / 3)
