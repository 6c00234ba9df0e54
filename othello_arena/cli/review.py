"""`review`: every move of a file's games, with its grade and the reasons for a bad one."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import click

from othello_arena.analysis.analyser import analyser_for
from othello_arena.analysis.review import Grade, MoveReview, Review
from othello_arena.cli.game_file import file_argument, read_numbered
from othello_arena.cli.options import game_option, json_option, print_json, warn
from othello_arena.coach.accuracy import accuracy
from othello_arena.coach.explain import explain_review
from othello_arena.coach.opening_names import opening_of
from othello_arena.coach.reason import Reason
from othello_arena.games.game import Game, Move, Side
from othello_arena.games.line import cell_name
from othello_arena.games.rules import PASS
from othello_arena.jit.cancel import Cancel
from othello_arena.records.record import Record


class ExplainedMove(NamedTuple):
    side: Side
    reviewed: MoveReview
    reasons: list[Reason]

    @property
    def grade(self) -> str:
        return max(self.reviewed.grade, Grade.GOOD).name.lower()


class Report(NamedTuple):
    record: Record
    opening: str | None
    accuracy: list[float | None]
    """By side."""
    moves: list[ExplainedMove]
    """Without passes."""


@click.command("review")
@file_argument
@game_option
@json_option
def command(file: Path, game: Game, as_json: bool) -> int:
    """Grade every move of the games in FILE, which may be -, and say why the bad ones are bad.

    Reads the same files as convert. --game is for moves that do not say which game they are. A
    faulty game is reported and left out, and the status is then 1.
    """
    records, problems = read_numbered(file, game)
    for problem in problems:  # first, since a long file takes a while
        warn(problem)
    for number, record in records.items():
        if as_json:
            _print_json(_report(record))
        else:
            click.echo("\n".join(_text(_report(record), number)) + "\n")
    return 1 if problems else 0


def _report(record: Record) -> Report:
    # A new analyser, so that a game's review does not depend on the games before it.
    review, analyser, cancel = Review(record), analyser_for(record.game), Cancel()
    list(review.analyse(analyser, cancel))
    reasons = explain_review(review, analyser, cancel)
    moves = [
        ExplainedMove(node.position.side.other, review.move_reviews[node], reasons.get(node, []))
        for node in review.nodes[1:]
        if node.move != PASS
    ]
    opening = opening_of(record.game, record.start, record.moves)
    accuracies = [accuracy(review, side) for side in Side]
    return Report(record, opening.name if opening else None, accuracies, moves)


def _names(game: Game, moves: Iterable[Move]) -> list[str]:
    return [game.move_name(move) for move in moves if move != PASS]


def _print_json(report: Report) -> None:
    game = report.record.game
    moves = [
        {
            "move": game.move_name(move.reviewed.move),
            "grade": move.grade,
            "loss": round(float(move.reviewed.loss), 2),
            "best": game.move_name(move.reviewed.best_move),
            "reasons": [
                {
                    "kind": reason.kind,
                    "text": reason.text(game),
                    "cells": [cell_name(game, cell) for cell in reason.cells],
                    "line": _names(game, reason.line),
                }
                for reason in move.reasons
            ],
        }
        for move in report.moves
    ]
    accuracies = [None if one is None else round(one, 1) for one in report.accuracy]
    print_json(opening=report.opening, accuracy=accuracies, moves=moves)


def _text(report: Report, game_number: int) -> Iterator[str]:
    record, game = report.record, report.record.game
    yield f"Game {game_number}: {game.title}" + (f", {report.opening}" if report.opening else "")
    for side, name, percent in zip(game.side_names, record.names, report.accuracy, strict=True):
        player = f"{side} ({name})" if name else side
        yield f"{player}: " + ("no choices" if percent is None else f"accuracy {percent:.0f}%")
    first = game.empty_count(game.start) - game.empty_count(record.start) + 1
    for number, move in enumerate(report.moves, first):
        played, _grade, best_move, best, score = move.reviewed
        row = f"{number:>3}. {game.side_names[move.side]:<6} {game.move_name(played):<2}"
        if not move.reasons:
            yield f"{row} {score.value:+6.1f}"
            continue
        better = f"best {game.move_name(best_move)} {best.value:+.1f}"
        yield f"{row} {score.value:+6.1f}  {move.grade}, {better}"
        for reason in move.reasons:
            yield f"       {reason.text(game)}"
        yield f"       Line: {' '.join(_names(game, move.reasons[0].line))}"
