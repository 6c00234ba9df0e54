"""torch takes seconds to import, so it is loaded only when a network is first used."""

import atexit
import gc
import importlib
import os
from functools import cache


@cache
def load_torch(to_learn: bool = False) -> None:
    """Call it before importing any module that imports torch."""
    # Its idle threads spin by default, which on busy cores makes two far slower than one.
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
    torch = importlib.import_module("torch")
    if to_learn:  # the first optimiser imports as much again
        torch.optim.SGD([torch.zeros(1)])
    gc.freeze()  # or each full collection would walk all of that, and stop the window meanwhile
    atexit.register(gc.unfreeze)  # triton, which torch may load, reports frozen objects as leaks
