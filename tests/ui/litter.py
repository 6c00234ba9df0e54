"""Files and text to throw at the window: good, damaged and foreign."""

import numpy as np

from othello_arena.games.game import GAMES
from othello_arena.records.files import FORMATS, write_games
from othello_arena.records.record import Record
from tests.players.own_models import path_of, store_opponent
from tests.records.samples import WIPE_OUT, random_game

WORDS = (
    *("", " ", "0", "1", "7", "-1", "0.5", "1e9", "1e999", "nan", "２", "a", "Pip", "pip "),
    *("random", "human", "engine:level=3", "a:age=1", "../up", "C:\\x", "'", '"', "{name}", "%s"),
    *("もち", "🙂", "e\u0301", "\u202eright", "\t", "two\nlines", "W" * 40, "long " * 200),
    *(WIPE_OUT, "f5d6c3", "f5f5", "4453", "1111111", "-" * 27 + "OX------XO" + "-" * 27 + " X"),
)


def scatter(folder, seed):
    """Fills the folder, and returns paths to drop, some of which are not files."""
    rng = np.random.default_rng(seed)
    store_opponent("Guest")
    good = {"guest.safetensors": path_of("othello4", "Guest").read_bytes()}
    for game in GAMES.values():
        records = [_record(game, rng) for _ in range(3)]
        for name, written in FORMATS.items():
            if name != "sgf" or game.family == "othello":
                some = records[: rng.choice((1, 3))]
                good[game.id + written.suffix] = write_games(some, name).encode()
    files = {"empty.pgn": b"", "noise.wtb": rng.bytes(900), "写真.png": rng.bytes(300), **good}
    for name, content in good.items():
        at = rng.integers(min(len(content), 600))
        files[f"cut {name}"] = content[:at]
        files[f"scratched {name}"] = content[:at] + rng.bytes(2) + content[at + 2 :]
    for name, content in files.items():
        (folder / name).write_bytes(content)
    return [*sorted(folder.iterdir()), folder, folder / "gone.ggf", folder / "gone.safetensors"]


def _record(game, rng):
    moves, positions = random_game(game, rng)
    return Record(game, game.start, tuple(moves), game.outcome(positions[-1]), ("Ann", "もち"))
