"""Boards on one line or a row a line, and score sheets."""

from itertools import batched

import pytest

from othello_arena.games.rules import PASS
from tests.records.samples import random_game, transcripts

ROWS = ["--------", "--------", "--x-----", "---xx---", "---oxx--", "---o----", *["--------"] * 2]
CELLS = "".join(ROWS)
BOARD = f"{CELLS} o"
"""After f5 d6 c3."""
SHEET = [[0] * 8, [0] * 8, [0, 0, 3, 4, 0, 0, 0, 0], [0, 0, 5, "o", "x", 6, 0, 0]]
SHEET += [[0, 0, 0, "x", "o", 1, 0, 0], [0, 0, 0, 2, 0, 0, 0, 0], [0] * 8, [0] * 8]


def drawn(marks="xo-", between="", row="{cells}"):
    rows = (between.join(cells.translate(str.maketrans("xo-", marks))) for cells in ROWS)
    return "\n".join(row.format(n=n, cells=cells) for n, cells in enumerate(rows, 1))


def sheet(between, row="{cells}", blank=".", discs="XO"):
    names = {0: blank, "x": discs[0], "o": discs[1]}
    rows = (between.join(f"{names.get(cell, cell):>2}" for cell in cells) for cells in SHEET)
    return "\n".join(row.format(n=n, cells=cells) for n, cells in enumerate(rows, 1))


def with_margin(text, number, margin):
    lines = text.split("\n")
    lines[number] += margin
    return "\n".join(lines)


@pytest.mark.parametrize(
    "text",
    [
        f"{CELLS}O",
        f"{CELLS}\nWhite",
        f"{CELLS}\n\nO; D3:+0",
        f"White to move\n{CELLS}",
        f"White to move\nProblem 1\n{drawn()}",
        f"{drawn()}\nDiscs: 5-2\n% a remark\nWhite",
        f"{drawn('XO-', ' ', '{cells} {n}')}\na b c d e f g h\nO to move",
        drawn("●○＋", row="{n}{cells}").translate(str.maketrans("12345678", "一二三四五六七八"))
        + "\n白番",
        f"O {CELLS}",
        f"Problem 3 (white to play): {CELLS}",
        f"#40 {CELLS} O % number one",
        f"{CELLS} O # d3",
        f"{CELLS} O +10",
        f"{CELLS};White",
        f"{CELLS} % white to move",
        f"7,{CELLS},O,-4",
        f"{CELLS} 白番",
        f"{CELLS.replace('x', 'b').replace('o', 'w')} w",
        f"{'/'.join(ROWS)} w",
        f"{' '.join(CELLS)} O",
        f"https://example.org/?board={CELLS}&turn=white",
        f"{drawn()}\nO",
        f"{drawn('BW.', ' ')}\nTurn: White",
        f"Title\n--------\n{drawn('XO.', ' ')}\n--------\nWhite's turn",
        f"手番：白\n{drawn('●○・')}",
        f"＋ＡＢＣＤＥＦＧＨ\n{drawn('●○＋', row='{n}{cells}')}\n次は白",
        f"{drawn('⚫⚪🟩')}\n⚪ to move",
        f"{drawn('XO ', ' | ', '{n} | {cells} |\n  +---+---+---+---+---+---+---+---+')}\nWhite",
        f"{drawn('XO-', row='{n}|{cells}|{n}')}\nWhite",
        f"{drawn('XO ', ',').replace(' ', '')}\nWhite",
        f"{drawn('XO ', '\t').replace(' ', '')}\nWhite",
        f"{drawn('XO-', "', '", "['{cells}'],")}\nWhite",
        f"{drawn(row='{cells}\n')}\nWhite",
        "\n".join(drawn(row="{n} {cells}").split("\n")[::-1]) + "\nWhite",
        "  A B C D E F G H\n"
        + with_margin(
            with_margin(drawn("*O-", " ", "{n} {cells} {n}"), 1, " O to move"),
            3,
            " O: discs =  2    moves =  4",
        )
        + "\n  A B C D E F G H",
    ],
)
def test_one_board_however_it_is_drawn(text):
    assert transcripts(text) == ([BOARD], [])


@pytest.mark.parametrize("layout", ["{side}\n{board}", "{board}\n{side}", "{board}\n{side}\n"])
@pytest.mark.parametrize("board", [CELLS, drawn()])
def test_each_of_several_boards_gets_its_own_side(layout, board):
    text = "\n".join(layout.format(side=side, board=board) for side in ("White", "Black", "White"))
    assert transcripts(text) == ([BOARD, f"{CELLS} x", BOARD], [])


def test_a_connect_diagram_with_its_column_numbers():
    rows = [". . . . . . ."] * 4 + [". . . Y . . .", ". . . R R . ."]
    text = "\n".join([*rows, "1 2 3 4 5 6 7", "Yellow to move"])
    assert transcripts(text) == (["-" * 31 + "o------xx-- o"], [])


@pytest.mark.parametrize("id", ["othello", "connect4"])
@pytest.mark.parametrize(
    "text",
    [
        "   a  b  c  d  e  f  g  h\n" + sheet("|", "{n} |{cells}|", " ", ("##", "()")),
        sheet(" "),
        sheet(" ", "{n} {cells} {n}", "-", "●○"),
        sheet(",", blank="", discs=("", "")).replace(" ", ""),
        "\tA\tB\tC\tD\tE\tF\tG\tH\n" + sheet("\t", "{n}\t{cells}", "").replace(" ", ""),
        "Ann v Bob\n" + sheet(" │ ", "│ {cells} │\n├────┼────┼────┼────┤", ""),
    ],
)
def test_a_score_sheet_gives_its_game(text, id):
    assert transcripts(text, id) == (["f5d6c3d3c4f4"], [])


@pytest.mark.parametrize("between", [" ", ",", "|"])
def test_any_game_reads_back_from_its_score_sheet(between, game, rng):
    """Spaces leave no room for a blank, so that sheet marks its empty cells."""
    for _ in range(5):
        moves = [move for move in random_game(game, rng)[0] if move != PASS]
        fields = dict.fromkeys(game.cells, ".") | {cell: n for n, cell in enumerate(moves, 1)}
        if game.id != "othello4" and len(moves) == game.empty_count(game.start):
            fields = {cell: "" if field == "." else field for cell, field in fields.items()}
        rows = batched(map(str, fields.values()), game.columns, strict=True)
        text = "\n".join(map(between.join, rows))
        assert transcripts(text) == (["".join(map(game.move_name, moves))], [])


def test_a_score_sheet_as_a_spreadsheet_saves_it():
    rows = ["2.0,9.0,10.0,5.0", "1.0,,,4.0", "8.0,,,7.0", "12.0,11.0,3.0,6.0"]
    text = "\n".join(["Club night,,,", ",,,", *rows, ",,,"])
    assert transcripts(text) == (["a2a1c4d2d1d4d3a3b1c1b4a4"], [])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CELLS, "the side to move is missing"),
        (f"{drawn()}\nBlack: Ann", "the side to move is missing"),
        (f"{CELLS[1:]} O", "takes 64 cells, and this board has 63"),
        (f"*{CELLS[1:]} O", "both * and x"),
        (f"{drawn()[:-1]}\nO", "do not make a whole board"),
        (f"{drawn()}\n--------\nO", "do not make a whole board"),
        (sheet(" ").replace("5", "4"), "has move 4 twice"),
        (sheet(" ").replace("5", "."), "has no move 5"),
    ],
)
def test_a_faulty_board_is_reported(text, message):
    games, (problem,) = transcripts(text)
    assert not games
    assert message in problem


@pytest.mark.parametrize("rule", ["-" * 16, "*" * 64, "●○" * 6, "+--" * 8, "**** Game ****"])
def test_decoration_is_not_a_board(rule):
    assert transcripts(f"{rule}\nf5d6\n{rule}") == (["f5d6"], [])


def test_lines_of_spaced_digits_are_not_a_score_sheet():
    text = "4 4 5 3\n1 2 3 4\n4 4 5 5\n3 3 2 1"
    assert transcripts(text) == (text.replace(" ", "").split(), [])
