import pytest

from othello_arena.app.review import ReviewController
from othello_arena.games.game import GAMES
from othello_arena.games.notation import read_move
from othello_arena.play.subject import Subject
from othello_arena.records.files import read_games
from tests.app.harness import Harness

GAME = GAMES["connect3"]


def new_controller(app, moves="1155", game=GAME):
    subject = Subject(read_games(moves, game).records[0])
    return ReviewController(app.tasks, app.library.analyses, subject)


def opened(app, *record):
    controller = new_controller(app, *record)
    controller.open()
    app.finish_tasks()
    return controller


@pytest.fixture
def controller(app):
    controller = opened(app)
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


def test_two_copies_add_to_one_analysis_and_a_deletion_takes_only_its_line(app, controller):
    other = Harness()
    second = opened(other)
    for reviewer, line in (
        (controller, "23"),
        (second, "24"),
        (controller, "3"),
        (controller, "25"),
    ):
        reviewer.go_to_ply(0)
        play(reviewer, line)
    controller.delete(controller.variations[-1])
    other.close()
    app.close()
    later = Harness()
    assert {columns(one.end) for one in opened(later).variations} == {"24", "3", "25"}
    later.close()


@pytest.mark.parametrize(("game", "moves"), [("othello", "f5d6c3d3c4f4"), ("connect4", "44444326")])
def test_a_review_repeats_whatever_was_looked_at_first_on_any_cores(app, monkeypatch, game, moves):
    def review(cores, plies):
        monkeypatch.setattr("os.process_cpu_count", lambda: cores)
        controller, seen = opened(app, moves, GAMES[game]), {}
        for ply in plies:
            controller.go_to_ply(ply)
            app.finish_tasks()
            seen[ply] = controller.analysis
        return list(controller.review.move_reviews.values()), seen

    assert review(1, (5, 6)) == review(8, (6, 5))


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
    controller = new_controller(app)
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
