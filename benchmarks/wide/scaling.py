"""Does a job at three sizes, to show a cost that grows faster than the job."""

import io
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np

from benchmarks import progress
from benchmarks.common import cpu_seconds, empty_home
from benchmarks.wide.inputs import Rng
from benchmarks.wide.table import Options, Part, Row
from othello_arena.cli.main import main
from othello_arena.ui import routes
from tests.ui.driver import Driver

MAX_GROWTH = 20
"""Ten times the job may cost this many times as much. Linear is 10, and quadratic 100."""
NOISE_SECONDS = 0.05
MAX_OPENING, MAX_FRAME = 1.0, 0.008
"""The floors for a page at the largest size, in seconds."""
WINDOW_SIZE = (1920, 1080)


class Cost(NamedTuple):
    """In processor time, including that of child processes."""

    seconds: float
    frame: float | None = None
    """The median frame's seconds, if the job was to open a page."""


class Job(NamedTuple):
    title: str
    """What is done, where N is the size."""
    usual: int
    measure: Callable[[int, Rng], Cost]
    """Makes an input of a size in the empty data directory, and then does the job."""


def scaled(jobs: Sequence[Job]) -> Part:
    def part(options: Options) -> Iterator[Row]:
        headings = "".join(f"{word:>9}" for word in ("N/10", "N", "10 N", "growth", "frame"))
        yield f"{'ms of processor time':<56}{'N':>8}{headings}", True
        rng = np.random.default_rng(options.seed)
        for job in jobs:
            yield _row(job, rng)

    return part


def _row(job: Job, rng: Rng) -> Row:
    def cost(size: int) -> Cost:
        with empty_home():
            return job.measure(size, rng)

    tenth = max(job.usual // 10, 1)
    cost(tenth)  # loads its modules and kernels
    small, usual, large = map(cost, (tenth, job.usual, 10 * job.usual))
    times = "".join(f"{1000 * one.seconds:9,.0f}" for one in (small, usual, large))
    growth = large.seconds / max(usual.seconds, NOISE_SECONDS / MAX_GROWTH)
    line, kept = f"{job.title:<56}{job.usual:8,}{times}{growth:9.1f}", growth <= MAX_GROWTH
    if large.frame is None:
        return line, kept
    quick = large.seconds <= MAX_OPENING and large.frame <= MAX_FRAME
    return f"{line}{1000 * large.frame:9.1f}", kept and quick


def cost_of(work: Callable[[], object]) -> Cost:
    return Cost(cpu_seconds(work))


def command_cost(*arguments: object) -> Cost:
    """A subcommand in this process, so that its start-up hides nothing."""

    def run() -> None:
        with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()) as errors:
            status = main(list(map(str, arguments)))
        assert status == 0, errors.getvalue()

    return cost_of(run)


@contextmanager
def scratch_folder() -> Iterator[Path]:
    with TemporaryDirectory() as folder:
        yield Path(folder)


@contextmanager
def window(game: str = "othello") -> Iterator[Driver]:
    """Opened on a page that reads nothing, once what the launch began has ended."""
    with closing(Driver(WINDOW_SIZE)) as user:
        user.context.prefer(game=game)
        page_cost(user, routes.Settings())
        yield user


def page_cost(user: Driver, route: routes.Route) -> Cost:
    opening, frame = progress.measure(user, route)
    assert not user.context.overlays.dialogs, user.context.overlays.dialogs
    return Cost(opening / 1000, frame / 1000)


def page_job(
    title: str, usual: int, fill: Callable[[int, Rng], object], route: routes.Route, game="othello"
) -> Job:
    """The job of opening a page, after `fill` has stored what it shows."""

    def measure(size: int, rng: Rng) -> Cost:
        fill(size, rng)
        with window(game) as user:
            return page_cost(user, route)

    return Job(title, usual, measure)
