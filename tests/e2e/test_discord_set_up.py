"""What an operator can get wrong in the Developer Portal, and what `serve` and `doctor` say."""

import asyncio
import logging

import pytest

from bot.adapters.discord import client
from bot.adapters.platform import FatalPlatformError
from tests.standins.base import PATIENCE, eventually
from tests.standins.in_process import connected, platform_for
from tests.standins.process import run

OLD_ROLL = {"id": "1", "type": 1, "name": "roll", "description": "Roll"}


@pytest.fixture(autouse=True)
def logging_invitations(caplog):
    caplog.set_level(logging.INFO, "bot")


async def doctor(folder, discord):
    done = await asyncio.to_thread(run, folder, "doctor", **discord.environment)
    return done.returncode, done.stdout


async def test_the_invitation_asks_for_what_unprompted_posts_need(tmp_path, discord, caplog):
    async with connected(tmp_path, discord):
        assert "scope=bot+applications.commands&permissions=274877959168" in caplog.text
        assert "integration_type=1" in caplog.text


async def test_only_the_installs_that_are_enabled_are_registered(tmp_path, discord, caplog):
    discord.installs = [0]
    async with connected(tmp_path, discord):
        assert "rolls 2d6" in (await discord.say("/roll 2d6")).text
    assert "integration_type=1" not in caplog.text
    assert (discord.commands[0]["integration_types"], discord.commands[0]["contexts"]) == (
        [0],
        [0, 1],
    )
    status, said = await doctor(tmp_path, discord)
    assert status == 0
    assert "Tick User Install" in said
    assert "Discord has the bot's commands" in said
    assert not discord.refusals


async def test_after_a_refused_upload_the_old_commands_are_still_answered(
    tmp_path, discord, caplog
):
    discord.commands = [OLD_ROLL]
    discord.refuses_commands = "In 3.name:\nnot allowed"
    async with connected(tmp_path, discord):
        assert "rolls 1d20" in (await discord.say("/roll")).text
    assert caplog.text.count("refused the bot's commands (code 50035: In 3.name: not allowed)") == 1
    assert len(discord.refusals) == 1


async def test_an_upload_that_fails_in_passing_is_tried_again(tmp_path, discord, monkeypatch):
    monkeypatch.setattr(client, "_SYNC_WAIT_SECONDS", 0)
    monkeypatch.setattr(client, "_SYNC_RETRY_SECONDS", 0)
    discord.faults["commands"] += ["stall", 503]
    async with connected(tmp_path, discord):
        assert discord.commands == []
        await discord.release_hung_requests()
        await eventually(lambda: discord.commands)
    assert discord.faults["commands"] == []


async def test_doctor_finds_that_the_commands_are_refused(tmp_path, discord):
    discord.refuses_commands = "not allowed"
    status, said = await doctor(tmp_path, discord)
    assert status == 1
    assert "FAULT Discord refused the bot's commands (code 50035: not allowed)" in said


async def test_doctor_leaves_another_versions_commands_alone(tmp_path, discord):
    discord.commands = [OLD_ROLL]
    _, said = await doctor(tmp_path, discord)
    assert "Discord has other commands than this version's" in said
    assert discord.commands == [OLD_ROLL]


async def test_an_interactions_endpoint_url_is_reported(tmp_path, discord, caplog):
    discord.endpoint_url = "https://example.org/interactions"
    status, said = await doctor(tmp_path, discord)
    assert status == 1
    assert "FAULT Discord sends every command to an Interactions Endpoint URL" in said
    async with connected(tmp_path, discord):
        assert await discord.say("/roll", patience=0.2) is None
        assert "Clear that field" in caplog.text
        discord.endpoint_url = None
        assert "rolls" in (await discord.say("/roll")).text


@pytest.mark.parametrize(
    ("code", "before_hello", "advice"),
    [
        (4004, False, "DISCORD_TOKEN"),
        (4010, False, "ODDSBOT_SHARD_IDS"),
        (4011, False, "ODDSBOT_SHARD_COUNT"),
        (4012, False, "Upgrade"),
        (4012, True, "Upgrade"),
        (4013, False, "Upgrade"),
        (4014, False, "Bot page"),
    ],
)
async def test_a_final_close_code_is_not_retried(tmp_path, discord, code, before_hello, advice):
    discord.close_code = code
    discord.closes_before_hello = before_hello
    with (
        platform_for(tmp_path, discord) as platform,
        pytest.raises(FatalPlatformError, match=advice),
    ):
        await asyncio.wait_for(platform.run(asyncio.Event()), PATIENCE)
    assert discord.connections == 1
