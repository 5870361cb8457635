"""What odds and team say, their buttons and their charts."""

import datetime as dt
import re
import warnings

import pytest

from bot.charts import canvas, plots
from bot.charts.league_specs import FinishChart, FinishRow, FinishTable
from bot.features.league import answering
from bot.locales.languages import ENGLISH
from tests.bot.harness import text

ALL_LEVEL = "Ashby 1-1 Brill; Brill 1-1 Corve; Corve 1-1 Ashby"


@pytest.fixture
def charts(monkeypatch):
    """Those that were asked for, in place of their pictures."""
    asked = []

    async def keep(request, services, reply, name, chart_in):
        asked.append(chart_in(request.t))

    monkeypatch.setattr(answering, "add_chart", keep)
    return asked


def drawn(chart):
    with warnings.catch_warnings(action="error"), canvas.styled(ENGLISH):
        figure = plots.draw(chart)
        canvas.png(figure)
    return figure


def labels(reply):
    return [button.label for row in reply.buttons for button in row]


def line(reply, start):
    return next(found for found in text(reply).splitlines() if found.startswith(start))


async def test_the_change_is_that_since_the_day_before_the_latest_round(bot, charts):
    await bot.say("/league load demo")
    now = await bot.say("/league odds")
    results = (await bot.say("/league results")).data["results"]
    first_day = dt.date.fromisoformat(results[now.data["last_round"]["games"] - 1]["date"])
    await bot.say(f"/league asof {first_day - dt.timedelta(days=1)}")
    then = {team["name"]: team["zones"] for team in (await bot.say("/league odds")).data["teams"]}
    for team in now.data["teams"]:
        for zone, change in team["changes"].items():
            assert change == pytest.approx(
                team["zones"][zone] - then[team["name"]][zone], abs=0.015
            )
    mover = max(now.data["teams"], key=lambda team: team["changes"]["title"])
    assert f"▲{100 * mover['changes']['title']:.1f}" in line(now, "Title")
    assert line(now, "Title").count(" · ") <= 4
    assert "percentage points" in text(now)


async def test_a_round_that_changes_nothing_in_a_group_shows_no_arrows_there(bot, charts):
    await bot.say("/league new Cup: Ashby, Brill, Corve, Dunmow, Elton, Frome, Goole")
    before = await bot.say("/league odds")
    assert before.data["last_round"] is None
    assert line(before, "Title") == "Title: every team about 14.3%"
    await bot.say(
        "/league rules group A: Ashby, Brill, Corve, Goole; group B: Dunmow, Elton, Frome"
    )
    await bot.say("/league rules relegation bottom 1")
    await bot.say("/league result Ashby 1-0 Brill")
    reply = await bot.say("/league odds")
    assert "▲" in line(reply, "Group A, Top")
    assert not re.search("[▲▼]", line(reply, "Group B, Top"))
    drops = [(table.name, table.zones[-1].first) for table in charts[-1].tables]
    assert drops == [("Group A", 4), ("Group B", 3)]
    drawn(charts[-1])


async def test_anyone_may_press_the_next_question_and_it_keeps_to_its_league(bot, charts):
    await bot.say("/league load demo", user="Bob")
    odds = await bot.say("/league odds", user="Bob")
    assert "offers" not in odds.data
    await bot.say(f"/league load as Other: {ALL_LEVEL}", user="Bob")
    favourite = max(odds.data["teams"], key=lambda team: team["zones"]["title"])["name"]
    team = await bot.press(odds, labels(odds)[0], user="Cy")
    assert team.data["name"] == favourite
    for reply in (odds, team):
        for label in labels(reply):
            pressed = await bot.press(reply, label, user="Cy")
            assert pressed.ok
            assert text(pressed).startswith("Demo League")


async def test_an_assumed_format_keeps_its_offers_and_settles_nothing(bot, charts):
    await bot.say("/league load Ashby 1-0 Brill; Brill 0-1 Ashby", user="Bob")
    odds = await bot.say("/league odds", user="Bob")
    assert all(offer.startswith("/league rules") for offer in odds.data["offers"])
    assert labels(odds) == [
        "Each pair meets twice",
        "Each pair meets 3 times",
        "Only the listed games count",
        "League table",
    ]
    assert "whoever asked" in (await bot.press(odds, labels(odds)[0], user="Cy")).toast
    said = text(odds) + await bot.text("/league team Brill") + repr(charts)
    assert not re.search(r"\b(clinched|out|final|exact)\b", said)
    assert all(chart.footnote.startswith("Assuming") for chart in charts)


async def test_teams_level_on_everything_share_their_places_exactly(bot, charts):
    await bot.say(f"/league load {ALL_LEVEL}")
    await bot.say("/league rules meetings 1")
    odds = await bot.say("/league odds")
    assert [team["positions"] for team in odds.data["teams"]] == [[1 / 3] * 3] * 3
    assert odds.data["method"] == "exact"
    assert line(odds, "Title") == "Title: Ashby, Brill, Corve 33.3%"
    for said in (text(odds), await bot.text("/league team Brill")):
        assert "by lot" in said
        assert not re.search("Simulated|Expected|straight line", said)


async def test_once_the_league_is_over_only_the_play_offs_are_simulated(bot, charts):
    teams = ["Ashby", "Brill", "Corve", "Dunmow"]
    games = (f"{home} 1-0 {away}" for at, home in enumerate(teams, 1) for away in teams[at:])
    await bot.say(f"/league load {'; '.join(games)}")
    await bot.say("/league rules meetings 1; promotion 1; playoff 2-3")
    said = await bot.text("/league odds")
    assert "Simulated the play-offs" in said
    assert labels(await bot.say("/league odds"))[0] in ("Odds for Brill", "Odds for Corve")
    assert "seasons" not in said + charts[-1].footnote
    assert charts[-1].tables[0].rows[0].texts == ["100", "", "", ""]


async def test_a_team_is_told_which_chance_each_figure_is(bot, charts):
    await bot.say("/league new Vale: Ashby, Brill, Corve, Dunmow")
    await bot.say("/league rules meetings 2; title none; relegation 4")
    await bot.say("/league result Ashby 1-1 Brill")
    said = await bot.text("/league team Ashby")
    assert "1 point from 1 match" in said
    assert "At 1.00 points a game" in said
    assert re.search(r"Staying up, for Ashby: [0-9.]+% if \w+ win", said)
    assert "±" not in said
    assert "Corve has not played yet" in await bot.text("/league team Corve")
    await bot.say("/league rules relegation playoff 3")
    assert "Staying up without a play-off, for Ashby" in await bot.text("/league team Ashby")


async def test_a_chart_stands_alone(bot, charts):
    await bot.say("/league load demo")
    odds = (await bot.say("/league odds")).data
    game, leader = odds["fixtures"][0], odds["teams"][0]
    await bot.say(f"/league whatif {game['home']} 4-0 {game['away']}")
    await bot.say(f"/league team {leader['name']}")
    real, supposed, team = charts
    assert real.title.startswith("Demo League")
    assert re.fullmatch(r"What if .+ 4-0 .+\?", supposed.title)
    assert "Demo League" in supposed.dateline
    assert all(odds["last_round"]["date"] in chart.dateline for chart in charts)
    points = {row.name: row.points for row in real.tables[0].rows}
    assert points[leader["name"]] == f"{leader['points']} → {leader['expected_points']:.0f}"

    size = len(odds["teams"])
    lines = drawn(real).axes[0].collections[-1].get_segments()
    edges = {place for zone in real.tables[0].zones for place in (zone.first - 1, zone.last)}
    assert {segment[0][0] for segment in lines} == edges - {0, size}
    axes = drawn(team).axes[0]
    assert list(axes.get_xticks()) == list(range(1, size + 1))
    first, last = axes.patches[0], axes.patches[-1]
    assert first.get_facecolor() != last.get_facecolor()
    assert first.get_hatch() != last.get_hatch()


async def test_a_what_ifs_chart_has_the_chances_before_and_after(bot, charts):
    await bot.say("/league load demo")
    before = {team["name"]: team["zones"] for team in (await bot.say("/league odds")).data["teams"]}
    reply = await bot.say("/league whatif Northgate win all")
    after = {team["name"]: team["zones"] for team in reply.data["teams"]}
    title = next(group for group in charts[-1].groups if group.name == "Title")
    assert "Northgate" in [row.name for row in title.rows]
    for row in title.rows:
        assert (row.before, row.after) == (before[row.name]["title"], after[row.name]["title"])
    drawn(charts[-1])
    await bot.say("/league will Northgate finish in the top 2 if they win all?")
    assert charts[-1].groups[0].name == "Top 2"


async def test_a_team_keeps_its_look_in_every_panel_of_a_trend(bot, charts):
    await bot.say("/league load demo")
    await bot.say("/league trend")
    looks = {}
    for panel, axes in zip(charts[-1].panels, drawn(charts[-1]).axes, strict=True):
        assert len({plotted.get_color() for plotted in axes.lines}) == len(panel.lines)
        for named, plotted in zip(panel.lines, axes.lines, strict=True):
            look = plotted.get_color(), plotted.get_linestyle()
            assert looks.setdefault(named.name, look) == look
    assert len(set(looks.values())) == len(looks) < sum(len(one.lines) for one in charts[-1].panels)


async def test_rounds_typed_on_one_day_change_the_odds_one_at_a_time(bot, charts):
    await bot.say("/league new Vale: Ashby, Brill, Corve, Dunmow")
    await bot.say("/league result Ashby 3-0 Brill; Corve 2-1 Dunmow")
    first = await bot.say("/league odds")
    assert "Early days" in text(first)
    await bot.say("/league result Dunmow 0-1 Ashby; Brill 0-2 Corve")
    then, now = first.data["teams"][0], (await bot.say("/league team Ashby")).data
    second = (await bot.say("/league odds")).data
    (change,) = (team["changes"]["title"] for team in second["teams"] if team["name"] == "Ashby")
    assert change == pytest.approx(now["zones"]["title"] - then["zones"]["title"], abs=0.01)
    points = (await bot.say("/league trend")).data["points"]
    assert [point["round"] for point in points] == [0, 1, 2]
    await bot.say("/league load demo")
    assert "Early days" not in await bot.text("/league odds")


async def test_a_named_league_says_that_it_knows_of_no_deductions(bot, charts):
    await bot.say(f"/league load {ALL_LEVEL}")
    assert "deductions" not in await bot.text("/league odds")
    await bot.say("/league rules preset epl")
    for question in ("odds", "table", "team Ashby", "root Ashby", "trend"):
        assert "no points deductions" in await bot.text(f"/league {question}")
    assert "英超" in await bot.text("/联赛 积分榜")
    await bot.say("/league deduct Ashby 1")
    assert "no points deductions" not in await bot.text("/league odds")


def test_a_long_figure_fits_its_cell_of_the_heat_map_and_shrinks_no_other():
    rows = [FinishRow("Crystal Palace", [0.5] * 20, ["99+", "50"] * 10, "46 → 48")] * 20
    table = FinishTable(name="", rows=rows, zones=[])
    axes = drawn(FinishChart(title="", tables=[table], points_heading="Pts → likely")).axes[0]
    long, usual = axes.texts[:2]
    assert long.get_window_extent().width < axes.get_window_extent().width / 20
    assert usual.get_fontsize() > 8
