import pytest

from othello_arena.coach.opening_names import catalogue, opening_at, opening_of, openings
from othello_arena.coach.symmetry import symmetries
from othello_arena.games.game import GAMES
from othello_arena.games.notation import move_words, read_position, replay
from othello_arena.i18n import set_language

OTHELLO = GAMES["othello"]


@pytest.fixture
def japanese():
    set_language("ja")
    yield
    set_language("en")


def name_of(text, game=OTHELLO):
    found = opening_of(game, game.start, replay(game, game.start, move_words(game, text)).moves)
    return found and found.name


@pytest.mark.parametrize(
    ("moves", "name"),
    [
        ("f5d6c3d3c4", "Tiger"),
        ("c4e3f6e6f5", "Tiger"),
        ("d3c5f6f5e6", "Tiger"),
        ("f5d6c4d3c3", "Tiger"),
        ("f5f6e6f4e3", "Cow"),
        ("f5f6e6d6c5", "Cow"),
        ("c4c3d3c5b4", "Heath"),
        ("f5d6c5f4e3c6d3f6e6d7", "Rose"),
        ("f5d6c3d3c4f4f6f3e6e7d7g6d8", "Comp'Oth"),
        ("f5d6c3", "Perpendicular Opening"),
        ("f5", None),
    ],
)
def test_a_game_has_the_name_of_its_last_named_position(moves, name):
    assert name_of(moves) == name


@pytest.mark.parametrize(
    ("moves", "name"),
    [
        ("f5d6c3d3c4", "虎定石"),
        ("f5f6e6f4e3", "牛定石"),
        ("f5d6c5f4e3", "兎定石"),
        ("f5f4e3f6d3", "鼠定石"),
        ("f5d6c3d3c4f4f6f3e6e7d7g6d8", "D8コンポス"),
        ("f5d6c3d3c4f4f6", "Stephenson"),
    ],
)
def test_japanese_has_names_of_its_own_and_borrows_the_rest(japanese, moves, name):
    assert name_of(moves) == name


def test_a_position_is_named_only_if_it_is_the_opening_itself():
    assert opening_at(OTHELLO, read_position(OTHELLO, "f5d6c3d3c4")).name == "Tiger"
    assert opening_at(OTHELLO, read_position(OTHELLO, "f5d6c3d3c4f4")) is None


def test_every_image_of_every_line_has_the_line_s_name(japanese):
    for opening in catalogue(OTHELLO):
        for symmetry in symmetries(OTHELLO):
            moves = [symmetry.moves[move] for move in opening.moves]
            assert opening_of(OTHELLO, symmetry.image(OTHELLO.start), moves) is opening


def test_there_are_seventy_english_names_and_no_name_is_used_twice():
    assert len(openings(OTHELLO)) >= 70
    assert all(opening.name.isascii() for opening in openings(OTHELLO))
    names = [name for opening in catalogue(OTHELLO) for name in opening.all_names]
    assert len(names) == len(set(names))


def test_a_small_board_does_not_borrow_the_names():
    assert name_of("e4c5", GAMES["othello6"]) is None
    assert openings(GAMES["connect4"]) == ()


def test_a_symmetry_commutes_with_every_move(game):
    position = game.play(game.start, game.legal_moves(game.start)[0])
    assert len({one.image(position) for one in symmetries(game)}) == len(symmetries(game)) > 1
    for symmetry in symmetries(game):
        for move in game.legal_moves(position):
            played = game.play(symmetry.image(position), symmetry.moves[move])
            assert played == symmetry.image(game.play(position, move))
