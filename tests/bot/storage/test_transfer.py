import asyncio
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import select

from bot.storage import chats
from bot.storage.database import Database
from bot.storage.engine import begin, open_engine
from bot.storage.migrate import migrate
from bot.storage.schema import metadata
from bot.storage.transfer import TransferError, backup, restore
from tests.bot.harness import Bot


def everything(connection):
    return {
        table.name: sorted(map(repr, connection.execute(select(table))))
        for table in metadata.sorted_tables
    }


async def test_a_backup_restores_whole_into_either_database_and_back(
    bot, either_database, workers, tmp_path
):
    for message in (
        "/language zh",
        "/session start",
        "/macro save 剑 d20",
        "/roll 剑",
        "/init join",
        "/league load demo",
    ):
        assert (await bot.say(message)).ok
    card = await bot.say("/promote 5of7")
    original = await bot.services.database.read(everything)
    backup(bot.services.settings.database_url, tmp_path / "first")
    restore(tmp_path / "first", either_database, replace=False)
    backup(either_database, tmp_path / "second")
    with pytest.raises(TransferError, match="already holds data"):
        restore(tmp_path / "second", either_database, replace=False)
    restore(tmp_path / "second", either_database, replace=True)

    moved = Bot(either_database, workers)
    assert await moved.services.database.read(everything) == original
    assert (await moved.press(card, "赢了")).data["probability"] == 11 / 32
    assert (await moved.say("/roll 剑")).buttons  # so new rows get ids that are free
    moved.services.database.close()


async def test_a_backup_of_a_busy_database_is_one_moment(either_database, workers, tmp_path):
    bot = Bot(either_database, workers)
    await bot.say("/roll")
    copying = asyncio.create_task(asyncio.to_thread(backup, either_database, tmp_path / "live"))
    while not copying.done():
        await bot.say("/roll")
    bot.services.database.close()
    with closing(
        sqlite3.connect(tmp_path / "live")
    ) as copy:  # a roll and its buttons commit together
        assert copy.execute(
            "SELECT (SELECT count(*) FROM rolls) - (SELECT count(*) FROM cards)"
        ).fetchone() == (0,)


async def test_an_older_database_is_copied_aside_and_migrated_whole(tmp_path, either_database):
    url = f"sqlite:///{tmp_path}/old.db"
    engine = open_engine(url)
    with engine.begin() as connection:
        begin(connection, writing=True)
        migrate(connection, "0001")
        chats.change_setting(connection, "club", "language", "zh")
    engine.dispose()
    backup(url, tmp_path / "before")
    for address, copy in (
        (url, None),
        (either_database, "before"),
        (either_database, "old.db.schema-0001.backup"),
    ):
        if copy:
            restore(tmp_path / copy, address, replace=True)
        database = Database(address)
        assert await database.read(chats.setting, "club", "language") == "zh"
        database.close()


def test_a_file_that_is_no_backup_changes_nothing(tmp_path):
    for content, cause in ((b"", "not an Oddsbot backup"), (b"words" * 100, "not a database")):
        (tmp_path / "file").write_bytes(content)
        with pytest.raises(TransferError, match=cause):
            restore(tmp_path / "file", f"sqlite:///{tmp_path}/db", replace=True)
    with pytest.raises(TransferError, match="already exists"):
        backup(f"sqlite:///{tmp_path}/db", tmp_path / "file")
