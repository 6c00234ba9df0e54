"""Positions and score sheets as PNG files."""

import io
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pygame
import pytest

from othello_arena.games.game import GAMES
from othello_arena.games.tree import GameNode
from othello_arena.records.files import read_games
from othello_arena.records.record import Record
from othello_arena.ui.kit import theme
from othello_arena.ui.pictures.paper import Paper
from othello_arena.ui.pictures.png import position_png, score_sheet_png
from tests.records.samples import WITH_PASS, random_game


@pytest.fixture
def printed(monkeypatch):
    """Every text that is drawn, with its box and colour."""
    texts, draw = {}, Paper.text

    def text(paper, words, box, style, colour, align):
        texts.setdefault(words, []).append((box, colour))
        draw(paper, words, box, style, colour, align)

    monkeypatch.setattr(Paper, "text", text)
    return texts


@pytest.mark.parametrize("id", GAMES)
def test_a_picture_is_the_same_in_any_theme_and_on_any_thread(id):
    game = GAMES[id]
    moves = tuple(random_game(game, np.random.default_rng(1))[0])
    node = GameNode(game, game.start).play_line(moves)
    record = Record(game, game.start, moves, game.outcome(node.position), ("高梨\0" * 99, ""))

    def pictures():
        return position_png(record, node), score_sheet_png(record)

    first = pictures()
    theme.use("light")
    try:
        with ThreadPoolExecutor(1) as pool:
            assert pool.submit(pictures).result() == first
    finally:
        theme.use("dark")
    assert [pygame.image.load(io.BytesIO(png)).width for png in first] == [1440, 1440]


def test_a_score_sheet_numbers_the_moves_and_not_the_passes(printed):
    (record,), _problems = read_games(WITH_PASS.format("--"))
    score_sheet_png(record._replace(names=("Ann", "Bob")))
    assert {"Ann", "Bob", "Pass after move 8"} <= printed.keys()
    (ninth, colour), (column_f, _grey) = printed["9"][-1], printed["f"][0]
    assert ninth.centre[0] == pytest.approx(column_f.centre[0])
    assert colour != theme.WHITE, "White made it"
    assert "10" not in printed


def test_only_the_last_position_has_the_result(printed):
    (record,), _problems = read_games('[Result "0-1"] f5 d6')
    end = GameNode(record.game, record.start).play_line(record.moves)
    position_png(record, end.parent)
    assert "White to move" in printed
    assert "White wins" not in printed
    position_png(record, end)
    assert "White wins" in printed
