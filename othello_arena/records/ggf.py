"""GGF, the format of the GGS server and of NBoard."""

from othello_arena.games.game import Side
from othello_arena.records.record import Record

MARKS = {Side.FIRST: "*", Side.SECOND: "O", None: "-"}


def write(record: Record, clock: int) -> str:
    game, start = record.game, record.start
    cells = "".join(MARKS[start.owner(cell)] for cell in game.cells)
    board = f"BO[{game.columns} {cells} {MARKS[start.side]}]"
    return f"(;GM[Othello]TI[{clock // 60}:{clock % 60:02}]TY[{game.columns}]{board};)"
