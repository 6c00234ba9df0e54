"""`othello-arena FILE`."""

import json

import pytest

from othello_arena.__main__ import _names_a_file
from tests.processes import run_python

TELL_AND_QUIT = """
import json, pygame
from othello_arena import __main__
from othello_arena.app import library
from othello_arena.ui import main_loop, routes
library.compile_in_background = lambda: None
step = main_loop.MainLoop.step
def step_and_tell(loop):
    step(loop)
    context = loop.context
    if isinstance(context.route, routes.Review):
        print(json.dumps(context.route.subject.record.names[0]))
    elif context.overlays.dialogs:
        print(json.dumps(context.overlays.dialogs[0].message))
    else:
        return
    loop.done = True
main_loop.MainLoop.step = step_and_tell
__main__.main()
"""


def shown_for(path, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    status, output, errors = run_python("-c", TELL_AND_QUIT, path)
    assert status == 0, errors
    return json.loads(output.splitlines()[-1])


def test_a_game_file_opens_in_the_review(tmp_path, monkeypatch):
    (path := tmp_path / "私の 対局.ggf").write_text(
        "(;GM[Othello]PB[花子]PW[Taro]TY[8]B[f5]W[d6];)", "utf-8"
    )
    assert shown_for(path, monkeypatch) == "花子"


def test_a_missing_file_is_named_in_the_window(tmp_path, monkeypatch):
    assert "gone.ggf" in shown_for(tmp_path / "gone.ggf", monkeypatch)


@pytest.mark.parametrize(
    ("word", "is_file"),
    [("games", True), ("match", False), ("mach", False), ("--seconds=1.5", False), ("", False)],
)
def test_subcommands_options_and_slips_go_to_the_command_line(tmp_path, monkeypatch, word, is_file):
    monkeypatch.chdir(tmp_path)
    for name in ("games", "match"):
        (tmp_path / name).touch()
    assert _names_a_file(word) == is_file
