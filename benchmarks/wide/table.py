"""A part of the benchmark, which yields the rows of a table."""

import argparse
from collections.abc import Callable, Iterator

type Options = argparse.Namespace
type Row = tuple[str, bool]
"""A line of a table, and whether it keeps its floor."""
type Part = Callable[[Options], Iterator[Row]]
