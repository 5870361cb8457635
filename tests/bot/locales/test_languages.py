import pytest

from bot.locales.languages import LANGUAGES
from tests.bot.harness import text

ROLLS = {"en": "Ana rolls", "zh": "Ana 掷", "zh-hant": "Ana 擲"}


@pytest.mark.parametrize(
    ("locale", "message", "code"),
    [
        (None, "/roll d6", "en"),
        ("de", "/roll d6", "en"),
        ("zh", "/roll d6", "zh"),
        ("zh-CN", "/roll d6", "zh"),
        ("zh-hans", "/roll d6", "zh"),
        ("zh-TW", "/roll d6", "zh-hant"),
        ("zh-HK", "/roll d6", "zh-hant"),
        ("zh_Hant_MO", "/roll d6", "zh-hant"),
        ("en-GB", "/roll d6 侦查", "zh"),
        ("en-GB", "/roll d6 偵查", "zh-hant"),
        ("en-GB", "/擲骰 d6", "zh-hant"),
        ("zh-CN", "/roll d6 偵查", "zh-hant"),
        # Characters that both scripts share leave it to the app.
        ("en-GB", "/roll d6 力量", "zh"),
        ("zh-TW", "/roll d6 力量", "zh-hant"),
        ("zh-TW", "/roll d6 台北的秘密", "zh-hant"),
        # One Traditional character in a name does not outweigh the rest.
        ("zh-CN", "/roll d6 黃的侦查检定", "zh"),
        ("ja", "/roll d6 攻撃する", "en"),
    ],
)
async def test_the_language_follows_what_was_typed_and_else_the_app(bot, locale, message, code):
    assert (await bot.text(message, locale=locale)).startswith(ROLLS[code])


@pytest.mark.parametrize(
    ("choice", "code"),
    [
        ("zh-hant", "zh-hant"),
        ("zh-TW", "zh-hant"),
        ("繁體中文", "zh-hant"),
        ("中文", "zh"),
        ("Chinese", "zh"),
        ("英語", "en"),
    ],
)
async def test_a_chats_choice_comes_before_both(bot, choice, code):
    assert (await bot.say(f"/language {choice}")).data == {"language": code}
    assert (await bot.text("/roll d6 偵查侦", locale="zh-CN")).startswith(ROLLS[code])
    assert (await bot.say("/language 自動")).data == {"language": "auto"}


async def test_buttons_keep_their_owners_language_and_answer_others_in_theirs(bot):
    roll = await bot.say("/roll d6 偵查")
    again = roll.buttons[0][0].label
    assert text(await bot.press(roll, again)).startswith("Ana 擲")
    assert text(await bot.press(roll, again, user="Bob")).startswith("Bob rolls")


async def test_a_language_is_chosen_by_admins_and_from_those_there_are(bot):
    assert "admins" in await bot.refusal("/language zh", user="Bob")
    refusal = await bot.refusal("/language klingon")
    assert "I do not speak “klingon”" in refusal
    assert all(f"/language {language.code}" in refusal for language in LANGUAGES)
