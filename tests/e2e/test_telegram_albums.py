"""Several files sent together, which arrive as a message each."""

import asyncio

from tests.standins.base import eventually
from tests.standins.process import serving
from tests.standins.telegram import Telegram

FILES = [
    ("august.csv", b"Date,Home,Away,Score\n2024-08-10,Reds,Blues,2-1\n"),
    ("september.csv", b"Date,Home,Away,Score\n2024-09-14,Blues,Greens,0-0\n"),
    ("october.csv", b"Date,Home,Away,Score\n2024-10-12,Golds,Reds,1-3\n"),
]
ALL_READ = "From the album I read: august.csv, september.csv, october.csv."


async def teams(telegram, **how):
    table = (await telegram.say("/league table", **how)).text
    return [team for team in ("Reds", "Blues", "Greens", "Golds") if team in table]


async def test_a_caption_on_any_file_is_the_command_for_them_all(tmp_path):
    async with Telegram(privacy_mode=False) as telegram, serving(tmp_path, telegram):
        for chat, captioned in ((-1, [0]), (-2, [2]), (3, [1]), (4, [0, 1, 2])):
            album = telegram.compose_album("this autumn", FILES, chat=chat)
            for place in captioned:
                album[place]["caption"] = "/league load"
            assert ALL_READ in (await telegram.send_album(album)).text
            assert len(await teams(telegram, chat=chat)) == 4
    assert len(telegram.seen) == 8


async def test_a_reply_to_one_file_takes_its_whole_album(tmp_path, telegram):
    async with serving(tmp_path, telegram):
        album = telegram.compose_album("", FILES, private=True)
        assert (await telegram.send_album(album)).text.startswith("To use this file, reply to it")
        loaded = await telegram.say("/league load", private=True, reply_to_message=album[1])
        assert ALL_READ in loaded.text
        assert len(await teams(telegram, private=True)) == 4
        roll = await telegram.say("/roll d20", private=True, reply_to_message=album[1])
        assert "album" not in roll.text
        refusal = await telegram.say("/macro import", private=True, reply_to_message=album[1])
        assert refusal.text == "Too many files at once: the limit is 1."
    assert len(telegram.seen) == 5


async def test_a_question_sent_straight_after_an_album_sees_it(tmp_path, telegram):
    for part in telegram.compose_album("/league load", FILES, private=True):
        await telegram.deliver(message=part)
    async with serving(tmp_path, telegram):
        assert len(await teams(telegram, private=True)) == 4


async def test_files_that_privacy_mode_withholds_are_not_lost_in_silence(tmp_path, telegram):
    async with serving(tmp_path, telegram):
        album = telegram.compose_album("/league@Odds_Bot load", FILES)
        loaded = await telegram.send_album(album)
        assert "From the album I read only october.csv" in loaded.text
        added = await telegram.say("/league add", reply_to_message=album[0])
        assert "From the album I read only august.csv" in added.text
        assert await teams(telegram) == ["Reds", "Blues", "Golds"]


async def test_different_commands_in_one_album_each_get_their_own_file(tmp_path, telegram):
    async with serving(tmp_path, telegram):
        files = [FILES[0], ("macros.txt", b"axe = 1d12")]
        album = telegram.compose_album("/macro import", files, private=True)
        album[0]["caption"] = "/league load"
        await telegram.send_album(album)
        await eventually(lambda: len(telegram.seen) == 2)
        assert "Imported 1 macro." in telegram.seen[1].text
        assert await teams(telegram, private=True) == ["Reds", "Blues"]


async def test_an_album_that_is_delivered_again_is_answered_once(tmp_path, telegram):
    async with serving(tmp_path, telegram):
        album = telegram.compose_album("/league load", FILES, private=True)
        await telegram.send_album(album)
        for part in album[:2]:
            await telegram.deliver(message=part)
        await asyncio.sleep(0.2)
    (answer,) = telegram.seen
    assert ALL_READ in answer.text
