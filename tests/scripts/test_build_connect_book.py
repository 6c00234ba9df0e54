from othello_arena.games.game import GAMES
from othello_arena.jit.cancel import Cancel
from othello_arena.search.book.connect import read_book
from othello_arena.search.connect.solver import ConnectSolver, ScoreBounds
from scripts.build_connect_book import BookBuilder

THREE = GAMES["connect3"]
BUDGET = 3


def build(path):
    BookBuilder(THREE, path, BUDGET, entries=1 << 16).build()
    return path.read_text()


def test_a_book_covers_every_hard_position_on_its_own_lines_with_best_moves(tmp_path):
    build(tmp_path / "book.txt")
    book, solver, met = read_book(THREE, tmp_path / "book.txt"), ConnectSolver(THREE), set()

    def replies(position):
        after = [THREE.play(position, move) for move in THREE.legal_moves(position)]
        return [one for one in after if not THREE.outcome(one)]

    waiting = [THREE.start, *replies(THREE.start)]
    while waiting:
        position = waiting.pop()
        if not (entry := book.probe(position)):
            assert ScoreBounds(ConnectSolver(THREE), position).solve_weak(Cancel(), BUDGET)
        elif book.key(position) not in met:
            met.add(book.key(position))
            exact = solver.solve_moves(position, Cancel())
            assert {exact[move] for move in entry.moves} == {entry.score} == {max(exact.values())}
            waiting += [one for move in entry.moves for one in replies(THREE.play(position, move))]
    assert len(met) == len(book) > 10


def test_a_build_repeats_and_keeps_the_entries_of_a_checkpoint(tmp_path):
    whole = build(tmp_path / "first.txt")
    assert build(tmp_path / "second.txt") == whole
    (tmp_path / "third.txt").write_text("0101010101 9 1\n")
    assert "0101010101 9 1\n" in build(tmp_path / "third.txt")
