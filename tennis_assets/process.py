"""How each of the command's processes is set up, before it imports any library."""

import atexit
import gc
import os


def prepare_process() -> None:
    # Work is spread over processes. Thread pools on top of that would only compete for the cores.
    for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"):
        os.environ.setdefault(variable, "1")
    # The libraries are a million objects that never die, and scanning them for garbage takes seconds.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
