import pytest

from othello_arena.games.game import GAMES
from othello_arena.records.files import read_games, write_games
from tests.records.samples import WIPE_OUT, WITH_PASS

GRID = "----\nXXX-\n-XO-\n----\n"
BOARD = "----xxx--xo----- o"


def transcripts(text, id="othello"):
    records, problems = read_games(text, GAMES[id])
    return write_games(records, "transcript").splitlines(), problems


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


def test_bare_moves_are_of_the_game_that_was_asked_for():
    assert read_games("a2a1", GAMES["othello4"]).records[0].game.id == "othello4"
    assert read_games("33", GAMES["connect3"]).records[0].game.id == "connect3"
    assert read_games("f5d6", GAMES["connect4"]).records[0].game.id == "othello"
