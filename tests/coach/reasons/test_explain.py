import json
from string import Formatter

import numpy as np
import pytest

from othello_arena.analysis.analyser import analyser_for
from othello_arena.analysis.review import Grade, Review
from othello_arena.coach.explain import explain_hint, explain_lines, explain_move, explain_review
from othello_arena.coach.reason import WORDINGS, Reason
from othello_arena.games.game import GAMES
from othello_arena.games.line import cell_name
from othello_arena.games.notation import read_move, read_position, replay
from othello_arena.i18n import _, set_language
from othello_arena.jit.cancel import Cancel, CancelledError
from othello_arena.play.session import GameSession
from othello_arena.players.player import choose_move
from othello_arena.players.registry import create_player

OTHELLO, CONNECT4 = GAMES["othello"], GAMES["connect4"]
LATE = "OOOOOOOO OOOOOOO- OOOXXOXX OXOXOOXO OXXOXOXX OXXXOXX- O-XXXO-- -XXXX-O-".replace(" ", "")


@pytest.fixture
def japanese():
    set_language("ja")
    yield
    set_language("en")


def explained(game, text, move, best):
    position = read_position(game, text)
    move, best = (read_move(game, position, name) for name in (move, best))
    return explain_move(analyser_for(game), position, move, best, Cancel())


def hinted(game, text, best):
    position = read_position(game, text)
    return explain_hint(analyser_for(game), position, read_move(game, position, best), Cancel())


def names(game, cells):
    return [cell_name(game, cell) for cell in cells]


def test_an_x_square_that_gives_a_corner():
    corner, square, *_others = explained(OTHELLO, f"{LATE} X", "g7", "f8")
    assert corner.text(OTHELLO) == "g7 lets White take the corner h8."
    assert names(OTHELLO, corner.cells) == ["h8"]
    assert names(OTHELLO, corner.line[:2]) == ["g7", "h8"]
    assert square.kind == "x_square"


def test_a_wipe_out_comes_before_all_else():
    (reason,) = explained(OTHELLO, "e6f4e3f6g5d6e7", "f5", "f7")
    assert reason.kind == "wipe_out"
    assert names(OTHELLO, reason.line) == ["f5", "c5"]


@pytest.mark.parametrize(
    ("moves", "move", "best", "text", "cells"),
    [
        ("112233", "7", "4", "Red could have won at once in column 4.", "d1 a1 b1 c1"),
        ("41414", "1", "4", "Yellow had to block column 4, where Red now wins.", "d4 d1 d2 d3"),
        ("445", "5", "3", "Column 5 lets Red make two threats at once", None),
        ("4455", "1", "3", "Column 3 would have made two threats at once", "b1 f1"),
        ("1213273", "4", "3", "Column 4 plays right under Red's threat", None),
    ],
)
def test_connect_tactics(moves, move, best, text, cells):
    reason = explained(CONNECT4, moves, move, best)[0]
    assert reason.text(CONNECT4).startswith(text)
    assert cells is None or names(CONNECT4, reason.cells) == cells.split()


def test_where_no_fact_fits_there_is_only_the_best_line():
    played, best = (
        replay(OTHELLO, OTHELLO.start, line.split()).moves for line in ("f5 d6", "e6 f4")
    )
    (reason,) = explain_lines(OTHELLO, OTHELLO.start, played, best)
    assert (reason.kind, reason.line, reason.cells) == ("line", best, ())
    assert reason.text(OTHELLO) == "e6 was better. Here is how play could go on."


@pytest.mark.parametrize(
    ("moves", "best", "text"),
    [
        ("41414", "4", "Yellow must block column 4, or Red wins there."),
        ("4455", "3", "Column 3 makes two threats at once, and Yellow can block only one."),
        ("445533", "2", "Column 2 wins at once."),  # though every move wins in the end
    ],
)
def test_a_hint_says_what_its_move_does(moves, best, text):
    assert hinted(CONNECT4, moves, best)[0].text(CONNECT4) == text


def test_an_othello_hint_names_a_worse_move_unless_all_are_alike():
    reason = hinted(OTHELLO, f"{LATE} X", "f8")[0]
    assert reason.kind != "line"
    assert reason.move != reason.best
    assert [reason.kind for reason in hinted(GAMES["othello4"], "start", "b1")] == ["line"]


def test_a_stored_reason_speaks_the_language_of_the_moment(request):
    reason = explained(OTHELLO, f"{LATE} X", "g7", "f8")[0]
    loaded = Reason.load(json.loads(json.dumps(reason)))
    assert loaded == reason
    request.getfixturevalue("japanese")
    assert loaded.text(OTHELLO) == "g7は白にh8の隅を取られます。"


def test_every_sentence_is_translated_and_can_be_filled_in(japanese):
    known = {"us", "them", "move", "best", "line", "last", "cell", "row"}
    for wording in WORDINGS.values():
        for sentence in (wording.mistake, wording.hint):
            english, translated = (
                {field for _text, field, *_rest in Formatter().parse(text) if field}
                for text in (sentence, _(sentence))
            )
            assert _(sentence) != sentence
            assert english <= known | {"0", "1"}
            assert translated <= known | english


def reasons_by_ply(record):
    review, analyser = Review(record), analyser_for(record.game)
    list(review.analyse(analyser, Cancel()))
    reasons = explain_review(review, analyser, Cancel())
    assert {node.ply - 1 for node in reasons} == set(review.flagged_moves())
    return {node.ply: (review.move_reviews[node].grade, reasons[node]) for node in reasons}


@pytest.mark.parametrize("name", ["othello", "connect4"])
def test_most_mistakes_of_middling_players_get_a_reason_and_the_same_one_again(name):
    game, rng, kinds = GAMES[name], np.random.default_rng(3), []
    player = create_player("engine:level=4", game)
    for _game in range(3):
        session = GameSession(game, ("", ""))
        while session.outcome is None:
            session.play(choose_move(game, player, session.position, rng, Cancel()))
        record = session.as_record(("", ""))
        found = reasons_by_ply(record)
        assert all(1 <= len(reasons) <= 3 for _grade, reasons in found.values())
        assert all(reason.text(game) for _grade, reasons in found.values() for reason in reasons)
        kinds += [reasons[0].kind for grade, reasons in found.values() if grade >= Grade.MISTAKE]
    assert reasons_by_ply(record) == found
    assert len(kinds) >= 10
    assert kinds.count("line") <= 0.2 * len(kinds)


def test_explaining_can_be_cancelled(game):
    cancel, (move, best, *_others) = Cancel(), game.legal_moves(game.start)
    cancel.cancel()
    with pytest.raises(CancelledError):
        explain_move(analyser_for(game), game.start, move, best, cancel)
