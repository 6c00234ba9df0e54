import re
from functools import cache

import pytest

from othello_arena.analysis.analyser import analyser_for
from othello_arena.coach.book_values import book_values
from othello_arena.coach.lessons import goals
from othello_arena.coach.lessons.course import COURSES, course_for, lesson_teaching
from othello_arena.coach.lessons.exercise import TaskExercise
from othello_arena.coach.lessons.lesson import stars_for
from othello_arena.coach.opening_names import opening_at
from othello_arena.coach.reason import WORDINGS
from othello_arena.coach.wordings import connect, othello
from othello_arena.games.game import GAMES
from othello_arena.games.notation import read_move
from othello_arena.jit.cancel import Cancel
from tests.coach.lessons.answers import ANSWERS, corners_of, final_lead
from tests.coach.lessons.claims import CLAIMS
from tests.coach.reasons.plain_boards import ConnectBoard, OthelloBoard, PlainLine

OTHELLO, CONNECT = GAMES["othello"], GAMES["connect4"]
BOARDS = {OTHELLO: OthelloBoard, CONNECT: ConnectBoard}
CLEARLY_WORSE = 3
"""In discs, as for an inaccuracy in a review."""
ONLY_RULES = (goals.flip_most, goals.flip_ringed, goals.force_pass, goals.follow_opening)
"""These do not claim that the move is a good one."""

TASKS = {
    f"{lesson.id} {number}": (course.game, task)
    for course in COURSES.values()
    for lesson in course.lessons
    for number, task in enumerate(lesson.tasks, 1)
}
every_task = pytest.mark.parametrize("name", TASKS)
analyser = cache(analyser_for)


def turns(name):
    """Yield the exercise and its step at each turn of the solution."""
    exercise = TaskExercise(*TASKS[name])
    while exercise.best is not None:
        yield exercise, exercise.steps[exercise.node]
        assert exercise.play(exercise.best, Cancel()).right


def solved(name):
    *_, (exercise, _step) = turns(name)
    return exercise


@every_task
def test_the_accepted_moves_are_exactly_the_right_ones(name):
    game, task = TASKS[name]
    for number, (exercise, step) in enumerate(turns(name)):
        position, right = exercise.node.position, exercise.right_moves
        assert position.side is exercise.side
        assert len(right) == 1 or (step is task.steps[-1] and not step.reply)
        if step.goal in ANSWERS:
            answers = ANSWERS[step.goal](
                BOARDS[game].of(game, position), task, len(task.steps) - number
            )
            assert set(map(game.locate, right)) == answers
        else:
            assert step.goal in (goals.best_move, goals.follow_opening)
        if game is OTHELLO and step.goal not in (*ONLY_RULES, goals.win_ending):
            scores = analyser(game).move_scores(position, Cancel())
            worst_right = min(scores.pop(move).value for move in right)
            lead = worst_right - max(one.value for one in scores.values())
            # A corner that is asked for need only be sound, since it can sometimes wait.
            assert lead >= (-CLEARLY_WORSE if step.goal is goals.take_corner else CLEARLY_WORSE)
    assert number + 1 == len(task.steps)


@every_task
def test_the_words_are_true_of_the_position(name):
    (game, task), exercise, (lesson, number) = TASKS[name], solved(name), name.split()
    moves = exercise.node.moves[exercise.start.ply :]
    line = PlainLine(BOARDS[game], game, exercise.start.position, moves)
    assert CLAIMS[lesson][int(number) - 1](line, line.boards[0], line.moves[0])
    us = exercise.side
    if count := re.search(r"(\d+)–(\d+)", task.praise):
        assert line.end.is_over()
        assert [len(line.end.own(side)) for side in (us, us.other)] == list(
            map(int, count.groups())
        )
    if named := re.search(r"(?i:you are) (Black|White|Red|Yellow)", task.steps[0].ask):
        assert named[1] == game.side_names[us]
    if task.steps[-1].goal is goals.connect_now:
        assert game.outcome(exercise.node.position).winner is us


@every_task
def test_every_wrong_move_is_refused_with_a_reason_that_the_board_bears_out(name):
    for exercise, step in turns(name):
        game, node, us = exercise.game, exercise.node, exercise.side
        for move in set(game.legal_moves(node.position)) - set(exercise.right_moves):
            verdict = exercise.play(move, Cancel())
            assert (verdict.right, exercise.node) == (False, node)
            assert verdict.remark or verdict.reason(Cancel()).kind != "line"
            line = PlainLine(BOARDS[game], game, node.position, (move, *verdict.then))
            counts = list(map(int, re.findall(r"\b\d+\b", verdict.remark)))
            assert counts == counts_for(step.goal, line)
            if step.goal is goals.guard_corners:
                assert line.end.rims(line.moves[1]) == 2
            if step.goal is goals.take_edge:
                assert any(map(line.end.rims, line.boards[1].flips(line.moves[1])))
            if step.goal is goals.win_soonest and verdict.remark:
                assert set(line.moves[1:]) == line.boards[1].wins(us)
            if step.goal is goals.win_corner:
                assert not corners_of(line.end)
            if step.goal is goals.win_ending:
                assert line.end.is_over()
                assert counts[1] - counts[0] == final_lead(line.boards[1])
            exercise.marks(node.play_line((move, *verdict.then)))


def counts_for(goal, line):
    (before, after, *_), move, us = line.boards, line.moves[0], line.boards[0].side
    match goal:
        case goals.flip_most:
            return [len(before.flips(move))]
        case goals.wipe_out:
            return [len(after.own(1 - us))]
        case goals.win_ending:
            return [len(line.end.own(us)), len(line.end.own(1 - us))]
        case goals.gain_stable:
            gained = after.stable(us) - before.stable(us)
            return [len(gained)] if gained else []
        case goals.fewest_replies:
            return [len(after.moves())]
        case goals.quiet_move:
            return [before.openness(move)]
        case goals.most_lines:
            return [sum(not one & before.own(1 - us) for one in before.lines(move))]
    return []


def test_the_openings_have_the_names_that_the_lesson_gives_them():
    names = [opening_at(OTHELLO, solved(f"openings {n}").node.position).name for n in (1, 2, 3, 4)]
    assert names == ["Perpendicular Opening", "Cow", "Tiger", "Tiger"]


def test_only_the_middle_column_wins_connect_four():
    values = book_values(CONNECT, CONNECT.start)
    assert {move for move in values if values[move] > 0} == {read_move(CONNECT, CONNECT.start, "4")}


def test_every_kind_of_mistake_has_a_lesson():
    for game, wordings in ((GAMES["othello6"], othello), (GAMES["connect3"], connect)):
        kinds = {one.kind for one in wordings.WORDINGS.values()} - {"line"}
        assert [kind for kind in kinds if not lesson_teaching(game, kind)] == []
    taught = {kind for one in COURSES.values() for lesson in one.lessons for kind in lesson.kinds}
    assert taught <= {one.kind for one in WORDINGS.values()}


def test_the_next_lesson_is_the_first_unfinished_one_onwards():
    course = course_for(OTHELLO)
    first, second, third, *_, last = course.lessons
    stars = {first.id: 0, second.id: 1, "four-in-a-row": 3}
    assert not course.is_begun({"four-in-a-row": 3})
    assert (course.is_begun({first.id: 0}), course.finished(stars)) == (True, 1)
    assert course.next_lesson({}) == course.next_lesson(stars, after=last) == first
    assert course.next_lesson(stars) == course.next_lesson(stars, after=first) == third
    assert course.next_lesson({one.id: 1 for one in course.lessons}) is None
    assert sorted(CLAIMS) == sorted(one.id for each in COURSES.values() for one in each.lessons)


@pytest.mark.parametrize(
    ("results", "stars"),
    [
        ("solved solved solved", 3),
        ("solved hinted solved", 2),
        ("failed solved hinted solved", 2),
        ("failed solved hinted", 1),
    ],
)
def test_stars(results, stars):
    assert stars_for(results.split()) == stars
