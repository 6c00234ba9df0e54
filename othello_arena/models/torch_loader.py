"""torch takes seconds to import, so it is loaded only when a network is first used."""

import importlib
import os


def load_torch() -> None:
    """Call it before importing any module that imports torch."""
    # Its idle threads spin by default, which on busy cores makes two far slower than one.
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
    importlib.import_module("torch")
