import pytest
from scipy.stats import binom

from tests.bot.harness import cause, suggested, text


def labels(reply):
    return [button.label for row in reply.buttons for button in row]


def at_least(wins, games, p=0.5):
    return pytest.approx(binom.sf(wins - 1, games, p))


async def reply_to(bot, answer, message, **who):
    request = bot.request(text=message, replies_to=answer.buttons[0][0].action, **who)
    return await bot.dispatcher.message(request)


@pytest.mark.parametrize(
    ("question", "standing", "buttons", "suggestion"),
    [
        ("5of7", "needs 5 wins", ["Won", "Lost", "Chart"], "/promote 5of7 3-1"),
        ("7局5胜", "需要5胜", ["赢了", "输了", "图表"], "/promote 7局5胜 3胜1负"),
        ("7局5勝", "需要5勝", ["贏了", "輸了", "圖表"], "/promote 7局5勝 3勝1敗"),
    ],
)
async def test_an_answer_is_in_the_language_of_its_question(
    bot, question, standing, buttons, suggestion
):
    answer = await bot.say(f"/promote {question}")
    assert answer.data["probability"] == 29 / 128
    assert standing in text(answer)
    assert labels(answer) == buttons
    assert suggested(answer) == [suggestion]
    part_way = await bot.say(suggestion)
    assert part_way.data["probability"] == at_least(2, 3)
    assert labels(part_way) == buttons


async def test_presses_count_games_and_can_be_undone(bot):
    asked = await bot.say("/promote 5of7 60%")
    won = await bot.press(asked, "Won")
    assert (won.edits, won.toast) == (True, "Now 1–0")
    assert won.data["probability"] == at_least(4, 6, 0.6)
    lost = await bot.press(won, "Lost")
    assert lost.data["probability"] == at_least(4, 5, 0.6)
    back = await bot.press(await bot.press(lost, "Undo"), "Undo")
    assert text(back) == text(asked)
    assert "Undo" not in labels(back)


async def test_a_double_tap_counts_once(bot):
    asked = await bot.say("/promote 5of7")
    await bot.press(asked, "Won")
    assert (await bot.press(asked, "Won")).toast == "Already counted: 1–0"


async def test_only_the_asker_counts_games_but_anyone_gets_the_charts(bot):
    asked = await bot.say("/promote 5of7")
    assert "Only Ana can change" in cause(await bot.press(asked, "Won", user="Bob"))
    charts = await bot.press(asked, "Chart", user="Bob")
    assert "Charts for Ana" in text(charts)
    assert [file.name for file in charts.files] == ["strength.png", "records.png"]


@pytest.mark.parametrize(("label", "verdict"), [("Won", "promoted"), ("Lost", "not this time")])
async def test_a_decided_event_can_only_be_undone_or_pictured(bot, label, verdict):
    asked = await bot.say("/promote 5of7 4-2")
    decided = await bot.press(asked, label)
    assert verdict in text(decided)
    assert labels(decided) == ["Undo", "Chart"]
    assert [file.name for file in (await bot.press(asked, "Chart")).files] == ["day.png"]


async def test_a_draw_is_half_a_point(bot):
    drew = await bot.press(await bot.say("/promote 4.5of7"), "Drew")
    assert drew.toast == "Now 0–0 with 1 draw"
    assert drew.data["probability"] == at_least(4, 6)


async def test_each_press_uses_up_one_games_figure(bot):
    lost = await bot.press(await bot.say("/promote 2of3 70% 60% 40%"), "Lost")
    assert lost.data["probability"] == pytest.approx(0.6 * 0.4)


@pytest.mark.parametrize("question", ["2 dan 5of7", "7 rounds 5of7", "5of7 to 30k"])
async def test_buttons_and_suggestions_work_however_the_question_was_put(bot, question):
    asked = await bot.say(f"/promote {question}")
    assert (await bot.press(asked, "Won")).data["probability"] == at_least(4, 6)
    (part_way,) = suggested(asked)
    assert (await bot.say(part_way)).data["probability"] == at_least(2, 3)


@pytest.mark.parametrize(
    ("question", "headline", "buttons", "chart"),
    [
        ("10k to 1d", "10 kyu to 1 dan: about 21.9 events", [], "climb.png"),
        (
            "top 5 players 20 rounds 5",
            "Top 5 of 20 after 5 rounds: 25.0%",
            ["Won", "Lost"],
            "cut.png",
        ),
    ],
)
async def test_a_climb_and_a_cut_have_their_own_chart(bot, question, headline, buttons, chart):
    asked = await bot.say(f"/promote {question}")
    assert text(asked).startswith(headline)
    assert labels(asked) == [*buttons, "Chart"]
    assert [file.name for file in (await bot.press(asked, "Chart")).files] == [chart]


async def test_a_field_comes_with_its_chart(bot):
    asked = await bot.say("/promote 5of7 players 100 adjacent")
    assert asked.data["passed_mean"] == pytest.approx(100 * 29 / 128, abs=1)
    assert [file.name for file in asked.files] == ["field.png"]


async def test_a_number_that_hardly_varies_has_no_range_and_no_chart(bot):
    asked = await bot.say("/promote 5of7 players 100")
    assert "about 23 move up, much the same every time" in text(asked)
    assert "±" not in text(asked)
    assert not asked.files


@pytest.mark.parametrize(
    ("message", "standing"),
    [
        ("won", "3–1 so far"),
        ("3-1", "3–1 so far"),
        ("又赢了", "目前3胜1负"),
        ("又贏了", "目前3勝1敗"),
    ],
)
async def test_a_reply_follows_up_on_the_question_and_its_presses(bot, message, standing):
    pressed = await bot.press(await bot.say("/promote 5of7 60% 2-0"), "Lost")
    followed = await reply_to(bot, pressed, message)
    assert standing in text(followed)
    assert followed.data["probability"] == at_least(2, 3, 0.6)


async def test_the_traditional_buttons_can_be_typed_as_replies(bot):
    asked = await bot.say("/promote 7輪4.5分 1勝1敗", locale="zh-TW")
    assert labels(asked) == ["贏了", "輸了", "和局", "圖表"]
    for label, record in {"贏了": "2勝1敗", "輸了": "2勝2敗", "和局": "2勝2敗1和"}.items():
        assert f"目前{record}，" in text(await reply_to(bot, asked, label, locale="zh-TW"))


async def test_another_parents_reply_is_about_their_own_child(bot):
    asked = await bot.say("/promote 5of7 90% 3-0")
    followed = await reply_to(bot, asked, "lost", user="Bob")
    assert "Asked by Bob: 0–1 so far" in text(followed)
    assert followed.data["probability"] == at_least(5, 6)


async def test_cheers_get_no_answer_but_a_muddled_question_does(bot):
    asked = await bot.say("/promote 5of7")
    for cheer in ("thanks", "good luck!", "666", "加油", "謝謝"):
        assert await reply_to(bot, asked, cheer) is None
    assert "That record has 9 games" in cause(await reply_to(bot, asked, "5-4"))


@pytest.mark.parametrize(
    ("question", "why", "offers"),
    [
        ("5of7 on tiebreak", "I did not understand “tiebreak”", ["5of7"]),
        ("5of7 60", "What does “60” stand for?", ["5of7 60%", "5of7 players 60"]),
        ("5of7 4of7", "I see both “5of7” and “4of7”", ["5of7", "4of7"]),
        ("7of5", "Nobody can win 7 of 5 games", ["5of7"]),
        ("7of5 140%", "“140%” does not work as a chance", ["5of7 60%"]),
        ("3 dan", "3 dan is not on the ladder", ["3 dan 5of7"]),
        ("5of7 tries 101", "the limit of 100", ["5of7 tries 3"]),
        ("5局7胜", "是不是写反了", ["7局5胜"]),
        ("25级", "规则表里没有25级", ["25级 7局5胜"]),
        ("5局7勝", "是不是寫反了", ["7局5勝"]),
        ("7局5勝2敗", "是規則，還是目前的戰績", ["7局5勝 0勝2敗", "7局5勝 5勝2敗"]),
    ],
)
async def test_a_refusal_says_why_and_offers_questions_that_work(bot, question, why, offers):
    refusal = await bot.say(f"/promote {question}")
    assert why in cause(refusal)
    assert suggested(refusal) == [f"/promote {offer}" for offer in offers]
    for command in suggested(refusal):
        assert "probability" in (await bot.say(command)).data


async def test_a_typed_follow_up_and_every_card_share_one_record(bot):
    older = await bot.say("/promote 5of7 1-0")
    newer = await reply_to(bot, older, "lost")
    assert (await bot.press(older, "Won")).toast == "Now 2–1"
    assert (await bot.press(older, "Won")).toast == "Already counted: 2–1"
    newest = await bot.press(newer, "Won")
    assert newest.toast == "Now 3–1"
    for record in ("2–1", "1–1", "1–0"):
        newest = await bot.press(newest, "Undo")
        assert newest.toast == f"Now {record}"
