"""What a PostgreSQL server, or a pooler in front of it, may be set up to do differently."""

import asyncio
from contextlib import closing

import psycopg
import pytest

from bot.storage import chats
from bot.storage.database import Database, StorageError
from bot.storage.engine import lock
from bot.storage.transfer import backup, restore
from tests.bot.harness import Bot
from tests.standins.process import run


def count_up(connection):
    lock(connection, "count")
    count = chats.setting(connection, "club", "count") or 0
    chats.change_setting(connection, "club", "count", count + 1)


async def test_everything_works_behind_pgbouncer(pgbouncer, workers, tmp_path):
    bot = Bot(pgbouncer, workers)
    with closing(bot.services.database):
        await bot.say("/session start")
        rolls = await asyncio.gather(*(bot.say("/roll", user=f"P{n}") for n in range(300)))
        assert sum(bool(roll.buttons) for roll in rolls) == 300
        backup(pgbouncer, tmp_path / "backup")
        restore(tmp_path / "backup", pgbouncer, replace=True)
        assert len((await bot.say("/session export")).files[0].content.splitlines()) == 301


@pytest.mark.parametrize("level", ["repeatable read", "serializable"])
async def test_the_servers_own_isolation_level_loses_no_change(postgresql_server, level):
    url = postgresql_server.new_database(default_transaction_isolation=level)
    with closing(Database(url)) as database:
        await asyncio.gather(*(database.write(count_up) for _ in range(40)))
        assert await database.read(chats.setting, "club", "count") == 40


async def test_the_servers_own_client_encoding_garbles_nothing(postgresql_server, workers):
    bot = Bot(postgresql_server.new_database(client_encoding="LATIN1"), workers)
    with closing(bot.services.database):
        await bot.say("/roll d1 # 长剑🎲", user="小明")
        assert "小明: 1d1 (长剑🎲)" in await bot.text("/history")


@pytest.mark.parametrize("encoding", ["LATIN1", "SQL_ASCII"])
def test_doctor_refuses_a_database_that_is_not_utf8(postgresql_server, tmp_path, encoding):
    done = run(tmp_path, "doctor", ODDSBOT_DATABASE_URL=postgresql_server.new_database(encoding))
    assert f"FAULT The database's encoding is {encoding}" in done.stdout
    assert "--encoding=UTF8" in done.stdout


async def test_a_lock_timeout_fails_only_whoever_waited_for_that_lock(postgresql_server):
    url = postgresql_server.new_database()
    with closing(Database(url)) as database, psycopg.connect(url) as other:
        await database.write(chats.change_setting, "locked", "language", "en")
        other.execute("SELECT 1 FROM chat_settings FOR UPDATE")
        names = ["locked"] * 4 + [f"free {number}" for number in range(30)]
        writes = [database.write(chats.change_setting, name, "language", "zh") for name in names]
        results = await asyncio.gather(*writes, return_exceptions=True)
    assert results[4:] == [None] * 30
    for error in results[:4]:
        assert type(error) is StorageError
        assert "lock timeout" in str(error)


async def test_connections_that_the_server_closed_meanwhile_are_replaced(postgresql_server):
    url = postgresql_server.new_database()
    with closing(Database(url)) as database, psycopg.connect(url) as other:
        await asyncio.gather(*(database.write(count_up) for _ in range(8)))
        other.execute(
            "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity"
            " WHERE datname = current_database() AND pid <> pg_backend_pid()"
        )
        await asyncio.gather(*(database.write(count_up) for _ in range(8)))
        assert await database.read(chats.setting, "club", "count") == 16
