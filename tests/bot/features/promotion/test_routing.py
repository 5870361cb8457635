import pytest

from bot.adapters.terminal.conversation import Conversation
from bot.chat.translator import IN_ENGLISH
from tests.bot.harness import cause, text


@pytest.mark.parametrize(
    "message", ["7局5胜 3胜1负", "七局五勝，3勝1敗", "5of7 3-1", "5 of 7 WWLW"]
)
async def test_the_terminal_needs_no_command(bot, message):
    terminal = Conversation(bot.dispatcher, IN_ENGLISH, folder=None)
    assert (await terminal.say(message)).data["probability"] == 0.5
    assert "I have no command" in cause(await terminal.say("see you at 3"))


@pytest.mark.parametrize(
    "message",
    ["/升段 7局5胜", "/概率 7局5胜", "/機率 7局5勝", "/概率 2级", "/概率 5of7", "/升段7局5胜"],
)
async def test_other_names_reach_it_with_buttons_that_work(bot, message):
    card = await bot.say(message)
    assert card.data["probability"] == 29 / 128
    pressed = await bot.dispatcher.press(bot.request(text=card.buttons[0][0].action))
    assert pressed.data["probability"] == 22 / 64
    assert "目前1" in text(pressed)


@pytest.mark.parametrize("question", ["5of7", "5 of 7 60% 3-1", "7局5胜 胜率60%", "2级 60%"])
async def test_odds_hands_over_a_promotion_rule(bot, question):
    assert await bot.text(f"/odds {question}") == await bot.text(f"/promote {question}")


@pytest.mark.parametrize("question", ["5/7", "60% in 5of7", "d20>=11 in 3of5", "2d6 # 7局5胜"])
async def test_odds_keeps_dice(bot, question):
    assert "expression" in (await bot.say(f"/odds {question}")).data
