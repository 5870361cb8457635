"""Write a copy of a database so that it is either whole or not there."""

from __future__ import annotations

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from bot.storage.private_files import PRIVATE_FILE


@contextmanager
def drafting(path: Path) -> Iterator[Path]:
    """Yields a name to write a SQLite file under. It becomes `path` once it is all on the disk."""
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder, "draft")
        yield draft
        # Closing would move a write-ahead log into the file too, but would not say if it failed.
        with closing(sqlite3.connect(draft)) as connection:
            connection.execute("PRAGMA journal_mode = DELETE")
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        draft.chmod(PRIVATE_FILE)
        draft.replace(path)


def verify(draft: Path) -> None:
    with closing(sqlite3.connect(draft)) as connection:
        if connection.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
            raise sqlite3.DatabaseError("the copy was damaged as it was written")
