import pytest

from bot.chat.reply import Style
from bot.features.league.wording.mistakes import CAUSES
from core.league.mistakes import LeagueMistake
from tests.bot.harness import cause, suggested

MANY_ALIASES = ";".join(f"a{number}=Mill" for number in range(101))


def test_every_mistake_has_its_sentence():
    assert set(CAUSES) == set(LeagueMistake)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("tabel", "I do not know “tabel”"),
        ("team", "Which team?"),
        ("odds Northgat", "No team here is called “Northgat”"),
        ("match", "Which game?"),
        ("restore Lakeside", "one of the teams that were removed"),
        ("model magic", "no model “magic”"),
        ("asof 01/02/2027", "“01/02/2027” is not a date"),
        ("load", "name a league: epl, championship, leagueone"),
    ],
)
async def test_a_refusal_offers_a_command_that_works(bot, text, said):
    await bot.say("/league load demo")
    reply = await bot.say(f"/league {text}")
    assert said in cause(reply)
    assert (await bot.say(suggested(reply)[0])).ok


@pytest.mark.parametrize("language", ["en", "zh", "zh-hant"])
async def test_a_refused_change_shows_words_that_work(bot, language):
    await bot.say(f"/language {language}")
    await bot.say("/league new Vale: Reds, Blues, Greens, 红队, 蓝队, 紅隊, 藍隊")
    for text in ("result Reds", "result Reds conceded", "deduct Reds", "adjust Reds", "rules x"):
        last = (await bot.say(f"/league {text}")).blocks[-1]
        forms = [part.text for part in last.parts if part.style is Style.CODE]
        assert forms
        for form in forms:
            assert (await bot.say(f"/league {text.split()[0]} {form}")).ok, form
            await bot.say("/league undo")


async def test_a_refused_change_says_why_and_changes_nothing(bot):
    await bot.say("/league load Reds 2-1 Old Mill")
    await bot.say("/league deduct Reds 499 2024-01-01")
    await bot.say(f"/league alias {MANY_ALIASES}")
    before = await bot.say("/league table")
    for text, said in {
        "deduct Reds 2 2024-01-02": "The limit is 500 points",
        "remove Reds": "at least two teams.\nNothing was changed.",
        "rules meetings 11": "from 1 to 10 times",
        "rules win 1": "A win must be worth more than a draw",
        "rules promotion 2-3": "do not fit a league of 2 teams",
        "result Reds beat Mill": "What was the score?",
        "deduct Reds 501": "Give the team, the points",
        "adjust Reds +3": "up to ±2",
        "rules win 2; banana": "“banana” is not a rule",
        "alias Our lot": "Write the other name",
        "model xg": "no xG yet",
        f"alias {MANY_ALIASES.replace('a', 'b')}": "Too many aliases: the limit is 200",
        "add Reds 2-1": "I cannot read the pasted text: row 1",
    }.items():
        assert said in await bot.refusal(f"/league {text}")
    assert (await bot.say("/league table")).blocks == before.blocks


async def test_length_comes_first_then_the_league_then_the_asker(bot):
    too_long = "x" * 1001
    assert "limit is 1,000" in await bot.refusal(f"/league deduct {too_long}", user="Cy")
    assert "no league here" in await bot.refusal(f"/league result {too_long}", user="Cy")
    await bot.say("/league load demo", user="Bob")
    assert "Only admins" in await bot.refusal(f"/league result {too_long}", user="Cy")
    assert "not a game" in await bot.refusal(f"/league result {too_long}", user="Bob")


async def test_a_refusal_on_an_earlier_day_names_the_day(bot):
    await bot.say("/league load demo")
    await bot.say("/league asof 2026-12-01")
    for text in ("team Nobody", "add nonsense"):
        assert (await bot.refusal(f"/league {text}")).startswith("As of 2026-12-01\n")
