"""The grammar of one line of plain text: a label, a board, moves and a remark, each optional."""

import re
from urllib.parse import unquote

from othello_arena.games.board_text import GAMES_BY_CELLS, OWNERS, BoardText, find_board
from othello_arena.games.cell_run import cell_run
from othello_arena.games.digit_run import digit_run
from othello_arena.games.game import GAMES, Game
from othello_arena.games.move_run import MoveRun, Notation, of_family
from othello_arena.games.tokens import CELL, Kind, Token, tokenise

GAME_NAME = re.compile(
    r"\b(?:connect[ -]?(?:(?P<connect4>4|four)|(?P<connect3>3|three))|(?:othello|reversi)"
    r"(?:(?P<othello6>6|\W{0,2}6[x×]6)|(?P<othello4>4|\W{0,2}4[x×]4)|(?P<othello>\W{0,2}8[x×]8)))\b",
    re.IGNORECASE,
)
"""The word Othello alone is not here, as it titles games on every size of board."""
_PLAIN_CELLS = re.compile(r"(?:(\d\d?)\. ?)?[a-h][1-8](?: ?(?:\d\d?\. ?)?[a-h][1-8])*+")
_PLAIN_COLUMNS = re.compile(r"([1-7]{5,})(?: -?1?\d)?")
_PLAIN_BOARD = re.compile(r"([-xo]{64}) ([xo])(?:;(?: *[a-h]\d:.*)?)?")
_FIELDS = (
    r"((?:(?![a-h]\d|\b(?:pass|pa|ps)\b|パス|--|othello|reversi|connect|start|moves|棋譜)"
    r'[\w .:,"\t-])*+)'
)
_PLAIN_ROW = re.compile(
    rf"{_FIELDS}(?<!\w)((?:(?:f5|e6)[df][46]|(?:d3|c4)[ce][35])(?:[a-h][1-8]){{18,}}+)(?!\w){_FIELDS}"
)
"""A game of twenty moves or more, between fields that hold no move."""
_MAY_HAVE_MOVES = re.compile(r"\d|\b(?:pass|pa|ps)\b|パス|--|\ufffd|^[a-g\s,、;/→-]++$")
_BRACES = re.compile(r"\{[^{}]*\}")
_PARENTHESES = re.compile(r"\(([^()]*)\)")
_PAIR = re.compile(r"\((\d), ?(\d)\)")
_COMMENT = re.compile(r"^\s*(?:[;%]|//|#(?!\d)).*|\s(?:[%#]|//)\s(?!\d+:).*")
_START = re.compile(r"start\s*(?:$|[;#%]|//)", re.IGNORECASE)
_ANSWER = re.compile(r"\s*+; +[a-h]\d\W*|[\s;]*+(?:[a-h]\d ?:.*)?")
_LINK_CELLS = re.compile(r"(?<![a-z\d])[a-h]\d(?:[ ,._+-]{0,2}[a-z]\d|pa|ps)++(?![a-z\d])")
_LINK_COLUMNS = re.compile(r"(?:\b(?:pos|position|moves|seq|sequence)=|[?#])([1-9]+)(?![\w=])")


def parse_line(text: str, game: Game) -> MoveRun:
    """What a folded line holds. `game` is for moves that do not say which game they are."""
    text = text.strip()
    lower = text.lower()
    if run := _plain_line(lower, game):
        return run
    if lower.endswith("; othello"):
        return _line(text, GAMES["othello"])._replace(is_named=True)
    if named := GAME_NAME.search(text):
        run = _line(GAME_NAME.sub(" ", text), GAMES[named.lastgroup or ""])
        return run._replace(is_named=True)
    return _line(text, game)


def is_comment(text: str) -> bool:
    return bool(_COMMENT.fullmatch(text))


def _plain_line(text: str, game: Game) -> MoveRun | None:
    """A shortcut for the forms that fill large files, which reads them as the grammar would."""
    if plain := _PLAIN_CELLS.fullmatch(text):
        words = CELL.findall(text)
        game = game if words[0][1] == "1" else of_family("othello", game)
        return MoveRun(game, words, number=int(plain[1] or 0))
    if (plain := _PLAIN_COLUMNS.fullmatch(text)) and not (
        game.family == "othello" and text[:2] in ("34", "43", "56", "65")  # or numeric cells?
    ):
        return MoveRun(of_family("connect", game), list(plain[1]), Notation.COLUMNS)
    if plain := _PLAIN_BOARD.fullmatch(text):
        return MoveRun(GAMES["othello"], [], board=BoardText(plain[1], OWNERS[plain[2]]))
    if (plain := _PLAIN_ROW.fullmatch(text)) and not find_board(f"{plain[1]}:{plain[3]}"):
        game, words = of_family("othello", game), CELL.findall(plain[2])
        return MoveRun(game, words, label=bool(plain[1]), remark=plain[3].islower())
    return None


def _line(text: str, game: Game) -> MoveRun:
    code = _BRACES.sub(" ", _COMMENT.sub("", text))
    if _START.match(code):
        return MoveRun(game, [], is_start=True)
    # A comment may state the side to move, but cannot hold the board.
    if (found := find_board(text.lower())) and (code == text or find_board(code.lower())):
        return _after_board(*found, game)
    return _moves(code, game)


def _after_board(board: BoardText, rest: str, game: Game) -> MoveRun:
    """Moves count if they follow the board directly. `; c8` and `c8:+10` are answers."""
    game = GAMES_BY_CELLS.get(len(board.marks), game)
    if _ANSWER.fullmatch(rest):
        return MoveRun(game, [], board=board)
    # The dot keeps a leading `;` from making the whole rest a comment.
    tokens = _tokens(_BRACES.sub(" ", _COMMENT.sub("", f". {rest}")), keep_moves=False)
    run = _run(tokens, game, after_board=True) if tokens else None
    played = run and run.game is game and not run.label and not run.sentence
    words = run.words if run and played and run.notation is not Notation.NUMERIC else []
    return MoveRun(game, words, board=board)


def _moves(text: str, game: Game) -> MoveRun:
    """Moves in parentheses or in a link count only if the line has no others."""
    if not _MAY_HAVE_MOVES.search(text.lower()):
        return MoveRun(game, [], label=any(map(str.isalpha, text)))
    tokens = _tokens(text, keep_moves=False)
    run = _run(tokens, game)
    if not run and "(" in text:
        run = _run(_tokens(text, keep_moves=True), game)
    if not run or (run.label and len(run.words) == 1):
        links = (_in_link(token.text, game) for token in tokenise(text) if token.kind is Kind.LINK)
        run = next(filter(None, links), run)
    return run or MoveRun(game, [], label=any(token.kind is Kind.WORD for token in tokens))


def _run(tokens: list[Token], game: Game, *, after_board: bool = False) -> MoveRun | None:
    """Digits beside cells are usually move numbers, and a cell beside columns is a remark."""
    cells = cell_run(tokens, game, after_board=after_board)
    if cells and cells.opens and len(cells.words) > 2:
        return cells
    digits = digit_run(tokens, game, after_board=after_board)
    if not cells or not digits:
        return cells or digits
    if len(cells.words) == 1 and (cells.label or cells.remark) and not cells.number:
        return digits
    long = digits.notation is Notation.COLUMNS and len(digits.words) > 3 and not cells.number
    return digits if long else cells


def _tokens(text: str, *, keep_moves: bool) -> list[Token]:
    def inside(group: re.Match[str]) -> str:
        if group[1].isdigit() and len(group[1]) <= 2 and not group.start():
            return f"{group[1]}. "
        has_words = keep_moves and any(token.kind is Kind.WORD for token in tokenise(group[1]))
        return f" {group[1]} " if keep_moves and not has_words else " "

    if "(" in text:
        text = _PARENTHESES.sub(inside, _PAIR.sub(r" \1\2 ", text) if keep_moves else text)
    return tokenise(text)


def _in_link(link: str, game: Game) -> MoveRun | None:
    """Only its text is read. A link is never opened."""
    text = unquote(link).lower()
    moves = max(_LINK_CELLS.findall(text), key=len, default="")
    if found := find_board(text):
        return _after_board(found[0], moves, game)
    if columns := _LINK_COLUMNS.search(text):
        return MoveRun(of_family("connect", game), list(columns[1]), Notation.COLUMNS, label=True)
    run = cell_run(tokenise(moves), game)
    return run._replace(label=True) if run and run.opens else None
