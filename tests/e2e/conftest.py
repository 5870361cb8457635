import pytest

from tests.standins.discord import Discord
from tests.standins.process import chatting, serving
from tests.standins.telegram import Telegram

STAND_INS = {"discord": Discord, "telegram": Telegram}


@pytest.fixture
async def discord():
    async with Discord() as standin:
        yield standin


@pytest.fixture
async def telegram():
    async with Telegram() as standin:
        yield standin


@pytest.fixture(params=STAND_INS)
async def platform(request):
    """Each stand-in in turn, with no bot yet."""
    async with STAND_INS[request.param]() as standin:
        yield standin


@pytest.fixture(params=[*STAND_INS, "terminal"])
async def chat(request, tmp_path):
    """A running bot behind each adapter in turn."""
    if request.param == "terminal":
        async with chatting(tmp_path) as terminal:
            yield terminal
        return
    async with STAND_INS[request.param]() as standin, serving(tmp_path, standin) as bot:
        yield standin
    assert not standin.refusals
    assert "ERROR" not in bot.log
