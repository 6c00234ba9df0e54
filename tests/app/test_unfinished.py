import pytest

from othello_arena.errors import UserError
from othello_arena.games.notation import read_move
from othello_arena.storage.files import SaveError
from othello_arena.storage.saved_game import UNFINISHED_GAMES
from tests.app.harness import Harness
from tests.app.test_play import WIPE_OUT, play, start

PEOPLE = ("human", "human")


@pytest.fixture
def other(app):
    """A second copy of the program."""
    other = Harness()
    yield other
    other.close()


def begin(app, *names):
    controller = start(app, PEOPLE)
    app.library.unfinished.hold(controller.session.id)
    play(app, controller, *names)
    settle(app)
    return controller


def settle(app):
    for _ in range(2):  # a lock is released after the save has been confirmed
        app.saves.wait()
        app.tasks.deliver()
    app.finish_tasks()


def continued(app, id):
    sessions = []
    app.library.unfinished.open(id, sessions.append)
    app.finish_tasks()
    return sessions[0]


def leave(app):
    app.library.unfinished.hold(None)
    settle(app)


def test_a_game_open_in_one_copy_is_neither_continued_nor_discarded_in_another(app, other):
    id = begin(app, "f5").session.id
    with pytest.raises(UserError, match="open in another window"):
        continued(other, id)
    other.library.unfinished.discard(id)
    with pytest.raises(UserError, match="open in another window"):
        other.finish_tasks()
    assert [saved.moves for saved in UNFINISHED_GAMES.load_all(pytest.fail)] == [("f5",)]


def test_each_copy_goes_on_from_the_others_moves(app, other):
    id = begin(app, "f5").session.id
    leave(app)
    for copy, name in ((other, "d6"), (app, "c3"), (other, "d3")):
        session = continued(copy, id)
        session.play(read_move(session.game, session.position, name))
        copy.library.unfinished.keep(session)
        leave(copy)
    assert UNFINISHED_GAMES.load(id, pytest.fail).moves == ("f5", "d6", "c3", "d3")


def test_a_game_finished_in_another_copy_does_not_come_back(app, other):
    id = begin(app, *WIPE_OUT).session.id
    leave(app)
    with pytest.raises(UserError, match="finished or discarded"):
        continued(other, id)


def test_moves_that_could_not_be_saved_are_continued_and_stay_locked(app, other, monkeypatch):
    def full(_saved):
        raise SaveError("The disk is full.")

    controller = begin(app, "f5")
    with monkeypatch.context() as patch:
        patch.setattr(UNFINISHED_GAMES, "save", full)
        play(app, controller, "d6")
        leave(app)
        with pytest.raises(UserError, match="open in another window"):
            continued(other, controller.session.id)
        assert len(continued(app, controller.session.id).moves) == 2
    assert app.problems.pop() == app.saves.problem == "The disk is full."
    app.saves.try_again()
    leave(app)
    assert len(continued(other, controller.session.id).moves) == 2
    assert not app.saves.problem
