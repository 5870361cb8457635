"""What the benchmarks share."""

import multiprocessing
import resource
import statistics
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path


def seconds(work, before=lambda: None, enough=1.0, most=300):
    """The median time of `work`, run until `enough` seconds have gone."""
    times = []
    while sum(times) < enough and len(times) < most:
        before()
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return statistics.median(times)


def _measured(work, args):
    started = time.perf_counter()
    result = work(*args)
    took = time.perf_counter() - started
    if sys.platform == "linux":  # ru_maxrss would carry over the parent's peak
        status = Path("/proc/self/status").read_text()
        return result, took, int(status.partition("VmHWM:")[2].split()[0]) / 1000
    return result, took, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6


def in_fresh_process(work, *args):
    """The result, the seconds and the whole process's peak megabytes."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(_measured, work, args).result()


def duration(value):
    return f"{value:.3g} s" if value >= 1 else f"{value * 1000:.3g} ms"


def header(*cells):
    print("\n| " + " | ".join(cells) + " | Holds |\n|" + " --- |" * (len(cells) + 1))


def row(held, *cells):
    print("| " + " | ".join(map(str, cells)) + f" | {'yes' if held else 'NO'} |", flush=True)
    return held
