"""What a figure shows. The window and matplotlib each draw it in their own way."""

from typing import NamedTuple

from othello_arena.lab.statistics import Band


class Axis(NamedTuple):
    label: str
    is_share: bool = False
    """Whether its values are from 0 to 1, and are shown as percentages."""


class Panel(NamedTuple):
    axis: Axis
    bands: list[Band]
    """One for each variant."""


class Plot(NamedTuple):
    """All of its text is translated."""

    title: str
    caption: str
    varied: str
    """The names of the varied settings."""
    variants: list[tuple[str, ...]]
    """Their values in each variant."""
    x_axis: Axis
    panels: list[Panel]
    log_x: bool
