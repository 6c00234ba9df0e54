from othello_arena.coach.exercises import OpeningExercise
from othello_arena.coach.opening_drill import OpeningDrill
from othello_arena.coach.opening_names import openings
from othello_arena.games.game import GAMES, Side
from othello_arena.games.notation import read_move
from othello_arena.jit.cancel import Cancel

GAME = GAMES["othello"]


def test_beyond_its_line_an_opening_goes_on_against_the_book_and_a_slip_gets_a_reason(rng):
    line = next(opening for opening in openings(GAME) if opening.name == "Perpendicular Opening")
    good, bad = (read_move(GAME, line.position, name) for name in ("c3", "c7"))
    values = dict.fromkeys(GAME.legal_moves(line.position), -8.0) | {good: 0.0}
    book = {line.position: values}
    drill = OpeningDrill(GAME, line, Side.FIRST, rng, lambda position: book.get(position, {}))
    exercise = OpeningExercise(drill)
    assert exercise.play(line.moves[0], Cancel()).right
    assert (exercise.node.position, exercise.best) == (line.position, good)
    verdict = exercise.play(bad, Cancel())
    reason = verdict.reason(Cancel())
    assert (verdict.right, reason.move, reason.best) == (False, bad, good)
    assert exercise.play(good, Cancel()).right
    assert exercise.best is None
