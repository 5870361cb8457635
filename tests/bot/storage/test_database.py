import asyncio
import threading
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import select, text

from bot.storage import chats
from bot.storage.database import Database, StorageError
from bot.storage.engine import begin, open_engine
from bot.storage.migrate import migrate
from bot.storage.schema import allowances, metadata
from tests.bot.harness import Bot
from tests.standins.base import eventually


@pytest.fixture
def database_url(either_database):
    return either_database


@pytest.fixture
def database(bot):
    return bot.services.database


async def test_the_migrations_build_the_schema(database):
    assert (
        await database.read(lambda c: compare_metadata(MigrationContext.configure(c), metadata))
        == []
    )


async def test_a_failing_operation_spares_those_committed_with_it(database):
    def half_done(connection):
        chats.change_setting(connection, "bad", "language", "zh")
        raise KeyError

    writes = [database.write(chats.change_setting, str(n), "language", "en") for n in range(20)]
    results = await asyncio.gather(
        *writes[:9], database.write(half_done), *writes[9:], return_exceptions=True
    )
    assert [type(result) for result in results if result] == [KeyError]
    assert await database.read(chats.setting, "bad", "language") is None
    assert [await database.read(chats.setting, str(n), "language") for n in range(20)] == [
        "en"
    ] * 20


async def test_a_database_from_a_newer_version_is_left_alone(database, database_url):
    await database.write(
        lambda c: c.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    )
    older = Database(database_url)
    with pytest.raises(StorageError, match="newer Oddsbot"):
        await older.write(chats.change_setting, "chat", "language", "zh")
    older.close()


async def test_a_write_whose_caller_was_cancelled_is_not_committed(database):
    has_written, may_go_on = threading.Event(), threading.Event()

    def slow_change(connection):
        chats.change_setting(connection, "cancelled", "language", "zh")
        has_written.set()
        may_go_on.wait()

    writing = asyncio.create_task(database.write(slow_change))
    await asyncio.to_thread(has_written.wait)
    writing.cancel()
    may_go_on.set()
    await eventually(lambda: not database.engine.pool.checkedout())
    assert await database.read(chats.setting, "cancelled", "language") is None


async def test_sqlites_log_is_cut_back_after_a_large_write(tmp_path):
    with closing(Database(f"sqlite:///{tmp_path}/db")) as database:
        await database.write(chats.change_setting, "chat", "large", "x" * 12 * 2**20)
        for language in ("en", "zh"):
            await database.write(chats.change_setting, "chat", "language", language)
        assert (tmp_path / "db-wal").stat().st_size <= 8 * 2**20


async def test_the_releases_rolls_are_counted_when_it_is_migrated(database_url, workers):
    engine = open_engine(database_url)
    with engine.begin() as connection:
        begin(connection, writing=True)
        migrate(connection, "0003")
        connection.exec_driver_sql(
            "INSERT INTO sessions VALUES (1, 'terminal:table', '', 'gm', 'Gm', '', 0, NULL)"
        )
        for label in ("'长剑'", "NULL"):
            connection.exec_driver_sql(
                "INSERT INTO rolls (chat, topic, owner, name, session, time, expression, label, total)"
                f" VALUES ('terminal:table', '', 'ana', 'Ana', 1, 0, '1d6', {label}, 4)"
            )
    engine.dispose()
    bot = Bot(database_url, workers)
    with closing(bot.services.database) as database:
        assert "2 rolls so far" in await bot.text("/session")
        used = await database.read(lambda connection: connection.scalar(select(allowances.c.used)))
    assert used == 2 * (200 + len("Ana1d6")) + len("长剑".encode())
