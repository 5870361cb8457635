"""A database that stops answering. A test that would hang fails at `PATIENCE` instead."""

import asyncio
import sqlite3
import sys
import threading
from contextlib import closing

import pytest
from sqlalchemy import event

from bot.storage import chats
from bot.storage.database import Database, StorageError
from bot.storage.engine import POSTGRESQL_WRITERS
from tests.bot.harness import Bot, cause, text
from tests.standins.base import PATIENCE

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs /proc")


@pytest.fixture(autouse=True)
def short_deadline(monkeypatch):
    monkeypatch.setattr("bot.storage.database.POSTGRESQL_SECONDS", 1.5, raising=False)


@pytest.fixture
def server(postgresql_server):
    yield postgresql_server
    postgresql_server.resume()


@pytest.fixture(params=["direct", "pgbouncer"])
def bot(request, server, workers):
    url = (
        server.new_database() if request.param == "direct" else request.getfixturevalue("pgbouncer")
    )
    running = Bot(url, workers)
    yield running
    server.resume()
    running.services.database.close()


async def said(bot, message, **who):
    return await asyncio.wait_for(bot.say(message, **who), PATIENCE)


async def once_it_works(bot, message):
    async with asyncio.timeout(PATIENCE):
        while not (reply := await bot.say(message)).ok:
            assert "cannot reach my storage" in cause(reply)
    return reply


def stall_at_commit(bot, server, table):
    """Just before the next commit of a change to that table is sent."""
    engine, changed = bot.services.database.engine, set()

    @event.listens_for(engine, "before_cursor_execute")
    def note_change(connection, _cursor, statement, *_):
        if f"INSERT INTO {table}" in statement:
            changed.add(connection)

    @event.listens_for(engine, "commit")
    def stall(connection):
        if connection in changed:
            changed.clear()
            server.stall()


async def test_rolls_and_help_go_on_and_what_was_given_up_stays_undone(bot, server, caplog):
    await bot.say("/macro save axe d12")
    server.stall()
    crowd = [said(bot, "/roll", user=f"P{number}") for number in range(40)]
    change, *rolls = await asyncio.gather(said(bot, "/init join 7"), *crowd)
    assert "cannot reach my storage" in cause(change)
    assert all("was not recorded" in text(roll) for roll in rolls)
    assert (await said(bot, "/help")).ok
    assert caplog.text.count("The database cannot be used") == 1

    server.resume()
    assert (await once_it_works(bot, "/history")).data["rolls"] == []
    assert "Nobody is in" in await bot.refusal("/init")
    assert (await bot.say("/roll axe")).buttons


async def test_once_a_stall_is_known_nobody_waits_for_the_database(bot, server):
    await bot.say("/roll")
    server.stall()
    await said(bot, "/help")
    with pytest.raises(StorageError, match="is not answering"):
        await bot.services.database.read(chats.setting, "club", "language")


async def test_a_stall_before_first_use(bot, server):
    server.stall()
    assert "was not recorded" in text(await said(bot, "/roll"))
    server.resume()
    assert (await once_it_works(bot, "/history")).data["rolls"] == []


async def test_a_change_whose_commit_was_not_answered_is_not_called_a_failure(bot, server):
    stall_at_commit(bot, server, "macros")
    assert "may or may not have been saved" in cause(await said(bot, "/macro save axe d12"))
    server.resume()
    await once_it_works(bot, "/macro list")


async def test_a_roll_whose_commit_was_not_answered_is_not_called_unrecorded(bot, server):
    stall_at_commit(bot, server, "rolls")
    assert "may not have been recorded" in text(await said(bot, "/roll"))


async def test_connections_that_never_answer_again_are_replaced(server):
    all_connected = threading.Barrier(POSTGRESQL_WRITERS)
    with closing(Database(server.new_database())) as database:

        def with_every_writer(operation):
            writes = [database.write(operation) for _ in range(POSTGRESQL_WRITERS)]
            return asyncio.wait_for(asyncio.gather(*writes, return_exceptions=True), PATIENCE)

        await with_every_writer(lambda _: all_connected.wait())
        server.stall(accepting=True)
        try:
            errors = await with_every_writer(lambda _: None)
            assert all("has not answered" in str(error) for error in errors)
            await once_connected(database)
        finally:
            server.resume()


async def once_connected(database):
    async with asyncio.timeout(PATIENCE):
        while True:
            try:
                return await database.write(chats.change_setting, "club", "language", "zh")
            except StorageError as error:
                if "answer" not in str(error):
                    raise


async def test_those_queued_behind_a_locked_sqlite_get_a_turn_of_their_own(tmp_path):
    with (
        closing(Database(f"sqlite:///{tmp_path}/db")) as database,
        closing(sqlite3.connect(tmp_path / "db", isolation_level=None)) as other,
    ):
        await database.write(chats.change_setting, "first", "language", "en")
        other.execute("BEGIN IMMEDIATE")
        first = asyncio.create_task(database.write(chats.change_setting, "first", "language", "zh"))
        await asyncio.sleep(0.5)
        later = asyncio.create_task(database.write(chats.change_setting, "later", "language", "zh"))
        with pytest.raises(StorageError, match="locked"):
            await first
        other.execute("ROLLBACK")
        await later
        assert await database.read(chats.setting, "later", "language") == "zh"
