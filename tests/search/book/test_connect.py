from othello_arena.games.game import GAMES
from othello_arena.games.notation import read_position
from othello_arena.jit.cancel import Cancel
from othello_arena.search.book.book import BookEntry
from othello_arena.search.book.connect import ConnectBook, bundled_book, read_book
from othello_arena.search.connect.solver import ConnectSolver, ScoreBounds

FOUR = GAMES["connect4"]


def columns(book, line):
    return "".join(map(FOUR.move_name, book.probe(read_position(FOUR, line)).moves))


def test_a_saved_entry_serves_its_position_and_the_mirror_image(tmp_path):
    book = ConnectBook(FOUR)
    book.add(read_position(FOUR, "12"), BookEntry(-1, (FOUR.cell_at(1, 4), FOUR.cell_at(3, 5))))
    book.add(read_position(FOUR, "44"), BookEntry(1, (FOUR.cell_at(2, 5),)))
    book.save(tmp_path / "book.txt")
    book = read_book(FOUR, tmp_path / "book.txt")
    assert [columns(book, line) for line in ("12", "76", "44")] == ["24", "46", "35"]
    assert book.probe(read_position(FOUR, "76")).score == -1
    assert book.probe(read_position(FOUR, "21")) is None


def test_the_first_moves_have_their_known_scores():
    solver = ConnectSolver(FOUR)
    assert [*solver.solve_moves(FOUR.start, Cancel()).values()] == [-2, -1, 0, 1, 0, -1, -2]
    assert solver.solve(FOUR.start, Cancel()) == (1, FOUR.cell_at(3, 5), 0)


def test_the_books_lines_end_where_the_solver_needs_no_help(rng):
    book, solver = bundled_book(FOUR), ConnectSolver(FOUR, book=False, entries=1 << 20)

    def after_one_of(moves, position):
        return FOUR.play(position, int(rng.choice(moves)))

    for game in range(100):
        position = FOUR.start
        if game % 2:
            position = after_one_of(FOUR.legal_moves(position), position)
        while entry := book.probe(position):
            position = after_one_of(entry.moves, position)
            position = after_one_of(FOUR.legal_moves(position), position)
            least = entry.score
        solver.clear_tables()
        bounds = ScoreBounds(solver, position)
        assert bounds.solve_weak(Cancel(), 250_000)
        assert solver.test_bound(position, bounds.moves, least, Cancel()).reached


def test_the_book_has_every_position_of_four_discs_and_their_scores_agree():
    book, positions = bundled_book(FOUR), {FOUR.start}
    for _ply in range(4):
        after = {one: [FOUR.play(one, move) for move in FOUR.legal_moves(one)] for one in positions}
        for position, children in after.items():
            assert book.probe(position).score == max(-book.probe(one).score for one in children)
        positions = {child for children in after.values() for child in children}
