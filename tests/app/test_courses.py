import datetime

import pytest

from othello_arena.app.courses import (
    DrillController,
    LessonController,
    OpeningController,
    PuzzleController,
)
from othello_arena.app.exercise import Phase
from othello_arena.app.learn import OpeningList
from othello_arena.app.practice import Practice
from othello_arena.coach.drills import drill_id
from othello_arena.coach.opening_names import openings
from othello_arena.games.game import GAMES, Side
from othello_arena.games.notation import board_string, read_move, read_position
from othello_arena.jit.cancel import Cancel
from othello_arena.players.engine import exact_solver
from othello_arena.storage.practice import Drill, PracticeStore

OTHELLO, CONNECT = GAMES["othello"], GAMES["connect4"]
DAY = 86_400


@pytest.fixture
def practice(app):
    return Practice(app.tasks, app.saves, app.problems.append)


def rest(app, controller):
    """Let every search end and every line play out. Return the run."""
    while (due := app.advance(controller)) < float("inf"):
        app.now = due
    return controller.run


def scores(game, position):
    solver = exact_solver(game, 1)
    moves = game.legal_moves(position)
    return {move: -solver.solve(game.play(position, move), Cancel()).score for move in moves}


def test_any_move_that_still_wins_is_right_and_the_defence_is_perfect(app, practice):
    controller, departures = PuzzleController(app.tasks, practice, OTHELLO), 0
    controller.choose_level(3)
    for _puzzle in range(4):
        while not (run := rest(app, controller)).over:
            known = scores(OTHELLO, run.turn.position)
            move = min((move for move in known if known[move] > 0), key=known.get)
            departures += move != run.best
            run.play(move)
            rest(app, controller)
            score = exact_solver(OTHELLO, 1).solve(run.turn.position, Cancel()).score
            assert run.answer.verdict.right
            assert score == known[move] * (1 if run.turn.position.side == run.exercise.side else -1)
        assert (run.result, controller.rating_change > 0) == ("solved", True)
        assert OTHELLO.outcome(run.playback.node.position).winner == run.exercise.side
        controller.next()
    assert departures


@pytest.mark.parametrize("game", [OTHELLO, CONNECT])
def test_each_wrong_move_gets_a_reason_that_plays_out_and_costs_rating_once(app, practice, game):
    controller = PuzzleController(app.tasks, practice, game)
    run = rest(app, controller)
    for move in set(run.choices) - {run.best}:
        run.play(move)
        rest(app, controller)
        assert (run.phase, run.choices, run.reason.move) == (Phase.WRONG, [], move)
        assert run.shown == run.reason.line
        run.retry()
    run.reveal()
    run.reveal()
    assert rest(app, controller).shown == controller.puzzle.solution
    assert (run.phase, practice.progress[game].ratings) == (Phase.REVEALED, [800, 740])


def test_the_next_puzzle_is_ready_before_it_is_asked_for(app, practice):
    controller = PuzzleController(app.tasks, practice, OTHELLO, datetime.date(2027, 1, 4))
    rest(app, controller).hint()
    daily = controller.puzzle
    rest(app, controller)
    controller.next()
    assert controller.choices
    assert (daily.id.seed, controller.puzzle.id.seed, controller.day) == (20270104, 0, None)
    assert controller.progress.rating == 800


def store_drill(app, practice, board=None):
    """After 4455, columns 3 and 6 both win."""
    position = read_position(CONNECT, "4455")
    id = "0" * 16 if board else drill_id(CONNECT, position)
    drill = Drill(id, CONNECT.id, board or board_string(CONNECT, position), "5", "3", 0, 0)
    PracticeStore(pytest.fail).add_drills([drill])
    practice.refresh()
    app.finish_tasks()


def test_a_drill_takes_an_equal_move_and_its_wait_grows_only_when_it_is_due(app, practice):
    store_drill(app, practice)
    for days, streak in ((10, 1), (10, 1), (12, 2)):
        practice.clock = lambda days=days: days * DAY
        run = rest(app, controller := DrillController(app.tasks, practice, CONNECT))
        run.play(read_move(CONNECT, run.turn.position, "6"))
        assert rest(app, controller).result == "solved"
        assert (controller.drill.streak, practice.due(CONNECT)) == (streak, [])
        assert run.reason.move == run.exercise.mistake.played


def test_a_drill_that_is_not_a_position_is_passed_over(app, practice):
    store_drill(app, practice, "nonsense")
    store_drill(app, practice)
    run = rest(app, controller := DrillController(app.tasks, practice, CONNECT))
    assert (run.turn.position, controller.waiting) == (read_position(CONNECT, "4455"), [])


def test_chosen_drills_are_gone_through_and_no_others(app, practice):
    store_drill(app, practice, "nonsense")
    store_drill(app, practice)
    unreadable, readable = practice.drills(CONNECT)
    controller = DrillController(app.tasks, practice, CONNECT, only=(unreadable.id,))
    assert controller.waiting == [unreadable]
    practice.answer(readable, right=True)
    controller = DrillController(app.tasks, practice, CONNECT, only=(readable.id,))
    assert [drill.id for drill in controller.waiting] == [readable.id]


def test_a_finished_task_plays_again_from_its_start_passes_included(app, practice):
    run = rest(app, controller := LessonController(app.tasks, practice, OTHELLO, "passing"))
    while not rest(app, controller).over:
        run.play(run.best)
    run.replay()
    assert (run.shown, len(run.made)) == ((), 5)
    assert rest(app, controller).shown == run.made
    assert (controller.results, practice.lesson_stars) == (["solved"], {"passing": 0})


def test_an_opening_is_known_once_it_is_played_without_a_slip(app, practice):
    tiger = next(one for one in openings(OTHELLO) if one.name == "Tiger")
    controller = OpeningController(app.tasks, practice, OTHELLO, tiger, Side.SECOND)
    for slip in (True, False):
        run = rest(app, controller)
        assert run.shown == tiger.moves[:1]
        if slip:
            run.play(read_move(OTHELLO, run.turn.position, "f4"))
            assert "d6" in rest(app, controller).answer.verdict.remark
            run.retry()
        while not rest(app, controller).over:
            run.play(run.best)
        assert [practice.knows(OTHELLO, tiger, side) for side in Side] == [False, not slip]
        controller.start(Side.SECOND)


@pytest.mark.parametrize(
    ("query", "first"), [("TIGER", "Tiger"), ("虎", "Tiger"), ("f5 d6 c3", "Tiger"), ("zzz", None)]
)
def test_openings_are_found_by_any_name_or_by_moves(app, query, first):
    names = OpeningList(app.tasks, OTHELLO)
    app.finish_tasks()
    assert next((one.name for one in names.search(query)), None) == first
