"""How updates reach the bot, by polling and by webhook."""

import aiohttp
import pytest

from tests.standins.base import eventually
from tests.standins.postgresql import free_port
from tests.standins.process import serving
from tests.standins.telegram import UNREADABLE


def by_webhook(telegram, url="https://bot.example/hook"):
    telegram.webhook_port = free_port()
    return {
        "TELEGRAM_WEBHOOK_URL": url,
        "TELEGRAM_WEBHOOK_SECRET": "a-long-enough-secret",
        "ODDSBOT_WEBHOOK_PORT": str(telegram.webhook_port),
    }


async def readiness(port):
    async with aiohttp.request("GET", f"http://127.0.0.1:{port}/readyz") as response:
        return response.status, (await response.json())["telegram"]


@pytest.mark.parametrize("way", ["polling", "webhook"])
async def test_an_unreadable_update_is_skipped_and_confirmed(tmp_path, telegram, way):
    settings = by_webhook(telegram) if way == "webhook" else {}
    async with serving(tmp_path, telegram, **settings) as bot:
        await telegram.deliver(message=telegram.compose("/roll d20 before", user=71))
        await telegram.deliver(message=telegram.compose("private words", user=72, **UNREADABLE))
        await telegram.deliver(message=telegram.compose("private words", date=10**20))
        assert "rolls after," in (await telegram.say("/roll d20 after", user=73)).text

        poll = telegram.compose("private words", **UNREADABLE)
        assert "rolls reply," in (await telegram.say("/roll d20 reply", reply_to_message=poll)).text

        await telegram.deliver(message=telegram.compose("private words", **UNREADABLE))
        await eventually(lambda: not telegram.unconfirmed)
    assert len(telegram.seen) == 3
    assert bot.log.count("could not be read") == 3
    for private in ("private words", "User7", "Friday", "ERROR", "CRITICAL"):
        assert private not in bot.log


async def test_a_batch_that_is_cut_short_is_fetched_again_and_not_logged(tmp_path, telegram):
    async with serving(tmp_path, telegram) as bot:
        telegram.cuts_next_batch = True
        assert "private words" in (await telegram.say("/roll d20 private words")).text
    assert "Invalid server response" in bot.log
    for private in ("private words", "User1", "ERROR"):
        assert private not in bot.log


async def test_the_webhook_is_set_again_until_it_holds(tmp_path, telegram):
    telegram.host_resolves = False
    telegram.faults["setWebhook"].append(502)
    monitor = free_port()
    settings = by_webhook(telegram) | {"ODDSBOT_MONITOR_PORT": str(monitor)}
    async with serving(tmp_path, telegram, wait_for=[], **settings) as bot:
        await eventually(lambda: "failed to resolve host" in bot.log.lower())
        assert await readiness(monitor) == (503, False)

        # What an earlier start registered still delivers.
        telegram.webhook = {"secret_token": settings["TELEGRAM_WEBHOOK_SECRET"]}
        assert "rolls meanwhile," in (await telegram.say("/roll d20 meanwhile")).text

        telegram.host_resolves = True
        await eventually(lambda: "taking updates" in bot.log)
        assert telegram.webhook["url"] == "https://bot.example/hook"
        assert await readiness(monitor) == (200, True)


@pytest.mark.parametrize(
    ("url", "cause"),
    [("http://bot.example/hook", "https url"), ("https://bot.example:8080/hook", "only on ports")],
)
async def test_a_webhook_that_can_never_work_gets_one_line(tmp_path, telegram, url, cause):
    async with serving(tmp_path, telegram, wait_for=[], **by_webhook(telegram, url)) as bot:
        await eventually(lambda: bot.process.returncode == 1)
    assert "Telegram refused TELEGRAM_WEBHOOK_URL" in bot.log
    assert cause in bot.log.lower()
    assert len(telegram.refusals) == 1
