"""After each fault: nothing confirmed is lost, nothing is rolled twice, and the bot answers again."""

import asyncio
import os
import re
import signal
import sqlite3
import sys
import time
from contextlib import closing

import pytest

from tests.standins import postgresql
from tests.standins.base import eventually
from tests.standins.process import serving
from tests.standins.telegram import membership_change

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs /proc and prlimit")


def stored_labels(folder):
    with closing(sqlite3.connect(folder / "oddsbot.db")) as database:
        assert database.execute("PRAGMA integrity_check").fetchone() == ("ok",)
        return [label for (label,) in database.execute("SELECT label FROM rolls")]


def shown_labels(platform):
    return [
        found[1] for seen in platform.seen if (found := re.search(r"rolls (.+?), 1d20", seen.text))
    ]


async def survives_without_storage(platform):
    assert "not recorded" in (await platform.say("/roll d20 during")).text
    await platform.redeliver()
    assert "cannot reach my storage" in (await platform.say("/macro save bow d8")).text


async def has_recovered(platform):
    assert "1d12" in (await platform.say("/roll axe")).text
    assert (await platform.say("/roll d20 after")).buttons
    assert shown_labels(platform).count("during") == 1


@linux_only
async def test_a_worker_is_killed_mid_job(tmp_path, discord):
    async with serving(tmp_path, discord) as bot:
        slow = asyncio.create_task(discord.say("/roll 1000d1000kh500"))
        await eventually(lambda: len(bot.workers) == 2)
        await asyncio.sleep(1)
        for pid in bot.workers:
            os.kill(pid, signal.SIGKILL)
        assert "odds were skipped" in (await slow).text
        assert (await discord.say("/odds 1000d100")).files
    assert len(stored_labels(tmp_path)) == 1


async def test_killed_during_writes(tmp_path, telegram):
    async with serving(tmp_path, telegram) as bot:
        for number in range(400):
            await telegram.deliver(
                message=telegram.compose(f"/roll d20 n{number}", user=number + 1, private=True)
            )
        await eventually(lambda: len(telegram.seen) >= 20)
        await bot.kill()
    confirmed = shown_labels(telegram)
    assert len(confirmed) < 400
    assert set(confirmed) <= set(stored_labels(tmp_path))
    async with serving(tmp_path, telegram):
        await telegram.say("/roll d20 after")
    for labels in (shown_labels(telegram), stored_labels(tmp_path)):
        assert len(labels) == len(set(labels))


async def test_the_database_is_locked(tmp_path, platform):
    async with serving(tmp_path, platform):
        await platform.say("/macro save axe 1d12")
        with closing(sqlite3.connect(tmp_path / "oddsbot.db", isolation_level=None)) as other:
            other.execute("BEGIN IMMEDIATE")
            await survives_without_storage(platform)
        await has_recovered(platform)


@linux_only
async def test_the_disk_is_full(tmp_path, discord):
    import resource

    async with serving(tmp_path, discord) as bot:
        await discord.say("/macro save axe 1d12")
        room = (tmp_path / "oddsbot.db-wal").stat().st_size
        resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, (room, resource.RLIM_INFINITY))
        await survives_without_storage(discord)
        resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        await has_recovered(discord)
    assert "after" in stored_labels(tmp_path)


@pytest.mark.usefixtures("postgresql_server")  # for its skip; this test crashes a server of its own
async def test_postgresql_crashes_and_restarts(tmp_path, telegram):
    with postgresql.Server(postgresql.programs()) as server:
        async with serving(tmp_path, telegram, ODDSBOT_DATABASE_URL=server.new_database()):
            await telegram.say("/macro save axe 1d12")
            await asyncio.to_thread(server.stop)
            try:
                await survives_without_storage(telegram)
            finally:
                await asyncio.to_thread(server.start)
            await has_recovered(telegram)


@linux_only
async def test_postgresql_stalls(tmp_path, telegram, postgresql_server):
    url = postgresql_server.new_database()
    async with serving(tmp_path, telegram, ODDSBOT_DATABASE_URL=url) as bot:
        await telegram.say("/macro save axe 1d12")
        postgresql_server.stall()
        try:
            await survives_without_storage(telegram)
            assert "/roll" in (await telegram.say("/help")).text
            assert await bot.stop() == 0
        finally:
            postgresql_server.resume()
    assert bot.log.count("The database cannot be used: it has not answered in 3 s") == 1


async def test_the_platform_limits_fails_and_hangs(tmp_path, platform):
    sending = "callback" if platform.name == "discord" else "sendMessage"
    async with serving(tmp_path, platform):
        for status in (429, 500, 502):
            platform.faults[sending].append(status)
            assert f"s{status}," in (await platform.say(f"/roll d20 # s{status}")).text
        platform.faults[sending].append("hang")
        assert await platform.say("/roll d20 hung", patience=0.5) is None
        platform.faults["getUpdates"] += [502, 429, 409]
        for label in ("next", "last"):
            assert label in (await platform.say(f"/roll d20 {label}", user=2, private=True)).text
        await platform.release_hung_requests()
    assert shown_labels(platform) == ["s429", "s500", "s502", "next", "last"]
    assert len(stored_labels(tmp_path)) == 6


async def test_the_gateway_drops(tmp_path, discord):
    async with serving(tmp_path, discord):
        roll = await discord.say("/roll d20 before")
        await discord.drop_gateway()
        await asyncio.wait_for(discord.listening.wait(), 60)
        await discord.redeliver()
        assert "before" in (await discord.press(roll, "Again")).text
    assert shown_labels(discord) == ["before"] * 2


async def test_blocked_by_a_user_and_removed_from_a_group(tmp_path, telegram):
    async with serving(tmp_path, telegram):
        await telegram.say("/macro chat save axe 1d12")
        for message in (telegram.compose("/roll", private=True), telegram.compose("/roll")):
            telegram.reachable.clear()
            await telegram.deliver(message=message)
        await eventually(lambda: len(telegram.refusals) == 2)
        await telegram.deliver(my_chat_member=membership_change(message, "member", "left"))
        await asyncio.sleep(1)
        assert "1d12" in (await telegram.say("/roll axe")).text  # once it is let back in
    # It did not keep trying.
    assert telegram.refusals == ["sendMessage: Forbidden: bot can't write here"] * 2


async def test_a_backlog_after_downtime(tmp_path, telegram):
    for number in range(300):
        await telegram.deliver(
            message=telegram.compose(f"/roll d20 old{number}", date=int(time.time()) - 7200)
        )
    await telegram.deliver(message=telegram.compose("/roll d20 fresh", date=int(time.time()) - 30))
    async with serving(tmp_path, telegram):
        await telegram.say("/roll d20 now")
    assert sorted(shown_labels(telegram)) == ["fresh", "now"]
