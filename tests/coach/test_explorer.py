from collections import Counter, defaultdict

import pytest
from msgspec.structs import replace

from othello_arena.coach.book_values import book_values
from othello_arena.coach.explorer import Collection, Explorer, explore
from othello_arena.coach.opening_names import catalogue
from othello_arena.coach.symmetry import symmetries
from othello_arena.games.game import GAMES, Outcome, Side
from othello_arena.games.notation import read_position
from othello_arena.games.rules import PASS
from othello_arena.play.archive import listed
from othello_arena.play.session import GameSession
from othello_arena.records.files import read_games
from othello_arena.storage.history import History
from othello_arena.storage.imported import Imported
from tests.coach.seeded_games import positions, related_games

OTHELLO, CONNECT4 = GAMES["othello"], GAMES["connect4"]


def entry(moves, winner=None):
    record = read_games(moves).records[0]
    return listed(record._replace(outcome=Outcome(winner, 0, resigned=True)), "file")


def played(moves, game=OTHELLO):
    return {game.move_name(one.move): (one.games, one.points) for one in moves if one.games}


def counted_plainly(records):
    """The results of each (me, opp, move), under every image of it."""
    counts = defaultdict(Counter)
    for record in records:
        for position, move in zip(positions(record), record.moves, strict=False):
            if record.outcome is None:
                result = "unfinished"
            else:
                winner = record.outcome.winner
                result = {position.side: "wins", None: "draws"}.get(winner, "losses")
            views = symmetries(record.game)
            for image in {(*view.image(position)[:2], view.moves[move]) for view in views}:
                counts[image][result] += 1
    return counts


def test_it_agrees_with_a_plain_count_at_every_depth(game, rng):
    records = related_games(game, rng)
    collection = Collection.of(game, [listed(record, "") for record in records])
    counts, seen = counted_plainly(records), Counter()
    for position in {one for record in records[::3] for one in positions(record)}:
        moves = explore(game, position, [collection])
        assert {one.move for one in moves} == set(game.legal_moves(position)) - {PASS}
        for one in moves:
            found = Counter(wins=one.wins, draws=one.draws, losses=one.losses)
            found["unfinished"] = one.unfinished
            assert found == counts[position.me, position.opp, one.move]
            seen += found
    assert seen.keys() >= {"wins", "losses", "unfinished"}
    assert any(PASS in record.moves for record in records) == game.scores_in_discs


def test_images_and_transpositions_are_one_position():
    games = [entry("f5d6c3d3c4f4", Side.SECOND), entry("f5d6c4d3c3f4"), entry("c4e3f6e6f5g6")]
    collection = Collection.of(OTHELLO, games)
    moves = explore(OTHELLO, read_position(OTHELLO, "f5d6c3d3c4"), [collection])
    assert played(moves) == {"f4": (2, 1.5), "b3": (1, 0.5)}
    assert [one.score for one in moves[:3]] == [0.75, 0.5, None]
    assert (moves[0].opening, moves[1].opening.name) == (None, "Aubrey")


def test_twin_moves_share_their_games():
    collection = Collection.of(CONNECT4, [entry("43", Side.FIRST), entry("45"), entry("44")])
    moves = explore(CONNECT4, read_position(CONNECT4, "4"), [collection])
    assert played(moves, CONNECT4) == {"3": (2, 0.5), "5": (2, 0.5), "4": (1, 0.5)}
    assert [CONNECT4.move_name(move) for move in moves[0].twins] == ["3", "5"]


def test_connect_four_has_its_book_s_exact_values():
    moves = explore(CONNECT4, CONNECT4.start, [])
    values = {CONNECT4.move_name(one.move): one.value for one in moves}
    assert values == {"1": -2, "2": -1, "3": 0, "4": 1, "5": 0, "6": -1, "7": -2}
    assert next(iter(values)) == "4"


def test_a_game_without_a_book_has_no_values():
    game = GAMES["othello4"]
    assert [one.value for one in explore(game, game.start, [])] == [None] * 4


@pytest.mark.parametrize(
    "damage", [{"moves": "f5 a1 d6"}, {"moves": "f5 ?? d6"}, {"moves": "f5 " * 99}, {"start": "?"}]
)
def test_a_damaged_game_counts_only_as_far_as_it_is_legal(damage):
    collection = Collection.of(OTHELLO, [replace(entry("f5d6"), **damage), entry("f5f6")])
    assert played(explore(OTHELLO, read_position(OTHELLO, "f5"), [collection])) == {"f6": (1, 0.5)}


def test_stored_games_are_told_apart_and_changes_are_picked_up():
    explorer, position = Explorer(pytest.fail), read_position(OTHELLO, "f5")
    assert played(explorer.explore(OTHELLO, position)) == {}
    Imported(pytest.fail).add([entry("f5d6", Side.SECOND), entry("4453")])
    for count in (1, 2):
        session = GameSession(OTHELLO, ("human", "random"))
        for move in read_games("d3c3").records[0].moves:
            session.play(move)
        session.resign(Side.FIRST)
        History(pytest.fail).add(session.record())
        assert played(explorer.explore(OTHELLO, position)) == {"d6": (1, 1), "f6": (count, count)}
    assert played(explorer.explore(OTHELLO, position, imported=True)) == {"d6": (1, 1)}
    assert played(explorer.explore(OTHELLO, position, imported=False)) == {"f6": (2, 2)}
    Imported(pytest.fail).remove("file")
    assert played(explorer.explore(OTHELLO, position)) == {"f6": (2, 2)}


def test_unchanged_games_are_not_read_again(monkeypatch):
    Imported(pytest.fail).add([entry("f5d6")])
    explorer = Explorer(pytest.fail)
    first = explorer.explore(OTHELLO, OTHELLO.start)
    monkeypatch.setattr(Imported, "games", lambda _self: pytest.fail("read again"))
    assert explorer.explore(OTHELLO, OTHELLO.start) == first


def test_the_bundled_book_values_every_move_after_each_named_opening():
    game = GAMES["othello"]
    for opening in catalogue(game):
        assert set(book_values(game, opening.position)) == set(game.legal_moves(opening.position))
