import asyncio
import re
import sqlite3

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.chat.throttle import Throttle, Verdict
from bot.chat.translator import Translator
from bot.features.dice.reading import read_dice
from bot.features.registry import COMMANDS
from bot.locales.languages import LANGUAGES
from bot.workers import Busy
from grammar.dice.parser import parse_dice
from tests.bot.harness import DAY, Bot, cause, no_obstacle, suggested, text
from tests.grammar.dice import test_parser as test_dice
from tests.grammar.promotion import test_parser as test_promotion
from tests.strategies import expressions


async def test_buttons_last_a_week_from_their_last_use(bot):
    card = await bot.say("/promote 5of7")
    bot.time += 6 * DAY
    card = await bot.press(card, "Won")
    bot.time += 7 * DAY - 1
    await bot.dispatcher.tidy()
    assert (await bot.press(card, "Chart")).files
    bot.time += 1
    assert "expired" in text(await bot.press(card, "Won"))


async def test_a_button_works_only_in_its_own_chat(bot):
    assert "expired" in text(await bot.press(await bot.say("/roll"), "Again", chat="other"))
    assert "expired" in text(await bot.dispatcher.press(bot.request(text="forged")))


async def test_simultaneous_taps_count_once(bot):
    card = await bot.say("/promote 5of7")
    replies = await asyncio.gather(*(bot.press(card, "Won") for _ in range(5)))
    assert {reply.data["probability"] for reply in replies} == {11 / 32}


async def test_an_event_under_way_keeps_its_rule(bot):
    await bot.say("/ladder 5k 2of3")
    card = await bot.say("/promote 5k")
    await bot.say("/ladder reset")
    assert (await bot.press(card, "Won")).data["probability"] == 0.75
    assert "admins" in await bot.refusal("/ladder 5k 1of3", user="Bob")


async def test_a_full_queue_skips_the_odds_but_not_the_roll(bot, monkeypatch):
    async def full(*_):
        raise Busy

    monkeypatch.setattr(bot.services.workers.long, "run_sized", full)
    roll = await bot.say("/roll 1000d1000kh500")
    assert roll.data["rolls"][0]["total"] > 500
    assert "odds were skipped" in text(roll)
    assert "busy" in await bot.text("/odds 1000d1000kh500")


async def test_a_locked_database_does_not_stop_a_roll(tmp_path, workers):
    bot = Bot(f"sqlite:///{tmp_path}/db", workers)
    await bot.say("/roll")
    other = sqlite3.connect(tmp_path / "db", isolation_level=None)
    other.execute("BEGIN IMMEDIATE")
    request = bot.request(command="roll")
    roll = await bot.dispatcher.message(request)
    assert (roll.ok, roll.buttons) == (True, [])
    assert "not recorded" in text(roll)
    assert await bot.dispatcher.message(request) is None
    assert "storage" in await bot.text("/language zh")
    other.close()
    assert (await bot.say("/roll")).buttons
    bot.services.database.close()


async def test_a_long_message_is_refused_by_its_limit(bot):
    assert "limit is 1,000" in await bot.text("/roll d6 # " + "x" * 996)


@pytest.mark.parametrize(
    "message",
    [f"/roll {each}" for each in test_dice.REFUSALS]
    + [f"/promote {each}" for each in test_promotion.QUESTIONS_BACK],
    ids=lambda message: message[:40],
)
async def test_a_refusal_offers_a_command_that_works(bot, message):
    reply = await bot.say(message)
    assert not re.search("[A-Z]{2,}_|Traceback", cause(reply))
    assert suggested(reply)
    for offer in suggested(reply):
        assert (await bot.say(offer)).ok, offer


@pytest.mark.parametrize("language", LANGUAGES, ids=lambda language: language.code)
@pytest.mark.parametrize(
    "name", ["roll", "odds", "promote", "ladder", "secret", "history", "help", "language", "league"]
)
async def test_examples_and_their_follow_ups_work(bot, language, name):
    for example, _ in COMMANDS.find(name).examples_in(Translator(language)):
        reply = await bot.say(
            f"/{name} {example}", locale=language.app_locales[0], obstacle_to_posting=no_obstacle
        )
        assert reply.ok, example
        sent = [(file.name, file.content) for file in reply.files if not file.is_image]
        # After `new` it is only named, since any score in it would be made up.
        for offer in (offer for offer in suggested(reply) if offer != "/league result"):
            files = sent if offer == "/league load" else ()
            assert (await bot.say(offer, files=files, obstacle_to_posting=no_obstacle)).ok, offer


def test_any_dice_text_gets_an_answer_or_one_of_our_errors(bot):
    fragments = test_dice.fragments.map("".join)

    @settings(max_examples=300)
    @given(expressions | fragments | st.builds("{} >= {}".format, expressions, expressions))
    def check(dice):
        reply = runner.run(bot.say(f"/roll {dice}"))
        assert reply.data["rolls"] if reply.ok else suggested(reply)

    with asyncio.Runner() as runner:
        check()


def test_the_throttle_allows_a_burst_then_one_a_second():
    now = 0
    throttle = Throttle(lambda: now)
    verdicts = [throttle.judge("a") for _ in range(23)]
    assert verdicts == [Verdict.ALLOWED] * 20 + [Verdict.WARN, Verdict.IGNORE, Verdict.IGNORE]
    now = 1
    assert [throttle.judge(each) for each in "aab"] == [
        Verdict.ALLOWED,
        Verdict.IGNORE,
        Verdict.ALLOWED,
    ]


@pytest.mark.parametrize(
    "text",
    ["1d20+5 # a  b", "d20 dex # save", "2d6 # x 3", "1d20 adv dc 15 # 力", "5d10>7 # it", "d6"],
)
async def test_a_remembered_roll_reads_as_a_fresh_one(bot, text):
    for _ in range(2):
        assert await read_dice(bot.request(), bot.services, "roll", text) == parse_dice(text)
