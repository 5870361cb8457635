import asyncio
import csv
import io
import random
import tracemalloc
import zipfile

import pytest
from sqlalchemy import insert, update

from bot.adapters.terminal.conversation import Conversation
from bot.chat.translator import IN_ENGLISH
from bot.storage import schema
from tests.bot.harness import text
from tests.standins.base import PATIENCE

DISCORDS_LIMIT = 10 * 2**20


@pytest.fixture
def database_url(either_database):
    return either_database


async def session_of(bot, labels):
    """With a row for each roll, as the release stored them. Their totals count up from 0."""
    roll = {"chat": "terminal:table", "topic": "", "owner": "ana", "name": "Ana", "time": 0}
    rows = [
        roll | {"session": 1, "expression": "1d2", "label": label, "total": number}
        for number, label in enumerate(labels)
    ]

    def fill(connection):
        connection.execute(insert(schema.rolls), rows)
        connection.execute(update(schema.sessions).values(roll_count=len(rows)))

    await bot.say("/session start")
    await bot.services.database.write_at_length(fill)


def rows_of(content):
    header, *rows = csv.reader(io.StringIO(content.decode("utf-8-sig")))
    assert header[0] == "time_utc"
    return rows


async def test_a_large_export_costs_this_process_little_and_is_saved_whole(bot, tmp_path):
    await bot.services.workers.long.run("Ana", abs, 1)  # so that starting it is not counted
    await session_of(bot, ["长" * 900] * 4_000)
    tracemalloc.start()
    reply = await bot.say("/session export")
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 3 * 10**6
    (file,) = reply.files
    assert (file.name, reply.buttons) == ("session.csv.zip", [])

    saved = Conversation(bot.dispatcher, IN_ENGLISH, tmp_path).save(file)
    assert saved.name == "session.csv"
    assert [row[3:5] for row in rows_of(saved.read_bytes())] == [
        ["长" * 900, str(number)] for number in range(4_000)
    ]


async def test_what_no_platform_would_take_in_one_file_comes_in_parts(bot):
    rng = random.Random(1)
    await session_of(bot, ["a" + rng.randbytes(2_000).hex() for _ in range(5_000)])
    first = await bot.say("/session export")
    assert "more rolls than one file can take" in text(first)
    await bot.say("/session end")
    await bot.say("/session start")
    second = await bot.press(first, "Next part")
    assert (text(second), second.buttons) == ("Part 2 of the session.", [])

    assert len(first.files[0].content) <= DISCORDS_LIMIT
    with zipfile.ZipFile(io.BytesIO(first.files[0].content)) as archive:
        rows = rows_of(archive.read("session.csv"))
    assert second.files[0].name == "session-2.csv"
    rows += rows_of(second.files[0].content)
    assert [int(row[4]) for row in rows] == list(range(5_000))


async def test_the_chat_does_not_wait_for_an_export(bot, monkeypatch):
    has_started = asyncio.Event()

    async def never_done(*_):
        has_started.set()
        await asyncio.Event().wait()

    monkeypatch.setattr("bot.chat.turns._TURN_SECONDS", 2 * PATIENCE)
    monkeypatch.setattr(bot.services.workers.quick, "run", never_done)
    await bot.say("/session start")
    exporting = asyncio.create_task(bot.say("/session export"))
    await has_started.wait()
    assert (await asyncio.wait_for(bot.say("/roll", user="Bob"), PATIENCE)).ok
    exporting.cancel()
