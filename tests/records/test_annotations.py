"""Variations, comments and signs in PGN and SGF."""

import io

import numpy as np
import pytest

from othello_arena.games.game import GAMES, Outcome, Side
from othello_arena.games.rules import PASS
from othello_arena.games.tree import GameNode
from othello_arena.records import annotations
from othello_arena.records.annotations import add_notes, annotated
from othello_arena.records.files import FORMATS, read_games, write_games
from othello_arena.records.record import Record
from othello_arena.records.stream import find_in_stream
from tests.records.samples import random_game

OTHELLO = GAMES["othello"]
TAG = '[Event "x"]\n'
PIECES = (
    *"()[];\\$*?%# \n\"é虎😀", "\n\n", "1-0", " 2. c3 ", '\n[Event "y"]\n', "\n(;GM[2];B[f5])",
    "];W[d6]", "あ]B[", "\n ", "\\\n",
)  # fmt: skip


def notes(text):
    (record,), problems = read_games(text)
    return [("".join(map(record.game.move_name, n.line)), *n[1:]) for n in record.notes], problems


def random_record(game, rng):
    moves, _positions = random_game(game, rng)
    moves = tuple(moves[: rng.choice([0, rng.integers(len(moves)), len(moves)])])
    root = GameNode(game, game.start)
    nodes, signs = root.play_line(moves).path, {}
    for _variation in range(rng.integers(12)):
        node = nodes[rng.integers(len(nodes))]
        for _move in range(rng.integers(1, 9)):
            if legal := game.legal_moves(node.position):
                nodes.append(node := node.play(legal[rng.integers(len(legal))]))
        node.promote()
    for node in nodes:
        if rng.random() < 0.25:
            node.comment = "".join(rng.choice(PIECES, 5))
        if rng.random() < 0.25:
            signs[node] = str(rng.choice(["?!", "?", "??", "!", "!!", "!?"]))
    outcome = game.outcome(root.play_line(moves).position)
    return annotated(Record(game, game.start, moves, outcome), root, signs)


@pytest.mark.parametrize(
    ("format", "id"),
    [(name, id) for name, one in FORMATS.items() if one.holds_notes for id in one.games],
)
def test_random_trees_come_back(format, id):
    rng = np.random.default_rng(17)
    records = [random_record(GAMES[id], rng) for _game in range(60)]
    records = [one for one in records if not any("[%" in note.comment for note in one.notes)]
    assert read_games(write_games(records, format).encode()) == (records, [])
    if id == "othello4":
        assert any(note.line[-1:] == (PASS,) for one in records for note in one.notes)


def test_other_formats_keep_the_main_line():
    (record,), _problems = read_games(f"{TAG}1. f5 {{a}} d6? (1... f6) *")
    assert read_games(write_games([record], "ggf")).records == [record._replace(notes=())]


def test_pgn_becomes_sgf_and_back():
    moves = "{Go} 1. f5 d6?! {Why} (1... f6 2. e6?? (2. d3?)) 2. c3 *"
    sgf = write_games(read_games(TAG + moves).records, "sgf")
    assert sgf.endswith("C[Go];B[f5](;W[d6]DO[]C[Why];B[c3])(;W[f6](;B[e6]BM[2])(;B[d3]BM[1])))\n")
    assert moves in write_games(read_games(sgf).records, "pgn")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "1. f5 $6 d6 $2 $14 2. c3 $4",
            [("f5", "", "?!"), ("f5d6", "", "?"), ("f5d6c3", "", "??")],
        ),
        ("1. f5 ; fine\nd6？ (Tiger next)", [("f5", "fine", ""), ("f5d6", "Tiger next", "?")]),
        ("1. f5 ({Or} 1. d3 *) {a} {b}", [("f5", "a\nb", ""), ("d3", "Or", "")]),
        ("1. f5 {[%clk 0:04:58]} d6 {[%clk 0:04:50] slow}", [("f5d6", "slow", "")]),
        ("1. f5 (1. d3 (1. c4)) (1. e6) d6", [("d3", "", ""), ("c4", "", ""), ("e6", "", "")]),
    ],
)
def test_pgn_as_others_write_it(text, expected):
    assert notes(TAG + text) == (expected, [])


@pytest.mark.parametrize(
    ("format", "kept"), [("pgn", "a｝ d6 ｛b [％clk 1] c\nd"), ("sgf", "a} d6 {b [%clk 1] c\nd")]
)
def test_what_a_comment_cannot_hold_is_replaced(format, kept):
    root = GameNode(OTHELLO, OTHELLO.start)
    root.play(37).comment = "a} d6 {b\0[%clk 1]\ud800c\r\nd"
    record = annotated(Record(OTHELLO, OTHELLO.start, (37,)), root, {})
    assert notes(write_games([record], format)) == ([("f5", kept, "")], [])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (
            f"{TAG}1. f5 d6 (1... f6 2. a1 (2. e6) {{no}}) (1... f4) 2. c3 *",
            "move 3: a1 is illegal",
        ),
        ("(;GM[2];B[f5](;W[d6];B[c3])(;W[f6];W[e6]C[no])(;W[f4]))", "as it is Black's turn"),
        ("(;GM[2];B[f5](;W[d6];B[c3])(;W[f6];AB[a1];B[e6])(;W[f4]))", "changes the board"),
        ("(;GM[2];B[f5](;W[d6];B[c3])(;W[f6])(;W[f4];B[e", "damaged"),
    ],
)
def test_a_faulty_variation_is_named_and_spares_the_rest(text, cause):
    found, (problem,) = notes(text)
    assert found == [("f5f6", "", ""), ("f5f4", "", "")]
    assert problem.startswith("Game 1: a variation is cut short: ")
    assert cause in problem
    assert not problem.left_out
    assert write_games(read_games(text).records, "transcript") == "f5d6c3\n"


def test_limits_spare_the_main_line(monkeypatch):
    deep = f"{TAG}1. f5 {'(1. d3 ' * 5000}{')' * 5000} d6 {{end}} *"
    found, (problem,) = notes(deep)
    assert found == [("f5d6", "end", ""), ("d3", "", "")]
    assert "more than 200 deep" in problem
    monkeypatch.setattr(annotations, "MAX_STEPS", 50)
    (record,), (problem,) = read_games(f"{TAG}1. f5 {'(1. d3) ' * 100} d6 *")
    assert len(record.moves) == 2
    assert "first 50 moves" in problem


def test_notes_join_a_tree_that_has_its_own():
    (record,), _problems = read_games(f"{TAG}1. f5? (1. d3 {{theirs}}) *")
    root = GameNode(OTHELLO, OTHELLO.start)
    root.play(37).comment = "mine"
    assert add_notes(record, root) == {root.children[0]: "?"}
    assert [child.comment for child in root.children] == ["mine", "theirs"]


@pytest.mark.parametrize("format", ["pgn", "sgf"])
def test_a_pipe_that_pauses_inside_a_comment_gives_one_game(format):
    class Pipe(io.BytesIO):
        def read1(self, size=-1):
            return self.readline()

        def seekable(self):
            return False

    records, _problems = read_games(f"{TAG}1. f5 d6 {{ 1-0 \nc4c3\n.}} (1... f6 {{\nd3c3\n.}}) *")
    pipe = Pipe(write_games(records, format).encode())
    assert [found.read() for found, _line in find_in_stream(pipe, OTHELLO, print)] == records


@pytest.mark.parametrize(
    ("format", "mark"),
    [("ggf", "RE[-64.000:t]"), ("sgf", "RE[W+T]"), ("pgn", '[Termination "time forfeit"]')],
)
def test_a_loss_on_time(format, mark):
    record = Record(OTHELLO, OTHELLO.start, (37,), Outcome(Side.SECOND, 0, True, timed_out=True))
    assert mark in (text := write_games([record], format))
    assert read_games(text).records == [record]


@pytest.mark.parametrize("ending", ["", " *", "\n"])
def test_pgn_pasted_without_its_tags_keeps_its_notes(ending):
    movetext = f"1. f5 d6 {{The usual reply}} 2. c3?! (2. c5 f4) d3 3. c4{ending}"
    assert notes(movetext) == notes(TAG + movetext)
    assert len(notes(movetext)[0]) == 3
