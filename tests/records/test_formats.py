"""GGF, SGF, PGN and WTHOR as other programs write them."""

import json
import struct

import pytest

from othello_arena.errors import UserError
from othello_arena.games.game import GAMES, Outcome, Side
from othello_arena.records.files import read_file, read_games, write_games
from tests.records.samples import WIPE_OUT, WITH_PASS, transcripts, wthor

WHITE_FIRST = "---------------------------ox------xo--------------------------- o"


def only(text):
    (record,), problems = read_games(text)
    assert not problems
    return record


@pytest.mark.parametrize(
    ("text", "transcript"),
    [
        ("2 (;GM[Othello]TY[8]B[F5/-1.5/0.2]W[d6//3]\nB[Ｃ３];)", "f5d6c3"),
        ("(;GM[Othello]TY[s4r4]B[A2];)", "a2"),
        ("(;GM[Othello]BO[4 ---- -O*- -*O- ---- O]W[A3];)", "-----ox--xo----- o a3"),
        ("(;GM[2]FF[4];B[fe]C[a \\] (;b];W[df](;B[cc])(;B[ce];W[fd]))", "f5d6c3"),
        ("(;GM[2];W[f4])", f"{WHITE_FIRST} f4"),
        ("(;GM[2]SZ[4]AB[a1:b1]PL[B];B[a2])", "xx---ox--xo----- x a2"),
        (
            '[Event "x"]\n1.F5 {best; (by far} D6 $1 (1... f6 (1... f4) 2. e6) ; c5\n2.c3!? *',
            "f5d6c3",
        ),
        ('[Black "a"][White "b"] f5d6c3', "f5d6c3"),
        ('[Event "x"]\n1. f5 d6 2. c3 1-0\n\nThanks for playing', "f5d6c3"),
        ('[FEN "8/8/8/3pP3/3Pp3/8/8/8 w - - 0 1"]\n1... f4', f"{WHITE_FIRST} f4"),
        (f'[FEN "{WHITE_FIRST}"]\nf4', f"{WHITE_FIRST} f4"),
    ],
)
def test_moves_and_starts(text, transcript):
    assert write_games([only(text)], "transcript", named=False) == f"{transcript}\n"


@pytest.mark.parametrize(
    ("text", "winner"),
    [
        ("(;GM[Othello]RE[-64.00:r]B[F5];)", Side.SECOND),
        ("(;GM[2]RE[B+Resign];B[f5])", Side.FIRST),
        ("(;GM[2]RE[Draw];B[f5])", None),
        ('[Result "0-1"] f5', Side.SECOND),
        ('[Event "x"] f5 1-0', Side.FIRST),
    ],
)
def test_an_unfinished_game_keeps_its_stated_result(text, winner):
    assert only(text).outcome == Outcome(winner, 0, resigned=True)


@pytest.mark.parametrize(
    ("text", "outcome", "written"),
    [
        ("(;GM[othello]RE[-127.000]B[F5];)", None, "RE[?]"),
        ("(;GM[Othello]RE[+8.00:l]B[F5];)", None, "RE[?]"),
        ("(;GM[Othello]RE[+8.00:s]B[F5];)", Outcome(Side.FIRST, 8), "RE[+8.000]"),
        ("(;GM[Othello]RE[+20.00:r]B[F5];)", Outcome(Side.FIRST, 20, True), "RE[+20.000:r]"),
        ("(;GM[Othello]RE[+0.00:s]B[F5];)", Outcome(None, 0, True), "RE[+0.000]"),
        ('[Result "22-42"]\n1. f5 d6 2', Outcome(Side.SECOND, -20), "RE[-20.000]"),
        ('[Result "31-30"]\n1. f5', Outcome(Side.FIRST, 2), "RE[+2.000]"),
        ("(;GM[2]RE[W+12];B[f5])", Outcome(Side.SECOND, -12), "RE[-12.000]"),
        ("(;GM[2]RE[Void];B[f5])", None, "RE[?]"),
    ],
)
def test_an_unfinished_game_has_the_stated_score_or_none(text, outcome, written):
    assert only(text).outcome == outcome
    assert written in write_games([only(text)], "ggf")


@pytest.mark.parametrize(("discs", "outcome"), [(40, Outcome(Side.FIRST, 16)), (225, None)])
def test_an_unfinished_wthor_game_has_the_stated_score_or_none(discs, outcome):
    data = bytearray(wthor([56, 64]))
    data[22] = discs
    assert only(bytes(data)).outcome == outcome


def test_sgf_has_no_passes():
    sgf = write_games([only(WITH_PASS.format("--"))], "sgf")
    assert sgf.endswith(";B[a1];W[c1];W[f6])\n")


@pytest.mark.parametrize("chosen", GAMES)
def test_pgn_without_a_variant_is_read_whatever_game_is_chosen(chosen):
    (record,), problems = read_games('[Event "x"]\n1. f5 d6 2. c3 *', GAMES[chosen])
    assert (record.game.id, len(record.moves), problems) == ("othello", 3, [])


@pytest.mark.parametrize(
    ("text", "chosen", "id"),
    [
        ('[Event "x"]\n1. c2 d2', "othello6", "othello6"),
        ('[Event "x"]\n1. 4 4 2. 5', "othello", "connect4"),
        ('[Variant "Connect Four"]\n1. d1 d2', "othello", "connect4"),
        ('[Variant "6x6"]\n1. c2 d2', "othello", "othello6"),
        ('[Variant "XOT"]\n1. f5 d6', "othello", "othello"),
        ('[FEN "4/1pP1/1Pp1/4 b - - 0 1"]\n1. a2', "othello", "othello4"),
    ],
)
def test_which_game_a_pgn_is(text, chosen, id):
    (record,), problems = read_games(text, GAMES[chosen])
    assert (record.game.id, problems) == (id, [])
    assert record.moves


def quest(*steps, **more):
    players = [{"id": "ann", "name": "Ann"}, {"id": "bob"}]
    moves = [step if isinstance(step, dict) else {"t": 800, "m": step} for step in steps]
    position = {"moves": moves, "startPos": ""}
    return {"gtype": "reversi", "players": players, "position": position, **more}


@pytest.mark.parametrize("indent", [None, 2])
def test_othello_quests_game(indent):
    game = quest("f5", "D6", "c3", {"s": "LOSE:RESIGN"}, created="2025-03-09T04:30:13.563Z")
    record = only(json.dumps(game, indent=indent))
    assert (record.names, record.date, len(record.moves)) == (("Ann", "bob"), "2025-03-09", 3)
    assert record.outcome == Outcome(Side.FIRST, 0, resigned=True)


@pytest.mark.parametrize(
    "dump",
    [
        json.dumps,
        lambda games: json.dumps({"games": games}, indent=1),
        lambda games: "\n".join(map(json.dumps, games)),
    ],
)
def test_several_games_in_json(dump):
    passed = quest("d3", "c3", "b3", "b2", "f5", "a3", "a1", "c1", "-", "f6")
    games = [passed, quest("B[ee]", gtype="go9"), {"black": "Al", "moves": "f5d6"}]
    found, (problem,) = transcripts(dump(games))
    assert found == [WITH_PASS.format(""), "f5d6"]
    assert problem == "Game 2: it is a game of 'go9', not of Othello."


def test_formats_may_be_mixed_in_one_file():
    text = (
        'Club night\n1 (;GM[Othello]B[F5];) a draw\nc4c3\n[Black "a"]\n1. d3 c3\n\nThanks to all\n'
        f'[Black "b"]\n1. e6 f6\n(;GM[2];B[e6])\n{json.dumps(quest("c4"))}\n2\nf5f6'
    )
    assert transcripts(text, "connect4") == (["f5", "c4c3", "d3c3", "e6f6", "e6", "c4", "f5f6"], [])


def test_a_finished_game_takes_its_result_from_the_board():
    assert only(f'[Result "0-1"] {WIPE_OUT}').outcome == Outcome(Side.FIRST, 64)


@pytest.mark.parametrize(
    ("written", "date"),
    [
        ("2003.12.15_12:33:18.MST", "2003-12-15"),
        ("2024/3/9", "2024-03-09"),
        ("2024.03.??", "2024-03"),
        ("2024.00.00", "2024"),
        ("947375357", "2000-01-08"),
        ("01/02/2024", ""),
        ("2024-02-30", ""),
    ],
)
def test_dates(written, date):
    assert only(f"(;GM[Othello]DT[{written}];)").date == date


@pytest.mark.parametrize(
    ("tag", "name"),
    [
        ('"Al "Ace" [JP]"', 'Al "Ace" [JP]'),
        ('"a”]b"', "a”]b"),
        ("“Ann”", "Ann"),
        ('"back\\"', "back\\"),
    ],
)
def test_pgn_names_with_quotes(tag, name):
    assert only(f'[Black {tag}]\n[White "w"]\n1. f5 d6 *').names == (name, "w")


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        ("(;GM[Othello]B[F5]B[D6];)", "move 2: d6 is illegal here, as it is White's turn"),
        ("(;GM[Othello]B[F5]W[", "cut short"),
        ("(;GM[Othello]BO[8 --- *];)", "starting position"),
        ("(;GM[Othello]TY[10];)", "size '10'"),
        ("(;GM[Othello]TY[8a]B[F5];)", "'Anti-Othello'"),
        ("(;GM[Othello]TY[s8ar16]B[F5];)", "'Anti-Othello'"),
        ('[Variant "Antireversi"]\n1. f5', "'antireversi'"),
        ('{"moves": ["f5", }', "cut short"),
        ("(;GM[2]PW[能];B[f5];W[d6])".encode("cp932").decode("cp1252"), "save the file as UTF-8"),
        ("(;GM[Amazons];)", "'Amazons'"),
        ("(;GM[1]SZ[19];B[pd])", "'Go'"),
        ("(;GM[2];B[f5];AE[f5])", "changes the board"),
        ("(;GM[2]AB[z9])", "starting position"),
        ('[Event "x"]\n1. f5 (1. d3', "cut short"),
        ('[Event "x"]\n1. e4 e5 2. Nf3', "move 1: e4 is illegal"),
    ],
)
def test_a_game_that_cannot_be_used_spares_the_next(bad, message):
    good = {"[": '[Event "y"]\nf5', "(": "(;GM[Othello]B[F5];)", "{": '{"moves": "f5"}'}[bad[0]]
    records, (problem,) = read_games(f"{bad}\n{good}")
    assert write_games(records, "transcript") == "f5\n"
    assert problem.startswith("Game 1: ")
    assert message in problem


@pytest.mark.parametrize(
    ("players", "tournaments"), [("Wth.jou", "WTH.TRN"), ("WTHOR.JOU", "wthor.trn")]
)
def test_wthor_finds_its_names_beside_it(tmp_path, players, tournaments):
    (tmp_path / "year.wtb").write_bytes(wthor([56, 64, 33]))
    assert read_file(tmp_path / "year.wtb").records[0].names == ("", "")
    (tmp_path / players).write_bytes(wthor(names=2) + struct.pack("20s20s", b"Ann", b"Ren\xe9"))
    (tmp_path / tournaments).write_bytes(wthor(names=1) + struct.pack("26s", b"Open"))
    (record,), _problems = read_file(tmp_path / "year.wtb")
    assert (record.names, record.event, record.date) == (("René", "Ann"), "Open", "2024")
    assert write_games([record], "transcript") == "f5d6c3\n"
    with pytest.raises(UserError, match="only names"):
        read_file(tmp_path / players)


@pytest.mark.parametrize(
    ("data", "problem"),
    [
        (wthor([56], [56, 99]), "Game 2: move 2: '99' is not a move in Othello."),
        (wthor([56], [56])[:-1], "Game 2: the file is cut short here."),
        (wthor([56], count=2**32 - 1), "Game 2: the file is cut short here."),
    ],
)
def test_a_damaged_wthor_file_gives_what_it_can(data, problem):
    records, problems = read_games(data)
    assert (len(records), problems) == (1, [problem])


def test_wthor_of_another_board_is_refused():
    with pytest.raises(UserError, match="8×8"):
        read_games(wthor([56], size=10))


def test_every_wthor_score_matches_its_replayed_game(public_data):
    data = (public_data / "records" / "WTH_2024.wtb").read_bytes()
    for record, discs in zip(read_games(data).records, data[22::68], strict=True):
        assert record.outcome.score == 2 * discs - 64
