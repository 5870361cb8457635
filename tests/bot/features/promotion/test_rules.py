"""Streaks, windows, tiers, places, what-ifs and the further questions, as a parent meets them."""

import re

import pytest

from bot.chat.reply import Table
from tests.bot.harness import cause, suggested, text

LADDER = "1-4d top 20% rounds 7; 1-2k 3 in a row within 7 games; 3-9k 3, 4 or 5 of 5"


def labels(reply):
    return [button.label for row in reply.buttons for button in row]


def rows(reply):
    (table,) = (block for block in reply.blocks if isinstance(block, Table))
    return table.rows


async def pressed(bot, reply, *buttons):
    for label in buttons:
        reply = await bot.press(reply, label)
    return reply


@pytest.mark.parametrize(
    ("question", "probability"),
    [
        ("3 in a row within 7 games", 47 / 128),
        ("9 of any 12 within 20 games", 0.19872760772705078),
        ("6 in a row or 9 of any 12 within 20 games 55%", 0.358666439550772),
    ],
)
async def test_a_streak_or_a_window_is_named_and_exact(bot, question, probability):
    answer = await bot.say(f"/promote {question}")
    assert answer.data["probability"] == pytest.approx(probability, rel=1e-12)
    assert answer.data["method"] == "exact"
    assert text(answer).startswith(question.removesuffix(" 55%"))


async def test_buttons_keep_the_order_of_the_games(bot):
    asked = await bot.say("/promote 3 in a row within 5 games")
    on_a_run = await pressed(bot, asked, "Lost", "Won", "Won")
    assert on_a_run.data["probability"] == 0.5
    broken = await pressed(bot, on_a_run, "Undo", "Lost")
    assert broken.data["probability"] == 0
    assert "Won" not in labels(broken)
    assert "promoted" in text(await pressed(bot, broken, "Undo", "Won", "Won"))


async def test_an_order_that_matters_is_asked_for_game_by_game(bot):
    asked = await bot.say("/promote 3 in a row within 7 games 2-2 50%")
    assert "the order matters. How did game 1 go?" in cause(asked)
    third = await pressed(bot, asked, "Lost", "Won")
    assert "How did game 3 go?" in text(third)
    answer = await pressed(bot, third, "Lost")
    assert "2–2 so far" in text(answer)
    assert answer.data["probability"] == 0.25


@pytest.mark.parametrize("order", ["LLWW", "负负胜胜"])
async def test_the_order_can_be_typed_in_reply(bot, order):
    asked = await bot.say("/promote 3 in a row within 7 games 2-2")
    reply = bot.request(text=order, replies_to=asked.buttons[0][0].action)
    assert (await bot.dispatcher.message(reply)).data["probability"] == 0.5


async def test_a_streak_has_no_chart_by_record(bot):
    charts = await bot.press(await bot.say("/promote 3 in a row within 7 games"), "Chart")
    names = [file.name for file in charts.files]
    assert "strength.png" in names
    assert "records.png" not in names


async def test_tiers_are_played_to_the_end(bot):
    asked = await bot.say("/promote 3, 4 or 5 of 5")
    assert asked.data["tiers"] == [[3, 0.5], [4, 0.1875], [5, 0.03125]]
    through = await pressed(bot, asked, "Won", "Won", "Won")
    assert through.data["tiers"] == [[3, 1], [4, 0.75], [5, 0.25]]
    assert "already enough" in text(through)
    assert "the tier of 4 wins" in text(await pressed(bot, through, "Won", "Lost"))


async def test_an_event_by_place_is_followed_but_never_declared(bot):
    asked = await bot.say("/promote top 10 players 64 rounds 7 4-1")
    assert [score for score, _ in rows(asked)] == ["6 wins", "5 wins", "4 wins"]
    shown = [int(re.sub(r"\D", "", chance)) for _, chance in rows(asked)]
    assert shown == sorted(shown, reverse=True)
    finished = await pressed(bot, asked, "Won", "Won")
    assert finished.data["probability"] > asked.data["probability"]
    assert "standings will tell" in text(finished)
    assert "Won" not in labels(finished)


async def test_a_ladder_holds_every_kind_of_rule(bot):
    saved = await bot.say(f"/ladder {LADDER}")
    rungs = [(rung["wins"], rung["games"], rung["probability"]) for rung in saved.data["ladder"]]
    assert rungs == [(None, 7, 0.2), (None, 7, 47 / 128), (3, 5, 0.5)]
    assert suggested(await bot.say("/ladder")) == [f"/ladder {LADDER}"]
    by_place = await bot.say("/promote 2 dan players 40")
    assert text(by_place).startswith("2 dan to 3 dan, top 8 of 40 after 7 rounds: 20.0%")
    assert (await bot.press(by_place, "Won")).data["probability"] > 0.25
    streak = await pressed(bot, await bot.say("/promote 1k"), "Won", "Lost")
    assert streak.data["probability"] == 8 / 32
    assert (await bot.say("/promote 5k")).data["tiers"][-1] == [5, 1 / 32]
    assert "one more rank" in await bot.text("/promote 5k to 2d")
    assert (await bot.say("/promote 5k to 2d 60%")).data["method"] == "simulated"


async def test_a_what_if_announces_nothing_and_is_not_kept(bot):
    asked = await bot.say("/promote 5of7 4-1 if next W")
    assert (asked.data["probability"], asked.data["probability_now"]) == (1, 0.75)
    assert "if the next game is won: 100%" in text(asked)
    assert "As things stand, at 4–1, the chance is 75.0%" in text(asked)
    assert "🎉" not in text(asked)
    lost = await bot.press(asked, "Lost")
    assert (lost.toast, lost.data["probability"]) == ("Now 4–2", 0.5)
    assert "if the next" not in text(lost)


@pytest.mark.parametrize(
    ("question", "opening", "data"),
    [
        (
            "5of7 2-2 chance to fail",
            "The chance of not moving up: 87.5%",
            {"probability": 0.125, "probability_of_failing": 0.875},
        ),
        ("5of7 failed 4 times", "That is normal: 35.8%", {"probability": 29 / 128}),
        ("5of7 90% failed 2 times", "That is unusual: only 0.1%", {}),
        ("5of7 how many tries", "It takes 4.4 tries", {"expected_events": 128 / 29}),
        ("5of7 or 6of9", "6 wins in 9 games is easier: 25.4%", {"other_probability": 65 / 256}),
        ("2of3 or 3of5", "Neither is easier", {}),
        ("5of7 12 pupils", "Of 12 pupils about 2.7 pass, usually 1–5", {"passed_mean": 2.71875}),
    ],
)
async def test_a_further_question_is_answered_first(bot, question, opening, data):
    answer = await bot.say(f"/promote {question}")
    assert text(answer).startswith(opening)
    assert {key: answer.data[key] for key in data} == pytest.approx(data)
    assert answer.data["method"] == "exact"
