import re

import pytest

from tests.bot.harness import text

SETTLED = re.compile(r"\b(clinched|out|final|certain)\b", re.IGNORECASE)
QUESTIONS = "table", "odds", "team Ashby", "match Ashby v Corve", "rules"


@pytest.mark.parametrize(
    "games",
    [
        "Ashby 2-0 Brill; Ashby 1-0 Corve; Brill 0-0 Corve",
        "Ashby 2-0 Brill; Ashby 1-0 Corve; Brill 0-0 Corve; Brill 0-1 Ashby; Corve 0-1 Ashby",
        "Ashby 2-0 Brill; Ashby 1-0 Corve; Brill 0-0 Corve; Brill 0-1 Ashby; Corve 0-1 Ashby; Corve 1-0 Brill",
    ],
)
async def test_an_assumed_format_is_named_on_every_answer_and_settles_nothing(bot, games):
    for question in (f"load {games}", *QUESTIONS):
        reply = await bot.say(f"/league {question}")
        assert "Assumed format: a double round robin" in text(reply)
        assert "/league rules meetings 2" in reply.data["offers"]
        assert not SETTLED.search(text(reply))


async def test_a_button_states_the_format(bot):
    loaded = await bot.say("/league load Ashby 2-0 Brill; Ashby 1-0 Corve; Brill 0-0 Corve")
    assert "a single round robin" in text(await bot.press(loaded, "Each pair meets once"))
    odds = await bot.say("/league odds")
    assert "Ashby clinched" in text(odds)
    assert "offers" not in odds.data


async def test_the_table_has_the_record_goals_and_form(bot):
    await bot.say("/league load Ashby 2-0 Brill; Corve 1-1 Ashby; Brill 3-1 Ashby")
    table = await bot.say("/league table")
    assert table.data["teams"][0] == {
        "name": "Ashby",
        "played": 3,
        "points": 4,
        "goal_difference": 0,
        "won": 1,
        "drawn": 1,
        "lost": 1,
        "goals_for": 4,
        "goals_against": 4,
        "form": "WDL",
    }
    assert re.search(r"Ashby +3 +1 +1 +1 +4\n.*Ashby +4-4 +\+0 +WDL", text(table), re.DOTALL)


async def test_groups_and_named_zones(bot):
    await bot.say("/league load Ashby 2-0 Brill; Corve 1-1 Dunmow; Eyam 1-0 Frome")
    assert "at least two groups" in await bot.refusal("/league rules group East: Ashby")
    assert "called “Zed”" in await bot.refusal("/league rules group East: Ashby, Zed")
    await bot.say("/league rules group East: ashby, brill, eyam; zone **Cup** 1-2")
    assert "only for one table" in await bot.refusal("/league rules split 3 3")
    teams = (await bot.say("/league table")).data["teams"]
    assert [team["name"] for team in teams if team["group"] == "East"] == ["Ashby", "Eyam", "Brill"]
    odds = await bot.say("/league odds")
    assert "East, **Cup**: Ashby" in text(odds)
    assert sum(team["zones"]["**Cup**"] for team in odds.data["teams"]) == pytest.approx(4)
    assert "Ashby, East: place 1" in await bot.text("/league team Ashby")
    assert "Top of the group" in await bot.text("/league whatif Brill 5-0 Ashby")


async def test_a_split_and_play_offs_are_said(bot):
    await bot.say("/league load demo")
    assert "add up to the 12 teams" in await bot.refusal("/league rules split 6 5")
    await bot.say("/league rules split 6/6 twice halved; playoff 3-6")
    odds = await bot.say("/league odds")
    assert "split into 6/6 for a double round robin, with points halved" in text(odds)
    assert "Promotion includes winning the play-offs" in text(odds)
    assert sum(team["zones"]["promotion"] for team in odds.data["teams"]) == pytest.approx(3)
    assert "before the split" in await bot.text("/league team Lakeside")
    await bot.say("/league whatif Northgate beat Red Foxes")
    await bot.say("/league rules playoff winner none")
    assert "Their games are not modelled" in await bot.text("/league odds")


@pytest.mark.parametrize("rule", ["meetings listed", "meetings 1"])
async def test_no_format_drops_an_entered_result(bot, rule):
    await bot.say("/league new Vale: Ashby, Brill, Corve")
    await bot.say("/league result Corve 0-2 Ashby; Ashby 0-1 Brill; Ashby H-W Corve")
    await bot.say(f"/league rules {rule}")
    ashby = (await bot.say("/league table")).data["teams"][0]
    assert (ashby["name"], ashby["form"]) == ("Ashby", "WLW")
    assert "forfeited by Corve" in await bot.text("/league results")


async def test_the_buttons_for_an_assumed_split_can_be_told_apart(bot):
    stages = "Stage,Home,Away,Score\n" + "".join(
        f"{stage},{home},{away},1-0\n"
        for stage, games in (
            ("Regular", "AB AC AD BC BD CD"),
            ("Championship", "AB"),
            ("Relegation", "CD"),
        )
        for home, away in games.split()
    )
    loaded = await bot.say("/league load", files=[("split.csv", stages.encode())])
    assert [row[0].label.split()[-1] for row in loaded.buttons] == ["kept", "down", "up"]
