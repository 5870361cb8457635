"""An organiser (user 2, no admin), two captains (3 and 4) and a fan (5) get through a month."""

import re

import pytest

from tests.standins.process import serving
from tests.standins.telegram import account

ORGANISER, CAPTAIN, OTHER_CAPTAIN, FAN = 2, 3, 4, 5
JUNIORS = b"""Div,Date,Home,Away,Score
Under 11,2020-09-05,Cubs,Colts,4-0
Under 13,2020-09-05,Hawks,Owls,1-1
"""
NEXT_WEEK = b"Under 13,2020-09-12,Owls,Hawks,2-0\n"


async def points(platform, league=""):
    table = await platform.say(f"/league table {league}".strip(), user=FAN)
    rows = re.findall(
        r"^ ?[0-9]+ +([A-Z][A-Za-z ]*[a-z]) .* ([0-9]+)[ WDL]*$", table.text, re.MULTILINE
    )
    return {team: int(total) for team, total in rows}


async def name_captains(platform):
    """Each in another of the platform's ways."""
    if platform.name == "discord":
        return await platform.say("/league reporters add <@3> <@!4>", user=ORGANISER)
    chatter = platform.compose("I can send ours", user=CAPTAIN)
    await platform.say("/league reporters add", user=ORGANISER, reply_to_message=chatter)
    mention = {"type": "text_mention", "offset": 22, "length": 5, "user": account(OTHER_CAPTAIN)}
    return await platform.say("/league reporters add User4", user=ORGANISER, entities=[mention])


async def test_an_organisers_month(tmp_path, platform):
    async def say(text, user=ORGANISER, **how):
        return (await platform.say(f"/league {text}", user=user, **how)).text

    async with serving(tmp_path, platform, rate_limits="off") as bot:
        # Week 1: the league starts, and the organiser enters its first round.
        started = await platform.say(
            "/league new Vale League: Ashby, Brill, New Town, Red Lion", user=ORGANISER
        )
        assert "double round robin" in started.text
        await say("result Ashby 2-1 Brill; New Town 0-0 Red Lion")
        assert await points(platform) == {"Ashby": 3, "New Town": 1, "Red Lion": 1, "Brill": 0}
        odds = await platform.say("/league odds", user=FAN)
        assert odds.files
        assert "clinched" not in odds.text

        # Week 2: the captains report, and one of them takes back a slip.
        assert "Only admins" in await say("result Brill 1-0 New Town", CAPTAIN)
        assert "User3, User4" in (await name_captains(platform)).text
        await say("result Brill 10-0 New Town", CAPTAIN)
        assert "Took back: Recorded Brill 10-0 New Town" in await say("undo", CAPTAIN)
        await say("results Brill 1-0 New Town", CAPTAIN)
        await say("result Red Lion 3 Ashby 1 (HT 1-0)", OTHER_CAPTAIN)
        assert "Only admins" in await say("deduct Ashby 9", CAPTAIN)
        assert "Brill 1-0 New Town · by User3" in await say("results", FAN)
        assert "for Brill: 4" in await say("fixtures Brill", FAN)
    first_log = bot.log

    async with serving(tmp_path, platform, rate_limits="off") as bot:
        # Week 3: a late team, a new name, a deduction, and a load that was not meant.
        await say("add team Corve")
        await say("rename Ashby to Ashby Town")
        await say("deduct Red Lion 2")
        vale = {"Ashby Town": 3, "Brill": 3, "Red Lion": 2, "New Town": 1, "Corve": 0}
        assert await points(platform) == vale
        assert "This replaced Vale League" in await say("load demo")
        await say("undo")
        assert await points(platform) == vale

        # Week 4: the juniors' divisions come in a file, and again a week later.
        await say("load", file=("juniors.csv", JUNIORS))
        assert "Under 13 · updated" in await say("load", file=("w2.csv", JUNIORS + NEXT_WEEK))
        assert await points(platform, "Under 13") == {"Owls": 4, "Hawks": 1}
        single = "Each pair meets once"
        assert "Vale League" in (await platform.press(started, single, user=ORGANISER)).text
        assert "to play: 6" in await say("fixtures Vale League", FAN)
        await say("delete Vale League")
        assert "Vale League" not in await say("list", FAN)
        await say("undo")
        await say("use Vale League", FAN)

        # The month ends: one captain steps down, the other leaves, and the league is exported.
        await say("reporters remove User4")
        await platform.press(await platform.say("/forget", user=CAPTAIN), "Delete", user=CAPTAIN)
        assert "User3" not in await say("results", FAN) + await say("reporters", FAN)
        for captain in (CAPTAIN, OTHER_CAPTAIN):
            assert "Only admins" in await say("result Corve 1-0 Brill", captain)
        (exported,) = (await platform.say("/league export", user=ORGANISER)).files.items()
        await say("load as Copy", file=exported)
        assert await points(platform) == await points(platform, "Vale League") == vale
    assert not platform.refusals
    assert "ERROR" not in first_log + bot.log


async def test_a_telegram_username_is_named_without_a_ping(tmp_path, telegram):
    captain = {"from": account(CAPTAIN) | {"username": "Captain_Cy"}}
    async with serving(tmp_path, telegram):
        await telegram.say("/league new Vale League: Ashby, Brill")
        assert "@captain_cy" in (await telegram.say("/league reporters add @captain_cy")).text
        assert "Recorded" in (await telegram.say("/league result Ashby 1-0 Brill", **captain)).text
        assert "User3" in (await telegram.say("/league reporters")).text
        assert "Only admins" in (await telegram.say("/league reporters remove @Captain_Cy")).text
    assert not telegram.refusals


@pytest.mark.parametrize(
    "fields",
    [
        {"forum_topic_created": {"name": "League", "icon_color": 0}},
        {"from": account(CAPTAIN) | {"is_bot": True}},
        {"sender_chat": {"id": -9, "type": "channel"}},
    ],
)
async def test_a_telegram_reply_to_no_member_names_nobody(tmp_path, telegram, fields):
    async with serving(tmp_path, telegram):
        await telegram.say("/league new Vale League: Ashby, Brill")
        quoted = telegram.compose("", user=CAPTAIN, **fields)
        refused = await telegram.say("/league reporters add", reply_to_message=quoted)
        assert "Which member?" in refused.text
