import pytest

from othello_arena.games import text_line
from othello_arena.games.game import GAMES
from othello_arena.games.notation import board_string
from othello_arena.games.rules import PASS
from othello_arena.records.files import read_games
from tests.records.samples import WIPE_OUT, WITH_PASS, random_game, transcripts

GRID = "----\nXXX-\n-XO-\n----\n"
BOARD = "----xxx--xo----- o"


@pytest.mark.parametrize(
    "text",
    [
        "Ｆ５ｆ６ｅ６ｆ４ｅ３",
        "f5;f6;e6;f4;e3",
        "f5 f6; e6 f4; e3",
        "f5\tf6、e6→f4ーe3",
        "f5f6e6f4e3; c5:+2; g5:-4",
        "f5f6e6f4e3; better than g5 g6",
        "f5\nf6\ne6\nf4\ne3\n",
        "f5 f6\ne6 f4\ne3",
        "1. f5 f6\n2. e6 f4\n\n3. e3",
        "1. f5 f6\n# the diagonal\n2. e6 f4\n3. e3 *",
        "1,f5\n2,f6\n3,e6\n4,f4\n5,e3",
        "1. Black f5\n2. White f6\n3. Black e6\n4. White f4\n5. Black e3",
        "Round 3, table B2\n----------\nf5f6e6f4e3 33-31\n",
        "第1局 山田 対 佐藤\n●f5 ○f6 ●e6 ○f4 ●e3",
        "Game 1: f5f6e6f4e3",
        "Al v Bo: f5f6e6f4e3",
        "f5f6e6f4e3 Cow",
        'id,winner,moves\n1056798,-1,"f5f6e6f4e3"',
        "// mine\nf5 f6 {not d6} e6! f4 (the usual) e3?! % done",
        "【棋譜】f5f6e6f4e3",
        "棋譜はf5f6e6f4e3です。",
        "「牛定石」ｆ５ｆ６ｅ６ｆ４ｅ３（基本形）",
        "[Final] f5f6e6f4e3",
        "Cow (f5f6e6f4e3)",
        "Game #2: f5f6e6f4e3",
        "#2 f5f6e6f4e3",
        "Win rate 55%: f5f6e6f4e3",
        "Ann #othello f5f6e6f4e3 #club",
        "Table B2: f5f6e6f4e3",
        "B2: f5 f6 e6 f4 e3",
        "Table A1 f5f6e6f4e3",
        "C3PO v R2D2 f5f6e6f4e3",
        "Game 1 -- f5f6e6f4e3 -- Cow",
        "a3f9c2e1b7,-1,f5f6e6f4e3",
        "2025-03-09;Ann;Bob;f5f6e6f4e3;33-31",
        "F5f6E6f4E3   X-square",
        "f5f6e6f4e3\tNo-Kung",
        "f5f6e6f4e3 by Al",
        "f5f6e6f4e3 (c5)",
        "f5f6e6f4e3 c5 looks best",
        "f5f6e6f4e3 then c5 is usual",
        "f5 f6 e6 f4 e3, c5 is next",
        "f5f6e6f4e3 次はc5",
        "f5f6e6f4e3\nc5 looks best here",
        "f5f6e6f4e3\nc5 c4 is the main line",
        "f5f6e6f4e3\nBetter: c5 c4",
        "f5f6e6f4e3\nc5 or d6 would do",
        "f5f6e6f4e3\n白c5が最善",
        "f5f6e6f4e3\n4手目 f4が悪手",
        "f5 is the usual first move\nf5f6e6f4e3",
        "f5\nf6\ne6\nf4\ne3\nc5 looks best here",
        "f5 first move\nf6 the diagonal\ne6 as usual\nf4 as usual\ne3 the cow",
        "f5\nf6 Diagonal\ne6\nf4\ne3 Cow",
        "1手目 f5\n2手目 f6\n3手目 e6\n4手目 f4\n5手目 e3",
        "第1手 黒 F5\n第2手 白 F6\n第3手 黒 E6\n第4手 白 F4\n第5手 黒 E3",
        "先手：f5\n後手：f6\n先手：e6\n後手：f4\n先手：e3",
        "Move 1: f5\nMove 2: f6\nMove 3: e6\nMove 4: f4\nMove 5: e3",
        "Black plays f5\nWhite plays f6\nBlack plays e6\nWhite plays f4\nBlack plays e3",
        "1. Ann f5\n2. Bob f6\n3. Ann e6\n4. Bob f4\n5. Ann e3",
        "Ann: f5\nBob: f6\nAnn: e6\nBob: f4\nAnn: e3",
        "Black played f5\nWhite played f6\nBlack played e6\nWhite played f4\nBlack played e3",
        "初手 f5\n2手目 f6\n3手目 e6\n4手目 f4\n5手目 e3",
        "一手目 f5\n二手目 f6\n三手目 e6\n四手目 f4\n五手目 e3",
        "f5\nf6 the diagonal opening\ne6 as in the books\nf4\ne3",
        "[My game](https://example.org/?q=f5f6e6f4e3)",
        "f5f6e6f4e3 A",
        "1. f5 f6\nThe diagonal opening.\n2. e6 f4 as usual\n3. e3",
        "No,Black,White\n1,f5,f6\n2,e6,f4\n3,e3,",
        "| 1 | f5 | f6 |\n| 2 | e6 | f4 |\n| 3 | e3 | |",
        "①f5②f6③e6④f4⑤e3",
        "Bf5 Wf6 Be6 Wf4 Be3",
        "+f5-f6+e6-f4+e3: +00 10",
        "1. f5 +0.0 1.5s f6 -6 2s 2. e6 f4 3. e3",
        "https://example.org/board.html?f5f6e6f4e3&start_move=3",
        "See https://example.org/v2/a1/?id=77&moves=F5%20F6%20E6%20F4%20E3#top",
        "f5f6e6f4e3 https://example.org/game/c4c3",
        "56 66 65 46 35",
        "56,66,65\n46,35",
        "56\n66\n65\n46\n35",
        "5666654635",
        "Cow: 56-66-65-46-35",
        "(5,6) (6,6) (6,5) (4,6) (3,5)",
        "2024\n12\nAnn 1523\nf5f6e6f4e3\n34 30\n33-31",
    ],
)
def test_one_game_however_it_is_typed(text):
    assert transcripts(text) == (["f5f6e6f4e3"], [])


@pytest.mark.parametrize(
    ("text", "games"),
    [
        ("f5d6\nf5f6\nf5", ["f5d6", "f5f6", "f5"]),
        ("f5f6\ne6f4\nc4c3\n", ["f5f6", "e6f4", "c4c3"]),
        ("1. f5 d6\n2. c3\n1. c4 e3\n2. f6", ["f5d6c3", "c4e3f6"]),
        ("1. f5d6\n2. f5f6\n3. c4c3", ["f5d6", "f5f6", "c4c3"]),
        ("First\nf5d6\nc3\nSecond\nc4\ne3", ["f5d6c3", "c4e3"]),
        ("e6f4e3\nf6g5d6\ne7f5c5\nc4c3", [WIPE_OUT, "c4c3"]),
        (
            "\n".join(WITH_PASS.format("--")[at:][:2] for at in range(0, 20, 2)),
            [WITH_PASS.format("")],
        ),
        (f"{BOARD}\n{BOARD} a1\nf5", [BOARD, f"{BOARD} a1", "f5"]),
        (f"{BOARD}; A1:+2; A3:-4;", [BOARD]),
        (f"{GRID}White to move\na1", [f"{BOARD} a1"]),
        ("4453\n4 4 5 3\n4,4,5,3\n1. 4 4\n2. 5 3\nGame 5: 4453\n4453 -2\n4453; mine", ["4453"] * 7),
        ("Final: f5d6c3\nGame #2: f5f6e6\n# Game 3: c4c3", ["f5d6c3", "f5f6e6"]),
        ("First turn: f5 d6\nSecond turn: c3 d3\nThird turn: c4", ["f5d6c3d3c4"]),
        ("1. f5d6c3\n2. c4e3f6", ["f5d6c3", "c4e3f6"]),
        ("f5\nd6\nc3\n\ne6\nf6\nf5", ["f5d6c3", "e6f6f5"]),
        ("C4c3D3c5B2   X-square\nC4c3   Diagonal", ["c4c3d3c5b2", "c4c3"]),
        ("f5d6\n4453\n1. 4 4\n2. 3\nstart\nc4", ["f5d6", "4453", "443", "start", "c4"]),
        ("4\n44\n445\n4453", ["4", "44", "445", "4453"]),
        (f"{BOARD};A1B1", [f"{BOARD} a1b1"]),
        (f"{BOARD}; a1", [BOARD]),
        (f"{BOARD} a1:+2 a3:-4", [BOARD]),
        (f"{BOARD} a1 is best", [BOARD]),
        (f"{BOARD}\nAnswer: a1 b1", [BOARD]),
        (f"{BOARD}\nMoves: a1 b1", [f"{BOARD} a1b1"]),
        (f"{BOARD}\n1. a1 b1", [f"{BOARD} a1b1"]),
        ("2024 club night\n４４５３", ["4453"]),
    ],
)
def test_where_one_game_ends_and_the_next_begins(text, games):
    assert transcripts(text) == (games, [])


@pytest.mark.parametrize(
    ("text", "games", "problem"),
    [
        ("f5d6\na1b2\nf5f6", ["f5d6", "f5f6"], "Game 2 (line 2): move 1: a1 is illegal"),
        ("f5d6\nz9c3\nf5f6", ["f5d6", "f5f6"], "Game 2 (line 2): move 1: 'z9' is not"),
        ("f5d6\nf5xxc3\nf5f6", ["f5d6", "f5f6"], "Game 2 (line 2): move 2: 'xxc3' is not"),
        ("1. f5 d6\n2. a1 d3\nf5f6", ["f5f6"], "Game 1 (line 1): move 3: a1 is illegal"),
        ("f5\nd6\nc3\nd6\nc4", [], "move 4: d6 is illegal"),
        ("f5 d6 oops c3 d3", [], "move 3: 'oops' is not"),
        ("f5 d6 oops c3", [], "move 3: 'oops' is not"),
        ("f5d6c", [], "move 3: 'c' is not"),
        ("f5d6ccc", [], "move 3: 'ccc' is not"),
        ("f5 d6 z9 Tiger", [], "move 3: 'z9' is not"),
        ("f5d6あc3", [], "move 3: 'あ' is not"),
        ("f5 xx d3 c3", [], "move 2: 'xx' is not"),
        ("f5\nd6\nc33\nd3", [], "move 4: '3' is not"),
        ("Ann: f5\nBob: d6\nAnn: a1\nBob: d3", [], "move 3: a1 is illegal"),
        ("1. f5\n2. d6\n3. a1 was my move", [], "move 3: a1 is illegal"),
        ("f5d6c3 ; othello6", [], "move 1: f5 is illegal"),
        ("1. f5\n2. d6\n3. cc", [], "move 3: 'cc' is not"),
        ("f5d6\nGame 2: a1b2", ["f5d6"], "Game 2 (line 2): move 1: a1 is illegal"),
        ("f5d6\nf5a1 Tiger", ["f5d6"], "Game 2 (line 2): move 2: a1 is illegal"),
        ("56 64 11 34", [], "move 3: a1 is illegal"),
        ("44x53", [], "move 3: 'x' is not"),
        ("4 4 q 5 3", [], "move 3: 'q' is not"),
        ("c2d2e5b3", [], "a game of Othello 6×6 (--game othello6)"),
        ("4453\n4444444", ["4453"], "Game 2 (line 2): move 7: column 4 is full"),
        (f"{BOARD[1:]}\nf5", ["f5"], "Game 1 (line 1): Othello takes 64 cells"),
        (GRID, [], "side to move"),
        ("f5" * 6000 + "\nf5", ["f5"], "Game 1 (line 1): a line is at most"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_slip_is_reported_and_never_skipped(text, games, problem):
    found, (message,) = transcripts(text)
    assert found == games
    assert problem in message


@pytest.mark.parametrize(
    "text",
    [
        "4, 5, 5, 6, 6, 3",
        "4 5 5 6 6 3",
        "4;5;5;6;6;3",
        "4-5-5-6-6-3",
        "４、５、５、６、６、３",
        "45 56 63",
        "455 663",
        "455663 11",
        "455663 -2",
        "455663\t0",
        "455663 11 120394 512",
        "455663; 11",
        "455663 # 44",
        "17,1,455663",
        "3. 455663",
        "1. 4 5 2. 5 6 3. 6 3",
        "1手目 4\n2手目 5\n3手目 5\n4手目 6\n5手目 6\n6手目 3",
        "Red 4 Yellow 5 Red 5 Yellow 6 Red 6 Yellow 3",
        "Connect 4: 455663",
        "【棋譜】455663",
        "Game #12: 455663 Ann v Bob",
        "12 March 2025\nRound 12\nAnn 1523\n455663\n12 games so far\n1-0",
        "https://example.org/en/?pos=455663",
        "d1 e1 e2 f1 f2 c1",
        "1. D1 E1\n2. E2 F1\n3. F2 C1",
        "d e e f f c",
        "DEEFFC",
        "col 4, col 5, col 5, col 6, col 6, col 3",
        "4列 5列 5列 6列 6列 3列",
    ],
)
def test_one_game_of_connect_however_it_is_typed(text):
    assert transcripts(text, "connect4") == (["455663"], [])


@pytest.mark.parametrize(
    ("chosen", "text", "id"),
    [
        ("othello", "d1 e1 e2 f1", "connect4"),
        ("connect4", "56 64 33 34", "othello"),
        ("connect4", "33 ; connect3", "connect3"),
        ("othello", "Connect Three: 33", "connect3"),
        ("othello6", "f5d6 ; othello", "othello"),
        ("othello6", "Othello: c2d2", "othello6"),
        ("othello", "Othello 6x6: c2d2", "othello6"),
        ("othello", "start ; othello4", "othello4"),
        ("othello6", "f5d6c3", "othello"),
        ("connect3", BOARD, "othello4"),
    ],
)
def test_a_line_that_tells_its_game_is_read_as_that_game(chosen, text, id):
    (record,), problems = read_games(text, GAMES[chosen])
    assert (record.game.id, problems) == (id, [])


@pytest.mark.parametrize("chosen", ["othello", "connect4"])
def test_the_shortcut_for_plain_lines_agrees_with_the_grammar(chosen, rng, monkeypatch):
    othello, connect = GAMES["othello"], GAMES["connect4"]
    lines = []
    for label in ["", "7,-1,", "Game 3: ", '12,"Ann Lee",', "山田 ", "1. ", "Black 33\t"]:
        for remark in ["", " 33-31", ",Bob,1520", " was close", " 虎定石"]:
            moves, positions = random_game(othello, rng)
            cells = [othello.move_name(move) for move in moves if move != PASS]
            columns = "".join(map(connect.move_name, random_game(connect, rng)[0]))
            board = board_string(othello, positions[-2])
            lines += [label + "".join(cells) + remark, " ".join(cells), f"{columns} -2"]
            lines += [f"{board}; {cells[-1]}:+2;", f"{board} {cells[-1]}"]
    expected = (read_games("\n".join(lines), GAMES[chosen]).records, [])
    assert len(expected[0]) == len(lines)
    monkeypatch.setattr(text_line, "_plain_line", lambda _text, _game: None)
    assert read_games("\n".join(lines), GAMES[chosen]) == expected


def test_each_bare_game_of_a_mixed_list_is_read_or_named():
    games, problems = transcripts("f5d6c3\nc2d2e5\nc4d2d1\n4453\n", "connect4")
    assert games == ["f5d6c3", "4453"]
    assert [problem.number for problem in problems] == [2, 3]


def test_bare_moves_are_of_the_game_that_was_asked_for():
    assert read_games("a2a1", GAMES["othello4"]).records[0].game.id == "othello4"
    assert read_games("33", GAMES["connect3"]).records[0].game.id == "connect3"
    assert read_games("f5d6", GAMES["connect4"]).records[0].game.id == "othello"
