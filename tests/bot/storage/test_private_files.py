import os
import sqlite3
import stat
import sys
from contextlib import closing

import pytest

from bot.storage.database import Database
from bot.storage.engine import begin, open_engine
from bot.storage.migrate import migrate
from bot.storage.transfer import backup, restore

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")

LIVE_FILES = ("bot.db", "bot.db-wal", "bot.db-shm")


@pytest.fixture(autouse=True)
def usual_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


def modes_in(folder):
    return {path.name: stat.S_IMODE(path.stat().st_mode) for path in folder.iterdir()}


async def modes_while_in_use(folder):
    with closing(Database(f"sqlite:///{folder}/bot.db")) as database:
        await database.write(lambda _: None)
        return modes_in(folder)


async def test_a_new_database_is_its_owners_alone(tmp_path):
    assert await modes_while_in_use(tmp_path / "new") == dict.fromkeys(LIVE_FILES, 0o600)
    assert modes_in(tmp_path) == {"new": 0o700}


@pytest.mark.parametrize(("before", "after"), [(0o644, 0o600), (0o664, 0o660), (0o640, 0o640)])
async def test_old_files_are_closed_to_all_but_a_group_that_was_let_in(tmp_path, before, after):
    with closing(sqlite3.connect(tmp_path / "bot.db")) as older_process:
        older_process.executescript("PRAGMA journal_mode = WAL; CREATE TABLE other (value)")
        (tmp_path / "bot.db.schema-0002.backup").touch()
        for path in tmp_path.iterdir():
            path.chmod(before)
        modes = await modes_while_in_use(tmp_path)
    assert modes == dict.fromkeys([*LIVE_FILES, "bot.db.schema-0002.backup"], after)


async def test_every_copy_is_private_too(tmp_path):
    engine = open_engine(f"sqlite:///{tmp_path}/bot.db")
    with engine.begin() as connection:
        begin(connection, writing=True)
        migrate(connection, "0003")
    engine.dispose()
    assert (await modes_while_in_use(tmp_path))["bot.db.schema-0003.backup"] == 0o600
    backup(f"sqlite:///{tmp_path}/bot.db", tmp_path / "saved")
    restore(tmp_path / "saved", f"sqlite:///{tmp_path}/restored.db", replace=False)
    modes = modes_in(tmp_path)
    assert modes["saved"] == modes["restored.db"] == 0o600
