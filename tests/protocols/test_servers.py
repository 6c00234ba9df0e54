import io
import re
import sys
import threading

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from othello_arena.games.game import GAMES
from othello_arena.players.registry import create_player
from othello_arena.players.served import ServedPlayer
from othello_arena.protocols.gtp_server import serve_gtp
from othello_arena.protocols.nboard_server import serve_nboard
from tests.records.samples import WIPE_OUT, WITH_PASS

OTHELLO = GAMES["othello"]
BEFORE_PASS = re.findall("..", WITH_PASS.partition("{")[0])
TWO_FLIPS = "(;GM[Othello]BO[4 ---- *OO- -*O- ---- *];)"
"""Black flips most with d2."""


@pytest.fixture
def serve(cli, monkeypatch):
    def run(protocol, *lines, spec="count-stone"):
        typed = io.BytesIO("\r\n".join(lines).encode())
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(typed))
        status, output, error = cli("serve", spec, "--protocol", protocol)
        assert (status, error) == (0, "")
        if protocol == "gtp":
            return [answer.strip() for answer in output.split("\n\n")[:-1]]
        return [line.partition("//")[0] for line in output.splitlines()]

    return run


def plays(moves):
    return [f"play {'bw'[ply % 2]} {move}" for ply, move in enumerate(moves)]


def test_nboard_go_answers_without_playing(serve):
    lines = "nboard 2", "set depth 6", "ping 1", "nonsense", f"set game {TWO_FLIPS}", "go", "go"
    answers = serve("nboard", *lines, "learn", "quit", "go")
    assert answers == ["set myname count-stone", "pong 1", "=== D2", "=== D2", "learned"]


def test_nboard_passes(serve):
    moves = [f"move {move.upper()}/0.5/1" for move in BEFORE_PASS]
    said = serve("nboard", *moves, "go", "move PA", "go")
    unsaid = serve("nboard", *BEFORE_PASS, "f6", "go")
    assert said[0] == "=== PA"
    assert said[1] in ("=== E3", "=== F6")
    assert re.fullmatch("=== [A-H][1-8]", *unsaid)


def test_nboard_hints_are_exact_scores_best_first(serve):
    game, spec = "set game (;GM[Othello]TY[4]B[A2];)", "engine:depth=12,exact=12"
    hints = [line.split() for line in serve("nboard", game, "hint 2", spec=spec)[1:-1]]
    assert [words[0] for words in hints] == ["search", "search"]
    assert hints[0][1:3] == ["A1", "10.00"]
    assert float(hints[1][2]) < 10


def test_nboard_hints_at_a_pass_and_from_a_player_without_scores(serve):
    assert serve("nboard", f"set game {TWO_FLIPS}", "hint 3")[1] == "search D2 0.00 0 0"
    assert serve("nboard", *BEFORE_PASS, "hint 3")[1].startswith("search PA ")


def test_nboard_does_not_answer_for_a_board_that_it_has_lost(serve):
    answers = serve("nboard", "move A1", "go", f"set game {TWO_FLIPS}", "go")
    assert "a1 is illegal" in answers[0]
    assert answers[1].startswith("status The position is unknown")
    assert answers[2] == "=== D2"


@pytest.mark.parametrize("search", ["go", "hint 1"])
def test_nboard_ping_stops_a_search_that_would_take_years(search, rng):
    thinking, answers = threading.Event(), []

    class Watched(ServedPlayer):
        def choose(self, *arguments):
            thinking.set()
            return super().choose(*arguments)

        def rank(self, *arguments):
            thinking.set()
            return super().rank(*arguments)

    def lines():
        yield search
        assert thinking.wait(20)
        yield "ping 7"

    thinker = Watched("engine:depth=60,book=off", rng)
    thinker.prepare(OTHELLO)
    serve_nboard(OTHELLO, thinker, lines(), answers.append)
    assert [line for line in answers if not line.startswith("status")] == ["pong 7"]
    assert answers[-1] == "pong 7"


@pytest.mark.parametrize(
    ("lines", "answer"),
    [
        (["7 protocol_version # why not"], "=7 2"),
        (["known_command genmove"], "= true"),
        (["known_command fly"], "= false"),
        (["3 fly"], "?3 unknown command"),
        (["play black"], "? syntax error"),
        (["play green f5"], "? syntax error"),
        (["play black z9"], "? syntax error"),
        (["play black a1"], "? illegal move"),
        (["play white f4"], "? illegal move"),
        (["play black pass"], "? illegal move"),
        (["boardsize 19"], "? unacceptable size"),
        (["set_game Go"], "? unsupported game"),
        (["undo"], "? cannot undo"),
        (["time_settings soon 0 0"], "? syntax error"),
        (["time_left green 5 0"], "? syntax error"),
        (["final_score"], "? cannot score"),
        (["genmove b", "genmove b"], "? illegal move"),
        (["genmove b", "undo", "PLAY B F5"], "="),
        (["reg_genmove b", "play b f5"], "="),
        (["play b f5", "clear_board", "play b f5"], "="),
        ([*plays(BEFORE_PASS), "genmove black"], "= pass"),
        ([*plays(BEFORE_PASS), "play black pass", "play white f6"], "="),
        ([*plays(BEFORE_PASS), "play white f6"], "="),
        ([*plays(re.findall("..", WIPE_OUT)), "genmove w", "final_score"], "= B+64"),
        (["boardsize 4", "grhino-setup_board ----XOO--XO----- X", "genmove b"], "= D2"),
        (
            ["boardsize 4", "play b a2", "showboard"],
            "= \n  a b c d\n1 . . . .\n2 X X X .\n3 . X O .\n4 . . . .\nWhite to move",
        ),
    ],
)
def test_gtp(serve, lines, answer):
    assert serve("gtp", "", *lines, "quit", "name")[len(lines) - 1 :] == [answer, "="]


@pytest.mark.parametrize(
    ("spec", "lines", "settings"),
    [
        ("engine", ["set depth 3", "go"], {"depth": 3, "exact": 6}),
        ("engine:exact=0", ["set depth 3", "hint 1"], {"depth": 3}),
        ("engine", ["set depth 12", "go"], {"seconds": 1 / 16}),
        ("engine:level=2", ["set depth 12", "go"], {}),
        ("random", ["set depth 3", "go"], {}),
        ("mcts", ["time_settings 1 0 0", "genmove b"], {"seconds": 1 / 32}),
        ("mcts", ["time_settings 900 0 0", "time_left b 1 64", "genmove b"], {"seconds": 1 / 64}),
        ("mcts", ["time_settings 900 0 0", "time_left b 0 0", "genmove b"], {"seconds": 1 / 512}),
        ("mcts", ["time_settings 0 1 0", "time_left b 0 0", "genmove b"], {}),
        ("mcts:playouts=9", ["time_settings 1 0 0", "genmove b"], {}),
    ],
)
def test_the_other_program_sets_the_strength_unless_the_spec_does(
    serve, monkeypatch, spec, lines, settings
):
    asked = []

    def create(*arguments, **changes):
        asked.append(changes)
        return create_player(*arguments, **changes)

    monkeypatch.setattr("othello_arena.players.served.create_player", create)
    answers = serve("gtp" if "genmove b" in lines else "nboard", *lines, spec=spec)
    assert asked[-1] == settings
    assert re.search("D3|C4|F5|E6", " ".join(answers))


WORDS = "7 play genmove undo b w f5 d6 pass boardsize 4 set game move go hint ² (;GM[2]) version"


@given(st.lists(st.lists(st.sampled_from(WORDS.split()) | st.text(), max_size=3).map(" ".join)))
def test_neither_server_is_upset_by_nonsense(lines):
    for server, last, answer in (
        (serve_gtp, "name", "= Othello"),
        (serve_nboard, "ping 1", "pong 1"),
    ):
        thinker, answers = ServedPlayer("random", np.random.default_rng(0)), []
        thinker.prepare(OTHELLO)
        server(OTHELLO, thinker, [*lines, last], answers.append)
        assert answers[-1].startswith(answer)
        assert not any("went wrong" in line for line in answers)


@pytest.mark.parametrize("arguments", [["nobody"], ["human"], ["random", "--game", "connect4"]])
def test_a_player_that_cannot_be_served_is_refused_at_once(cli, arguments):
    status, output, error = cli("serve", *arguments, "--protocol", "gtp")
    assert (bool(status), output, error.count("\n")) == (True, "", 1)
