from types import SimpleNamespace

import pytest

from othello_arena.app.reactions import REMARK_SECONDS, Reactions, event_at
from othello_arena.games.game import GAMES, Side
from othello_arena.games.notation import read_move, replay
from othello_arena.games.tree import GameNode
from othello_arena.play.session import GameSession
from othello_arena.players.cast import CRAB


def after(game, moves):
    game = GAMES[game]
    return GameNode(game, game.start).play_line(replay(game, game.start, moves.split()).moves)


@pytest.mark.parametrize(
    ("game", "moves", "event"),
    [
        ("othello", "f5", None),
        ("othello", "d3 c3 b3 b2 f5 a3 a1", "corner"),
        ("othello", "d3 c3 b3 b2 f5 a3 a1 c1 pass", "pass"),
        ("connect4", "1 2 1 2 1 1", "block"),
        ("connect4", "1 2 1 2 1", None),  # to speak of a threat would be help
        ("connect4", "1 2 1 2 1 7", None),  # and so would gloating over a blunder
    ],
)
def test_only_what_has_happened_on_the_board_is_remarked_on(game, moves, event):
    assert event_at(after(game, moves)) == event


def test_an_opponent_greets_remarks_a_few_times_and_takes_leave():
    session = GameSession(GAMES["connect4"], ("human", "engine:level=3"))
    controller = SimpleNamespace(session=session, ready=True, settled=True, outcome=None)
    reactions = Reactions(controller, Side.SECOND)

    def says(columns, now=0):
        for column in columns:
            session.play(read_move(session.game, session.position, column))
            controller.outcome = session.outcome
            reactions.update(now, CRAB)
        reactions.update(now, CRAB)
        return reactions.remark and reactions.remark.words

    assert says("") == CRAB.greeting
    assert says("1") is None
    assert says("21211") == "Snip! I blocked your line."
    assert says("", REMARK_SECONDS) is None
    assert says("7") is None
    assert says("22") == "Ouch! You blocked my line!"
    assert says("67677") == "Snip! I blocked your line."
    assert says("3") is None
    assert says("53533") is None  # a third time would be tiresome
    session.resign(Side.FIRST)
    controller.outcome = session.outcome
    assert says("", 1000) == CRAB.on_winning
