import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from othello_arena.errors import UserError
from othello_arena.games.game import GAMES, Outcome, Side
from othello_arena.games.rules import PASS
from othello_arena.jit.cancel import Cancel, CancelledError
from othello_arena.records import files
from othello_arena.records.decoding import decode
from othello_arena.records.files import (
    FORMATS,
    read_file,
    read_games,
    read_last_position,
    write_games,
)
from othello_arena.records.record import Record
from tests.records.samples import WITH_PASS, random_game

AWKWARD = st.lists(
    st.sampled_from([*"[]()\\\"';{}%#*“”é山 a", '"]', "é]B[", "(;GM[", '[White "', "1-0"])
)
NAMES = (st.text(st.characters(categories="LNPS")) | AWKWARD.map("".join)).map(str.strip)
NAMES = NAMES.filter(lambda name: name not in ("?", "-", "???"))
DATES = st.just("") | st.builds(
    lambda date, length: date.isoformat()[:length], st.dates(), st.sampled_from([4, 7, 10])
)


@st.composite
def records(draw, game):
    moves, positions = random_game(game, np.random.default_rng(draw(st.integers(0, 2**32))))
    first = draw(st.just(0) | st.integers(0, len(moves)))
    last = draw(st.just(len(moves)) | st.integers(first, len(moves)))
    resignations = [None, *(Outcome(winner, 0, resigned=True) for winner in (*Side, None))]
    outcome = game.outcome(positions[last]) or draw(st.sampled_from(resignations))
    names, date, event = (draw(NAMES), draw(NAMES)), draw(DATES), draw(NAMES)
    return Record(game, positions[first], tuple(moves[first:last]), outcome, names, date, event)


def collections(ids):
    return st.sampled_from(ids).flatmap(
        lambda id: st.lists(records(GAMES[id]), min_size=1, max_size=3)
    )


def mixed(ids):
    games = st.sampled_from([GAMES[id] for id in ids]).flatmap(records)
    return st.lists(games, min_size=1, max_size=3)


def essence(record):
    """What a transcript keeps."""
    return record.game, record.start, [move for move in record.moves if move != PASS]


CHOSEN = st.sampled_from(list(GAMES.values()))


@pytest.mark.parametrize("format", ["ggf", "pgn", "sgf"])
@given(data=st.data(), chosen=CHOSEN)
def test_everything_survives_a_round_trip_whatever_game_is_chosen(format, data, chosen):
    games = data.draw(mixed(FORMATS[format].games))
    assert read_games(write_games(games, format).encode(), chosen) == (games, [])


@pytest.mark.parametrize("format", ["ggf", "pgn", "sgf"])
def test_a_last_pass_survives(format):
    games = read_games(WITH_PASS.format("--")[:-2]).records
    assert games[0].moves[-1] == PASS
    assert read_games(write_games(games, format)) == (games, [])


@given(mixed(GAMES), CHOSEN)
def test_a_transcript_that_names_its_games_survives_whatever_game_is_chosen(games, chosen):
    is_mixed = len({record.game for record in games}) > 1
    text = write_games(games, "transcript", named=None if is_mixed else True)
    back, problems = read_games(text, chosen)
    assert (list(map(essence, back)), problems) == (list(map(essence, games)), [])


@given(collections(list(GAMES)))
def test_bare_moves_survive_in_their_own_game(games):
    text = write_games(games, "transcript", named=False)
    back, problems = read_games(text, games[0].game)
    assert (list(map(essence, back)), problems) == (list(map(essence, games)), [])
    assert text == text.lower()
    assert len(text.splitlines()) == len(games)


TITLES = ["", "Club night, 9 March 2025", "Round 3, table B2", "第1局 山田 対 佐藤", "-" * 20]
LABELS = ["", "Game #2: ", "【棋譜】", "Ann v Bob: ", "Final (55%): ", "第3局：", "Table A1: "]
REMARKS = ["", " Tiger", "  X-square", " 33-31", " # or f4", " ; f4:+2", " (f4 next)", " 黒の勝ち"]
NOTES = ["", "f4 looks best here", "Thanks for playing!", "f4が最善", "% f5d6", "Best move: h8"]


@pytest.mark.parametrize("format", FORMATS)
def test_a_label_or_remark_around_a_game_never_changes_it(format, game, rng):
    if game.id not in FORMATS[format].games:
        with pytest.raises(UserError, match="SGF cannot hold Connect"):
            write_games([Record(game, game.start)], format)
        return
    for _ in range(40):
        moves, positions = random_game(game, rng)
        first = rng.choice([0, 0, rng.integers(len(moves))])
        last = rng.integers(min(first + 4, len(moves)), len(moves) + 1)
        record = Record(game, positions[first], tuple(moves[first:last]))
        title, label, remark, note = map(rng.choice, (TITLES, LABELS, REMARKS, NOTES))
        written = write_games([record], format, named=False).strip()
        back, problems = read_games(f"{title}\n{label}{written}{remark}\n{note}", game)
        assert (list(map(essence, back)), problems) == ([essence(record)], [])


def assert_reads_or_explains(data, game=files.OTHELLO):
    try:
        found, messages = read_games(data, game)
    except UserError as error:
        found, messages = [], [str(error)]
    assert found or messages
    assert all(message.count("\n") == 0 for message in messages)
    for record in found:
        position = record.start
        for move in record.moves:
            position = record.game.play(position, move)


@given(st.binary() | st.text() | st.binary().map(lambda tail: b"\x14\x18\1\1" + bytes(12) + tail))
def test_any_bytes_give_games_or_a_clear_error(data):
    assert_reads_or_explains(data)


@pytest.mark.parametrize("format", FORMATS)
@settings(max_examples=25)
@given(collections(["othello", "othello4"]), st.randoms(use_true_random=True))
def test_a_damaged_file_gives_games_or_a_clear_error(format, games, chance):
    data = bytearray(write_games(games, format).encode())
    for _ in range(12):
        at = chance.randrange(len(data) + 1)
        data[at : at + chance.randrange(3)] = chance.choice(
            [b"", *(bytes([b]) for b in b'[]();:\\"\n 09-x\xff')]
        )
        assert_reads_or_explains(bytes(data))


PIECES = (
    "f5~d6~c3~f5d6c3~a1~z9~--~pass~パス~4~44~4453~56~64~1.~2.~12~0~1手目~Black~white~X~O~b~w~"
    ";~:~#~%~//~(~)~{~}~[~]~|~,~-~+~*~.~●~○~①~²~٣~\ufffd~start~Game~is~to move~白番~connect3~"
    " ~ ~ ~\n~\n~\t~a b c d~----~-xo-~-----ox--xo-----~1|2|3|4~x o - -\n~"
    '[Black "~"]~(;GM[2]~;B[~RE[~{"moves":~http://a/?pos='
)


def test_any_mixture_of_the_grammars_pieces_gives_games_or_a_clear_error():
    chance = random.Random(2027)
    for _ in range(1500):
        text = "".join(chance.choices(PIECES.split("~"), k=chance.randrange(1, 25)))
        assert_reads_or_explains(text, chance.choice(list(GAMES.values())))


@pytest.mark.parametrize("piece", ["(;a[", '[a "', '[a “"', "(;a[]1", '{"a":', "- x ", "1 f5 x "])
def test_a_megabyte_of_unclosed_or_repeated_pieces_is_refused(piece):
    """Each would take hours in quadratic time."""
    try:
        found = read_games(piece * (1_000_000 // len(piece))).records
    except UserError:
        found = []
    assert not found


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_bad_game_is_named_and_the_others_load(format, newline):
    text = write_games(read_games("f5d6c3\nf5f6e6\nf5f4e3").records, format)
    text = "\ufeffClub games, 2024\n" + text.replace("e6", "h8").replace("E6", "H8")
    found, (problem,) = read_games(text.replace("\n", newline).encode())
    assert write_games(found, "transcript") == "f5d6c3\nf5f4e3\n"
    assert problem.startswith("Game 2")
    assert problem.endswith("move 3: h8 is illegal here.")
    assert (problem.number, problem.move) == (2, "h8")
    assert write_games([problem.legal_part], "transcript") == "f5f6\n"


def test_the_legal_part_keeps_its_names_but_not_the_result():
    (), (problem,) = read_games("(;GM[Othello]PB[Ann]RE[+8]B[F5]W[D6]W[C3];)")
    part = problem.legal_part
    assert (len(part.moves), part.names[0], part.outcome, problem.move) == (2, "Ann", None, "c3")
    assert read_games("(;GM[Amazons];)").problems[0].legal_part is None


def test_a_pasted_position_is_the_end_of_the_first_game():
    game, position = read_last_position("----\nXXX-\n-XO-\n----\nWhite")
    assert (game, position) == read_last_position("a2", GAMES["othello4"])
    with pytest.raises(UserError, match="a1 is illegal"):
        read_last_position("f5a1")


@pytest.mark.parametrize(
    ("data", "message"),
    [(b"", "No games"), (b"Dear diary", "No games"), (b"GIF89a\0\0;", "not a game file")],
)
def test_a_file_without_games_is_refused(data, message):
    with pytest.raises(UserError, match=message):
        read_games(data)


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("utf-16", '[Black "黒田"]\r\n1. f5 d6 *\r\n'),
        ("utf-16-be", '[Black "黒田"]\r\n1. f5 d6 *\r\n'),
        ("utf-16-le", "f5d6c3\r\n"),
        ("cp932", "(;GM[2]PB[表]PW[山田太郎];B[f5];W[d6])"),  # the second byte of 表 is a backslash
        ("cp932", "(;GM[2]PB[森]PW[Bob];B[f5])"),
        ("cp932", "Ｆ５Ｄ６Ｃ３\r\n"),
        ("cp1252", '[Black "René"]\n[White "Jürgen"]\n1. f5 d6 *'),
        ("utf-8", "f5d6\n" * 50_000 + "\n" * 60 + '[Black "René"]\n1. f5 d6 *'),
    ],
    ids=lambda value: value[:10],
)
def test_the_usual_encodings_are_read(encoding, text):
    assert "".join(decode([text.encode(encoding)])) == text.replace("\r\n", "\n")
    assert read_games(text[-60:].encode(encoding)) == read_games(text[-60:])


@pytest.mark.parametrize(
    "game",
    ["f5\n", "Game: F5D6\n", "4453\n", "(;GM[Othello];)", '{"moves": "f5"}\n', '[Event "?"] *\n'],
)
def test_too_many_games_are_refused_before_any_is_read(game, monkeypatch):
    monkeypatch.setattr(files, "MAX_GAMES", 100)
    assert len(read_games(game * 100).records) == 100
    monkeypatch.setattr(files, "find_games", None)
    with pytest.raises(UserError, match="at most 100 games"):
        read_games(game * 101)


def test_the_limits_are_kept(tmp_path, monkeypatch):
    with (tmp_path / "huge.txt").open("wb") as file:
        file.truncate(files.MAX_BYTES + 1)
    with pytest.raises(UserError, match="at most 128 MB"):
        read_file(tmp_path / "huge.txt")
    monkeypatch.setattr(files, "MAX_GAMES", 2)
    with pytest.raises(UserError, match="at most 2 games"):
        read_games("f5\nd3\nc4")


def test_reading_can_be_cancelled():
    cancel = Cancel()
    cancel.cancel()
    with pytest.raises(CancelledError):
        read_games("f5d6", cancel=cancel)


@pytest.mark.parametrize(
    ("name", "count", "names", "date", "outcome"),
    [
        ("edax.txt", 1, ("", ""), "", Outcome(Side.FIRST, 2)),
        ("edax.ggf", 1, ("", ""), "", Outcome(Side.FIRST, 2)),
        ("edax.pgn", 1, ("", ""), "2027", Outcome(Side.FIRST, 2)),
        ("edax.sgf", 1, ("", ""), "2027-01-02", Outcome(Side.FIRST, 2)),
        ("playok.pgn", 1, ("black", "white"), "2021-03-11", Outcome(Side.FIRST, 30)),
        ("flyordie.pgn", 1, ("black", "white"), "2025-01-30", Outcome(Side.SECOND, 0, True)),
        ("ggs-archive.ggf", 12, ("Saio1200", "Saio3000"), "2003-12-15", Outcome(None, 0)),
        ("ggs-unusual.ggf", 3, ("james", "anton"), "2000-01-08", Outcome(Side.SECOND, -2)),
        ("WTH_2024.wtb", 2891, ("Urano Kento", "Ohno Tomohiro"), "2024", Outcome(Side.FIRST, 2)),
    ],
)
def test_other_programs_files(public_data, name, count, names, date, outcome):
    found, problems = read_file(public_data / "records" / name)
    assert (len(found), problems) == (count, [])
    assert (found[0].names, found[0].date, found[0].outcome) == (names, date, outcome)
