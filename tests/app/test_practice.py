import sqlite3
from contextlib import closing

import pytest

from othello_arena.app.practice import Practice
from othello_arena.coach.drills import Mistake
from othello_arena.coach.puzzles.generator import make_puzzle
from othello_arena.coach.puzzles.puzzle import PuzzleId
from othello_arena.games.game import GAMES, Side
from othello_arena.jit.cancel import Cancel
from othello_arena.storage.history import History
from othello_arena.storage.saved_game import SavedGame

GAME = GAMES["connect3"]


def finish_game(moves, seats=("engine:level=1", "human")):
    saved = SavedGame(game=GAME.id, seats=seats, moves=tuple(moves), termination="finished")
    History(pytest.fail).add(saved)


def settle(app):
    """A search leads to a save, and a save to a read."""
    app.finish_tasks()
    app.saves.wait()
    app.tasks.deliver()
    app.finish_tasks()


def opened(app):
    practice = Practice(app.tasks, app.saves, app.problems.append)
    practice.refresh()
    practice.search_games(GAME)
    settle(app)
    return practice


def test_finished_games_give_drills_of_the_users_mistakes_once(app):
    finish_game("15151")
    drills = opened(app).due(GAME)
    assert drills
    assert all(Mistake.of(drill).position.side == Side.SECOND for drill in drills)
    finish_game("51515")  # the mirror image
    finish_game("25252", ("human", "human"))
    assert opened(app).due(GAME) == drills


def test_answers_and_dismissals_last(app):
    finish_game("15151", ("human", "random"))
    finish_game("15151")
    practice = opened(app)
    first, second, *rest = practice.due(GAME)
    answered = practice.answer(first, True)
    practice.dismiss(second)
    settle(app)
    finish_game("15151")
    later = opened(app)
    assert later.drills(GAME) == [*rest, answered]
    assert later.due(GAME) == rest
    later.clock = lambda: answered.due_at
    assert answered in later.due(GAME)


def test_only_a_first_try_is_stored_and_a_spoilt_row_is_passed_over(app, home):
    game, practice = GAMES["connect4"], opened(app)
    puzzle = make_puzzle(PuzzleId(game, 1, 0), Cancel())
    practice.add_result(puzzle, "failed")
    practice.add_result(puzzle, "solved")
    settle(app)
    with closing(sqlite3.connect(home / "practice.sqlite")) as connection, connection:
        connection.execute("INSERT INTO attempts VALUES ('connect4', 9, 0, 0, '', 'solved', 0)")
    assert opened(app).progress[game].results == {puzzle.id: "failed"}


def test_a_long_history_is_sampled_for_its_accuracy_and_only_recent_games_give_drills(
    app, monkeypatch
):
    monkeypatch.setattr("othello_arena.app.practice.RECENT_GAMES", 1)
    monkeypatch.setattr("othello_arena.app.practice.OLDER_GAMES", 2)
    for moves in (*["15151"] * 3, "3"):
        finish_game(moves)
    practice = opened(app)
    assert len(practice.assessments) == 1
    practice.search_games(GAME, older=True)
    settle(app)
    ids = [one.saved.id for one in History(pytest.fail).games()]
    assert set(opened(app).assessments) == {ids[0], ids[2], ids[3]}
    assert practice.assessments[ids[0]].mistakes
    assert practice.drills(GAME) == []
