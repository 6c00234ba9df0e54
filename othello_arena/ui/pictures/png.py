"""A position, or a game's numbered score sheet, as a PNG file. Any thread may make one."""

from itertools import pairwise
from string import ascii_lowercase

from othello_arena.games.game import Position, Side
from othello_arena.games.rules import PASS
from othello_arena.games.tree import GameNode
from othello_arena.i18n import _
from othello_arena.records.record import Record
from othello_arena.ui import wording
from othello_arena.ui.boards.families import view_of
from othello_arena.ui.boards.view import BoardView, Marks
from othello_arena.ui.kit import theme
from othello_arena.ui.kit.box import Box, Point
from othello_arena.ui.kit.canvas import CENTRE, LEFT, RIGHT
from othello_arena.ui.pictures.paper import GREY, INK, Paper

WIDTH, MARGIN = 720, 40
HEADING, FOOT = 64, 72
COORDINATES = 28
NAME = theme.Style(20, bold=True)


def position_png(record: Record, node: GameNode) -> bytes:
    """Draw the board at a node of the record's tree, which may be in a variation."""
    game, view = record.game, view_of(record.game, labelled=True)
    view.follow(node, None)
    side, _above, below = view.margins
    view.margins = side, side, below  # no disc waits above the board
    paper, room, foot = _page(
        record, view, node.position, (view.rows + side + below) / (view.columns + 2 * side)
    )
    view.fit(paper, room)
    view.draw(paper, Marks(winning=view.squares(game.winning_cells(node.position))))
    at_the_end = tuple(node.moves) == record.moves
    shown = record if at_the_end else record._replace(outcome=game.outcome(node.position))
    _draw_foot(paper, foot, wording.ending(shown, node.position), [record.event, record.date])
    return paper.png()


def score_sheet_png(record: Record) -> bytes:
    """Draw each move's number on a disc of its player's colour. A pass takes no number."""
    game, view = record.game, view_of(record.game)
    nodes = GameNode(game, record.start).play_line(record.moves).path
    end = nodes[-1].position
    cells_width = WIDTH - 2 * MARGIN - 2 * COORDINATES
    height = cells_width * view.rows / view.columns + COORDINATES
    paper, room, foot = _page(record, view, end, height / (WIDTH - 2 * MARGIN))
    view.cells = room.inset(COORDINATES, 0).cut_top(COORDINATES)[1]
    _draw_grid(paper, view)
    diameter = view.pitch * 0.84
    for cell in game.cells:
        if (owner := record.start.owner(cell)) is not None:
            _draw_disc(paper, view, owner, view.cell(game.locate(cell)).centre, diameter)
    number, passes = 0, []
    for before, node in pairwise(nodes):
        if node.move is None or node.move == PASS:
            passes.append(str(number))
        else:
            number, centre = number + 1, view.cell(game.locate(node.move)).centre
            _draw_disc(paper, view, before.position.side, centre, diameter, str(number))
    for square in view.squares(game.winning_cells(end)):
        paper.circle(view.cell(square).centre, view.pitch * 0.96, INK, view.pitch * 0.07)
    passed = _("Pass after move {numbers}").format(numbers=", ".join(passes)) if passes else ""
    _draw_foot(paper, foot, wording.ending(record, end), [record.event, record.date, passed])
    return paper.png()


def _page(
    record: Record, view: BoardView, position: Position, aspect: float
) -> tuple[Paper, Box, Box]:
    """Head a page with the players. Returns it, the board's room, and the room below that."""
    board_height = round((WIDTH - 2 * MARGIN) * aspect)
    paper = Paper(WIDTH, MARGIN + HEADING + board_height + FOOT + MARGIN // 2)
    heading, rest = paper.bounds.inset(MARGIN).cut_top(HEADING - 16, 16)
    for side, half in zip(Side, heading.columns(2, 24), strict=True):
        disc, name = half.cut_right(48, 12) if side else half.cut_left(48, 12)
        count = str(position.discs(side).bit_count()) if record.game.scores_in_discs else ""
        _draw_disc(paper, view, side, disc.centre, 48, count)
        words = record.names[side] or _(record.game.side_names[side])
        paper.text(words, name, NAME, INK, RIGHT if side else LEFT)
    room, foot = rest.cut_top(board_height, 16)
    return paper, room, foot._replace(height=FOOT - 16)


def _draw_foot(paper: Paper, foot: Box, state: str, details: list[str]) -> None:
    upper, lower = foot.rows(2)
    paper.text(state, upper, NAME, INK, CENTRE)
    paper.text("  ·  ".join(filter(None, details)), lower, theme.SMALL, GREY, CENTRE)


def _draw_grid(paper: Paper, view: BoardView) -> None:
    """Where moves are columns, they are numbered, and rows have no label."""
    cells = view.cells
    for column in range(view.columns):
        above = view.cell((column, 0))._replace(y=cells.y - COORDINATES, height=COORDINATES - 4)
        label = str(column + 1) if view.round_cells else ascii_lowercase[column]
        paper.text(label, above, theme.STRONG, GREY, CENTRE)
        paper.fill(Box(above.x - 0.5, cells.y, 1, cells.height), GREY, 0)
    for row in range(view.rows):
        beside = view.cell((0, row))._replace(x=cells.x - COORDINATES, width=COORDINATES - 4)
        paper.text("" if view.round_cells else str(row + 1), beside, theme.STRONG, GREY, CENTRE)
        paper.fill(Box(cells.x, beside.y - 0.5, cells.width, 1), GREY, 0)
    paper.outline(cells.inset(-1.5), INK, 3, 3)
    if view.columns == view.rows == 8:
        for square in ((2, 2), (2, 6), (6, 2), (6, 6)):
            paper.circle(view.cell(square)[:2], 8, INK)


def _draw_disc(
    paper: Paper, view: BoardView, side: Side, centre: Point, diameter: float, label: str = ""
) -> None:
    """Flat and outlined, so that it prints in black and white too."""
    colour = view.materials[side].colour
    paper.circle(centre, diameter, INK)
    paper.circle(centre, diameter - 3, theme.WHITE if min(colour) > 220 else colour)
    style = theme.Style(diameter * 0.42, bold=True)
    ink = INK if side else theme.WHITE
    paper.text(label, Box.around(centre, diameter, diameter), style, ink, CENTRE)
