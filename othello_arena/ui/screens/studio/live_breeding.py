"""Slow motion for the evolved network: one generation, in four scenes."""

import numpy as np
import pygame
from numpy.typing import NDArray

from othello_arena.app.slow_motion import BREEDING_SCENES
from othello_arena.i18n import _
from othello_arena.learning.trace import GenerationTrace
from othello_arena.ui.kit import theme
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.canvas import CENTRE, RIGHT
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.screens.studio import slow_parts as parts

RANKING, SELECTION, CROSSOVER, MUTATION = range(BREEDING_SCENES)
MAX_BARS = 200
LARGE_GENE = 2.5
"""Genes begin as draws from N(0, 1), so few are larger."""
LABEL_WIDTH = 150


def draw_breeding(
    ui: Frame, room: Box, trace: GenerationTrace, number: int, scene: int, since: float
) -> None:
    reached = parts.scenes_reached(ui, BREEDING_SCENES, scene, since)
    steps, room = room.cut_top(120, 12)
    _draw_scenes(ui, steps, trace, scene)
    population, offspring = room.cut_top(room.height * 0.46, 12)
    for panel in (population, offspring):
        ui.panel(panel)
    _draw_population(ui, population.inset(20, theme.GAP), trace, number, reached)
    _draw_offspring(ui, offspring.inset(20, theme.GAP), trace, reached)


def _draw_scenes(ui: Frame, row: Box, trace: GenerationTrace, scene: int) -> None:
    figures = {
        "population": len(trace.fitness),
        "best": f"{trace.fitness[0]:.2f}",
        "elites": trace.elites,
        "lucky": len(trace.survivors) - trace.elites,
        "children": len(trace.fitness) - len(trace.survivors),
        "changed": int((trace.mutated != trace.crossed).sum()),
        "mutations": f"{trace.mutations:,}",
    }
    scenes = (
        (_("Ranking"), _("All {population} networks play. The best takes {best} points a game.")),
        (
            _("Selection"),
            _("The best {elites} survive, and {lucky} more by a lottery that favours the fit."),
        ),
        (
            _("Crossover"),
            _("{children} children fill the places, each from the genes of two parents."),
        ),
        (_("Mutation"), _("{mutations} genes change at random, {changed} of them in this child.")),
    )
    parts.draw_scenes(ui, row, [(title, words.format(**figures)) for title, words in scenes], scene)


def _parent_colours() -> tuple[theme.Colour, theme.Colour]:
    return theme.SERIES[0], theme.SERIES[2]


def _draw_population(
    ui: Frame, room: Box, trace: GenerationTrace, number: int, reached: list[float]
) -> None:
    heading, room = room.cut_top(20, 8)
    title = _("Generation {number:,}: the genetic algorithm ranks by points a game").format(
        number=number
    )
    ui.text(title, heading, theme.LABEL, theme.MUTED)
    if reached[SELECTION]:
        fates = (_("Elite"), theme.ACCENT), (_("Lucky"), theme.GOOD), (_("Dies out"), theme.LINE)
        parts.draw_legend(ui, heading, fates)
    names, room = room.cut_bottom(18, 4)
    axis, room = room.cut_left(40, 8)
    fitness, best = trace.fitness[:MAX_BARS].tolist(), max(float(trace.fitness[0]), 0.01)
    ui.text(f"{best:.2f}", axis.cut_top(14)[0], theme.SMALL, theme.FAINT, RIGHT)
    ui.text("0", axis.cut_bottom(14)[0], theme.SMALL, theme.FAINT, RIGHT)
    fate = {
        rank: theme.ACCENT if i < trace.elites else theme.GOOD
        for i, rank in enumerate(trace.survivors)
    }
    bars = room.columns(len(fitness), min(4, room.width / len(fitness) / 5))
    for rank, (points, box) in enumerate(zip(fitness, bars, strict=True)):
        colour = theme.mix(theme.MUTED, fate.get(rank, theme.LINE), round(reached[SELECTION], 1))
        ui.fill(box.cut_bottom(max(2, box.height * points / best * reached[RANKING]))[0], colour, 0)
    for letter, rank, colour in zip("AB", trace.parents, _parent_colours(), strict=True):
        if reached[CROSSOVER] and rank < len(bars):
            box = Box.around((bars[rank].centre[0], names.centre[1]), 20, 18)
            ui.text(letter, box, theme.LABEL, colour, CENTRE)


def _draw_offspring(ui: Frame, room: Box, trace: GenerationTrace, reached: list[float]) -> None:
    heading, room = room.cut_top(20, 6)
    title = _("The first child. Each bar is a gene: one of the network's {count} weights.")
    ui.text(title.format(count=len(trace.crossed)), heading, theme.LABEL, theme.MUTED)
    (start, end), place = trace.cuts, np.arange(len(trace.crossed))
    first, second = (np.tile(colour, (len(place), 1)) for colour in _parent_colours())
    from_second = ((start <= place) & (place < end))[:, None]
    child, changed = np.where(from_second, second, first), (trace.mutated != trace.crossed)[:, None]
    left_out = np.array(theme.LINE) if reached[CROSSOVER] else None
    if left_out is not None:
        first, second = (
            np.where(from_second, left_out, first),
            np.where(from_second, second, left_out),
        )
    mutant = np.where(changed, theme.ACCENT, (child + np.array(theme.WELL)) // 2)
    parent = _("Parent {letter}, no. {rank}")
    rows = (
        (
            parent.format(letter="A", rank=trace.parents[0] + 1),
            trace.parent_genes[0],
            first,
            SELECTION,
        ),
        (
            parent.format(letter="B", rank=trace.parents[1] + 1),
            trace.parent_genes[1],
            second,
            SELECTION,
        ),
        (_("Their child"), trace.crossed, child, CROSSOVER),
        (_("After mutation"), trace.mutated, mutant, MUTATION),
    )
    for (label, genes, colours, scene), row in zip(rows, room.rows(4, 6), strict=True):
        name, strip = row.cut_left(LABEL_WIDTH, 8)
        ui.text(label, name, theme.LABEL, theme.TEXT if reached[scene] else theme.FAINT)
        ui.fill(strip, theme.WELL, 0)
        with ui.clipped(strip.cut_left(strip.width * reached[scene])[0]):
            _draw_genes(ui, strip, genes, colours)
    strips = room.cut_left(LABEL_WIDTH, 8)[1]
    if not reached[SELECTION]:
        words = _("Its parents are chosen in the next step.")
        ui.text(words, strips.rows(4, 6)[0], theme.SMALL, theme.MUTED, CENTRE)
    for cut in trace.cuts if reached[CROSSOVER] else ():
        x = strips.x + strips.width * cut / len(place)
        ui.fill(Box(x - 1, strips.y, 2, strips.height * 0.75 - 2), theme.TEXT, 0)


def _draw_genes(
    ui: Frame, box: Box, genes: NDArray[np.float32], colours: NDArray[np.int64]
) -> None:
    """A bar up or down from the middle for each gene, a pixel wide until it is stretched."""
    area = ui.area(box)
    level = np.linspace(LARGE_GENE, -LARGE_GENE, area.height)
    inside = (level * genes[:, None] >= 0) & (np.abs(level) <= np.abs(genes[:, None]) + 0.1)
    pixels = np.where(
        inside[..., None], colours.astype(np.uint8)[:, None], np.array(theme.WELL, np.uint8)
    )
    ui.surface.blit(pygame.transform.scale(pygame.surfarray.make_surface(pixels), area.size), area)
