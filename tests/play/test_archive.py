import pytest
from msgspec.structs import replace

from othello_arena.games.game import GAMES, Outcome, Side
from othello_arena.play.archive import Archive, listed, record_of, subject_of
from othello_arena.play.session import GameSession
from othello_arena.play.starts import with_corners
from othello_arena.records.files import read_games
from othello_arena.storage.analyses import Notes
from othello_arena.storage.history import History
from othello_arena.storage.imported import Imported

OTHELLO = GAMES["othello"]


def record(moves, **fields):
    return read_games(moves).records[0]._replace(**fields)


@pytest.mark.parametrize("winner", [Side.FIRST, Side.SECOND, None])
def test_a_listed_game_comes_back_whole(winner):
    start = with_corners(OTHELLO, 3, Side.SECOND)
    whole = record("f5d6", start=start, outcome=Outcome(winner, 0, True), names=("A [b]", "高梨"))
    assert record_of(listed(whole, "file")) == whole


def test_a_file_is_kept_once_in_its_own_order_and_can_be_removed():
    imported, games = Imported(pytest.fail), [record("f5"), record("f5"), record("4453")]
    old, new = ([listed(game, source) for game in games] for source in ("old", "new"))
    for entries in (old, old, new):
        imported.add(entries)
    assert [replace(entry, row_id=None) for entry in imported.games()] == new + old
    kept = imported.games()[3:]
    assert len({entry.row_id for entry in kept}) == 3
    imported.remove("new")
    assert imported.games() == kept


def test_search():
    games = [
        record("f5d6c3", names=("Takanashi", "Tastet"), event="Paris Open", date="2024-08-31"),
        record("f5f6", names=("Tastet", "Kashiwabara"), date="2023"),
        record("4453"),
    ]
    Imported(pytest.fail).add([listed(game, "club.pgn") for game in games])
    mine = GameSession(OTHELLO, ("human", "engine:level=2"), with_corners(OTHELLO, 1, Side.FIRST))
    mine.resign(Side.FIRST)
    History(pytest.fail).add(mine.record())
    archive = Archive(pytest.fail)

    def found(*question, **named):
        return [record_of(entry) for entry in archive.search(*question, **named)]

    assert found("ＴＡＳＴＥＴ") == found("f5") == games[:2]
    assert found("tastet 2024 paris") == found("F5D6") == games[:1]
    assert found("club", "connect4") == games[2:]
    assert found("", imported=True) == games
    (played,) = found("level 2", imported=False)
    assert (played.start, played.outcome, played.names) == (
        mine.start,
        mine.outcome,
        ("You", "Truffle (level 2)"),
    )


def test_opening_a_file_again_brings_its_new_notes_and_loses_no_old_ones():
    imported = Imported(pytest.fail)

    def notes_after(moves):
        imported.add([listed(record(f'[Event "Club"]\n{moves} *'), "club.pgn")])
        (entry,) = imported.games()
        return subject_of(entry).notes

    assert notes_after("1. f5 d6") is None
    expected = Notes(("f5 f6",), {"f5": "Usual"}, {"f5 f6": "?!"})
    assert notes_after("1. f5 {Usual} d6 (1... f6?!)") == expected
    assert notes_after("1. f5 d6") == expected


def test_an_imported_loss_on_time_stays_one():
    game = record("f5d6")._replace(outcome=Outcome(Side.SECOND, 0, resigned=True, timed_out=True))
    Imported(pytest.fail).add([listed(game, "club.sgf")])
    assert list(map(record_of, Imported(pytest.fail).games())) == [game]
