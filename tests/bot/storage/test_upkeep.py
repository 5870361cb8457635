import pytest
from sqlalchemy import BigInteger, Column, Integer, MetaData, Table, Text, insert, select

from bot.storage import chats, upkeep
from bot.storage.database import Database
from bot.storage.schema import handled

NOW = 1_000


@pytest.fixture
def database(either_database):
    opened = Database(either_database)
    yield opened
    opened.close()


@pytest.fixture
async def reminders(database):
    """A table that expires and whose key has two columns, which the bot's own schema lacks."""
    table = Table(
        "reminders",
        MetaData(),
        Column("chat", Text, primary_key=True),
        Column("number", Integer, primary_key=True),
        Column("expires", BigInteger),
    )
    await database.write(table.create)
    return table


async def store(database, table, rows):
    values = [dict(zip(table.c.keys(), row, strict=True)) for row in rows]
    await database.write(lambda connection: connection.execute(insert(table), values))


async def rows_of(database, table):
    rows = await database.read(lambda connection: connection.execute(select(table)).all())
    return set(map(tuple, rows))


async def test_purging_spares_rows_that_share_part_of_an_expired_key(database, reminders):
    expired = {("a", 1, NOW - 1), ("b", 2, NOW)}
    current = {("a", 2, NOW + 1), ("b", 1, None)}
    await store(database, reminders, expired | current)
    assert await database.write(upkeep.purge, NOW, reminders.metadata) is False
    assert await rows_of(database, reminders) == current


async def test_purging_a_composite_key_goes_in_batches(database, reminders):
    count = upkeep.PURGED_AT_ONCE + 5
    await store(database, reminders, [("a", number, NOW) for number in range(count)])
    assert await database.write(upkeep.purge, NOW, reminders.metadata) is True
    assert len(await rows_of(database, reminders)) == 5
    assert await database.write(upkeep.purge, NOW, reminders.metadata) is False
    assert await rows_of(database, reminders) == set()


async def test_purging_covers_the_bots_own_tables_unless_given_others(database):
    await store(database, handled, [("old", NOW), ("new", NOW + 1)])
    assert await database.write(upkeep.purge, NOW) is False
    assert await rows_of(database, handled) == {("new", NOW + 1)}


async def test_moving_a_chat_can_be_repeated_and_keeps_newer_choices(database):
    await database.write(chats.change_setting, "old", "language", "zh")
    await database.write(chats.change_setting, "old", "ladder", [1])
    await database.write(chats.change_setting, "new", "language", "en")
    for _ in range(2):
        await database.write(upkeep.move_chat, "old", "new")
    assert await database.read(chats.setting, "new", "language") == "en"
    assert await database.read(chats.setting, "new", "ladder") == [1]
    assert await database.read(chats.setting, "old", "language") is None
