import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from othello_arena.games.game import GAMES
from othello_arena.players.registry import create_player
from othello_arena.players.served import ServedPlayer
from othello_arena.players.time_control import MoveTime
from othello_arena.protocols.clock import Clock
from othello_arena.protocols.gtp_server import serve_gtp
from othello_arena.protocols.nboard_server import serve_nboard
from tests.records.samples import WIPE_OUT, WITH_PASS

OTHELLO = GAMES["othello"]
BEFORE_PASS = re.findall("..", WITH_PASS.partition("{")[0])


def plays(moves):
    return [f"play {'bw'[ply % 2]} {move}" for ply, move in enumerate(moves)]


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
        (["gogui-rules_game_id"], "= Othello"),
        (["boardsize 6", "gogui-rules_board_size"], "= 6"),
        (
            ["boardsize 4", "play B A2", "gogui-rules_board"],
            "= . . . .\n. X O .\nX X X .\n. . . .",
        ),
        (["gogui-rules_side_to_move"], "= black"),
        (["play B F5", "gogui-rules_side_to_move"], "= white"),
        (["gogui-rules_legal_moves"], "= D3 C4 F5 E6"),
        ([*plays(BEFORE_PASS), "gogui-rules_legal_moves"], "= pass"),
        ([*plays(BEFORE_PASS), "play B PASS", "gogui-rules_legal_moves"], "= E3 F6"),
        ([*plays(re.findall("..", WIPE_OUT)), "gogui-rules_legal_moves"], "="),
        (["play B F5", "gogui-rules_captured_count"], "= 0 0"),
        (["gogui-rules_final_result"], "= The game is not over."),
        (
            [*plays(re.findall("..", WIPE_OUT)), "gogui-rules_final_result"],
            "= Black wins by 64. Black has 13 discs and White 0.",
        ),
        (
            ["boardsize 4", f"grhino-setup_board {'X' * 8}{'O' * 8} X", "gogui-rules_final_result"],
            "= A draw. Black has 8 discs and White 8.",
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
        ("mcts", ["set depth 12", "hint 1"], {"seconds": 1 / 16}),
        ("mcts", ["set game (;GM[Othello]TI[1];)", "hint 1"], {}),
        ("patterns", ["set game (;GM[Othello]TI[1];)", "go"], {"seconds": 1 / 32}),
        ("engine", ["set game (;GM[Othello]TI[1];)", "go"], {}),  # it takes the clock itself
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


WORDS = "7 play genmove undo b w f5 d6 pass boardsize 4 set game move go hint ² (;GM[2]) learn"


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


def test_the_champion_takes_its_time_from_gtp_s_clock(serve, monkeypatch):
    clocks = []

    def no_time(clock, _empties):
        clocks.append(clock)
        return MoveTime(0, 0, 0)

    monkeypatch.setattr("othello_arena.players.alphabeta_player.clock_time", no_time)
    lines = "time_settings 900 10 5", "time_left b 77 0", "genmove b"
    assert re.search("D3|C4|F5|E6", serve("gtp", *lines, spec="engine:book=off")[-1])
    assert clocks == [Clock(77, 10, 5)]
