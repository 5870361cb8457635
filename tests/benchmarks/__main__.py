"""Run the benchmarks named on the command line, or all of them. Exits 1 if a target is missed."""

import importlib
import os
import sys

for variable in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"):
    os.environ[variable] = "1"  # as in a worker

NAMES = ("dice", "field", "history", "league", "accuracy", "loop", "crowd", "load")

if __name__ == "__main__":
    held = [importlib.import_module(f"tests.benchmarks.{n}").run() for n in sys.argv[1:] or NAMES]
    sys.exit(not all(held))
