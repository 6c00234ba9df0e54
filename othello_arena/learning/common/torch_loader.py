"""torch takes seconds to import, so it is loaded only when a network is first used."""

import atexit
import gc
import importlib
import os
from functools import cache


@cache
def load_torch(to_learn: bool = False) -> None:
    """Import torch with our settings. Call this before importing a module that imports torch."""
    # OpenMP's idle threads spin by default, which on busy cores makes two far slower than one.
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
    torch = importlib.import_module("torch")
    if to_learn:  # creating the first optimiser imports as many modules again
        torch.optim.SGD([torch.zeros(1)])
    gc.freeze()  # or each full collection would walk torch's objects, and stall the window
    atexit.register(gc.unfreeze)  # triton, which torch may load, reports frozen objects as leaks
