"""Both platforms and the feed, through real proxies and over TLS."""

import asyncio
import datetime as dt
import sys
from contextlib import asynccontextmanager

import pytest

from tests.standins.base import eventually
from tests.standins.discord import Discord
from tests.standins.feed import Feed
from tests.standins.process import NOWHERE, ODDSBOT, run, serving
from tests.standins.proxies import PASSWORD, Authority, proxying
from tests.standins.telegram import Telegram

RESULTS = ("results.csv", b"Date,HomeTeam,AwayTeam,FTHG,FTAG\n2024-08-16,Leeds,York,1,0\n")
# The usual variables leave loopback alone, and the stand-ins are nowhere else.
AS_IF_REMOTE = (
    sys.executable,
    "-c",
    "import bot.cli, bot.proxies; bot.proxies.is_loopback = lambda host: False; bot.cli.main()",
)


@asynccontextmanager
async def three_services(authority=None):
    discord, telegram, feed = Discord(), Telegram(), Feed()
    if authority:
        for standin in (discord, telegram, feed):
            authority.securing(standin)
    for years_ago in (0, 1):
        feed.publish(dt.datetime.now(dt.UTC).year - years_ago, [1, 0])
    async with discord, telegram, feed:
        yield discord, telegram, feed


async def use_everything(discord, telegram):
    for platform in (discord, telegram):
        assert (await platform.say("/odds 2d6")).files
        assert "Teams" in (await platform.say("/league load", file=RESULTS)).text
    assert "Premier League" in (await telegram.say("/league load epl")).text


@pytest.mark.parametrize(
    ("variable", "scheme", "password", "secure"),
    [
        ("ODDSBOT_PROXY", "http", PASSWORD, True),
        ("ODDSBOT_PROXY", "http", None, False),
        ("ODDSBOT_PROXY", "socks5", PASSWORD, False),
        ("https_proxy", "http", None, True),
        ("ALL_PROXY", "socks5", None, True),
    ],
)
async def test_everything_goes_through_the_proxy(tmp_path, variable, scheme, password, secure):
    authority = Authority(tmp_path)
    program = (ODDSBOT,) if variable == "ODDSBOT_PROXY" else AS_IF_REMOTE
    async with (
        proxying(tmp_path, scheme, password) as proxy,
        three_services(authority if secure else None) as (discord, telegram, feed),
        serving(
            tmp_path,
            discord,
            telegram,
            command=(*program, "serve"),
            SSL_CERT_FILE=str(authority.root_file),
            **feed.environment,
            **{variable: proxy.url(password)},
        ) as bot,
    ):
        await use_everything(discord, telegram)
        assert await bot.stop() == 0
        for standin in (discord, telegram, feed):
            assert proxy.carried(standin) >= len(standin.clients) > 0
    assert proxy.url() in bot.log
    assert PASSWORD not in bot.log
    assert "ERROR" not in bot.log


async def test_loopback_addresses_are_spared_a_usual_proxy_elsewhere(tmp_path):
    dead = {
        "HTTP_PROXY": "http://proxy.invalid:9",
        "https_proxy": "nonsense://",
        "ALL_PROXY": "socks5://proxy.invalid:9",
    }
    async with (
        three_services() as (discord, telegram, feed),
        serving(tmp_path, discord, telegram, **feed.environment, **dead),
    ):
        await use_everything(discord, telegram)


async def test_a_refused_login_is_logged_without_the_password(tmp_path, discord, telegram):
    async with (
        proxying(tmp_path, "http", "another") as proxy,
        serving(tmp_path, discord, telegram, wait_for=[], ODDSBOT_PROXY=proxy.url(PASSWORD)) as bot,
    ):
        await eventually(lambda: "Discord failed" in bot.log and "Telegram failed" in bot.log)
    assert bot.log.count("refused the login") >= 2
    assert PASSWORD not in bot.log


async def test_doctor_tells_certificates_the_network_and_the_proxy_apart(tmp_path):
    authority = Authority(tmp_path)
    async with three_services(authority) as (discord, telegram, feed):

        async def doctor(**settings):
            settings = discord.environment | telegram.environment | feed.environment | settings
            done = await asyncio.to_thread(run, tmp_path, "doctor", **settings)
            assert PASSWORD not in done.stdout + done.stderr
            return done

        untrusted = await doctor(SSL_CERT_FILE="missing.pem")
        assert untrusted.returncode == 1
        assert untrusted.stdout.count("certificate of 127.0.0.1 is not trusted") == 3
        assert "SSL_CERT_FILE cannot be read" in untrusted.stdout

        (tmp_path / ".env").write_text(f"SSL_CERT_FILE={authority.root_file}\n")
        trusted = await doctor()
        assert trusted.returncode == 0
        assert "The league feed answers" in trusted.stdout

        addresses = ("DISCORD_API_URL", "TELEGRAM_API_URL", "ODDSBOT_FEED_URL")
        cut_off = await doctor(**dict.fromkeys(addresses, NOWHERE))
        assert cut_off.stdout.count("The network gives no connection") == 3
        assert "not trusted" not in cut_off.stdout

        async with proxying(tmp_path, "socks5", "another") as proxy:
            refused = await doctor(ODDSBOT_PROXY=proxy.url(PASSWORD))
        assert refused.stdout.count("refused the login") == 3
