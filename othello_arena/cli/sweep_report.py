"""Prints how each variant of an experiment ended."""

import rich.box
import rich.console
import rich.table

from othello_arena.cli.options import print_json
from othello_arena.lab.experiment import as_text, flag
from othello_arena.lab.results import Results
from othello_arena.lab.statistics import with_spread

COUNTERS = {"games": ",.0f", "seconds": ".1f"}
"""Each one's format."""
SHOWN = (*COUNTERS, "rating", "win_rate", "keeps_value")


def print_summary(results: Results, as_json: bool) -> None:
    experiment, axes = results.experiment, results.x_axes | results.y_axes
    names = list(map(flag, experiment.varied))
    variants = list(enumerate(experiment.variants))
    finals = [{name: results.final(index, name) for name in axes} for index, _one in variants]
    runs = [sum(trial.variant == index for trial in results.curves) for index, _one in variants]
    if as_json:
        summaries = [
            {
                "settings": dict(zip(names, variant.values, strict=True)),
                "runs": runs[index],
                "mean": {name: one[0] for name, one in finals[index].items() if one},
                "deviation": {name: one[1] for name, one in finals[index].items() if one},
            }
            for index, variant in variants
        ]
        print_json(variants=summaries, planned=len(experiment.trials), problems=results.problems())
        return
    columns = [name for name in SHOWN if name in axes]
    headings = (rich.table.Column(name, justify="right") for name in ("runs", *columns))
    table = rich.table.Table(*names, *headings, box=rich.box.SIMPLE_HEAD, show_edge=False)
    for index, variant in variants:
        cells = (_cell(name, finals[index][name], axes[name].is_share) for name in columns)
        table.add_row(*map(as_text, variant.values), str(runs[index]), *cells)
    rich.console.Console(markup=False, emoji=False, highlight=False, width=1000).print(table)


def _cell(column: str, final: tuple[float, float] | None, is_share: bool) -> str:
    if final is None:
        return ""
    mean, deviation = final
    if column in COUNTERS:
        return format(mean, COUNTERS[column])
    return with_spread(mean, deviation, is_share)
