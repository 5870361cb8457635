"""What an organiser says without a subcommand is offered as the command that does it."""

import pytest

from tests.bot.features.league.organiser import do, names, points
from tests.bot.harness import cause, suggested

TEAMS = "Ashby, Brill, Cowley Rovers, Wheatley Old Boys, 财务部, 研发部"


@pytest.fixture
async def sunday(bot):
    await do(bot, f"/league new Sunday League: {TEAMS}")
    return bot


async def confirmed(bot, message):
    """The last offer is the one that changes the league, and nothing does before it is taken."""
    before = (await bot.say("/league table")).data
    asked = await bot.say(f"/league {message}")
    assert not asked.ok
    assert (await bot.say("/league table")).data == before
    await do(bot, asked.offers[-1])


async def games(bot):
    results = (await bot.say("/league results")).data["results"]
    return ["{home} {goals[0]}-{goals[1]} {away}".format(**result) for result in results]


@pytest.mark.parametrize(
    "message",
    [
        "Brill couldn't raise a side so Ashby get the walkover",
        "Ashby v Brill home walkover",
        "Brill人不够弃权了，判Ashby 3比0胜",
        "尋晚Brill 0:3輸咗俾Ashby",
    ],
)
async def test_a_win(sunday, message):
    await confirmed(sunday, message)
    assert {team: total for team, total in (await points(sunday)).items() if total} == {"Ashby": 3}


@pytest.mark.parametrize(
    "message", ["Ashby and Brill finished goalless", "Ashby和Brill互交白卷", "Ashby同Brill打和0比0"]
)
async def test_a_goalless_draw(sunday, message):
    await confirmed(sunday, message)
    assert await games(sunday) == ["Ashby 0-0 Brill"]


@pytest.mark.parametrize(
    ("message", "state"),
    [
        ("Ashby v Brill is off, pitch waterlogged", (True, None)),
        ("postpone Ashby v Brill", (True, None)),
        ("postpone Ashby v Brill to 2027-03-14", (False, "2027-03-14")),
    ],
)
async def test_a_postponement(sunday, message, state):
    await confirmed(sunday, message)
    fixtures = (await sunday.say("/league fixtures Ashby")).data["fixtures"]
    [game] = [one for one in fixtures if (one["home"], one["away"]) == ("Ashby", "Brill")]
    assert (game["postponed"], game["date"]) == state


@pytest.mark.parametrize(
    "message",
    [
        "dock Brill 2 points for not turning up",
        "Brill deducted 2 pts for fielding an ineligible player",
        "Brill deducted 2",
        "Brill用了外援，扣2分",
        "Brill遲交報名費，扣2分",
    ],
)
async def test_a_deduction_adds_to_those_before_it(sunday, message):
    for total in (-2, -4, -6):
        await confirmed(sunday, message)
        assert (await points(sunday))["Brill"] == total


async def test_points_come_back(sunday):
    await do(sunday, "/league deduct Cowley 5")
    await confirmed(sunday, "Cowley won their appeal, give them the 3 points back")
    assert (await points(sunday))["Cowley Rovers"] == -2


@pytest.mark.parametrize(
    "message",
    [
        "Brill were not deducted 2 points for the fracas",
        "Brill might be docked 2 points for the fracas",
        "dock Brill 2 points and Ashby 1 point for the fracas",
        "dock Brill 2 points for each fracas",
        "was Brill docked 2 points for the fracas?",
        "Brill打架但没有扣2分",
    ],
)
async def test_no_deduction_is_offered_that_was_not_made(sunday, message):
    reply = await sunday.say(f"/league {message}")
    assert not any("/league deduct" in offer for offer in reply.offers)


@pytest.mark.parametrize(
    ("message", "rule"),
    [
        ("we play each other once. 2 for a win 1 for a draw", "2 for a win"),
        ("we play each other twice, home and away", "a double round robin"),
        ("top 2 go up and bottom one goes down", "Promotion 1–2, Relegation 6"),
        ("we play everyone once", "a single round robin"),
        ("tiebreak should be head to head then goal difference", "Ties: head"),
        ("单循环，赢一场2分，平局1分", "2 for a win"),
        ("if level on points it goes to head to head first then goal difference", "Ties: head"),
    ],
)
async def test_rules(sunday, message, rule):
    await confirmed(sunday, message)
    assert rule in await sunday.text("/league rules")


async def test_once_is_not_home_and_away(sunday):
    assert not (await sunday.say("/league rules we play each other once, home and away")).ok


@pytest.mark.parametrize(
    ("message", "new", "gone"),
    [
        ("Brill are now called The Crown", "The Crown", "Brill"),
        ("Cowley have changed their name to The Crown", "The Crown", "Cowley Rovers"),
        ("财务部改名叫会计部", "会计部", "财务部"),
        ("Kidlington Town are joining for the second half", "Kidlington Town", None),
        ("法务部加入联赛了", "法务部", None),
    ],
)
async def test_a_new_name(sunday, message, new, gone):
    await confirmed(sunday, message)
    assert set(await points(sunday)) == {*TEAMS.split(", "), new} - {gone}


async def test_a_team_that_folds_is_asked_about(sunday):
    reply = await sunday.say("/league Wheatley have folded, take them out and wipe their results")
    assert "/league remove Wheatley Old Boys" in reply.offers


@pytest.mark.parametrize("opening", ["start a new league called", "開個新聯賽"])
async def test_a_league_is_started(bot, opening):
    [command] = (await bot.say(f"/league {opening} Pubs: Crown, Plough, Bell")).offers
    await do(bot, command)
    assert await names(bot) == ["Pubs"]


async def test_deleting_a_result_never_offers_to_delete_the_league(sunday):
    await do(sunday, "/league result Ashby 3-3 Brill, Cowley 1-0 Wheatley")
    reply = await sunday.say("/league delete the Ashby 3-3 Brill result, that was a friendly")
    await do(sunday, *reply.offers)
    assert await games(sunday) == ["Cowley Rovers 1-0 Wheatley Old Boys"]
    assert suggested(await sunday.say("/league delete everything")) == ["/league list"]


async def test_a_name_that_ends_as_a_teams_does_is_not_that_team(sunday):
    assert "没有叫“法务部”的球队" in cause(await sunday.say("/league result 法务部 0-6 研发部"))


async def test_no_offer_names_a_word_as_a_team(sunday):
    await do(sunday, "/league result Wheatley 0-5 Ashby")
    assert not (await sunday.say("/league result that Ashby Wheatley one was 4-0 not 5-0")).offers


@pytest.mark.parametrize("subcommand", ["", "result "])
async def test_a_slip_in_one_word_of_a_name(sunday, subcommand):
    await do(sunday, *(await sunday.say(f"/league {subcommand}cowley 2 wheatly 1")).offers)
    assert await games(sunday) == ["Cowley Rovers 2-1 Wheatley Old Boys"]


async def test_an_offer_keeps_the_day_that_came_before_the_game(sunday):
    await confirmed(sunday, "rearranged game played 2026-12-20 Ashby 0-2 Brill")
    assert (await sunday.say("/league results")).data["results"][0]["date"] == "2026-12-20"
