"""Fans' own words reach the answer that they ask for, and never its opposite."""

import pytest

from tests.bot.features.league.organiser import do
from tests.bot.harness import cause, suggested, text


@pytest.mark.parametrize(
    ("question", "outcome"),
    [
        ("what if Corve don't beat Ashby", "home"),
        ("whatif Corve do not lose to Ashby", "away"),
        ("whatif Corve don’t draw with Ashby", "draw"),
        ("如果Corve贏不了Ashby", "home"),
    ],
)
async def test_a_denied_result_is_the_one_that_is_ruled_out(vale, question, outcome):
    (game,) = (await vale.say(f"/league {question}")).data["supposed"]
    assert (game["home"], game["outcome"], game["not_outcome"]) == ("Corve", None, outcome)


@pytest.mark.parametrize("line", ["New Town 1-0 down to Dunmow", "New Town didn't beat Dunmow 1-0"])
async def test_correcting_a_name_drops_no_word_that_turns_the_result_round(vale, line):
    reply = await vale.say(f"/league result {line}")
    assert not reply.ok
    assert not [offer for offer in suggested(reply) if "result" in offer]


async def test_what_cannot_be_read_is_quoted_as_it_was_typed(vale):
    reply = await vale.say("/league what if Corve sack the manager")
    assert "“Corve sack the manager”" in cause(reply)


async def test_short_and_hong_kong_names(bot):
    await do(bot, "/league new Top: Arsenal, Chelsea, Aston Villa, Luton Town")
    clubs = {"阿仙奴": "Arsenal", "車路士": "Chelsea", "维拉": "Aston Villa", "卢顿": "Luton Town"}
    for name, club in clubs.items():
        assert (await bot.say(f"/league {name}")).data["name"] == club


async def test_the_days_that_are_asked_for(vale):
    async def dates(question):
        return [game["date"] for game in (await vale.say(f"/league {question}")).data["fixtures"]]

    assert await dates("what's on this weekend?") == ["2027-01-15"] * 2
    assert await dates("下周末有什么比赛") == ["2027-01-23"] * 2
    assert await dates("fixtures Ashby next week") == ["2027-01-23"]
    assert "No game to play is dated 2027-01-16" in await vale.text("/league who plays tomorrow?")
    root = await vale.text("/league root Ashby next weekend")
    assert "has games outside 2027-01-22 to 2027-01-24" in root
    await do(vale, "/league asof 2026-12-12")  # a Saturday, whose games are over
    assert await dates("what's on this weekend?") == ["2026-12-19"] * 2


@pytest.mark.parametrize(
    ("question", "command"),
    [
        ("I'm an Ashby fan, who should I cheer for?", "root Ashby"),
        ("how have Ashby's title chances moved?", "trend Ashby title"),
        ("實力排名", "ratings"),
        ("how good is Corve's attack?", "ratings Corve"),
    ],
)
async def test_plain_words_reach_a_subcommand(vale, question, command):
    asked = await vale.say(f"/league {question}")
    assert asked.ok
    assert asked.data == (await vale.say(f"/league {command}")).data


async def test_the_best_and_the_worst_are_named(vale):
    reply = await vale.say("/league who has the best defence?")
    best = min(reply.data["ratings"], key=lambda team: team["goals_against"])
    assert f"Best defence: {best['name']}" in text(reply)
    assert "Weakest attack: Dunmow" in await vale.text("/league which team has the worst attack?")


@pytest.mark.parametrize(
    ("target", "goal", "places"),
    [
        ("title", "title", 1),
        ("top 2", None, 2),
        ("relegation", "safety", 3),
        ("top 3", "safety", 3),
    ],
)
async def test_root_takes_a_goal(vale, target, goal, places):
    positions = (await vale.say("/league team Corve")).data["positions"]
    found = (await vale.say(f"/league root Corve {target}")).data
    assert found["goal"] == goal
    assert found["probability"] == pytest.approx(sum(positions[:places]), abs=0.01)


async def test_whom_to_cheer_for_needs_a_team(vale):
    assert suggested(await vale.say("/league who should I cheer for?")) == ["/league root Ashby"]
    assert suggested(await vale.say("/league root Corv top 2")) == ["/league root Corve top 2"]
