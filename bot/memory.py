"""How much memory workers may take.

A job must meet its own limit before the container meets its one, since Kubernetes then kills
every process in the container.
"""

from __future__ import annotations

import os
import sys
from contextlib import suppress
from pathlib import Path

MOST_JOB_BYTES = 2**30
FEWEST_WORKERS = 2  # one for each lane
_MOST_WORKERS = 8  # unless ODDSBOT_WORKERS asks for more
_LEAST_JOB_BYTES = 2**29  # the libraries alone take 200 MB of it
_MAIN_PROCESS_BYTES = 2**29
_KILL_FIRST = 1000

_OWN_GROUPS = Path("/proc/self/cgroup")
_GROUPS_FOLDER = Path("/sys/fs/cgroup")


def container_limit() -> int | None:
    """The tightest limit on this process's control group and those above it."""
    limits = []
    for file in _limit_files():
        with suppress(OSError, ValueError):  # it is not there, or says "max"
            limits.append(int(file.read_text()))
    return min(limits, default=None)


def _limit_files() -> list[Path]:
    try:
        lines = _OWN_GROUPS.read_text().splitlines()
    except OSError:
        return []
    files = []
    for line in lines:
        _, controllers, path = line.split(":", 2)
        group = Path(path.lstrip("/"))
        for level in (group, *group.parents):
            if not controllers:  # version 2
                files.append(_GROUPS_FOLDER / level / "memory.max")
            elif controllers == "memory":
                files.append(_GROUPS_FOLDER / "memory" / level / "memory.limit_in_bytes")
    return files


def affordable_workers() -> int:
    try:
        memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    except (AttributeError, ValueError):
        return FEWEST_WORKERS
    if limit := container_limit():
        memory = min(memory, limit - _MAIN_PROCESS_BYTES)
    affordable = min(os.cpu_count() or FEWEST_WORKERS, memory // MOST_JOB_BYTES, _MOST_WORKERS)
    return max(FEWEST_WORKERS, affordable)


def job_bytes(workers: int) -> int:
    limit = container_limit()
    if not limit:
        return MOST_JOB_BYTES
    share = (limit - _MAIN_PROCESS_BYTES) // max(workers, FEWEST_WORKERS)
    return max(_LEAST_JOB_BYTES, min(share, MOST_JOB_BYTES))


def memory_needed(workers: int) -> int:
    """With every worker at its limit at once."""
    return _MAIN_PROCESS_BYTES + max(workers, FEWEST_WORKERS) * job_bytes(workers)


def confine_this_process(most_bytes: int) -> None:
    """And if the host runs out even so, have the kernel kill it rather than the main process."""
    if sys.platform == "linux":
        import resource

        hard = resource.getrlimit(resource.RLIMIT_DATA)[1]
        if hard == resource.RLIM_INFINITY or hard > most_bytes:
            resource.setrlimit(resource.RLIMIT_DATA, (most_bytes, hard))
        with suppress(OSError):
            Path("/proc/self/oom_score_adj").write_text(str(_KILL_FIRST))
