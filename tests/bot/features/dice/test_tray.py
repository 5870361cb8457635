import pytest

from tests.bot.harness import cause, text


@pytest.fixture
def database_url(either_database):
    return either_database


async def test_the_tray_builds_a_roll(bot):
    tray = await bot.say("/tray")
    assert "Tap dice" in cause(await bot.press(tray, "Roll"))
    assert "Ana's tray" in cause(await bot.press(tray, "d6", user="Bob"))
    for label in ("d6", "d6", "+1", "+1", "-1", "Advantage"):
        shown = await bot.press(tray, label)  # all on the first picture, as quick taps are
    assert "2d20kh1+2d6+1\nAverage 21.8" in text(shown)
    assert "Ana rolls 2d20kh1+2d6+1" in text(
        await bot.press(await bot.press(shown, "Roll"), "Again")
    )
    assert "empty" in text(await bot.press(shown, "Clear"))
