"""What a what-if supposes, what it opens with, and that its offers work."""

import pytest

from tests.bot.features.league.organiser import do
from tests.bot.features.league.test_fans import TO_THE_LAST_DAY, supposed, zones
from tests.bot.harness import cause, suggested, text


def expected_points(reply, name):
    return next(team["expected_points"] for team in reply.data["teams"] if team["name"] == name)


async def test_one_clock_for_two_games_leaves_neither_finished(vale):
    await do(vale, TO_THE_LAST_DAY)
    each = await vale.say("/league New Town 0-0 Ashby 60', Dunmow 1-0 Corve 60'")
    shared = await vale.say("/league New Town 0-0 Ashby, Dunmow 1-0 Corve, 60 mins")
    assert shared.data == each.data
    unclear = await vale.say("/league New Town 0-0 Ashby, Dunmow 1-0 Corve 60'")
    in_play, over = [await vale.say(offer) for offer in suggested(unclear)]
    assert in_play.data == each.data
    assert "Taken as finished: New Town v Ashby." in text(over)


async def test_a_result_alone_is_of_the_next_game(vale):
    reply = await vale.say("/league 如果Ashby和Corve都赢")
    assert supposed(reply) == {("New Town", "Ashby"): "away", ("Dunmow", "Corve"): "away"}
    reply = await vale.say("/league say Ashby win 2-0 next weekend")
    assert supposed(reply) == {("Corve", "Ashby"): [0, 2]}
    assert "I took the next game" in await vale.text("/league whatif Ashby win")
    assert "no such game" in await vale.refusal("/league whatif Ashby win tomorrow")


async def test_a_record_gives_its_points(vale):
    # Ashby have 7 points, and three games left.
    assert expected_points(await vale.say("/league Ashby两胜一平"), "Ashby") == pytest.approx(14)
    reply = await vale.say("/league what if Ashby beat Corve and finish on 11 points")
    assert expected_points(reply, "Ashby") == pytest.approx(11)
    reply = await vale.say("/league what if Ashby win 1 and lose the rest")
    assert expected_points(reply, "Ashby") == pytest.approx(10)
    assert "cannot get that" in await vale.refusal("/league what if Ashby finish on 15 points")


async def test_two_sides_that_go_unbeaten_draw_with_each_other(vale):
    reply = await vale.say("/league what if Ashby and Corve both go unbeaten")
    assert supposed(reply)["Corve", "Ashby"] == "draw"


async def test_only_points_that_were_deducted_come_back(vale):
    question = "/league what if Corve get 4 points back"
    reply = await vale.say(question)
    assert reply.data["deductions"] == {}
    assert "already has those points" in text(reply)
    await do(vale, "/league deduct Corve 3")
    assert (await vale.say(question)).data["deductions"] == {"Corve": -3}


async def test_the_reply_opens_with_what_was_asked_and_says_it_once(vale):
    reply = await vale.say("/league if Dunmow beat Corve do they go down")
    figure = f"{zones(reply)['Dunmow']['relegation']:.1%}"
    assert text(reply).splitlines()[2].startswith("Relegation, for Dunmow: ")
    assert text(reply).count(f"→ {figure}") == 1
    assert (await vale.text("/league Dunmow win all")).splitlines()[2] == "Relegation"


async def test_a_match_in_play_leads_to_the_table(vale):
    asked = await vale.say("/league Ashby 1-0 up at New Town with 10 to go, Lee sent off")
    assert "Which team is “Lee sent off” about" in cause(asked)
    match = await vale.say(suggested(asked)[0])
    assert match.data["in_play"]["red_cards"] == [0, 1]
    table = await vale.press(match, "What it does to the table")
    assert [game["in_play"] for game in table.data["supposed"]] == [match.data["in_play"]]


async def test_offers_fit_and_suppose_no_more_than_was_typed(bot):
    games = (
        b"Home,Away,Score\nOak,Elm United,1-0\nOak,Ash United,\nFir United,Oak,\nOak,Fir United,\n"
    )
    await do(bot, "/league load", "/league rules meetings listed", files=[("games.csv", games)])
    which_team = suggested(await bot.say("/league whatif Oak beat United"))
    assert [offer.split("beat ")[1] for offer in which_team] == ["Ash United", "Fir United"]
    found = [supposed(await bot.say(offer)) for offer in suggested(await bot.say(which_team[1]))]
    assert found == [{("Fir United", "Oak"): "away"}, {("Oak", "Fir United"): "home"}]


async def test_under_an_assumed_format_a_proof_is_conditional(bot):
    await do(bot, "/league new Vale: Ashby, Brill, Corve")
    said = "Title, for Corve: certain, if the format is as assumed."
    assert said in await bot.text("/league whatif Corve win all")
    assert said not in await bot.text("/league whatif Corve win their next 2")


async def test_a_run_says_when_it_is_all_that_is_left(vale):
    assert "Ashby win their 3 remaining matches?" in await vale.text("/league Ashby win all")
    assert "Ashby win 2 matches?" in await vale.text("/league Ashby win their next 2")


async def test_a_supposed_teams_race_is_shown_though_it_does_not_move(vale):
    reply = await vale.say(
        "/league whatif Ashby deducted 1; Corve deducted 1; New Town deducted 1; Dunmow deducted 1"
    )
    corve = next(team for team in reply.data["teams"] if team["name"] == "Corve")
    assert abs(corve["changes"]["title"]) < 0.005
    lines = text(reply).splitlines()
    assert any(
        line.startswith("Corve") and f"{corve['zones']['title']:.1%}" in line for line in lines
    )
    assert "0.0)" not in text(reply)
