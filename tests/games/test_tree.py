import pytest

from othello_arena.games.game import GAMES, IllegalMoveError
from othello_arena.games.notation import read_position, replay
from othello_arena.games.tree import GameNode

OTHELLO = GAMES["othello"]


def moves(names):
    return list(replay(OTHELLO, OTHELLO.start, names.split()).moves)


@pytest.fixture
def root():
    return GameNode(OTHELLO, OTHELLO.start)


def test_nested_variations_survive_and_each_is_found_again(root):
    lines = ("f5 d6 c3 d3", "f5 f6 e6 f4", "f5 f6 e6 d6", "f5 f4")
    ends = [root.play_line(moves(line)) for line in lines]
    for line, end in zip(lines, ends, strict=True):
        assert root.play_line(moves(line)) is end
        assert end.moves == moves(line)
        assert end.position == read_position(OTHELLO, line.replace(" ", ""))
        assert [node.ply for node in end.path] == list(range(len(line.split()) + 1))
    (f5,) = root.children
    assert [child.end for child in f5.children] == [ends[0], ends[1], ends[3]]


def test_promoting_a_variation_makes_it_the_main_line_and_keeps_the_others_in_order(root):
    first, second, third = (root.play(move) for move in OTHELLO.legal_moves(root.position)[:3])
    third.promote()
    assert root.children == [third, first, second]
    assert root.end is third


def test_an_illegal_move_adds_nothing(root):
    with pytest.raises(IllegalMoveError):
        root.play(0)
    assert root.children == []
