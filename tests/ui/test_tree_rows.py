from othello_arena.games.game import GAMES
from othello_arena.games.tree import GameNode
from othello_arena.play.subject import add_line
from othello_arena.ui.screens.games.tree_rows import TreeLayout

GAME = GAMES["connect4"]


def test_each_variation_follows_the_move_that_it_replaces():
    root = GameNode(GAME, GAME.start)
    game = add_line(root, "1 1 2 2").path
    for line in ("1 1 3 4 5 6 7", "1 1 3 7", "1 1 2 2 6"):
        add_line(root, line)
    game[1].comment = "one two"
    rows = TreeLayout(lambda _depth: 2, lambda words, _depth: words.split()).rows(game)
    assert [
        " " * row.depth + row.words + "".join(GAME.move_name(node.move) for node in row.nodes)
        for row in rows
    ] == ["1", "one", "two", "1", "2", " 34", "  7", " 56", " 7", "2", " 6"]
