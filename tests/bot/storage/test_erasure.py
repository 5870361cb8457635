"""What is forgotten cannot be found in the bytes of the database or of its log."""

import asyncio
import random
import sqlite3
import subprocess
from contextlib import closing

import pytest

from bot.server import warm_up
from bot.storage import erasure
from tests.bot.harness import DAY

USERS = [f"Person{letter}" for letter in "ABCDEFGHIJ"]


@pytest.fixture
def database_url(tmp_path):
    return f"sqlite:///{tmp_path}/oddsbot.db"


def traces_of(user, folder):
    """Read by another process, since closing a file here would drop SQLite's locks on it."""
    files = sorted(folder.glob("oddsbot.db*"))
    assert folder / "oddsbot.db-wal" in files
    return subprocess.check_output(["cat", *files]).count(user.encode())


async def forget(bot, user):
    await bot.press(await bot.say("/forget", user=user), "Delete", user=user)


async def test_after_a_busy_month(bot, tmp_path):
    rng = random.Random(1)
    await bot.say("/session start", user=USERS[0], chat="game")
    for user in USERS:
        for message in ("/macro save axe d12", "/init join", "/tray"):
            await bot.say(message, user=user)
    rolls = [
        bot.say(
            f"/roll d20 # a{'x' * rng.choice([0, 5, 30, 300])}",
            user=rng.choice(USERS),
            chat=rng.choice(["game", "table"]),
        )
        for _ in range(2_000)
    ]
    await asyncio.gather(*rolls)
    bot.time += 30 * DAY
    await bot.dispatcher.tidy()
    for user in USERS:
        await bot.say("/secret 9#99d6", user=user)
        assert traces_of(user, tmp_path)
        await forget(bot, user)
        assert not traces_of(user, tmp_path)


async def test_without_a_rebuild_the_rows_themselves_are_overwritten(bot, tmp_path, monkeypatch):
    monkeypatch.setattr(erasure, "REBUILT_AT_ONCE", 0)
    await bot.say("/macro save long d20 # " + "Zelda " * 150, user="Zelda")
    await bot.say("/macro save longer d20 # " + "长Zelda" * 150, user="Zelda")
    await forget(bot, "Zelda")
    assert not traces_of("Zelda", tmp_path)


async def test_what_a_reader_kept_in_the_log_goes_at_the_next_tidying(bot, tmp_path):
    await bot.say("/roll", user="Zelda")
    with closing(sqlite3.connect(tmp_path / "oddsbot.db", isolation_level=None)) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT * FROM rolls").fetchall()
        await forget(bot, "Zelda")
        assert traces_of("Zelda", tmp_path)
    await bot.dispatcher.tidy()
    assert not traces_of("Zelda", tmp_path)


async def test_a_large_file_is_rebuilt_when_the_bot_starts(bot, tmp_path, monkeypatch):
    monkeypatch.setattr(erasure, "REBUILT_AT_ONCE", 0)
    monkeypatch.setattr(erasure, "REBUILT_WHEN_TIDYING", 0)
    monkeypatch.setattr(warm_up, "_tune_interpreter", lambda: None)
    await bot.say("/roll")
    with closing(sqlite3.connect(tmp_path / "oddsbot.db", isolation_level=None)) as careless:
        careless.execute("PRAGMA secure_delete = OFF")
        careless.execute("INSERT INTO feed_files VALUES ('', ?, 0)", ["Zelda" * 99_999])
        careless.execute("DELETE FROM feed_files")
    await forget(bot, "Zelda")
    await bot.dispatcher.tidy()
    assert traces_of("Zelda", tmp_path)
    await warm_up.warm_up(bot.services)
    assert not traces_of("Zelda", tmp_path)
