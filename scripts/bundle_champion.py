"""Makes an `nnue` opponent the evaluator of the top 8x8 level, with ProbCut fitted to it.

    python -m scripts.bundle_champion FILE

FILE is the opponent's model file. Only its play weights are kept. Level 11's rating and the opening
book depend on them, so measure and build those again.

The bundled champion is 2.2 million games and 51 minutes of processor time. These four runs of
`othello-arena train nnue --name champion` trained it, and the first two were stopped early, at
358,160 and 1,582,800 games in all:

    --seed 1 --games 4000000 --learning-rate 0.25 --depth 2 --exact 11 --replay 3000000 --threads 2
    --resume --games 3200000
    --resume --games 480000 --learning-rate 0.5
    --resume --games 120000 --learning-rate 0.3 --depth 3 --exact 12 --reuse 4

The bundled book was built with the weights from the end of the second run.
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
