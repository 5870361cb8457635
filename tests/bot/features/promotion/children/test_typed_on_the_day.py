import pytest

from tests.bot.features.promotion.children.helpers import standings
from tests.bot.features.promotion.test_promote import labels, reply_to
from tests.bot.harness import text


@pytest.fixture
async def emma(bot):
    """Her card, at 1-0 of 5 in 7."""
    await bot.say("/child add Emma 2k")
    return await bot.say("/promote Emma won")


@pytest.mark.parametrize(
    "said",
    [
        "Emma won and Zoe lost",
        "Emma won, zoe lost",
        "Zoe lost but Emma won",
        "Emma won. Zoe is 2-1",
        "Emma won and Zoe just lost",
        "Emma赢了，小明输了",
        "Emma贏了 小七也輸了",
        "小明输了Emma赢了",
    ],
)
async def test_a_strangers_result_is_not_stored_as_hers(bot, emma, said):
    asked = await bot.say(f"/promote {said}")
    assert await standings(bot) == ["Emma 1-0"]
    await bot.press(asked, labels(asked)[0])
    assert await standings(bot) == ["Emma 2-0"]


async def test_nor_is_one_in_a_reply_to_her_card(bot, emma):
    assert "someone else" in text(await reply_to(bot, emma, "Zoe lost"))
    assert await standings(bot) == ["Emma 1-0"]


REPORTS = {
    "Emma faced Zoe and won": "2-0",
    "Emma and Zoe won": "2-0",
    "Emma fought hard but lost": "1-1",
    "Emma's won!": "2-0",
    "sadly Emma lost": "1-1",
    "Emma had a long game, she finally won": "2-0",
    "Emma didn't win": "1-1",
    "Emma didn't win round 2": "1-1",
    "Emma's opponent won": "1-1",
    "Emma's opponent resigned": "2-0",
    "Emma won round 2": "2-0",
    "Emma没赢": "1-1",
    "Emma沒贏": "1-1",
    "Emma的對手贏了": "1-1",
    "Emma今天状态不错赢了": "2-0",
    "Emma下完了，可惜输了": "1-1",
    "Emma赢了小明": "2-0",
    "Emma undo": "0-0",
    "Emma 撤销": "0-0",
    "Emma 復原": "0-0",
    "undo Emma's last game": "0-0",
    "Emma赢没赢": "1-0",
    "chance Emma wins all 6": "1-0",
    "will Emma win the next 3?": "1-0",
    "Emma剩下全赢的概率": "1-0",
}


@pytest.mark.parametrize(("said", "record"), REPORTS.items())
async def test_the_words_of_the_day(bot, emma, said, record):
    assert (await bot.say(f"/promote {said}")).ok
    assert await standings(bot) == [f"Emma {record}"]


@pytest.mark.parametrize("said", ["Emma won round 2", "Emma's friend lost", "Emma is having lunch"])
async def test_it_says_when_nothing_was_changed(bot, emma, said):
    await bot.say("/promote Emma 2-1")
    assert "nothing was changed" in await bot.text(f"/promote {said}")


@pytest.mark.parametrize(("choice", "record"), [(0, "3-0"), (1, "2-1")])
async def test_a_round_that_was_left_out_is_asked_for(bot, emma, choice, record):
    asked = await bot.say("/promote Emma won round 3")
    assert "no result for round 2" in text(asked)
    await bot.press(asked, labels(asked)[choice])
    assert await standings(bot) == [f"Emma {record}"]


async def test_a_bye_says_how_it_was_counted(bot, emma):
    assert "A bye is counted as a win" in await bot.text("/promote Emma has a bye")


async def test_undo_can_be_a_reply_to_any_card_of_ones_own(bot, emma):
    await reply_to(bot, emma, "undo", user="Bo")
    assert await standings(bot) == ["Emma 1-0"]
    await reply_to(bot, emma, "undo")
    assert await standings(bot) == ["Emma 0-0"]
    unnamed = await bot.press(await bot.say("/promote 5of7"), "Won")
    assert (await reply_to(bot, unnamed, "撤销")).data["probability"] == 29 / 128
