"""Rules of the source that import-linter cannot express."""

import ast

import pytest

from othello_arena.resources import PACKAGE

FAMILY_CLASSES = {"Othello", "Connect"}


def family_tests(source):
    """The lines that ask which family a game is, other than to look it up in a table."""
    nodes = list(ast.walk(ast.parse(source)))
    keys = {node.slice for node in nodes if isinstance(node, ast.Subscript)}
    for node in nodes:
        match node:
            case ast.Attribute(attr="family") if node not in keys:
                yield node.lineno
            case ast.Call(ast.Name("isinstance"), [_, ast.Name(name)]) if name in FAMILY_CLASSES:
                yield node.lineno


def test_outside_games_and_records_the_family_is_only_the_key_of_a_table():
    found = [
        f"{path.relative_to(PACKAGE)}:{line}"
        for path in PACKAGE.rglob("*.py")
        if path.relative_to(PACKAGE).parts[0] not in ("games", "records")
        for line in family_tests(path.read_text("utf-8"))
    ]
    assert found == []


@pytest.mark.parametrize(
    ("source", "lines"),
    [("BOARDS[game.family]", []), ("game.family == 'x'", [1]), ("isinstance(game, Connect)", [1])],
)
def test_a_family_test_is_noticed(source, lines):
    assert list(family_tests(source)) == lines
