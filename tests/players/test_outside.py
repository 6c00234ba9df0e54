import gc
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psutil
import pytest

from othello_arena.arena.match import play_match
from othello_arena.games.game import GAMES, boards_of
from othello_arena.games.notation import read_position
from othello_arena.games.rules import PASS
from othello_arena.jit.cancel import Cancel, CancelledError
from othello_arena.players.outside import ENGINES, PROTOCOLS, OutsideEngine, OutsidePlayer
from othello_arena.players.registry import create_player
from othello_arena.protocols import clients
from othello_arena.protocols.process import EngineError
from tests.processes import ROOT, posix_only
from tests.protocols.engines import (
    RHINO,
    command,
    has_ended,
    mock,
    served,
    wait_until,
    wait_until_ended,
)
from tests.records.samples import WITH_PASS, random_game

OTHELLO = GAMES["othello"]
START = boards_of(OTHELLO.start)
needs_rhino = pytest.mark.skipif(not RHINO, reason="gtp-rhino is not installed")


def outside(protocol, line, game=OTHELLO, **settings):
    return OutsidePlayer(game, OutsideEngine("Peer", protocol, line, **settings))


def rhino():
    return outside("gtp", command(RHINO, "-m", 1, "-e", 1, "-w", 1, "-b", 0))


@pytest.fixture(params=["boards", "moves only"])
def gtp_dialect(request, monkeypatch):
    if request.param == "moves only":
        monkeypatch.setattr(clients, "SET_UP", "a_command_that_nobody_knows")


@pytest.mark.parametrize(
    ("protocol", "answer"),
    [
        ("nboard", "F5"),
        ("nboard", "F5//0.63"),
        ("nboard", "f5 -1.00 0.0"),
        ("gtp", "F5"),
        ("gtp", "chatter"),
    ],
)
def test_reads_each_way_of_answering(protocol, answer, rng):
    with closing(outside(protocol, mock(answer))) as player:
        assert OTHELLO.move_name(player.choose(START, rng, Cancel())[0]) == "f5"
        assert player.moves == 1
        assert player.seconds > 0


@pytest.mark.parametrize("protocol", PROTOCOLS)
@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ("die", "it quit, saying 'out of cheese'"),
        ("no-data", "it quit, saying 'Cannot open data/eval.dat'"),
        ("die-silently", "it quit with status 3"),
        ("leave-child-and-die", "it quit with status 3"),
        pytest.param("crash", "it was ended by SIGKILL", marks=posix_only),
        ("a1", "it answered 'a1', which is not a legal move"),
        ("pass", "it answered 'pass', which is not a legal move"),
        ("", "it answered '', which is not a legal move"),
        ("hang", "it gave no answer in 0.3 s"),
        ("babble", "it gave no answer in 0.3 s"),
    ],
)
def test_a_failure_gets_one_line_and_leaves_no_process(protocol, answer, cause, rng):
    before = psutil.Process().children()
    player = outside(protocol, mock(answer), timeout=0.3 if "no answer" in cause else 20)
    with pytest.raises(EngineError) as caught:
        player.choose(START, rng, Cancel())
    assert str(caught.value) == f"The engine 'Peer' failed: {cause}."
    assert set(psutil.Process().children()) <= set(before)


@pytest.mark.parametrize(
    ("line", "folder", "cause"),
    [
        (mock("refuse"), "", "it refused 'genmove black'"),
        ("no-such-engine x", "", "there is no program no-such-engine"),
        (mock("f5"), "no-such-folder", "there is no folder"),
        ('"unclosed', "", "never closed"),
        (" ", "", "empty"),
    ],
)
def test_an_engine_that_cannot_start_or_will_not_play(line, folder, cause, rng):
    with pytest.raises(EngineError, match=cause):
        outside("gtp", line, folder=folder).choose(START, rng, Cancel())


def test_no_shell_reads_the_command(tmp_path, rng):
    with closing(outside("gtp", f"{mock('f5')} $HOME;x &", folder=str(tmp_path))) as player:
        player.choose(START, rng, Cancel())
    assert {path.name for path in tmp_path.iterdir()} == {"$HOME;x", "&"}


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_cancelling_ends_an_engine_and_what_it_started(protocol, tmp_path, rng):
    player, pid_file = outside(protocol, mock("wrap", tmp_path / "pid")), tmp_path / "pid"
    for _again in range(2):
        cancel = Cancel()
        with ThreadPoolExecutor(1) as pool:
            thinking = pool.submit(player.choose, START, rng, cancel)
            wait_until(pid_file.exists)
            cancel.cancel()
            assert isinstance(thinking.exception(20), CancelledError)
        wait_until_ended(int(pid_file.read_text()))
        pid_file.unlink()


def test_dropping_the_player_ends_the_engine(tmp_path, rng):
    outside("nboard", mock("f5", tmp_path / "pid")).choose(START, rng, Cancel())
    gc.collect()
    assert has_ended(int((tmp_path / "pid").read_text()))


@pytest.mark.parametrize("answer", ["leave-child", "spin"])
def test_closing_ends_an_engine_that_stays_or_leaves_a_child(answer, tmp_path, rng):
    with closing(outside("gtp", mock(answer, tmp_path / "pid"))) as player:
        player.choose(START, rng, Cancel())
        pid = int((tmp_path / "pid").read_text())
        assert not has_ended(pid)
    wait_until_ended(pid)


@pytest.mark.parametrize(
    ("spec", "depth", "timeout"),
    [("Peer", 7, 30), ("Peer:depth=2", 2, 30), ("Peer:timeout=5", 7, 5)],
)
def test_a_setting_that_is_left_out_is_the_stored_one(spec, depth, timeout, monkeypatch):
    stored = OutsideEngine("Peer", "nboard", "peer", depth=7, timeout=30)
    ENGINES.save([stored])
    monkeypatch.setattr("othello_arena.players.outside.OutsidePlayer", lambda _game, engine: engine)
    engine = create_player(spec, OTHELLO)
    assert (engine.depth, engine.timeout) == (depth, timeout)


@needs_rhino
def test_rhino_beats_random_in_interleaved_games(gtp_dialect, rng):
    with closing(rhino()) as player:
        tally = play_match(
            OTHELLO, (player, create_player("random", OTHELLO)), 6, rng, Cancel(), "balanced"
        )
    assert tally.wins > tally.losses


@needs_rhino
def test_rhino_joins_games_late_and_after_a_pass(gtp_dialect, rng):
    moves, positions = random_game(OTHELLO, rng)
    assert moves[45] != PASS
    asked = positions[45], read_position(OTHELLO, WITH_PASS.format("--")[:-2])
    with closing(rhino()) as player:
        player.follow(moves[:45])
        answers = player.choose(boards_of(*asked), rng, Cancel())
    for position, move in zip(asked, answers, strict=True):
        assert move in OTHELLO.legal_moves(position)


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_a_served_player_is_as_perfect_as_at_home(protocol, rng, monkeypatch):
    """On 4x4, where passes abound, a perfect White always wins."""
    monkeypatch.setattr(clients, "SET_UP", "a_command_that_nobody_knows")
    game, spec = GAMES["othello4"], "engine:depth=12,exact=12"
    with closing(outside(protocol, served(spec, protocol), game, folder=str(ROOT))) as player:
        tally = play_match(game, (player, create_player("random", game)), 20, rng, Cancel())
        assert tally.wins >= 10
        assert play_match(game, (player, player), 2, rng, Cancel(), "start") == (1, 0, 1)
