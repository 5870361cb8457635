"""A command's age goes by Telegram's clock, whatever the host's says."""

import asyncio

import pytest

from tests.standins.base import eventually
from tests.standins.process import run, serving

HOUR = 3600


@pytest.mark.parametrize(("ahead", "fault"), [(-HOUR, "fast"), (HOUR, "slow")])
async def test_a_wrong_clock_is_reported_and_does_no_harm(tmp_path, telegram, ahead, fault):
    telegram.clock_ahead = ahead
    for label, age in (("old", HOUR), ("old", 400), ("recent", 200)):
        message = telegram.compose(f"/roll d20 {label}", date=telegram.now() - age)
        await telegram.deliver(message=message)
    async with serving(tmp_path, telegram) as bot:
        assert "rolls now," in (await telegram.say("/roll d20 now")).text
    assert len(telegram.seen) == 2
    assert any("rolls recent," in seen.text for seen in telegram.seen)
    assert bot.log.count(f"clock is 60 min {fault}") == 1
    assert bot.log.count("more than 5 minutes old") == 1

    doctor = await asyncio.to_thread(run, tmp_path, "doctor", **telegram.environment)
    assert f"clock is 60 min {fault}" in doctor.stdout


async def test_a_clock_that_jumps_while_the_bot_runs_loses_no_command(tmp_path, telegram):
    async with serving(tmp_path, telegram) as bot:
        await telegram.say("/roll d20 before")
        assert "WARNING" not in bot.log
        for ahead in (-HOUR, HOUR, 0):
            telegram.clock_ahead = ahead
            assert "rolls after," in (await telegram.say("/roll d20 after")).text


async def test_without_telegrams_time_the_hosts_is_used_and_skipping_is_logged(tmp_path, telegram):
    telegram.tells_time = False
    async with serving(tmp_path, telegram) as bot:
        await telegram.say("/roll d20 old", date=telegram.now() - HOUR, patience=0)
        assert "rolls now," in (await telegram.say("/roll d20 now")).text
        await eventually(lambda: "check this machine's clock" in bot.log)
    assert len(telegram.seen) == 1
