import pytest

from tests.bot.features.league.organiser import do
from tests.bot.features.league.test_fans import GAMES


@pytest.fixture
async def vale(bot):
    await do(bot, "/league load", files=[("games.csv", GAMES)])
    await do(bot, "/league rules relegation bottom 1")
    return bot
