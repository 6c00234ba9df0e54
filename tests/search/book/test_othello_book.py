from itertools import islice

import pytest

from othello_arena.games.game import GAMES, boards_of, positions_of
from othello_arena.games.notation import read_position
from othello_arena.jit.cancel import Cancel
from othello_arena.players.book_player import BookPlayer
from othello_arena.players.engine import engine_model
from othello_arena.players.registry import create_player
from othello_arena.search.book.othello import (
    MIN_DEPTH,
    BookValue,
    OthelloBook,
    bundled_book,
    position_key,
)
from othello_arena.storage.model_file import ModelFileError
from scripts.build_othello_book import build

OTHELLO = GAMES["othello"]


def book_of(values):
    """From (score for the side to move, depth) by line."""
    keys = (position_key(OTHELLO, read_position(OTHELLO, line)) for line in values)
    return OthelloBook.of(
        OTHELLO, dict(zip(keys, map(BookValue._make, values.values()), strict=True))
    )


def replies(book, line):
    entry = book.probe(read_position(OTHELLO, line))
    return entry and (entry.score, set(map(OTHELLO.move_name, entry.moves)))


def expanded(book):
    """Yield each expanded position that can be reached, once, with its moves' values."""
    waiting, seen = [OTHELLO.start], set()
    while waiting:
        position = waiting.pop()
        key, values = position_key(OTHELLO, position), book.move_values(position)
        if key not in seen and 0 < len(values) == len(OTHELLO.legal_moves(position)):
            seen.add(key)
            waiting += [OTHELLO.play(position, move) for move in values]
            yield position, values


AFTER_F5 = {"f5": (1, 40), "f5d6": (-1, 39), "f5f6": (-0.5, 39), "f5f4": (5, 39)}


def test_it_offers_the_moves_near_the_best_in_every_orientation():
    book = book_of(AFTER_F5)
    assert replies(book, "f5") == (1, {"d6", "f6"})
    assert replies(book, "d3") == (1, {"c5", "c3"})
    assert replies(book, "f5d6") is replies(book, "f5d6c3") is None


def test_it_offers_no_move_that_a_search_would_judge_better():
    shallow = MIN_DEPTH - 2
    assert replies(book_of(AFTER_F5 | {"f5f6": (-0.5, shallow)}), "f5") == (1, {"d6"})
    assert replies(book_of(AFTER_F5 | {"f5d6": (-1, shallow)}), "f5") is None
    assert replies(book_of({line: AFTER_F5[line] for line in ("f5", "f5d6")}), "f5") is None


def test_a_move_s_value_is_for_the_side_that_makes_it():
    values = book_of(AFTER_F5).move_values(read_position(OTHELLO, "f5"))
    by_name = {OTHELLO.move_name(move): value for move, value in values.items()}
    assert by_name == {"d6": (1, 40), "f6": (0.5, 40), "f4": (-5, 40)}


def test_a_damaged_file_is_refused(tmp_path):
    book_of(AFTER_F5).save(path := tmp_path / "book", "")
    path.write_bytes(path.read_bytes().replace(b"scores", b"scorez"))
    with pytest.raises(ModelFileError, match="scores is missing"):
        OthelloBook.read(OTHELLO, path)


def test_a_built_book_is_negamaxed_and_a_second_run_extends_it(tmp_path):
    path, books = tmp_path / "book", []
    for positions in (150, 300):
        build(OTHELLO, engine_model(OTHELLO), path, positions, depth=8)
        books.append(book := OthelloBook.read(OTHELLO, path))
        assert positions <= len(book) < positions + 30
        for position, values in expanded(book):
            assert book.value(position) == max(values.values())
    first, second = books
    for position, values in expanded(first):
        assert second.move_values(position).keys() == values.keys()
    assert first.move_values(read_position(OTHELLO, "f5d6"))  # best first: not yet the poor reply
    assert first.value(OTHELLO.start).depth > first.value(read_position(OTHELLO, "f5f4")).depth + 2


def test_the_bundled_book_is_large_and_negamaxed_and_agrees_with_opening_theory():
    book = bundled_book(OTHELLO)
    assert len(book) >= 50_000
    for position, values in islice(expanded(book), 300):
        assert book.value(position) == max(values.values())
    assert abs(book.value(OTHELLO.start).score) < 2  # perfect play draws
    assert replies(book, "f5")[1] <= {"d6", "f6"}  # the parallel opening, f4, loses


def test_only_the_champion_plays_from_the_book_and_it_varies(rng):
    player = create_player("engine:seconds=3600", OTHELLO)  # a search would take hours
    boards = boards_of(OTHELLO.start).repeat(40, 0)
    for _ply in range(6):
        moves = player.choose(boards, rng, Cancel()).tolist()
        boards = boards_of(*map(OTHELLO.play, positions_of(boards), moves, strict=True))
    assert len({position_key(OTHELLO, position) for position in positions_of(boards)}) > 1
    assert not isinstance(create_player("engine:level=10", OTHELLO), BookPlayer)
