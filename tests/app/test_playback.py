import math

from othello_arena.app.playback import Playback
from othello_arena.games.game import GAMES
from othello_arena.games.notation import replay
from othello_arena.games.tree import GameNode

GAME = GAMES["othello"]
MOVES = replay(GAME, GAME.start, ["f5", "d6", "c3"]).moves


def test_a_line_plays_a_move_at_a_time_and_leaves_the_tree_alone():
    start = GameNode(GAME, GAME.start).play(MOVES[0])
    playback, now, seen = Playback(start, MOVES[1:]), 0.0, []
    while now < math.inf:
        now = playback.update(now)
        seen.append(len(playback.node.moves))
    assert seen == [1, 2, 3]
    assert start.children == []


def test_a_step_stops_it():
    playback = Playback(GameNode(GAME, GAME.start), MOVES)
    playback.update(0)
    playback.step(1)
    assert (playback.update(60), playback.played) == (math.inf, 1)
