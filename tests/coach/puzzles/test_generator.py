import datetime
from functools import cache
from itertools import accumulate, product

import pytest

from othello_arena.coach.puzzles import prover
from othello_arena.coach.puzzles.generator import PUZZLE_GAMES, make_puzzle, position_text
from othello_arena.coach.puzzles.puzzle import LEVELS, PuzzleId
from othello_arena.errors import UserError
from othello_arena.games.game import GAMES, Position
from othello_arena.games.notation import read_position
from othello_arena.games.rules import PASS
from othello_arena.jit.cancel import Cancel, CancelledError
from othello_arena.players.engine import exact_solver

OTHELLO, CONNECT = GAMES["othello"], GAMES["connect4"]
CORNERS = {0, 7, 56, 63}


@cache
def puzzles(game, level, count=3):
    return [make_puzzle(PuzzleId(game, level, 7, number), Cancel()) for number in range(count)]


def positions(puzzle):
    return list(accumulate(puzzle.solution, puzzle.id.game.play, initial=puzzle.position))


def minimax(game, position):
    if outcome := game.outcome(position):
        return -outcome.score if position.side else outcome.score
    return max(-minimax(game, game.play(position, move)) for move in game.legal_moves(position))


@pytest.mark.parametrize(("game", "level"), list(product(PUZZLE_GAMES, LEVELS)))
def test_one_move_wins_and_the_solution_is_perfect_play_to_the_end(game, level):
    solver = exact_solver(game, 1, book=False)
    for puzzle in puzzles(game, level, 2):
        start, moves = puzzle.position, game.legal_moves(puzzle.position)
        scores = {move: -solver.solve(game.play(start, move), Cancel()).score for move in moves}
        assert [move for move in moves if scores[move] > 0] == [puzzle.solution[0]]
        assert len(moves) >= 3
        for ply, position in enumerate(positions(puzzle)):
            assert solver.solve(position, Cancel()).score == max(scores.values()) * (-1) ** ply
        assert game.outcome(positions(puzzle)[-1]).winner == start.side
        assert list(accumulate(puzzle.lead_up, game.play, initial=game.start))[-1] == start
        assert read_position(game, position_text(puzzle)) == start


def test_the_prover_agrees_with_plain_minimax():
    for puzzle in puzzles(OTHELLO, 1, 12):
        proof, start = prover.prover_for(OTHELLO, Cancel()), puzzle.position
        for move in OTHELLO.legal_moves(start):
            assert proof.score(start, move) == -minimax(OTHELLO, OTHELLO.play(start, move))


@pytest.mark.parametrize(
    ("level", "least", "most"), [(1, 4, 5), (2, 7, 8), (3, 10, 11), (4, 13, 14), (5, 16, 18)]
)
def test_an_othello_level_sets_the_empty_cells_and_the_greedy_move_fails(level, least, most):
    for puzzle in puzzles(OTHELLO, level):
        start = puzzle.position
        appeal = {
            move: (move in CORNERS, OTHELLO.play(start, move).opp.bit_count())
            for move in OTHELLO.legal_moves(start)
        }
        assert least <= OTHELLO.empty_count(start) <= most
        assert appeal[puzzle.solution[0]] < max(appeal.values())


def threats_against(position):
    """The moves with which the side that has just moved would win, were it to move again."""
    again = Position(position.opp, position.me, position.side.other)
    return [m for m in CONNECT.legal_moves(again) if CONNECT.winning_cells(CONNECT.play(again, m))]


@pytest.mark.parametrize(
    ("level", "least", "most"), [(1, 2, 2), (2, 3, 4), (3, 3, 4), (4, 5, 6), (5, 7, 13)]
)
def test_a_connect_level_sets_the_length_and_kind_of_the_win(level, least, most):
    for puzzle in puzzles(CONNECT, level):
        assert least <= len(puzzle.solution[::2]) <= most
        assert not threats_against(puzzle.position)
        assert bool(threats_against(positions(puzzle)[1])) == (level <= 2)


def region(position, cell):
    found = {cell}
    for _step in range(20):
        found |= {
            other
            for other in range(64)
            if position.owner(other) is None
            if any(abs(other % 8 - c % 8) < 2 and abs(other // 8 - c // 8) < 2 for c in found)
        }
    return found


def othello_claims(puzzle):
    (start, after, *_rest), (key, reply, *_later) = positions(puzzle), puzzle.solution
    others = {m: OTHELLO.play(start, m) for m in OTHELLO.legal_moves(start) if m != key}
    step = 1 if key // 8 in (0, 7) else 8 if key % 8 in (0, 7) else 0
    own = region(start, key)
    last = max(ply for ply, move in enumerate(puzzle.solution) if move in own)
    replies = len(OTHELLO.legal_moves(after))
    return {
        "pass": OTHELLO.legal_moves(after) == [PASS],
        "sacrifice": reply in CORNERS,
        "wedge": step
        and key not in CORNERS
        and after.owner(key - step) == after.owner(key + step) == after.side,
        "corner-trap": key not in CORNERS and CORNERS & others.keys(),
        "x-square": key in (9, 14, 49, 54)
        and start.owner({9: 0, 14: 7, 49: 56, 54: 63}[key]) is None,
        "parity": len(own) % 2 and last % 2 == 0,
        "mobility": all(replies < len(OTHELLO.legal_moves(one)) for one in others.values()),
        "fewest-flips": all(after.opp.bit_count() < one.opp.bit_count() for one in others.values()),
        "counting": True,
    }


def connect_claims(puzzle):
    threats = [threats_against(position) for position in positions(puzzle)[1:-1:2]]
    block, win = puzzle.solution[-2:]
    return {
        "zugzwang": not threats[-1] and win == block + 1,
        "quiet": not threats[0],
        "forcing": all(threats),
        "double-threat": len(threats[-1]) > 1 and block in threats[-1],
        "stacked-threats": threats[-1] == [block] and win == block + 1,
    }


@pytest.mark.parametrize(
    ("game", "levels", "claims"),
    [(OTHELLO, (2, 3), othello_claims), (CONNECT, (2, 3), connect_claims)],
)
def test_each_theme_is_true_of_its_puzzle(game, levels, claims):
    sample = [puzzle for level in levels for puzzle in puzzles(game, level, 30)]
    assert [puzzle.id for puzzle in sample if not claims(puzzle)[puzzle.theme.id]] == []
    assert len({puzzle.theme for puzzle in sample}) >= min(len(claims(sample[0])), 7)
    assert len({puzzle.position for puzzle in sample}) == len(sample)


@pytest.mark.parametrize(
    ("game", "position", "solution"),
    [
        (
            OTHELLO,
            "-O-XOOO--OXXXX-XXXOXXXXX-XXOXXXXXXXXOXXX-XOOOOXXXXOOO-----OOOOO- O",
            "c1 b8 a8 a1 g2 h1 h7 f7 g7 h8 a2 a4 a6",
        ),
        (CONNECT, "61317442446116247626614221", "2 7 7 7 7 3 3 3 5 5 5"),
    ],
)
def test_the_daily_puzzle_is_the_same_for_everyone(game, position, solution):
    """If this fails, people with different versions no longer share a daily puzzle."""
    puzzle = make_puzzle(PuzzleId.daily(game, datetime.date(2027, 1, 9)), Cancel())
    assert position_text(puzzle) == position
    assert " ".join(map(game.move_name, puzzle.solution)) == solution


@pytest.mark.parametrize("game", [OTHELLO, CONNECT])
def test_a_puzzle_does_not_depend_on_the_search_tables(game, monkeypatch):
    expected = puzzles(game, 5)
    monkeypatch.setattr(prover, "TABLE_ENTRIES", 1 << 8)
    assert [make_puzzle(puzzle.id, Cancel()) for puzzle in expected] == expected


def test_what_cannot_be_made_is_refused():
    with pytest.raises(UserError, match=r"Connect Three is too small.*connect4"):
        make_puzzle(PuzzleId(GAMES["connect3"], 1, 0), Cancel())
    with pytest.raises(UserError, match="from 1 to 5"):
        make_puzzle(PuzzleId(OTHELLO, 6, 0), Cancel())
    (cancel := Cancel()).cancel()
    with pytest.raises(CancelledError):
        make_puzzle(PuzzleId(OTHELLO, 5, 0), cancel)
