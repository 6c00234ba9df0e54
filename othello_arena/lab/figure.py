"""Draws a plot with matplotlib, for a report. matplotlib is imported only to draw one."""

import io
import math
import textwrap
import warnings
from pathlib import Path
from typing import TYPE_CHECKING, Any

from othello_arena.errors import UserError
from othello_arena.i18n import _
from othello_arena.lab.plot import Panel, Plot
from othello_arena.resources import bundled

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

FORMATS: dict[str, dict[str, None]] = {
    ".svg": {"Date": None},
    ".png": {},
    ".pdf": {"CreationDate": None},
}
"""By suffix, the metadata to leave out so that the same results make the same file."""
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#333333")
"""From Okabe and Ito's palette, which colour-blind readers can tell apart."""
DASHES: tuple[Any, ...] = ("-", (0, (4, 1.5)), (0, (1, 1.2)), (0, (5, 1.5, 1, 1.5)))
PANEL_INCHES, LONE_PANEL_INCHES = (4.2, 3.2), (6.0, 3.7)
CHARACTERS_PER_INCH = 11
MAX_LABEL = 48
STYLE = {
    "font.family": ["BIZ UDPGothic", "DejaVu Sans"],
    "font.size": 9,
    "text.parse_math": False,  # a name may have a $ in it
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": "#555555",
    "axes.grid": True,
    "axes.axisbelow": True,
    "axes.labelpad": 6,
    "figure.constrained_layout.w_pad": 0.1,
    "figure.constrained_layout.h_pad": 0.06,
    "grid.color": "#E6E6E6",
    "legend.frameon": False,
    "lines.linewidth": 1.7,
    "savefig.dpi": 200,
    "svg.hashsalt": "othello-arena",
    "pdf.fonttype": 42,
}


def figure_format(path: Path) -> str:
    """Return the suffix that chooses the format. Raises UserError if there is no such format."""
    if path.suffix.lower() not in FORMATS:
        refusal = _("A figure's name must end in .svg, .png or .pdf, and '{name}' does not.")
        raise UserError(refusal.format(name=path.name))
    return path.suffix.lower()


def draw_figure(plot: Plot, suffix: str) -> bytes:
    """Return the file's content. It changes matplotlib's global style meanwhile."""
    from matplotlib import font_manager, style

    for font in (bundled("assets") / "fonts").glob("*.ttf"):
        font_manager.fontManager.addfont(font)
    content = io.BytesIO()
    with style.context(["default", STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # a character that no font has shows as a box
        _figure(plot).savefig(content, format=suffix[1:], metadata=FORMATS[suffix])
    return content.getvalue()


def _figure(plot: Plot) -> Figure:
    from matplotlib.figure import Figure
    from matplotlib.lines import Line2D

    count = len(plot.panels)
    columns = count if count <= 3 else 2 if count == 4 else 3
    rows = math.ceil(count / columns)
    width, height = LONE_PANEL_INCHES if count == 1 else PANEL_INCHES
    width, styles = width * columns, _line_styles(plot.variants)
    labels = [_shortened(", ".join(values)) for values in plot.variants]
    fitting = max(1, int(width * CHARACTERS_PER_INCH / (max(map(len, labels)) + 7)))
    legend_rows = math.ceil(len(labels) / fitting)
    across = math.ceil(len(labels) / legend_rows)

    figure = Figure((width, height * rows + 0.7 + 0.2 * legend_rows), layout="constrained")
    figure.suptitle(plot.title, fontsize=12, fontweight="bold", wrap=True)
    body = figure.add_subfigure(figure.add_gridspec()[0])
    body.suptitle(plot.caption, fontsize=8.5, color="#555555")
    shares: list[Axes] = []  # they get one scale, so that they can be compared
    for index, panel in enumerate(plot.panels, 1):
        axes = body.add_subplot(rows, columns, index)
        if panel.axis.is_share:
            shares.append(axes)
            if axes is not shares[0]:
                axes.sharey(shares[0])
        _draw_panel(axes, plot, panel, styles)
    if plot.varied:
        handles = [Line2D([], [], **style) for style in styles]
        title = textwrap.fill(plot.varied, int(width * CHARACTERS_PER_INCH))
        figure.legend(
            handles, labels, title=title, loc="outside lower center", ncols=across, handlelength=2.6
        )
    return figure


def _draw_panel(axes: Axes, plot: Plot, panel: Panel, styles: list[dict[str, Any]]) -> None:
    from matplotlib import ticker

    for band, style in zip(panel.bands, styles, strict=True):
        shown = band.x > 0 if plot.log_x else slice(None)
        x, (low, high) = band.x[shown], band.edges(panel.axis.is_share)
        axes.fill_between(x, low[shown], high[shown], color=style["color"], alpha=0.17, linewidth=0)
        axes.plot(x, band.mean[shown], marker="o" if len(x) == 1 else "", **style)
    axes.set(xlabel=plot.x_axis.label, ylabel=panel.axis.label, xmargin=0)
    if plot.log_x and any((band.x > 0).any() for band in panel.bands):
        axes.set_xscale("log")
        axes.xaxis.set_minor_formatter(ticker.NullFormatter())
        axes.xaxis.set_major_locator(ticker.LogLocator(numticks=6))
    else:
        axes.set_xlim(left=0)
        axes.xaxis.set_major_locator(
            ticker.MaxNLocator(5 if len(plot.panels) == 1 else 4, steps=[1, 2, 2.5, 5, 10])
        )
    numbers = ticker.StrMethodFormatter("{x:,.10g}")
    axes.xaxis.set_major_formatter(numbers)
    axes.yaxis.set_major_locator(ticker.MaxNLocator(9, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(ticker.PercentFormatter(1) if panel.axis.is_share else numbers)


def _line_styles(variants: list[tuple[str, ...]]) -> list[dict[str, Any]]:
    """A colour for each value of the first setting and a dash for the rest, if there are enough."""
    firsts = list(dict.fromkeys(values[:1] for values in variants))
    rests = list(dict.fromkeys(values[1:] for values in variants))
    if len(firsts) <= len(COLOURS) and len(rests) <= len(DASHES):
        places = [(rests.index(values[1:]), firsts.index(values[:1])) for values in variants]
    else:
        places = [divmod(index, len(COLOURS)) for index in range(len(variants))]
    return [
        {"color": COLOURS[colour], "linestyle": DASHES[dash % len(DASHES)]}
        for dash, colour in places
    ]


def _shortened(label: str) -> str:
    return label if len(label) <= MAX_LABEL else label[: MAX_LABEL - 1] + "…"
