import pytest

from othello_arena.app.review import ReviewController
from othello_arena.games.game import GAMES
from othello_arena.games.notation import read_move
from othello_arena.records.files import read_games

GAME = GAMES["connect3"]


@pytest.fixture
def controller(app):
    controller = ReviewController(app.tasks, read_games("1155", GAME).records[0])
    controller.open()
    app.finish_tasks()
    controller.go_to_ply(0)
    return controller


def play(controller, columns):
    for column in columns:
        controller.play(read_move(GAME, controller.node.position, column))
    return controller.node


def columns(node):
    return "".join(map(GAME.move_name, node.moves))


def test_nested_variations_keep_their_analysis_and_can_each_be_returned_to(app, controller):
    analysed = {}
    for ply, line in ((1, "23"), (1, "24"), (1, "2455"), (3, "3")):
        controller.go_to_ply(ply)
        node = play(controller, line)
        app.finish_tasks()
        assert controller.analysis.best_line
        analysed[node] = ply, controller.analysis, controller.score
    for node, (ply, analysis, score) in analysed.items():
        controller.go_to(node)
        assert not app.tasks.running
        assert (controller.node, controller.score) == (node, score)
        assert controller.analysis is analysis
        controller.step(-9)
        assert (controller.node.ply, controller.variation) == (ply, None)
    controller.step(9)
    assert columns(controller.node) == "1155"


def test_playing_the_games_own_move_stays_in_the_game(controller):
    play(controller, "11")
    assert controller.variation is None
    assert GAME.move_name(controller.move_review.move) == "5"


def test_a_move_after_an_unfinished_games_last_is_a_variation(controller):
    controller.go_to_ply(4)
    play(controller, "3")
    assert controller.variation.start.ply == 4
    controller.step(-1)
    controller.step(1)
    assert columns(controller.node) == "1155"


def test_a_line_that_begins_as_the_game_did_is_followed_to_its_own_end(controller):
    first, second, _third, _fourth = controller.record.moves
    controller.play(first, second, GAME.cell_at(2, 4))
    assert columns(controller.node) == "1"
    controller.step(9)
    assert columns(controller.node) == "113"


def test_a_review_that_was_closed_half_way_is_finished_when_it_opens_again(app):
    controller = ReviewController(app.tasks, read_games("1155", GAME).records[0])
    controller.open()
    while controller.review is None:
        app.tasks.deliver()
    node = play(controller, "3")
    controller.close()
    controller.open()
    app.finish_tasks()
    assert controller.review.done
    assert controller.node is node
    assert controller.analysis.move_scores
