"""The answers that only plain words ask for, and what is offered where there is none."""

import pytest

from tests.bot.features.league.organiser import do, points
from tests.bot.features.league.posts.fans import Fans
from tests.bot.features.league.test_fans import GAMES
from tests.bot.harness import cause, text


async def data(bot, question):
    reply = await bot.say(f"/league {question}")
    assert reply.ok, text(reply)
    return reply.data


def opening(reply):
    return text(reply).splitlines()[1]


async def test_a_comparison_opens_with_what_was_asked(vale):
    above = await vale.say("/league will Corve finish above Ashby?")
    assert opening(above) == f"Corve finish above Ashby: {above.data['p_above']:.1%}"
    assert above.data["p_above"] < 0.5
    assert (await data(vale, "will Ashby finish below Corve")) == above.data
    title = await vale.say("/league who wins the league, Ashby or Corve?")
    race = (await data(vale, "title"))["chances"]
    assert title.data["chances"] == {team: race[team] for team in ("Ashby", "Corve")}
    assert opening(title).startswith("Title: Ashby")
    assert opening(await vale.say("/league Dunmow同Ashby邊隊勁啲")).endswith("Ashby")


async def test_a_question_is_about_the_game_that_is_left(vale):
    for question in (
        "who wins Ashby v Corve",
        "when do Ashby play Corve?",
        "will Corve win next week",
    ):
        game = await data(vale, question)
        assert (game["home"], game["away"]) == ("Corve", "Ashby")
    assert "only a supposition" in await vale.text("/league will Corve win at Ashby?")
    assert "No game of Ashby v Corve is dated" in await vale.text(
        "/league will Ashby beat Corve today?"
    )
    assert (await data(vale, "who wins, Ashby or New Town?"))["home"] == "New Town"
    assert (await data(vale, "Ashby和Dunmow谁会赢"))["home"] == "Dunmow"
    goals = await data(vale, "Corve Ashby over 0.5 goals?")
    goalless = next(p for *score, p in goals["scores"] if score == [0, 0])
    assert goals["p_over"] == pytest.approx(1 - goalless)


async def test_missing_out_is_the_opposite_of_getting_there(vale):
    reply = await vale.say("/league will Corve miss out on the top 2?")
    assert reply.data["p_missed"] == pytest.approx(1 - reply.data["probability"])
    assert opening(reply) == f"Corve miss out (Top 2): {reply.data['p_missed']:.1%}"


async def test_the_games_that_are_asked_for(vale):
    async def homes(question):
        return [game["home"] for game in (await data(vale, question))["fixtures"]]

    assert await homes("any games on Friday?") == ["New Town", "Dunmow"]
    assert await homes("下周六有什么比赛") == ["Corve", "Dunmow"]
    assert await homes("final day fixtures") == ["Dunmow", "Corve"]
    assert await homes("who do Ashby play next?") == ["New Town"]
    assert await homes("next 2 games for Ashby") == ["New Town", "Corve"]
    assert await homes("Corve's next home game") == ["Corve"]


async def test_run_ins_are_those_of_the_team_pages(vale):
    easiest = (await data(vale, "who has the easiest run-in?"))["run_ins"]
    assert easiest == sorted(easiest, key=lambda one: one["difficulty"])
    assert (await data(vale, "赛程最难的是谁"))["run_ins"] == easiest[::-1]
    assert (
        easiest[0]["difficulty"] == (await data(vale, f"team {easiest[0]['name']}"))["difficulty"]
    )


async def test_a_total_of_points(vale):
    assert (await data(vale, "is 14 points enough for Ashby to win the league"))["probability"] == 1
    further = await data(vale, "would 3 more points keep Dunmow up?")
    assert (further["goal"], further["points"]) == ("safety", 3)
    assert (await data(vale, "can Ashby reach 17 points?"))["probability"] == 0
    assert (await data(vale, "can Ashby get 7 points?"))["probability"] == 1


async def test_then_is_what_the_odds_were_on_that_day(vale):
    (move, *_) = (await data(vale, "how have Corve's title odds changed since the last round"))[
        "moves"
    ]
    assert move["now"] == (await data(vale, "Corve title"))["probability"]
    assert "No result is dated 2027-01-08" in await vale.text(
        "/league what changed since last week"
    )
    await do(vale, "/league asof 2026-12-18")
    assert move["then"] == pytest.approx((await data(vale, "Corve title"))["probability"], abs=0.01)


async def test_what_hangs_on_a_game_is_what_root_says(vale):
    question = "Corve fan, who do I want to win, Ashby or New Town, for the title?"
    (stake,) = (await data(vale, question))["key_games"]
    games = (await data(vale, "root Corve title"))["matches"]
    assert next(one for one in games if one["home"] == "New Town").items() <= stake.items()
    assert (await data(vale, "biggest game for the title"))["key_games"][0]["home"] == "New Town"


@pytest.mark.parametrize(
    ("question", "said"),
    [
        ("who is the top scorer?", "nothing of players"),
        ("when can Ashby clinch the title?", "on which day"),
        ("will Barcelona get into Europe?", "I do not know “Barcelona”"),
        ("best defence in the galaxy?", "I do not know “galaxy”"),
        ("will Corve not finish above Dunmow in the top 2", "what “not” asks"),
        ("did Ashby beat Corve?", "as it is put"),
        ("is 9 points enough?", "Enough for what?"),
        ("is 3 points enough for Ashby?", "already have 7 points"),
        ("who wins, Ashby or Corve?", "the next game, or the league"),
        ("will Ashby win their next home game?", "no such game left"),
    ],
)
async def test_a_refusal_offers_only_questions_that_have_answers(vale, question, said):
    before = await points(vale)
    reply = await vale.say(f"/league {question}")
    assert said in cause(reply)
    assert reply.data["offers"]
    await do(vale, *reply.data["offers"])
    assert await points(vale) == before


async def test_posts_are_asked_for_in_plain_words(bot):
    await do(bot, "/league load", files=[("games.csv", GAMES)])
    fans = Fans(bot)

    async def followed(message):
        return (await fans.say(f"/league {message}")).data

    assert await followed("are we following Ashby?") == {"following": False}
    assert await followed("how do I follow Ashby") == {"following": False}
    weekly = await followed("can you send us Ashby updates every week please")
    assert (weekly["teams"], weekly["weekday"]) == (["Ashby"], 0)
    assert (await followed("追蹤Corve"))["teams"] == ["Ashby", "Corve"]
    assert (await followed("stop following Ashby"))["teams"] == ["Corve"]
    assert (await followed("关注了哪些球队"))["teams"] == ["Corve"]
    assert await followed("no more updates") == {"following": False}


async def test_the_hardest_game_is_the_one_least_likely_to_be_won(vale):
    fixtures = (await data(vale, "fixtures Corve"))["fixtures"]
    hardest = min(fixtures, key=lambda one: one["p_home" if one["home"] == "Corve" else "p_away"])
    for question in ("which of Corve's remaining games is the toughest", "Corve's hardest game?"):
        said = await vale.text(f"/league {question}")
        assert f"Hardest game: {hardest['home']} v {hardest['away']}" in said


@pytest.mark.parametrize(
    ("question", "same"),
    [
        ("any hope left for Dunmow", "team Dunmow"),
        ("how many points will it take to win it", "how many points for the title?"),
    ],
)
async def test_a_roundabout_question_gets_the_plain_ones_answer(vale, question, same):
    assert await data(vale, question) == await data(vale, same)
