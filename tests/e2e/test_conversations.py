"""One set of conversations, through every adapter."""

import re
from pathlib import Path

PNG = b"\x89PNG"


def only_file(seen):
    (content,) = seen.files.values()
    return content


async def test_a_player_rolls_and_looks_at_the_odds(chat):
    roll = await chat.say("/roll 2d20kh1+5 stealth")
    dropped = int(re.search(r"~~(\d+)~~", roll.text)[1])
    total = int(re.search(r"= (\d+)", roll.text)[1])
    assert roll.text.startswith("User1 rolls stealth, 2d20kh1+5: [")
    assert dropped <= total - 5
    assert f"{total} or more: {int(100.5 - (total - 6) ** 2 / 4)}%" in roll.text or total == 7
    assert "average 18.8 · exact" in roll.text

    again = await chat.press(roll, "Again", user=2)
    assert again.text.startswith("User2 rolls stealth, 2d20kh1+5")
    odds = await chat.press(again, "Odds")
    assert only_file(odds).startswith(PNG)
    assert f"Rolled: {re.search('= ([0-9]+)', again.text)[1]}" in odds.text

    odds = await chat.say("/odds 2d6>=10")
    assert "16.67% (1/6)" in odds.text
    landed = await chat.press(odds, "Roll")
    assert re.search("✅ success|❌ failure", landed.text)
    assert only_file(landed).startswith(PNG)
    assert re.search(r"7 +16.67% +58.33% +58.33%", (await chat.press(landed, "Table")).text)
    table = await chat.press(await chat.say("/odds 100d6"), "Table")
    assert len(only_file(table).splitlines()) == 502

    mistake = await chat.say("/r 8 d6 fire")
    assert re.search(r"/roll\S* (text:)?8d6 # fire", mistake.text)
    assert "rolls fire, 8d6" in (await chat.press(mistake, "/roll 8d6 # fire")).text
    assert "Chinese" in (await chat.say("/help language")).text

    label = "<b>&amp; **x** _y_ ~~z~~ `q` [a](http://b) @everyone <@1> /start \\"
    assert f"{label}, 5d6 < 3" in (await chat.say(f"/roll 5d6<3 # {label}")).text
    huge = await chat.say("/roll 10#1000d1000000kh500 # " + "长" * 900)
    assert len(re.findall(r"= \d{3},\d{3},\d{3}", huge.text)) == 10
    many = await chat.say("/roll 50#6d20kh3")
    assert len(re.findall(r"= \d+", many.text)) == 50


async def test_a_parent_follows_a_child(chat):
    card = await chat.say("/promote 5of7")
    assert card.text.startswith(
        "5 wins in 7 games: 22.7% (29/128, about one child in four or five)\nAsked by User1"
    )
    assert "Only User1" in (await chat.press(card, "Won", user=2)).text
    for label in ("Won", "Won", "Lost", "Lost", "Undo", "Won"):
        card = await chat.press(card, label)
    assert "50.0%" in card.text
    assert "3–1 so far" in card.text
    for label in ("Won", "Won"):
        card = await chat.press(card, label)
    assert "Congratulations" in card.text
    assert list(card.buttons) == ["Undo", "Chart"]

    assert "每盘胜率60%" in (await chat.say("/promote 7局5胜 六成")).text
    assert "中文" in (await chat.say("/language zh")).text
    assert "7盘5胜：22.7%" in (await chat.say("/promote 5of7", user=2)).text
    await chat.say("/language auto")
    assert "Saved" in (await chat.say("/ladder 1-9k 2of3")).text
    assert "own ladder" in (await chat.say("/promote 5k", user=2)).text
    field = await chat.say("/promote 5of7 players 100 spread 200 adjacent")
    assert "10,000 events" in field.text
    assert only_file(field).startswith(PNG)


async def test_a_parent_is_led_by_buttons(chat):
    card = await chat.say("/promote")
    for label in ("2 kyu", "3", "1", "60%", "Won"):
        card = await chat.press(card, label)
    assert card.text.startswith("2 kyu to 1 kyu, 5 wins in 7 games: 84.0%")


async def test_an_organiser_projects_a_league(chat):
    sheet = (Path(__file__).parents[1] / "bot/features/league/samples/results.csv").read_bytes()
    assert "results: 4" in (await chat.say("/league load", file=("results.csv", sheet))).text
    odds = await chat.say("/league odds", user=2)
    assert re.search(r"Title: .*Atlético Mill \d+\.\d%.* out", odds.text)
    assert only_file(odds).startswith(PNG)
    assert (
        "→ clinched" in (await chat.say("/league whatif Reds 1-0 Grun Weiss; Blues beat Mill")).text
    )
    assert (
        "limit is 5 MB" in (await chat.say("/league load", file=("big.csv", bytes(6_000_000)))).text
    )

    games = "; ".join(f"<b>Team_{n}* 1-0 @team_{n + 32}" for n in range(32))
    assert "Teams: 64" in (await chat.say(f"/league load {games}")).text
    assert "<b>Team_31*" in (await chat.say("/league table")).text
