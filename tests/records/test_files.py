import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from othello_arena.errors import UserError
from othello_arena.games.game import GAMES, Outcome, Side
from othello_arena.games.rules import PASS
from othello_arena.jit.cancel import Cancel, CancelledError
from othello_arena.records import files
from othello_arena.records.files import FORMATS, read_file, read_games, write_games
from othello_arena.records.record import Record
from tests.records.samples import random_game

AWKWARD = st.lists(st.sampled_from([*"[]()\\\"';{}%#*“”é山 a", '"]', "(;GM[", '[White "', "1-0"]))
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


@pytest.mark.parametrize("format", ["ggf", "pgn", "sgf"])
@given(data=st.data())
def test_everything_survives_a_round_trip(format, data):
    games = data.draw(collections([id for id in GAMES if format != "sgf" or "othello" in id]))
    assert read_games(write_games(games, format)) == (games, [])


@given(collections(list(GAMES)))
def test_starts_and_moves_survive_a_transcript(games):
    def essence(record):
        return record.start, [move for move in record.moves if move != PASS]

    text = write_games(games, "transcript")
    back, problems = read_games(text, games[0].game)
    assert (list(map(essence, back)), problems) == (list(map(essence, games)), [])
    assert text == text.lower()
    assert len(text.splitlines()) == len(games)


def assert_reads_or_explains(data):
    try:
        found, messages = read_games(data)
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


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_bad_game_is_named_and_the_others_load(format, newline):
    text = write_games(read_games("f5d6c3\nf5f6e6\nf5f4e3").records, format)
    text = "\ufeffClub games, 2024\n" + text.replace("e6", "h8").replace("E6", "H8")
    found, (problem,) = read_games(text.replace("\n", newline).encode())
    assert write_games(found, "transcript") == "f5d6c3\nf5f4e3\n"
    assert problem.startswith("Game 2")
    assert problem.endswith("move 3: h8 is illegal here.")


@pytest.mark.parametrize(
    ("data", "message"),
    [(b"", "No games"), (b"Dear diary", "No games"), (b"GIF89a\0\0;", "not a game file")],
)
def test_a_file_without_games_is_refused(data, message):
    with pytest.raises(UserError, match=message):
        read_games(data)


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-be"])
def test_notepads_unicode_is_read(encoding):
    text = '[Black "黒田"]\r\n1. f5 d6 *\r\n'
    assert read_games(text.encode(encoding)) == read_games(text)


def test_the_limits_are_kept(tmp_path, monkeypatch):
    with (tmp_path / "huge.txt").open("wb") as file:
        file.truncate(files.MAX_BYTES + 1)
    with pytest.raises(UserError, match="at most 128 MB"):
        read_file(tmp_path / "huge.txt")
    monkeypatch.setattr(files, "MOST_GAMES", 2)
    with pytest.raises(UserError, match="at most 2 games"):
        read_games("f5\n" * 3)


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
