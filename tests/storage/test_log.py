import pytest

from othello_arena.errors import UserError
from othello_arena.storage import log
from othello_arena.storage.log import earlier_crash, explain, log_path
from tests.processes import WINDOWS, run_python

LAUNCH = """
import faulthandler, sys, threading
from othello_arena import __main__
from othello_arena.cli import main

def culprit():
    {fault}

main.run = lambda: {call}
sys.argv[1:] = ["players"]
__main__.main()
"""


def test_a_users_mistake_is_not_logged():
    assert explain(UserError("Give it a name.")) == "Give it a name."
    assert not log_path().exists()


def test_the_log_rotates(home, monkeypatch):
    monkeypatch.setattr(log, "LOG_BYTES", 1000)
    for number in range(100):
        explain(ValueError(f"壊れた {number}"))
    assert len(list(home.iterdir())) == 1 + log.OLD_LOGS
    assert "ValueError: 壊れた 99" in log_path().read_text("utf-8")


def test_the_user_is_not_sent_to_a_log_that_could_not_be_written(home):
    home.write_text("a file where the folder should be")
    assert explain(KeyError("x")) == (
        "Something went wrong (KeyError: 'x'), and the log could not be written."
    )


@pytest.mark.parametrize("call", ["culprit()", "threading.Thread(target=culprit).start()"])
def test_an_error_in_any_thread_gives_one_line_and_a_logged_traceback(call):
    _status, _output, errors = run_python("-c", LAUNCH.format(fault="1 / 0", call=call))
    (line,) = errors.splitlines()
    assert "ZeroDivisionError" in line
    assert str(log_path()) in line
    assert "in culprit" in log_path().read_text("utf-8")


def test_a_fatal_crash_is_logged_and_told_at_the_next_launch():
    assert earlier_crash() is None
    status = run_python("-c", LAUNCH.format(fault="faulthandler._sigsegv()", call="culprit()"))[0]
    assert status == 3 if WINDOWS else status < 0
    assert str(log_path()) in earlier_crash()
    logged = log_path().read_text("utf-8")
    assert "Segmentation fault" in logged
    assert "in culprit" in logged
    assert earlier_crash() is None
