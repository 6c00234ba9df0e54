"""Every stop of the tour."""

import re
import subprocess
import sys
from collections.abc import Iterator

from benchmarks.wide.table import Options, Row

MAX_CLICK = 0.1
"""The floor, in seconds."""


def screens(_options: Options) -> Iterator[Row]:
    """Each line of that benchmark ends with the milliseconds that a click took to show."""
    command = [sys.executable, "-m", "benchmarks.screens"]
    output = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
    for line in output.splitlines():
        click = re.search(r" (\d+\.\d)$", line)
        yield line, not click or float(click[1]) <= 1000 * MAX_CLICK
