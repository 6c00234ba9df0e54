"""An experiment's curves so far, as the rows of a table and as bands."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain

import numpy as np

from othello_arena.errors import UserError
from othello_arena.i18n import _
from othello_arena.lab.experiment import Experiment, Trial, as_text, count_field, flag
from othello_arena.lab.measures import SOLVED_FROM_PLY
from othello_arena.lab.plot import Axis, Panel, Plot
from othello_arena.lab.statistics import Band, band
from othello_arena.lab.trial import Curve
from othello_arena.storage.spreadsheet import Row

COLUMNS = (
    *("method", "game", "seed", "games", "seconds", "rating", "rating_error"),
    *("win_rate", "win_rate_first", "win_rate_second", "keeps_value"),
)
"""Those that do not depend on the method."""


@dataclass(frozen=True, eq=False)
class Results:
    experiment: Experiment
    curves: Mapping[Trial, Curve] = field(default_factory=dict)
    """Of the runs that have begun."""

    @property
    def finished(self) -> Results:
        """The same without the runs that are still going."""
        return Results(self.experiment, {t: c for t, c in self.curves.items() if c.finished})

    @cached_property
    def fraction(self) -> float:
        """The share of the whole experiment that is done."""
        begun = (curve for curve in self.curves.values() if curve.finished or curve.points)
        done = sum(1.0 if curve.finished else curve.points[-1].fraction for curve in begun)
        return done / (self.experiment.seeds * len(self.experiment.variants))

    def problems(self) -> list[str]:
        """Say which runs ended early, and why."""
        experiment = self.experiment
        return [
            _("{values}, seed {seed}: {problem}").format(
                values=experiment.label(experiment.variants[trial.variant]),
                seed=trial.seed,
                problem=_("Training diverged.") if curve.diverged else curve.problem,
            )
            for trial, curve in sorted(self.curves.items())
            if curve.problem or curve.diverged
        ]

    # Columns

    @property
    def x_axes(self) -> dict[str, Axis]:
        count = count_field(self.experiment.method)
        axes = {"games": Axis(_("Training games")), "seconds": Axis(_("Seconds"))}
        axes.setdefault(flag(count.name), Axis(_(count.label)))
        return axes

    @property
    def y_axes(self) -> dict[str, Axis]:
        game, method = self.experiment.game, self.experiment.method
        wins = _("Wins against Random, as {side}")
        axes = {
            "rating": Axis(_("Rating")),
            "win_rate": Axis(_("Wins against Random"), True),
            "win_rate_first": Axis(wins.format(side=_(game.side_names[0])), True),
            "win_rate_second": Axis(wins.format(side=_(game.side_names[1])), True),
        }
        if game.id in SOLVED_FROM_PLY:
            axes["keeps_value"] = Axis(_("Moves that keep the value"), True)
        labels = {
            key: _(label) if len(chart.lines) == 1 else f"{_(chart.title)}: {_(label)}"
            for chart in method.charts
            for key, label in chart.lines.items()
        }
        return axes | {name: Axis(labels.get(key, key)) for name, key in self._metrics.items()}

    @cached_property
    def _metrics(self) -> dict[str, str]:
        """The key of each of the method's own measures, by the name of its column."""
        experiment = self.experiment
        declared = (key for chart in experiment.method.charts for key in chart.lines)
        runs = (self.curves[trial] for trial in sorted(self.curves))
        met = chain.from_iterable(point.metrics for curve in runs for point in curve.points)
        taken = {*COLUMNS, flag(experiment.method.rounds), *map(flag, experiment.varied)}
        names: dict[str, str] = {}
        for key in dict.fromkeys(chain(declared, met)):
            name = key
            while name in taken or name in names:
                name = f"measured_{name}"
            names[name] = key
        return names

    def _column(self, curve: Curve, name: str) -> list[float | None]:
        if name in self._metrics:
            return [point.metrics.get(self._metrics[name]) for point in curve.points]
        key = name if name in COLUMNS else "rounds"
        return [point.measures.get(key) for point in curve.points]

    def rows(self) -> Iterator[Row]:
        """A heading, and a row for each point of each run."""
        experiment, columns = self.experiment, [*self.x_axes, *self.y_axes]
        columns.insert(columns.index("rating") + 1, "rating_error")
        yield ["method", "game", *map(flag, experiment.varied), "seed", *columns]
        for trial, curve in sorted(self.curves.items()):
            variant = experiment.variants[trial.variant]
            run = [experiment.method.name, experiment.game.id, *variant.values, trial.seed]
            for values in zip(*(self._column(curve, name) for name in columns), strict=True):
                yield [*run, *("" if value is None else value for value in values)]

    # Bands

    def band(self, variant: int, x: str, y: str) -> Band:
        """It ends with the shortest whole run, past which the mean would be of other seeds."""
        lines, ends = [], [np.inf]
        for trial, curve in self.curves.items():
            if trial.variant == variant:
                pairs = zip(self._column(curve, x), self._column(curve, y), strict=True)
                known = [(a, b) for a, b in pairs if a is not None and b is not None]
                lines.append(([a for a, _b in known], [b for _a, b in known]))
                if known and curve.finished and not (curve.problem or curve.diverged):
                    ends.append(known[-1][0])
        return band(lines, min(ends))

    def final(self, variant: int, column: str) -> tuple[float, float] | None:
        """Return the mean and the standard deviation of a variant's runs at their last points."""
        curves = (curve for trial, curve in self.curves.items() if trial.variant == variant)
        last = [self._column(curve, column)[-1] for curve in curves if curve.points]
        _x, mean, deviation = band([([0], [value]) for value in last if value is not None])
        return (float(mean[0]), float(deviation[0])) if len(mean) else None

    def plot(self, x: str, ys: list[str], log_x: bool = False, title: str = "") -> Plot:
        """Raises UserError if an axis is not among the columns."""
        experiment = self.experiment
        variants = range(len(experiment.variants))
        x_axis = _axis(self.x_axes, x)
        panels = [
            Panel(_axis(self.y_axes, y), [self.band(variant, x, y) for variant in variants])
            for y in ys
        ]
        titles = {"method": _(experiment.method.title), "game": _(experiment.game.title)}
        return Plot(
            title or _("{method}, {game}").format(**titles),
            self._caption(),
            ", ".join(_(one.label) for one in experiment.fields),
            [tuple(map(as_text, variant.values)) for variant in experiment.variants],
            x_axis,
            panels,
            log_x,
        )

    def _caption(self) -> str:
        variants = range(len(self.experiment.variants))
        counts = {sum(trial.variant == one for trial in self.curves) for one in variants}
        low, high = min(counts), max(counts)
        if high <= 1:
            return _("One seed")
        seeds = high if low == high else f"{low}–{high}"
        return _("Mean of {seeds} seeds, with a band of ±1 standard deviation").format(seeds=seeds)


def _axis(axes: dict[str, Axis], name: str) -> Axis:
    if name not in axes:
        refusal = _("There is no axis '{name}'. Axes here: {known}.")
        raise UserError(refusal.format(name=name, known=", ".join(axes)))
    return axes[name]
