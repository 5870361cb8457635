"""The files in deploy/, parsed, and given to their own validators where those are installed."""

import asyncio
import configparser
import json
import re
import shutil
import subprocess
from pathlib import Path

import aiohttp
import pytest
import yaml

from bot.memory import memory_needed
from tests.standins.base import PATIENCE
from tests.standins.discord import Discord
from tests.standins.postgresql import free_port
from tests.standins.process import ODDSBOT, run, serving
from tests.standins.telegram import Telegram

DEPLOY = Path(__file__).parents[2] / "deploy"
WEBHOOK = "TELEGRAM_WEBHOOK_URL=https://bot.example/hook\n"


def container():
    manifest = yaml.safe_load((DEPLOY / "kubernetes/statefulset.yaml").read_text())
    return manifest["spec"]["template"]["spec"]["containers"][0]


def compose_command():
    for command in (["docker", "compose"], ["docker-compose"]):
        if shutil.which(command[0]):
            asked = subprocess.run([*command, "version", "--short"], capture_output=True, text=True)
            if asked.returncode == 0 and not asked.stdout.startswith("1."):
                return command
    pytest.skip("Docker Compose 2 or later is not installed")


def health_check():
    command = re.search(r"HEALTHCHECK.*?CMD (\[.*?\])\n", (DEPLOY / "Dockerfile").read_text(), re.S)
    program, *arguments = json.loads(command[1])
    return [Path(ODDSBOT).with_name(program), *arguments]


def test_compose_publishes_the_webhook_to_this_host_alone():
    bot = yaml.safe_load((DEPLOY / "compose.yaml").read_text())["services"]["bot"]
    (port,) = bot["ports"]
    assert port.startswith("127.0.0.1:")
    assert port.endswith(":${ODDSBOT_WEBHOOK_PORT:-8080}")
    assert bot["environment"]["ODDSBOT_WEBHOOK_HOST"] == "0.0.0.0"


@pytest.mark.parametrize(
    ("lines", "published", "target"),
    [
        ("", None, 8080),  # a bot that polls must not take a port that something else may have
        (WEBHOOK, "8080", 8080),
        (f"{WEBHOOK}ODDSBOT_WEBHOOK_PORT=8443\n", "8443", 8443),
    ],
)
def test_compose_itself_reads_the_port(tmp_path, lines, published, target):
    shutil.copy(DEPLOY / "compose.yaml", tmp_path)
    (tmp_path / ".env").write_text((DEPLOY / ".env.example").read_text() + lines)
    command = [*compose_command(), "config", "--format", "json"]
    (port,) = json.loads(subprocess.check_output(command, cwd=tmp_path))["services"]["bot"]["ports"]
    assert (port["host_ip"], port.get("published"), port["target"]) == (
        "127.0.0.1",
        published,
        target,
    )


def test_the_unit_outlives_a_worker_that_is_killed_for_memory():
    unit = configparser.ConfigParser(strict=False, interpolation=None)
    unit.read(DEPLOY / "oddsbot.service")
    assert unit["Service"]["OOMPolicy"] == "continue"


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="systemd is not installed")
def test_systemd_itself_accepts_the_unit(tmp_path):
    unit = (DEPLOY / "oddsbot.service").read_text().replace("/opt/oddsbot/bin/oddsbot", ODDSBOT)
    (tmp_path / "oddsbot.service").write_text(unit)
    command = ["systemd-analyze", "verify", tmp_path / "oddsbot.service"]
    verified = subprocess.run(command, capture_output=True, text=True)
    assert verified.returncode == 0
    assert "oddsbot.service" not in verified.stderr  # an unknown key is only a warning


def test_a_pod_has_room_for_every_worker_at_its_limit():
    variables = {variable["name"]: variable.get("value") for variable in container()["env"]}
    limit = container()["resources"]["limits"]["memory"]
    assert int(limit[:-2]) * {"Mi": 2**20, "Gi": 2**30}[limit[-2:]] >= memory_needed(
        int(variables["ODDSBOT_WORKERS"])
    )


def test_the_images_health_check_passes_with_the_monitor_off(tmp_path):
    assert run(tmp_path, command=health_check(), ODDSBOT_MONITOR_PORT="").returncode == 0


async def test_the_images_health_check_finds_the_monitor(tmp_path):
    settings = {"ODDSBOT_MONITOR_PORT": str(free_port()), "ODDSBOT_MONITOR_HOST": "127.0.0.2"}
    async with Telegram() as telegram, serving(tmp_path, telegram, **settings):
        assert run(tmp_path, command=health_check(), **settings).returncode == 0
    stopped = run(tmp_path, command=health_check(), **settings)
    assert stopped.returncode == 1
    assert "does not answer" in stopped.stderr


async def test_a_pod_waits_for_its_shards_but_not_for_the_database(tmp_path):
    port = free_port()
    settings = {
        "ODDSBOT_MONITOR_PORT": str(port),
        "ODDSBOT_DATABASE_URL": "postgresql://oddsbot@127.0.0.1:9/down",
    }

    probe = container()["readinessProbe"]["httpGet"]["path"]

    async def status(path=probe):
        async with aiohttp.request("GET", f"http://127.0.0.1:{port}{path}") as response:
            return response.status

    async with Discord() as discord, Telegram() as telegram:
        discord.faults["bot"].append("stall")  # its request for the gateway's address
        async with serving(tmp_path, discord, telegram, wait_for=[telegram], **settings):
            assert await status() == 503
            await discord.release_hung_requests()
            async with asyncio.timeout(PATIENCE):
                while await status() != 200:  # noqa: ASYNC110
                    await asyncio.sleep(0.05)
            assert await status("/readyz") == 503
            assert "rolls" in (await telegram.say("/roll")).text
