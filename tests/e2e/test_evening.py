"""A game master (user 1) and four players get through an evening."""

import asyncio
import csv
import io
import re

from tests.standins.base import eventually
from tests.standins.process import serving
from tests.standins.telegram import account


async def roll_secretly(platform, user):
    before = len(platform.seen)
    await platform.say("/secret d1000000 ambush", user=user, patience=0.1)
    notice = await eventually(
        lambda: next((seen for seen in platform.seen[before:] if seen.buttons), None)
    )
    assert notice.audience is None
    assert "ambush" not in notice.text
    return notice, [seen for seen in platform.seen[before:] if seen is not notice]


def total_in(seen):
    return re.search(r"= ([0-9,]+)", seen.text)[1]


async def test_an_evening(tmp_path, platform):
    say, press = platform.say, platform.press
    async with serving(tmp_path, platform) as bot:
        await say("/session start")
        await say("/macro chat save fireball 8d6 # fire")
        for user in range(2, 6):
            await say(f"/macro save sword attack +{user} dmg 1d8+3", user=user)
            await say("/init join 1d20+3", user=user)
        fight = await say("/init add Goblin 1d20+2 x4")
        turns = await asyncio.gather(press(fight, "Next", user=2), press(fight, "Next", user=3))
        turn = next(seen for seen in turns if seen.buttons)
        for user in range(2, 6):
            assert (
                f"attack +{user} adv ac 13" in (await say("/roll sword adv ac 13", user=user)).text
            )
        notice, (private,) = await roll_secretly(platform, 2)
        await roll_secretly(platform, 4)  # never revealed
        assert private.audience == 2
        macros = await say("/macro export", user=2)
        await bot.kill()
        first_log = bot.log
    assert sum("Round 1" in seen.text for seen in platform.seen) == 1

    async with serving(tmp_path, platform) as bot:
        for _ in range(8):
            turn = await press(turn, "Next", user=5)
        assert "Round 2" in turn.text
        assert "Only User2" in (await press(notice, "Peek", user=3)).text
        peek = await press(notice, "Peek", user=1)
        assert (peek.audience, total_in(peek)) == (1, total_in(private))
        assert not any("ambush" in seen.text for seen in platform.seen if seen.audience is None)
        revealed = await press(notice, "Reveal", user=2)
        assert (revealed.audience, total_in(revealed)) == (None, total_in(private))

        assert (
            "Imported 1 macro"
            in (await say("/macro import", user=6, file=next(iter(macros.files.items())))).text
        )
        tray = await press(await say("/tray", user=3), "d8", user=3)
        assert "rolls 1d8" in (await press(tray, "Roll", user=3)).text
        assert "fire, 8d6" in (await say("/roll fireball", user=5)).text
        await say("/init end")
        assert "Only User1" in (await say("/session end", user=2)).text
        assert "15 rolls" in (await say("/session end")).text
        luck = await say("/luck")
        assert luck.files
        assert all(f"User{user}" in luck.text for user in range(1, 6))
        export = (await say("/session export")).files["session.csv"]
    rows = list(csv.DictReader(io.StringIO(export.decode("utf-8-sig"))))
    assert len(rows) == 15
    assert [row["player"] for row in rows if row["label"] == "ambush"] == ["User2"]
    assert "ambush" not in first_log + bot.log
    assert not platform.refusals


async def test_a_secret_on_telegram_falls_back_to_private_routes_only(tmp_path, telegram):
    telegram.ephemeral_messages = False
    async with serving(tmp_path, telegram):
        notice, others = await roll_secretly(telegram, 2)  # who has never opened a private chat
        assert others == []
        assert "ambush" in (await telegram.press(notice, "Peek", user=2)).text
        await telegram.say("/start", user=2, private=True)
        _, (direct,) = await roll_secretly(telegram, 2)
        assert direct.message["chat"]["id"] == 2
    assert all(seen.audience == 2 for seen in telegram.seen if "ambush" in seen.text)


async def test_inline_mode_shows_only_odds_and_rolls_once_when_sent(tmp_path, telegram):
    async with serving(tmp_path, telegram):
        unfinished = await telegram.inline("2d6+")
        assert unfinished.raw["results"] == []
        assert "missing after “+”" in unfinished.text
        offer = (await telegram.inline("9d1000")).raw
        assert (str(offer["cache_time"]), str(offer["is_personal"]).lower()) == ("0", "true")
        (result,) = offer["results"]
        assert result["description"].startswith("Average 4504.5")
        assert "=" not in result["input_message_content"]["message_text"]

        chosen = {
            "result_id": result["id"],
            "from": account(1),
            "query": "9d1000",
            "inline_message_id": "sent",
        }
        rolled = await telegram.caused_by(
            ["sent"], lambda: telegram.deliver(chosen_inline_result=chosen)
        )
        rolled.buttons = {"Roll": result["reply_markup"]["inline_keyboard"][0][0]["callback_data"]}
        assert rolled.text.startswith("User1 rolls 9d1000: [")
        assert (await telegram.press(rolled, "Roll", user=2)).text == rolled.text
        rolled.raw["inline_message_id"] = "sent again"
        assert (await telegram.press(rolled, "Roll")).text != rolled.text
    assert not telegram.refusals
