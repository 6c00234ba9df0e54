"""A search tree as a picture: a circle for each position, coloured by its value."""

from collections import defaultdict
from collections.abc import Sequence

from othello_arena.games.game import Game
from othello_arena.games.rules import PASS
from othello_arena.learning.trace import Playout, SearchNode
from othello_arena.ui.kit import theme
from othello_arena.ui.kit.box import Box, Point
from othello_arena.ui.kit.canvas import CENTRE
from othello_arena.ui.kit.frame import Frame

MAX_DIAMETER, MIN_DIAMETER, MIN_LABELLED = 44, 6, 24
MAX_LEVEL_HEIGHT = 130
MAX_CURVED = 48
"""Nodes. A larger tree has straight edges, which are quicker to draw."""
CURVE_SEGMENTS = 10
SHADES = 8


def path_to(nodes: Sequence[SearchNode], node: int) -> list[int]:
    """List the nodes from the root down to this one."""
    return [*path_to(nodes, nodes[node].parent), node] if node else [0]


def columns_of(nodes: Sequence[SearchNode]) -> list[float]:
    """Give each leaf a column of its own, and centre each parent over its children."""
    children = defaultdict(list)
    for index, node in enumerate(nodes[1:], 1):
        children[node.parent].append(index)
    columns = [0.0] * len(nodes)

    def place(node: int, free: int) -> int:
        if not (below := children[node]):
            columns[node] = free
            return free + 1
        for child in below:
            free = place(child, free)
        columns[node] = (columns[below[0]] + columns[below[-1]]) / 2
        return free

    place(0, 0)
    return columns


def value_colour(value: float) -> theme.Colour:
    strength = round(min(abs(value), 1) ** 0.5 * SHADES) / SHADES
    return theme.mix(theme.MUTED, theme.GOOD if value > 0 else theme.BAD, strength)


class TreePicture:
    """Laid out for the finished tree, so that no node moves while it grows."""

    def __init__(self, game: Game, nodes: Sequence[SearchNode], room: Box) -> None:
        self._game, self._nodes = game, nodes
        columns, depth = columns_of(nodes), max(max(node.depth for node in nodes), 1)
        pitch = room.width / (max(columns) + 1)
        level = min((room.height - MAX_DIAMETER) / depth, MAX_LEVEL_HEIGHT)
        self._diameter = max(min(pitch - 4, level * 0.72, MAX_DIAMETER), MIN_DIAMETER)
        top = room.centred(0, level * depth).y
        self._centres = [
            (room.x + (column + 0.5) * pitch, top + node.depth * level)
            for column, node in zip(columns, nodes, strict=True)
        ]

    def draw(self, ui: Frame, playout: Playout, lit: Sequence[int], travel: float) -> None:
        """`lit` is a path from the root, with a spark on it: at the root at 0, and its end at 1."""
        shown = [node for node, visits in enumerate(playout.visits) if visits or node in lit]
        most = max(playout.visits[1:], default=1) or 1
        for node in sorted(shown[1:], key=lit.__contains__):
            colour = theme.ACCENT if node in lit else theme.mix(theme.LINE, theme.FAINT, 0.5)
            ui.polyline(self._edge(node), colour, 1.5 + 3 * playout.visits[node] / max(most, 4))
        if 0 < travel < 1 and len(lit) > 1:
            points = [point for node in lit[1:] for point in self._edge(node)]
            spark = points[int(travel * len(points))]
            ui.circle(spark, 26, theme.ACCENT, alpha=70)
            ui.circle(spark, 14, theme.ACCENT)
        for node in shown:
            self._draw_node(ui, node, playout, node in lit[-1:])

    def _edge(self, node: int) -> list[Point]:
        (x0, y0), (x1, y1) = self._centres[self._nodes[node].parent], self._centres[node]
        segments = CURVE_SEGMENTS if len(self._nodes) <= MAX_CURVED and x0 != x1 else 1
        shares = [step / segments for step in range(segments + 1)]
        # A cubic Bézier curve that leaves and arrives vertically.
        return [
            (x0 + (x1 - x0) * t * t * (3 - 2 * t), y0 + (y1 - y0) * t * (1.5 - 1.5 * t + t * t))
            for t in shares
        ]

    def _draw_node(self, ui: Frame, node: int, playout: Playout, lit: bool) -> None:
        centre, diameter = self._centres[node], self._diameter
        colour, proven = value_colour(playout.values[node]), playout.proven[node]
        if lit:
            ui.circle(centre, diameter + 16, theme.ACCENT, alpha=60)
            ui.circle(centre, diameter + 16, theme.ACCENT, 2)
        ui.circle(centre, diameter, colour if proven else theme.mix(theme.PANEL, colour, 0.22))
        ui.circle(centre, diameter, colour, 2)
        if diameter < MIN_LABELLED:
            return
        box, ink = Box.around(centre, diameter, diameter), theme.WELL if proven else theme.TEXT
        move, style = self._nodes[node].move, theme.Style(min(diameter * 0.42, 16), bold=True)
        if node:
            ui.text("–" if move == PASS else self._game.move_name(move), box, style, ink, CENTRE)
        else:
            ui.icon("search", centre, ink, diameter * 0.5)
        if (visits := playout.visits[node]) > 1:
            badge = Box.around(centre, ui.width_of(str(visits), theme.LABEL) + 12, 18)
            badge = badge.moved(diameter * 0.5, -diameter * 0.5)
            ui.fill(badge, theme.RAISED, 9)
            ui.text(str(visits), badge, theme.LABEL, theme.TEXT, CENTRE)
