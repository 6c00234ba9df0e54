import pytest

from othello_arena.coach.game_search import GameSearch
from othello_arena.games.game import GAMES
from othello_arena.games.notation import read_position
from othello_arena.play.archive import Archive, listed
from othello_arena.records.files import read_games
from othello_arena.storage.imported import Imported

PLAYERS = {
    "Anna": "f5d6c3d3c4f4c5b3c2e6",
    "Boris": "f5d6c4d3c3f4f6",
    "Clara": "c4e3f6e6f5",
    "Tamenori": "f5d6c5f4e3",
    "Emil": "f5f6e6f4e3",
    "Fay": "4453",
    "Gus": "4435",
}
TIGERS = ["Anna", "Boris", "Clara"]


@pytest.fixture
def search():
    Imported(pytest.fail).add(
        listed(read_games(moves).records[0]._replace(names=(name, "")), "club")
        for name, moves in PLAYERS.items()
    )
    return GameSearch(Archive(pytest.fail))


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ("", list(PLAYERS)),
        ("TIGER", TIGERS),
        ("虎定石", TIGERS),
        ("ｳｻｷﾞ", ["Tamenori"]),
        ("牛", ["Emil"]),
        ("虎大量", ["Anna"]),
        ("rose bill", ["Anna"]),
        ("tiger boris", ["Boris"]),
        ("tiger emil", []),
        ("tamenori", ["Tamenori", "Anna"]),
        ("f5d6c3d3c4", TIGERS),
        ("F5 D6 C3 D3 C4 clara", ["Clara"]),
        ("d3c3", ["Emil"]),
        ("f5f", ["Emil"]),
        ("f5a1", []),
        ("f5!", []),
        ("pass", []),
        ("443", ["Gus", "Fay"]),
    ],
)
def test_a_query_finds_its_games_with_literal_matches_first(search, query, names):
    assert [entry.first for entry in search.search(query)] == names


def test_the_filters_apply_to_openings_too(search):
    assert search.search("tiger", "connect4") == search.search("tiger", imported=False) == []
    assert [entry.first for entry in search.search("tiger", "othello", True)] == TIGERS


def test_games_are_found_by_a_position(search):
    game = GAMES["othello"]
    found = search.reaching(game, read_position(game, "c4e3f6e6f5c5"))
    assert [entry.first for entry in found] == ["Anna", "Boris"]
