import json

import pytest

from othello_arena.analysis.analyser import analyser_for
from othello_arena.analysis.review import Grade
from othello_arena.app import stored_review
from othello_arena.app.review import ReviewController, load_review
from othello_arena.coach.reason import Reason
from othello_arena.games.game import GAMES, Side
from othello_arena.games.notation import read_move
from othello_arena.jit.cancel import Cancel
from othello_arena.play.subject import Subject
from othello_arena.records.files import read_games, write_games
from othello_arena.records.record import Record
from othello_arena.storage.directories import data_directory
from othello_arena.storage.ids import new_id
from tests.app.harness import Harness

GAME = GAMES["connect3"]
WIPEOUT = "e6f4e3f6g5d6e7f5c5"


def subject_of(text="1155", game=GAME, **fields):
    return Subject.of(read_games(text, game).records[0])._replace(**fields)


def new_controller(app, subject=None, **hooks):
    loaded = load_review(app.tasks, app.library.analyses, subject or subject_of())
    return ReviewController(app.tasks, *loaded, **hooks)


def settle(app, controller):
    app.advance(controller)
    return controller


def opened(app, subject=None, **hooks):
    controller = new_controller(app, subject, **hooks)
    controller.open()
    return settle(app, controller)


@pytest.fixture
def controller(app):
    controller = opened(app)
    controller.go_to_ply(0)
    return controller


@pytest.fixture
def relaunch(app):
    launches = [app]

    def relaunch():
        launches[-1].close()
        launches.append(Harness())
        return launches[-1]

    yield relaunch
    launches[-1].close()


def play(controller, names, ply=None):
    if ply is not None:
        controller.go_to_ply(ply)
    for name in names:
        controller.play(read_move(controller.game, controller.node.position, name))
    return controller.node


def columns(node):
    return "".join(map(node.game.move_name, node.moves))


def lines(controller):
    return [columns(leaf) for leaf in controller.study.root.leaves()]


def test_nested_variations_keep_their_analysis_and_can_each_be_returned_to(app, controller):
    analysed = {}
    for ply, line in ((1, "23"), (1, "24"), (1, "2455"), (3, "3")):
        node = play(controller, line, ply)
        settle(app, controller)
        assert controller.analyst.analysis.best_line
        assert controller.move_review.move == node.move
        analysed[node] = ply, controller.analyst.analysis
    for node, (ply, analysis) in analysed.items():
        controller.go_to(node)
        controller.update(app.now)
        assert not app.tasks.running
        assert controller.analyst.analysis is analysis
        controller.step(-9)
        assert (controller.node.ply, controller.in_variation) == (ply, False)
    controller.step(9)
    assert columns(controller.node) == "1155"


def test_two_copies_add_to_one_analysis_and_a_deletion_takes_only_its_line(
    app, controller, relaunch
):
    other = Harness()
    second = opened(other)
    for reviewer, line in ((controller, "25"), (second, "24"), (controller, "3")):
        play(reviewer, line, 0)
    play(controller, "23", 0)
    controller.delete()
    other.close()
    assert set(lines(opened(relaunch()))) == {"1155", "24", "3", "25"}


def test_promotion_comments_and_undo_are_kept_and_the_game_stays_first(controller, relaunch):
    for line in ("23", "24", "35"):
        play(controller, line, 0)
    controller.promote()
    assert lines(controller) == ["1155", "35", "23", "24"]
    assert controller.study.promotable(controller.focus) is None
    controller.study.comment(play(controller, "24", 0), "定石?")
    controller.promote()
    assert lines(controller) == ["1155", "35", "24", "23"]
    play(controller, "2", 0)
    controller.delete()
    assert lines(controller) == ["1155", "35"]
    play(controller, "25", 0)
    controller.undo()
    assert lines(controller) == ["1155", "35", "24", "23", "25"]
    controller.go_to_ply(1)
    controller.delete()
    later = opened(relaunch())
    assert lines(later) == ["1155", "35", "24", "23", "25"]
    assert {columns(one): one.comment for one in later.study.root.walk() if one.comment} == {
        "24": "定石?"
    }


def test_a_files_notes_join_the_users_and_what_is_deleted_stays_so(app, relaunch):
    def review(app, text):
        return opened(app, subject_of(f'[Event "Club"]\n{text}', GAMES["othello"]))

    first = "1. f5 {Usual} d6!? (1... f6 {Diagonal} 2. e6) (1... f4) *"
    controller = review(app, first)
    assert lines(controller) == ["f5d6", "f5f6e6", "f5f4"]
    play(controller, ["f4"], 1)
    controller.delete()
    app = relaunch()
    assert lines(review(app, first)) == ["f5d6", "f5f6e6"]
    controller = review(app, "1. f5 {Best} (1. d3) d6 *")
    text = " ".join(write_games([controller.study.annotated()], "pgn").split())
    assert "f5 {Usual Best} (1. d3) 1... d6!? (1... f6 {Diagonal} 2. e6)" in text


@pytest.mark.parametrize(("game", "moves"), [("othello", "f5d6c3d3c4f4"), ("connect4", "44444326")])
def test_a_review_repeats_whatever_was_looked_at_first_on_any_cores(app, monkeypatch, game, moves):
    def review(cores, plies):
        monkeypatch.setattr("os.process_cpu_count", lambda: cores)
        controller, seen = opened(app, subject_of(moves, GAMES[game], game_id=new_id())), {}
        for ply in plies:
            controller.go_to_ply(ply)
            seen[ply] = settle(app, controller).analyst.analysis
        return list(controller.review.move_reviews.values()), seen

    assert review(1, (5, 6)) == review(8, (6, 5))


def test_a_review_is_stored_until_the_evaluator_changes_or_the_file_is_faulty(app, monkeypatch):
    subject = subject_of(WIPEOUT, GAMES["othello"])

    def findings(controller):
        found = {}
        for node in controller.study.root.walk():
            controller.go_to_move(node)
            score = controller.review.scores[node]
            found[columns(node)] = score, controller.move_review, controller.reasons
        return found

    def is_stored():
        return bool(new_controller(app, subject).review.scores)

    first = opened(app, subject)
    play(first, ["d6", "c7"], 1)
    expected = findings(settle(app, first))
    assert any(reasons for _score, _review, reasons in expected.values())
    assert findings(new_controller(app, subject)) == expected
    assert not app.tasks.running
    with monkeypatch.context() as patch:
        patch.setattr(stored_review, "evaluator_digest", lambda _game: "another")
        assert not is_stored()
    assert is_stored()
    (path,) = (data_directory() / "reviews").glob("*.json")
    document = json.loads(path.read_text())
    explained = next(one for one in document["content"]["moves"].values() if one["reasons"])
    explained["reasons"][0][Reason._fields.index("line")] = [0]
    path.write_text(json.dumps(document))
    assert not is_stored()


def test_it_opens_on_the_users_worst_move_and_hands_over_their_mistakes(app):
    handed = []
    subject = subject_of("44444326555533236", GAMES["connect4"])
    assert opened(app, subject).node.position.side is Side.FIRST
    mine = subject._replace(user_side=Side.SECOND)
    controller = opened(app, mine, practise=lambda *both: handed.append(both))
    assert controller.node.position.side is Side.SECOND
    assert controller.move_review.grade is Grade.BLUNDER
    controller.close()
    assert handed == [(controller.review, Side.SECOND)]


def test_a_game_entered_by_hand_is_the_main_line_and_is_graded_as_it_grows(app, relaunch):
    subject = Subject(Record(GAME, GAME.start), new_id())
    controller = opened(app, subject)
    play(controller, "1154")
    controller.delete()
    play(controller, "5")
    play(controller, "23", 2)
    controller.promote()
    controller.study.describe(names=("Aki", ""), user_side=1)
    assert lines(controller) == ["1123", "1155"]
    assert settle(app, controller).review.done
    assert len(controller.review.move_reviews.keys() & controller.review.nodes) == 4
    later = opened(relaunch(), subject)
    assert (later.record.moves, later.record.names) == (controller.record.moves, ("Aki", ""))
    assert (columns(later.node), later.study.user_side) == ("1123", Side.SECOND)


def test_analysis_deepens_to_the_end_without_changing_a_grade_and_gives_way(app):
    moves = "f5d6c6f6d7d8e8f8c5f4d3c2d2b5b6c4b4a3b3a2e7a5c7a4c3e6f3e3a6a7e2c1d1f1b1f2g5g6e1a1"
    spare = [False]
    subject = subject_of(moves, GAMES["othello"], opening=39)
    controller = opened(app, subject, may_deepen=lambda: spare[0])
    controller.go_to_ply(39)
    analyst, grades = settle(app, controller).analyst, dict(controller.review.move_reviews)
    app.advance(controller, 60)
    assert (analyst.deepening, analyst.analysis.depth, analyst.analysis.exact) == (False, 14, False)
    spare[0] = True
    app.advance(controller)
    app.advance(controller, 1)
    assert analyst.deepening
    app.until(controller, lambda: analyst.analysis.exact)
    assert (analyst.deepening, analyst.analysis.depth) == (False, 21)
    assert controller.review.move_reviews == grades
    position = controller.node.position
    best = analyst.analysis.best_line[0]
    assert controller.score == analyser_for(controller.game).move_score(position, best, Cancel())


def test_playing_the_games_own_move_stays_in_the_game(controller):
    play(controller, "11")
    assert not controller.in_variation
    assert GAME.move_name(controller.move_review.move) == "5"


def test_a_move_after_an_unfinished_games_last_is_a_variation(controller):
    play(controller, "3", 4)
    assert controller.fork.ply == 4
    controller.step(-1)
    controller.step(1)
    assert columns(controller.node) == "1155"
    controller.switch(1)
    assert columns(controller.node) == "11553"


def test_a_line_that_plays_out_joins_the_tree_only_if_it_is_kept(app, controller):
    line = settle(app, controller).analyst.analysis.best_line
    controller.show_best_line()
    controller.step(2)
    assert (controller.playback.node.moves, lines(controller)) == (line[:2], ["1155"])
    controller.keep_playback()
    assert (controller.node.moves, controller.node.end.moves) == (line[:2], line)


def test_a_review_that_was_closed_half_way_is_finished_when_it_opens_again(app):
    controller = new_controller(app)
    controller.open()
    node = play(controller, "3")
    controller.close()
    controller.open()
    assert settle(app, controller).review.done
    assert controller.node is node
    assert controller.move_scores
