"""Makes an `nnue` opponent the evaluator of the top 8x8 level, with ProbCut fitted to it.

    python -m scripts.bundle_champion FILE

FILE is the opponent's model file. Only its play weights are kept. Afterwards, build the opening
book again and run `scripts.rate_bundled othello`. The bundled champion was trained by:

    COMMANDS
"""

import argparse
from pathlib import Path

from msgspec.structs import replace

from othello_arena.evaluation.loader import evaluator_path, read_evaluator
from othello_arena.players.levels import CHAMPION
from othello_arena.storage.model_file import read_info, read_tensors, write_model
from scripts.fit_probcut import OTHELLO, store_fit


def bundle(source: Path) -> None:
    read_evaluator(OTHELLO, source)  # refuses a file that the engine cannot use
    info = replace(read_info(source), name="champion", ages=())
    path = evaluator_path(OTHELLO, CHAMPION.evaluator)
    write_model(path, info, read_tensors(source, "model"), {})
    store_fit(path)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("file", type=Path)
    bundle(parser.parse_args().file)
