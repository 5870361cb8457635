import datetime as dt
from dataclasses import replace

import pytest

from bot.chat.translator import IN_ENGLISH
from bot.features.promotion.wording import charts
from bot.features.promotion.wording.charts import day
from core.promotion.answers import chart_figures
from core.promotion.event import RoundResult
from core.promotion.ladder import SHANGHAI
from core.promotion.planning import plan
from grammar.promotion.parser import parse_promotion


def caption(question, name="Emma", **more):
    planned = plan(replace(parse_promotion(question), **more), SHANGHAI)
    return charts.Caption(name, planned, dt.date(2027, 1, 15))


@pytest.mark.parametrize(
    ("question", "files"),
    [
        ("5of7 3-1", ["day.png", "strength.png", "records.png"]),
        ("2of3 70% 60% 1-0", ["day.png", "strength.png", "records.png"]),
        ("5of7 0-3", ["day.png"]),
        ("top 3 players 10 rounds 4 2-1", ["day.png", "cut.png"]),
    ],
)
async def test_the_childs_day_comes_first(bot, question, files):
    drawn = await bot.press(await bot.say(f"/promote {question}"), "Chart")
    assert [file.name for file in drawn.files] == files


def test_a_chart_names_the_question_any_what_if_and_the_date():
    assert caption("2k 3-1").title(IN_ENGLISH) == "2 kyu to 1 kyu, 5 wins in 7 games"
    assert caption("2k 3-1").dateline(IN_ENGLISH) == "Emma · 3–1 · 2027-01-15"
    what_if = caption("2k 3-1", "Alexandra Montgomery", suppose=(RoundResult.LOSS,))
    assert what_if.dateline(IN_ENGLISH) == "Alexandra… · if it gets to 3–2 · 2027-01-15"


@pytest.mark.parametrize(
    ("question", "label"),
    [("5of7", "22.7%\nif games are even"), ("5of7 60%", "42.0%\nat this strength")],
)
def test_marks_say_what_they_are(question, label):
    asked = caption(question)
    figures = chart_figures(asked.plan.event)
    assert charts.curve(asked, figures, IN_ENGLISH).mark[2] == label
    assert charts.records(asked, figures, IN_ENGLISH).mark_meaning.startswith("Now.")


async def test_a_named_childs_day_holds_every_report(bot, monkeypatch):
    drawn = []

    def noting(*arguments):
        drawn.append(day(*arguments))
        return drawn[-1]

    monkeypatch.setattr(charts, "day", noting)
    await bot.say("/child add Emma 2k")
    await bot.say("/promote Emma 2-1")
    card = await bot.press(await bot.say("/promote Emma won"), "Lost")
    await bot.press(card, "Chart")
    assert drawn[0].dateline == "Emma · 3–2 · 2027-01-15"
    assert [point.label for point in drawn[0].points] == ["Start", "3\n2–1", "4\nWon", "5\nLost"]
