"""Questions about what has been played, and teams that are named by their place or half a name."""

import datetime as dt

import pytest

from bot.chat.translator import IN_ENGLISH
from bot.features.league import supposing
from bot.features.league.job import LeagueJob
from core.league.data import League, Match, Places, RuleChoices, Source
from core.league.view import view_of
from tests.bot.features.league.organiser import do
from tests.bot.features.league.test_asked import data
from tests.bot.features.league.test_fans import GAMES, TO_THE_LAST_DAY
from tests.bot.harness import cause


@pytest.mark.parametrize(
    ("question", "gaps"),
    [
        ("how far behind are Corve", {"Ashby": -3}),
        ("how far ahead are Ashby", {"New Town": 1}),
        ("how far clear are New Town", {"Corve": 2, "Dunmow": 6}),
        ("how far are Dunmow from safety", {"Corve": -4}),
        ("how far ahead of 3rd are Ashby", {"Corve": 3}),
        ("how far are Dunmow behind New Town", {"New Town": -6}),
    ],
)
async def test_a_gap(vale, question, gaps):
    assert (await data(vale, question))["gaps"] == gaps


async def test_form_is_of_the_last_five_games(vale):
    await do(vale, TO_THE_LAST_DAY, "/league result New Town 1-0 Ashby")
    best = (await data(vale, "whos in form rn"))["teams"]
    assert [(one["name"], one["form_points"]) for one in best[:3]] == [
        ("New Town", 13),
        ("Corve", 8),
        ("Ashby", 7),
    ]
    assert (await data(vale, "who's out of form"))["teams"] == best[::-1]


async def test_some_of_the_results(vale):
    every = (await data(vale, "show all results"))["results"]
    assert len(every) == 6
    assert (await data(vale, "last 5 results"))["results"] == every[:5]
    (game,) = (await data(vale, "what was the score in Dunmow v Ashby?"))["results"]
    assert (game["home"], game["goals"]) == ("Ashby", [2, 0])


async def test_whether_it_is_settled(vale):
    question = "/league are Dunmow mathematically down yet"
    assert "not mathematically settled" in await vale.text(question)
    await do(vale, TO_THE_LAST_DAY)
    assert "That is mathematically settled" in await vale.text(question)


async def test_teams_by_their_place(vale):
    games = (await data(vale, "what if the bottom two both draw"))["supposed"]
    assert [(game["home"], game["outcome"]) for game in games] == [("Dunmow", "draw")]
    assert len((await data(vale, "what if the top three all draw"))["supposed"]) == 2
    assert not (await vale.say("/league what if the top two draw")).ok


async def test_a_question_after_a_result_makes_a_what_if(vale):
    assert (await data(vale, "Ashby drop points against Corve, is it over"))["supposed"]
    for about_the_game in ("Ashby赢Corve有戏吗", "Ashby贏Corve得唔得", "Corve 1-0 Ashby done"):
        assert "supposed" not in (await vale.say(f"/league {about_the_game}")).data


async def test_a_round_is_no_place(vale):
    assert not (await vale.say("/league 第二轮：Corve 2-0 Ashby")).ok


async def test_a_refusal_quotes_what_was_typed(vale):
    assert "  " not in cause(
        await vale.say("/league result Corve v Ashby abandoned (waterlogged) at 1-0")
    )
    assert "改名叫" in cause(await vale.say("/league Ashby改名叫"))


FAMOUS = ("Arsenal", "Man City", "Leicester City", "Man United", "Newcastle United", "Southampton")


async def test_a_bare_city_is_manchester_only_in_questions(bot):
    await do(bot, f"/league new Top: {', '.join(FAMOUS)}", "/league result Man City 1-0 Arsenal")
    game = await data(bot, "utd v city")
    assert (game["home"], game["away"]) == ("Man United", "Man City")
    assert (await data(bot, "saints"))["name"] == "Southampton"
    for storing in ("result Arsenal 1-0 City", "deduct United 3"):
        assert "Which" in cause(await bot.say(f"/league {storing}"))


async def test_another_city_is_never_taken_for_manchester(bot):
    await do(bot, f"/league new Top: {', '.join(FAMOUS)}")
    await do(bot, "/league add team Sheffield Utd")
    assert (await data(bot, "utd"))["name"] == "Man United"
    assert "Which" in cause(await bot.say("/league Leicester fan, will City stay up"))
    misspelt = await bot.say("/league what if Leicster City beat Arsenal")
    assert misspelt.offers[0] == "/league what if Leicester City beat Arsenal"
    assert "called “leeds united”" in cause(await bot.say("/league if leeds united beat arsenal"))


def test_amateurs_keep_their_cities():
    matches = (Match("Man City", "Oak City"), Match("Ashby", "Brill"), Match("Corve", "Dunmow"))
    view = view_of(League((Source("file", matches=matches),)))
    teams = view.state.teams
    assert len(view.directory.for_question("City", teams).find("City", teams)) == 2


def chart_of(what_if, **zones):
    rows = (line.split(",") for line in GAMES.decode().splitlines()[1:])
    matches = tuple(
        Match(home, away, goals=tuple(map(int, score.split("-"))) if score else None)
        for _, home, away, score in rows
    )
    job = LeagueJob(
        t=IN_ENGLISH, subcommand="whatif", text=what_if, today=dt.date(2026, 12, 25), seed=1
    )
    job.league = League((Source("file", matches=matches),), choices=RuleChoices(zones=zones))
    return supposing.what_if(job).chart[IN_ENGLISH]


def test_a_chart_opens_with_what_was_asked_and_has_no_mirror():
    chart = chart_of("Dunmow win all, will Corve stay up?", relegation=Places(-1, -1))
    assert chart.groups[0].name == "Staying up"
    assert "Relegation" not in [group.name for group in chart.groups]
    assert chart.groups[0].rows[0].name == "Corve"


def test_a_chart_of_places_has_the_real_points():
    (table,) = chart_of("Dunmow deducted 1").tables
    assert table.rows[-1].points.startswith("0 → ")
