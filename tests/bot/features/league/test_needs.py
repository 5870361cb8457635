"""What a team is told that it needs."""

import re

import pytest

from bot.chat.translator import IN_ENGLISH
from bot.features.league.wording.phrases import chance_text
from bot.services import Services
from core.chance import Chance
from tests.bot.features.league.organiser import do
from tests.bot.harness import text

# Ashby have 6 points, Brill 4, Corve 1 and Dunmow 0.
LAST_DAY = (
    "Ashby 1-0 Corve; Brill 3-0 Dunmow; Ashby 1-0 Dunmow; Brill 0-0 Corve; "
    "Ashby v Elton; Brill v Frome; Corve v Dunmow"
)


@pytest.fixture
async def last_day(bot):
    await do(bot, f"/league load {LAST_DAY}")
    await do(bot, "/league rules meetings listed")
    return bot


async def test_on_the_last_day_it_is_results_and_not_totals(last_day):
    said = await last_day.text("/league what do Brill need?")
    assert re.search(r"A win → [^(]+% \(Ashby must not win\)\nAnything less → not enough", said)
    assert "goal difference decides: Ashby +2, Brill +3" in said
    assert not re.search("straight line|Expected", said)
    said = await last_day.text("/league can Ashby win the league?")
    assert re.search(r"A win → enough\nA draw → [^(]+%\nA defeat → .+ \(Brill must not win\)", said)
    assert "还需 Ashby 不胜" in await last_day.text("/league Brill能夺冠吗")


async def test_what_is_lost_needs_nothing(last_day):
    said = await last_day.text("/league can Dunmow win the league?")
    assert "Title, for Dunmow: ruled out" in said
    assert "need" not in said


@pytest.mark.parametrize(("asked", "goal"), [("title", "Title"), ("top 4", "Top 4")])
async def test_the_points_and_the_key_match_are_for_the_places_asked_about(bot, asked, goal):
    await do(bot, "/league load demo")
    reply = await bot.say(f"/league Lakeside {asked}")
    said = text(reply)
    assert f"{goal}: what Lakeside need" in said
    key_match = re.search(rf"Matters most: .+\n{goal}, for Lakeside: (.+)", said)[1]
    chances = [float(figure) / 100 for figure in re.findall("([0-9.]+)%", key_match)]
    assert min(chances) < reply.data["probability"] < max(chances)
    totals = re.findall(r"(\d+) points \((\d+) more wins?(?:, (\d) more draws?)?\)", said)
    assert totals
    for total, wins, draws in totals:
        assert int(total) == reply.data["points"] + 3 * int(wins) + int(draws or 0)
    assert "再赢" in await bot.text("/league Lakeside 能夺冠吗")


@pytest.mark.parametrize(
    "asked",
    ["title", "promotion", "playoff", "relegation", "stay up", "top 5", "3rd", "bottom 3", "Cup"],
)
async def test_the_buttons_keep_to_the_places_asked_about(bot, monkeypatch, asked):
    monkeypatch.setattr("bot.features.league.answering.add_chart", no_chart)
    await do(bot, "/league new Vale: Ashby, Brill, Corve, Dunmow, Elton, Frome, Goole")
    await do(
        bot, "/league rules meetings 2; promotion 1-2; playoff 3-4; relegation 7; zone Cup 1-6"
    )
    await do(bot, "/league result Ashby 1-1 Brill; Corve 1-1 Dunmow; Elton 1-1 Frome")
    race = await bot.say(f"/league {asked}")
    team = await bot.press(race, race.buttons[0][0].label)
    assert team.data["probability"] == race.data["chances"][team.data["name"]]
    everyone = await bot.press(team, "Every team's chances")
    assert everyone.data["chances"] == race.data["chances"]
    root = await bot.press(team, "Whom to root for")
    assert root.data["goal"] == team.data["goal"]


async def no_chart(*arguments):
    pass


@pytest.mark.parametrize(
    ("p", "seasons", "shown"),
    [
        (0.314, 100_000, "31.4%"),
        (0, 100_000, "<0.1%"),
        (0.314, 4_000, "about 31%"),
        (0.812, 300, "about 80%"),
        (1, 250, ">98%"),
        (0.004, 250, "<2%"),
    ],
)
def test_a_figure_is_no_finer_than_its_seasons_can_tell(p, seasons, shown):
    assert chance_text(IN_ENGLISH, Chance.of(p, seasons)) == shown


async def test_a_restart_simulates_the_same_seasons(bot):
    def seed_after_starting(seed=None):
        services = Services.open(bot.services.settings, seed)
        services.close()
        return services.lasting_seed

    assert seed_after_starting() == seed_after_starting()
    assert seed_after_starting(1) != seed_after_starting(2)
