import pytest
from sqlalchemy import select

from bot.storage.schema import metadata
from tests.bot.harness import cause, text


@pytest.fixture
def database_url(either_database):
    return either_database


def order(reply):
    return [each["name"] for each in reply.data["order"]]


async def test_forget_leaves_no_trace_of_one_user_and_all_of_another(bot):
    async def everything():
        tables = metadata.sorted_tables
        return str(
            await bot.services.database.read(lambda c: [c.execute(select(t)).all() for t in tables])
        )

    for message in (
        "/session start",
        "/macro save axe d12",
        "/roll axe",
        "/secret",
        "/init join",
        "/promote 5of7",
    ):
        for user in ("Zelda", "Bob"):
            await bot.say(message, user=user)
    cancelled = await bot.say("/forget", user="Zelda")
    await bot.press(cancelled, "Cancel", user="Zelda")
    await bot.press(cancelled, "Delete", user="Zelda")
    question = await bot.say("/forget", user="Zelda")
    assert "whoever sent the command" in cause(await bot.press(question, "Delete", user="Bob"))
    assert "Zelda" in await everything()
    assert "deleted" in text(await bot.press(question, "Delete", user="Zelda"))
    assert "Zelda" not in await everything()
    assert (await bot.say("/roll axe", user="Bob")).ok
    assert order(await bot.say("/init")) == ["Bob"]
