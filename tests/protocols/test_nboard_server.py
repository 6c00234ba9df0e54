"""The server is sent what NBoard 2 sends, and each reply must be one that NBoard reads."""

import re
import subprocess
import threading
from collections import defaultdict

import numpy as np
import pytest

from othello_arena.games.game import GAMES, boards_of
from othello_arena.games.notation import board_string, replay
from othello_arena.games.rules import PASS
from othello_arena.jit.cancel import Cancel
from othello_arena.players.engine import exact_solver
from othello_arena.players.registry import create_player
from othello_arena.players.served import ServedPlayer
from othello_arena.protocols.nboard_game import NBoardGame
from othello_arena.protocols.nboard_server import serve_nboard
from othello_arena.records import ggf
from tests.processes import PATIENCE, python
from tests.records.samples import WIPE_OUT, WITH_PASS, random_game

OTHELLO, OTHELLO4 = GAMES["othello"], GAMES["othello4"]
BEFORE_PASS = re.findall("..", WITH_PASS.partition("{")[0].upper())
TWO_FLIPS = "set game (;GM[Othello]BO[4 ---- *OO- -*O- ---- *];)"
"""Black flips most with d2."""

MOVE, NUMBER = "(?:[A-H][1-8]|PA)", r"-?\d+\.\d+"
REPLIES = {
    "set": r"set myname (\S+)",
    "pong": r"pong (\d+)",
    "status": r"status ?(.*)",
    "nodestats": rf"nodestats (\d+) ({NUMBER})",
    "search": rf"search ({MOVE}(?:-{MOVE})*) ({NUMBER}) 0 (\d+|100%)",
    "===": rf"=== ({MOVE})/({NUMBER}|)/({NUMBER})",
    "analysis": rf"analysis (\d+) ({NUMBER})",
    "learned": "learned",
}
"""No space in a name or a variation, and no exponent in a number: NBoard stops reading there."""


@pytest.fixture
def nboard(serve):
    """Returns the fields of the replies, by their first word."""

    def run(*lines, spec="engine", seed=0):
        replies = defaultdict(list)
        for line in serve("nboard", *lines, spec=spec, seed=seed):
            kind = line.split()[0]
            reply = re.fullmatch(REPLIES[kind], line)
            assert reply, line
            replies[kind].append(reply.groups())
        return replies

    return run


def set_game(*items, game=OTHELLO, start=None, clock="TI[15:00]"):
    """The command as NBoard writes it. Each item is `move/evaluation/seconds`, or less."""
    start = start or game.start
    board = f"{game.columns} {board_string(game, start, '*O-')}"
    moves = "".join(f"{'BW'[ply % 2]}[{item}]" for ply, item in enumerate(items, start.side))
    heading = f"PC[NBoard]DT[2024-05-06 07:08:09 GMT]PB[me]PW[it]RE[?]{clock}TY[{game.columns}]"
    return f"set game (;GM[Othello]{heading}BO[{board}]{moves};)"


def words(game, moves):
    return [ggf.write_word(game.move_name(move)) for move in moves]


def after(game, position, variation):
    return replay(game, position, list(map(ggf.read_word, variation.split("-")))).end


def solved(game, position):
    return exact_solver(game, 1).solve(position, Cancel()).score


def test_a_move_has_its_evaluation_and_time_and_is_not_played(nboard):
    opening = "nboard 2", set_game("F5//1.25", "D6/-0.50/0.02"), "set depth 6", "ping 1", "go"
    replies = nboard(*opening, "go", "set contempt 100", "learn", "quit", "go")
    assert replies["set"] == [("engine",)]
    assert replies["pong"] == [("1",)]
    assert [depth for *_, depth in replies["search"]] == [*"123456"] * 2
    first, _second = replies["==="]
    assert first[:2] == replies["search"][5][:2]
    for move, _score, _seconds in replies["==="]:
        assert move in ("C3", "C4", "C5", "C6", "C7")
    assert replies["status"][0] == ("Thinking",)
    assert replies["status"][-1] == ("",)
    assert replies["learned"] == [()]


def test_the_name_is_one_word(nboard):
    assert nboard("nboard 2", spec="engine: level=1")["set"] == [("engine:_level=1",)]


@pytest.mark.parametrize(
    ("spec", "depth"), [("engine", 12), ("patterns", 5), ("engine:level=7", 4)]
)
@pytest.mark.parametrize("count", [1, 2, 64])
def test_hints_come_at_each_depth_with_their_variations(nboard, spec, depth, count):
    asked = 12 if spec.startswith("engine") else depth
    replies = nboard(set_game("F5"), f"set depth {asked}", "ping 1", f"hint {count}", spec=spec)
    depths = [int(depth) for *_, depth in replies["search"]]
    assert depths == [ply for ply in range(1, depth + 1) for _ in range(min(count, 3))]
    position = after(OTHELLO, OTHELLO.start, "F5")
    for variation, _score, ply in replies["search"]:
        end = after(OTHELLO, position, variation)
        assert OTHELLO.empty_count(position) - OTHELLO.empty_count(end) == min(int(ply), 8)
    nodes = [int(nodes) for nodes, _seconds in replies["nodestats"]]
    assert (len(nodes), nodes[0]) == (depth, 3)
    assert nodes == sorted(set(nodes))


def test_hints_have_the_players_own_scores_best_first(nboard):
    position = after(OTHELLO, OTHELLO.start, "F5-D6")
    (scores,) = create_player("engine:depth=3", OTHELLO).score_moves(boards_of(position), Cancel())
    best = sorted(OTHELLO.legal_moves(position), key=lambda move: -scores[move])[:4]
    hints = nboard(set_game("F5", "D6"), "set depth 3", "hint 4")["search"][-4:]
    assert [variation[:2] for variation, *_ in hints] == words(OTHELLO, best)
    assert [float(score) for _, score, _ in hints] == pytest.approx(scores[best], abs=0.006)


@pytest.mark.parametrize("depth", [7, 12])
def test_solved_hints_are_exact_and_marked_so(nboard, depth, rng):
    moves, positions = random_game(OTHELLO, rng)
    position = positions[46]
    legal = OTHELLO.legal_moves(position)
    assert (OTHELLO.empty_count(position), len(legal) > 1) == (14, True)
    lines = set_game(*words(OTHELLO, moves[:46])), f"set depth {depth}"
    hints = nboard(*lines, "hint 64")["search"]
    exact = [hint for hint in hints if hint[2] == "100%"]
    assert exact == hints[-len(legal) :] != hints
    for variation, score, _depth in exact:
        end = after(OTHELLO, position, variation)
        assert float(score) == -solved(OTHELLO, after(OTHELLO, position, variation[:2]))
        assert float(score) == solved(OTHELLO, end) * (1 if end.side == position.side else -1)
    replies = nboard(*lines, "go")
    assert replies["search"][-1][2] == "100%"
    assert float(replies["==="][0][1]) == solved(OTHELLO, position)


def test_no_score_exceeds_the_board(nboard):
    """Black has one disc left, and the evaluation of White's lead overshoots."""
    lopsided = "F5D6C5F4D3E3F2C6G5B5A5B4B3C4C3A6A7A3F3E6C7B6D7D8B8E7F7E8C8A8A4F8A2B7PA"
    replies = nboard(set_game(*re.findall("..", lopsided)), "set depth 8", "hint 2", "go")
    assert max(float(reply[1]) for reply in replies["search"] + replies["==="]) == 64


def test_analysis_scores_every_position_for_black_from_the_end(nboard, rng):
    games = (random_game(OTHELLO4, rng) for _ in range(100))
    moves, positions = next(game for game in games if PASS in game[0])
    truth = [solved(OTHELLO4, at) * (-1 if at.side else 1) for at in positions]
    assert len(set(truth)) > 2
    for length in (len(moves), moves.index(PASS), 3, 0):
        game = set_game(*words(OTHELLO4, moves[:length]), game=OTHELLO4)
        replies = nboard(game, "set depth 6", "ping 1", "analyze")
        scores = [(int(ply), float(score)) for ply, score in replies["analysis"]]
        assert scores == list(enumerate(truth))[length::-1]
        assert replies["nodestats"]


def test_analysis_carries_a_result_back_past_the_horizon(nboard):
    game = set_game(*re.findall("..", WIPE_OUT.upper()))
    scores = [float(score) for _ply, score in nboard(game, "set depth 1", "analyze")["analysis"]]
    assert scores[:2] == [64, 64]
    assert len(scores) == 10
    assert abs(scores[-1]) < 10
    # Going back, a side's turn can only raise its score.
    changes = np.diff(scores)
    assert min(changes[::2]) >= 0 >= max(changes[1::2])


@pytest.mark.parametrize("spec", ["random", "mcts"])
def test_a_player_that_does_not_score_in_discs_is_analysed_by_the_engine(nboard, spec):
    lines = set_game("F5", "F6"), "move E6//0.5", "set depth 2", "analyze"
    analysis = nboard(*lines, spec=spec)["analysis"]
    assert analysis == nboard(*lines)["analysis"]
    assert len(analysis) == 4


def test_a_proved_loss_does_not_hide_the_best_move_of_the_position_before(nboard, rng):
    """Stepping back through a game, the search must not prefer a worse move that is unproved."""
    played = words(OTHELLO, random_game(OTHELLO, rng)[0][:47])
    earlier = set_game(*played), "set depth 6", "hint 1"
    variation, score, depth = nboard(*earlier, spec="patterns")["search"][-1]
    assert (depth, float(score) < 0) == ("6", True)
    solving = set_game(*played, variation[:2]), "set depth 6", "hint 1"
    hints = nboard(*solving, *earlier, spec="patterns")["search"]
    assert hints[-7][2] == "100%"
    assert hints[-1][0][:2] == variation[:2]


@pytest.mark.parametrize("level", [1, 4, 6])
def test_a_level_plays_as_it_does_in_a_match(nboard, level, rng):
    spec, (moves, positions) = f"engine:level={level}", random_game(OTHELLO, rng)
    for ply in range(2, 56, 9):
        player, seeded = create_player(spec, OTHELLO), np.random.default_rng(ply)
        own = player.choose(boards_of(positions[ply]), seeded, Cancel())
        lines = set_game(*words(OTHELLO, moves[:ply])), "set depth 20", "go"
        assert nboard(*lines, spec=spec, seed=ply)["==="][0][0] == words(OTHELLO, own)[0]


def test_other_players_give_what_they_have_and_invent_nothing(nboard):
    replies = nboard(TWO_FLIPS, "hint 3", "go", spec="count-stone")
    assert replies["search"] == [("D2", "0.00", "0")]
    assert replies["==="][0][:2] == ("D2", "")
    replies = nboard("hint 3", "go", spec="mcts")
    assert [depth for *_, depth in replies["search"]] == ["0"] * 3
    assert -1 < float(replies["==="][0][1]) < 1
    assert not replies["nodestats"]


def test_passes_may_be_said_or_left_out(nboard):
    moves = [f"move {move}/0.5/1" for move in BEFORE_PASS]
    said = nboard("set depth 2", *moves, "go", "hint 4", "move PA", "go")
    assert said["==="][0][:2] == ("PA", "")
    assert said["==="][1][0] in ("E3", "F6")
    (passing, score, _depth), (reply, reply_score, _depth) = said["search"][0], said["search"][2]
    assert (passing[:3], float(score)) == ("PA-", pytest.approx(-float(reply_score), abs=0.3))
    assert reply in ("E3", "F6")
    assert nboard(*BEFORE_PASS, "f6", "go", spec="random")["==="][0][0] != "PA"


def test_nothing_is_answered_for_a_board_that_was_refused(nboard):
    replies = nboard("move A1", "go", "hint 1", "analyze", TWO_FLIPS, "go", spec="count-stone")
    assert "a1 is illegal" in replies["status"][0][0]
    assert [text[:23] for (text,) in replies["status"][1:4]] == ["The position is unknown"] * 3
    assert [reply[0] for reply in replies["==="]] == ["D2"]


@pytest.mark.parametrize(
    ("clock", "items", "seconds"),
    [
        ("TI[16:00]", [], 30),
        ("TI[16:00]", ["F5//30", "D6/1.50/500.0"], 30),
        ("TI[16:00]", ["F5//1.0E-3", "D6//1:21", "C3"], 29.3),
        ("TB[32]TW[1:02]", [], 1),
        ("TB[32]TW[1:02]", ["F5"], 2),
        ("TI[32/3]", ["F5//4", "D6"], 4),
        ("TI[0]", [], None),
        ("", ["F5//3"], None),
    ],
)
def test_the_clock_is_shared_among_the_moves_to_come(clock, items, seconds):
    whole = NBoardGame.read(set_game(*items, clock=clock).removeprefix("set game"), OTHELLO)
    stepwise = NBoardGame.read(set_game(clock=clock).removeprefix("set game"), OTHELLO)
    for item in items:
        stepwise.play(item)
    assert whole.allowance() == stepwise.allowance() == pytest.approx(seconds)


@pytest.mark.parametrize("items", [[], ["F5//9", "D6"]])
def test_the_clock_ends_a_search_that_would_take_years(nboard, items):
    replies = nboard(set_game(*items, clock="TI[1]"), "set depth 60", "go", spec="engine:book=off")
    assert len(replies["==="]) == 1
    assert replies["search"][-1][2] != "100%"


@pytest.mark.parametrize("request_", ["go", "hint 1", "hint 4", "analyze"])
def test_a_ping_stops_a_search_that_would_take_years(request_, rng):
    thinking, replies = threading.Event(), []

    def say(line):
        replies.append(line)
        if line.startswith("search" if request_ != "analyze" else "status"):
            thinking.set()

    def lines():
        yield from (set_game("F5", clock=""), "set depth 60", "ping 6", request_)
        assert thinking.wait(PATIENCE)
        yield from ("move D6", "ping 7")

    backend = ServedPlayer("engine:book=off", rng)
    serve_nboard(OTHELLO, backend, lines(), say)
    assert replies[-2:] == ["status", "pong 7"]
    assert not any(line.startswith(("===", "analysis")) for line in replies)


def test_a_search_ends_when_nboard_is_closed():
    arguments = "-m", "othello_arena", "serve", "engine:depth=60", "--protocol", "nboard"
    with python(*arguments, stdin=subprocess.PIPE) as process:
        print("analyze", file=process.stdin, flush=True)
        assert process.stdout.readline() == "status Analysing\n"
        process.stdout.close()
        process.stdin.close()
        process.wait(PATIENCE)
        assert process.stderr.read() == ""
