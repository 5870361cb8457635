"""Questions as fans type them."""

import pytest

from tests.bot.features.league.organiser import do, names, points
from tests.bot.harness import cause, suggested, text

# It is 2027-01-15. Ashby have 7 points, New Town 6, Corve 4 and Dunmow 0.
GAMES = b"""Date,Home,Away,Score
2026-12-05,Ashby,New Town,1-0
2026-12-05,Corve,Dunmow,2-0
2026-12-12,Ashby,Corve,1-1
2026-12-12,New Town,Dunmow,3-0
2026-12-19,Ashby,Dunmow,2-0
2026-12-19,New Town,Corve,1-0
2027-01-15,New Town,Ashby,
2027-01-15,Dunmow,Corve,
2027-01-23,Corve,Ashby,
2027-01-23,Dunmow,New Town,
2027-01-30,Dunmow,Ashby,
2027-01-30,Corve,New Town,
"""
TO_THE_LAST_DAY = (
    "/league result Corve 1-0 Ashby; Dunmow 0-1 New Town; Dunmow 0-1 Ashby; Corve 0-0 New Town"
)


def zones(reply):
    return {team["name"]: team["zones"] for team in reply.data["teams"]}


def supposed(reply):
    return {
        (game["home"], game["away"]): game["goals"] or game["outcome"]
        for game in reply.data["supposed"]
    }


async def test_plain_questions_agree_with_the_subcommands(vale):
    odds = zones(await vale.say("/league odds"))
    team = await vale.say("/league team Ashby")
    assert await vale.text("/league ashby") == text(team)
    for question in (
        "will Ashby win the league?",
        "Ashby能夺冠吗",
        "odds of Ashby winning the title",
    ):
        reply = await vale.say(f"/league {question}")
        assert reply.data["probability"] == team.data["zones"]["title"]
    race = await vale.say("/league relegation")
    assert race.data["chances"] == {name: own["relegation"] for name, own in odds.items()}
    safe = await vale.say("/league will Dunmow stay up")
    assert safe.data["probability"] == pytest.approx(1 - odds["Dunmow"]["relegation"], abs=0.01)
    top = await vale.say("/league will Corve finish in the top 2?")
    assert top.data["probability"] == pytest.approx(sum(top.data["positions"][:2]))
    assert await vale.text("/league Corve v Ashby") == await vale.text(
        "/league match Corve v Ashby"
    )
    assert (await vale.say("/league will Ashby beat Corve?")).data["home"] == "Corve"


async def test_a_club_is_known_by_its_nickname_in_either_script(bot):
    await do(bot, "/league new Top: Arsenal, Chelsea, Everton")
    for name in ("阿森纳", "阿森納", "兵工廠"):
        assert (await bot.say(f"/league {name}")).data["name"] == "Arsenal"
        assert len((await bot.say(f"/league 如果{name}全勝")).data["supposed"]) == 4


async def test_a_name_that_begins_with_a_subcommand_starts_no_league(vale):
    assert (await vale.say("/league New Town")).data["name"] == "New Town"
    assert (await vale.say("/league new town v ashby")).data["home"] == "New Town"
    assert "a what-if, or did it happen" in await vale.refusal("/league New Town 2-1 Ashby")
    assert len(await names(vale)) == 1
    await do(vale, "/league new Town League: Elm, Oak")
    assert "Town League" in await names(vale)


@pytest.mark.parametrize(
    ("question", "said"),
    [
        ("will Ashby win?", "the next game, or the league"),
        ("will Ashby win the cup?", "nothing of cups"),
        ("will Ashbee win the league?", "No team here is called “Ashbee”"),
        ("Ashbee", "No team here is called “Ashbee”"),
        ("can Ashby go unbeaten?", "“unbeaten”"),
        ("Ashby win all?", "Is that a what-if?"),
        ("Ashby deducted 3", "or did it happen"),
        ("what do we need to stay up?", "Which team?"),
        ("Champions League", "no such places"),
        ("whatif Ashby lose a game", "does not say which games"),
        ("match Dunmow 1-0 Corve 70' red card", "Which team is “red card” about"),
        ("result Dunmow 1-0 Corve 70'", "is a match in play"),
    ],
)
async def test_what_is_unclear_is_asked_about(vale, question, said):
    before = await points(vale)
    reply = await vale.say(f"/league {question}")
    assert said in cause(reply)
    assert await points(vale) == before
    await do(vale, *suggested(reply))


async def test_a_match_in_play_is_todays_whoever_is_named_first(vale):
    as_listed = await vale.say("/league match New Town 0-1 Ashby 70'")
    assert (await vale.say("/league Ashby 1-0 New Town 70'")).data == as_listed.data
    assert as_listed.data["scores"][0][:2] == (0, 1)
    short = await vale.say("/league match Ashby (10 men) 1-0 New Town 70'")
    assert "New Town 0-1 Ashby (70', 1 red card for Ashby)" in text(short)
    assert short.data["p_away"] < as_listed.data["p_away"] - 0.05


async def test_a_score_without_a_minute_is_not_passed_over(vale):
    reply = await vale.say("/league match New Town 1-0 Ashby")
    p = next(p for *score, p in reply.data["scores"] if score == [1, 0])
    assert f"before kick-off, with {p:.1%} for 1-0" in text(reply)


async def test_the_last_day_as_it_stands(vale):
    await do(vale, TO_THE_LAST_DAY)  # Ashby and New Town have 10 points each
    line = "New Town 0-1 Ashby 80'"
    reply = await vale.say(f"/league whatif {line}; Dunmow 2-0 Corve HT")
    table = [(row["name"], row["points"]) for row in reply.data["as_it_stands"]]
    assert table == [("Ashby", 13), ("New Town", 10), ("Corve", 8), ("Dunmow", 3)]
    assert "As it stands" in text(reply)
    assert supposed(await vale.say("/league whatif Ashby win, Corve lose")) == {
        ("New Town", "Ashby"): "away",
        ("Dunmow", "Corve"): "home",
    }
    # A draw leaves New Town ahead on goal difference.
    alone = await vale.say(f"/league match {line}")
    assert zones(reply)["Ashby"]["title"] == pytest.approx(alone.data["p_away"], abs=0.01)


async def test_runs_say_which_games_they_are(vale):
    reply = await vale.say(
        "/league whatif Ashby win their next 2 then lose the rest; Corve 3-0 New Town"
    )
    assert supposed(reply) == {
        ("New Town", "Ashby"): "away",
        ("Corve", "Ashby"): "away",
        ("Dunmow", "Ashby"): "home",
        ("Corve", "New Town"): [3, 0],
    }
    assert "Ashby win 2 matches: New Town (A), Corve (A)" in text(reply)
    assert zones(reply)["Ashby"]["title"] == 1
    following = await vale.say("/league whatif Ashby draw with New Town and lose the next one")
    assert supposed(following) == {("New Town", "Ashby"): "draw", ("Corve", "Ashby"): "home"}
    scored = await vale.say("/league whatif Ashby win all; Corve 0-2 Ashby")
    assert supposed(scored)["Corve", "Ashby"] == [0, 2]


async def test_a_supposed_deduction_is_not_stored(vale):
    reply = await vale.say("/league what if Ashby are deducted 30, will they go down?")
    assert zones(reply)["Ashby"] == {"title": 0, "relegation": 1}
    assert "Relegation, for Ashby: " in text(reply)
    assert (await points(vale))["Ashby"] == 7


@pytest.mark.parametrize(
    ("scenario", "said"),
    [
        ("Ashby win all; Corve win all", "two things of Corve v Ashby"),
        ("Ashby win the rest; Corve win the rest", "two things of Corve v Ashby"),
        ("Corve 1-1 Ashby; Ashby win all", "two things of Corve v Ashby"),
        ("Ashby win all; Corve beat Ashby", "two things of Corve v Ashby"),
        ("Corve 1-0 Ashby; Ashby beat Corve", "two things of Corve v Ashby"),
        ("Ashby win next 4", "It has 3 to choose from"),
        ("Ashby win all 2", "It has 3 to choose from"),
        ("Ashby win all home games", "It has 0 to choose from"),
        ("Ashby don't win all", "does not say which games"),
        ("Ashby -3; Ashby deducted 5", "two deductions"),
        ("Corve 1-0 Ashby 70'; Dunmow 0-0 Ashby HT", "cannot both be in play"),
        ("Corve 31-0 Ashby 70'", "the limit is 30 goals"),
    ],
)
async def test_a_contradiction_is_refused(vale, scenario, said):
    assert said in await vale.refusal(f"/league whatif {scenario}")


async def test_the_points_that_make_a_team_certain(vale):
    # With 13 it may have lost to New Town, who can reach 15. With 14 it has at least drawn.
    reply = await vale.say("/league team Ashby")
    assert (reply.data["certain_goal"], reply.data["certain_points"]) == ("title", 14)
    assert "14 points (2 more wins, 1 more draw) → certain" in text(reply)
    assert "would not make it certain" in await vale.text("/league can Corve win the title?")
    await do(vale, "/league load Reds 2-1 Blues; Blues 1-0 Greens; Greens 0-0 Golds")
    assumed = await vale.say("/league team Reds")
    assert (assumed.data["format_assumed"], assumed.data["certain_points"]) == (True, None)
