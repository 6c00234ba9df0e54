"""PGN's variations, comments and signs: `1. f5 d6? {Why} (1... f6 2. e6) 2. c3`."""

import re
from collections.abc import Iterator

from othello_arena.games.game import Side
from othello_arena.games.line import name_masks
from othello_arena.games.notation import move_words, normalise
from othello_arena.games.tree import GameNode
from othello_arena.records.annotations import NoteReader, Tree
from othello_arena.records.record import Record

NAGS = {"$1": "!", "$2": "?", "$3": "!!", "$4": "??", "$5": "!?", "$6": "?!"}
RESULT = re.compile(r"(?<![^\s(])(?:(\d{1,2})-(\d{1,2})|1/2-1/2|½-½|\*)(?![^\s)])")
_TOKEN = re.compile(
    r"\{(?P<comment>[^{}]*+)\}|;(?P<rest>.*)|[%#].*|(?P<sign>\$\d+|[?!？！]++)"
    r"|(?P<open>\((?:(?=(?P<inside>[^(){}]*+)\))|))|(?P<close>\))|(?P<text>[^{;%#$()?!？！]++)"
)
_BRACES = str.maketrans("{}", "｛｝")
"""PGN has no escapes in a comment, so its braces are written at full width."""
_COMMAND = re.compile(r"\[%\w++ [^\[\]]*+\]")
"""Such as `[%clk 0:04:58]`, which is for programs."""


def read(record: Record, text: str) -> Record:
    """Add the notes of `text`, which is all that follows the record's tags."""
    reader, names, at = NoteReader(record), name_masks(record.game), 0

    def words(text: str) -> list[str]:
        return move_words(record.game, RESULT.sub("", normalise(text)))

    while not reader.full and (token := _TOKEN.search(text, at)):
        at, inside = token.end(), token["inside"]
        if token["text"]:
            reader.play(words(token[0]))
        elif inside and names.keys().isdisjoint(words(inside)):
            reader.comment(inside)  # people also put remarks in brackets
            at = token.end("inside") + 1
        elif token["open"]:
            reader.open(instead=True)
        elif token["close"]:
            reader.close()
        elif token["sign"]:
            if (sign := NAGS.get(token[0], normalise(token[0]))) in NAGS.values():
                reader.sign(sign)
        else:
            comment = token["comment"] or token["rest"] or ""
            reader.comment(_COMMAND.sub("", comment).replace("\n ", "\n"))
    return reader.finish()


def write(record: Record) -> list[str]:
    """Return the moves as words, between which a line may break."""
    tree = Tree.of(record)
    words = [*_comment(tree.root), *_line(tree, tree.root, numbered=True)]
    # A variation stands for a move, so one that goes on after the game repeats the last.
    for child in tree.end.children:
        repeated = [_move(tree.end, "", numbered=True)] if tree.end.parent else []
        words += _bracketed([*repeated, *_variation(tree, child)])
    return words


def move_text(ply: int, name: str, *, numbered: bool) -> str:
    """`ply` counts from Black's first move. White's move has a number only if `numbered`."""
    word = "--" if name == "pass" else name
    if ply % 2 == Side.FIRST:
        return f"{ply // 2 + 1}. {word}"
    return f"{ply // 2 + 1}... {word}" if numbered else word


def _line(tree: Tree, node: GameNode, *, numbered: bool) -> Iterator[str]:
    while node.children and node is not tree.end:
        node, *others = node.children
        yield _move(node, tree.signs.get(node, ""), numbered=numbered)
        yield from _comment(node)
        for other in others:
            yield from _bracketed(_variation(tree, other))
        numbered = bool(node.comment or others)


def _variation(tree: Tree, first: GameNode) -> list[str]:
    move = _move(first, tree.signs.get(first, ""), numbered=True)
    return [move, *_comment(first), *_line(tree, first, numbered=bool(first.comment))]


def _bracketed(words: list[str]) -> list[str]:
    words[0] = f"({words[0]}"
    words[-1] += ")"
    return words


def _move(node: GameNode, sign: str, *, numbered: bool) -> str:
    assert node.move is not None
    ply = node.ply - 1 + (node.position.side + node.ply) % 2
    return move_text(ply, node.game.move_name(node.move), numbered=numbered) + sign


def _comment(node: GameNode) -> list[str]:
    """Its later lines are indented, so that no program takes one for a tag or a new game."""
    text = node.comment.translate(_BRACES).replace("[%", "[％").replace("\n", "\n ")
    return [f"{{{text}}}"] if text else []
