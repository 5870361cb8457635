"""SQLite's files hold secret rolls, and by default anyone on the machine could read them."""

from __future__ import annotations

import glob
import stat
from contextlib import suppress
from pathlib import Path

PRIVATE_FILE = 0o600
PRIVATE_FOLDER = 0o700


def make_private(database: Path) -> None:
    """With the files beside it. Those that SQLite makes later take the database's mode.

    None is opened, since closing it would drop this process's locks on it.
    """
    live = [Path(f"{database}{ending}") for ending in ("", "-wal", "-shm")]
    copies = database.parent.glob(f"{glob.escape(database.name)}.schema-*.backup")
    for path in (*live, *copies):
        with suppress(OSError):  # it is not there, it is another user's, or the disk has no modes
            _shut_out_others(path)


def _shut_out_others(path: Path) -> None:
    mode = stat.S_IMODE(path.stat().st_mode)
    if not mode & stat.S_IRWXO or not path.is_file():
        return
    # SQLite never lets a group write, so one that can was let in on purpose.
    allowed = stat.S_IRWXU | stat.S_IRWXG if mode & stat.S_IWGRP else stat.S_IRWXU
    path.chmod(mode & allowed)
