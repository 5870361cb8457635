"""Commands as Discord's app really sends them."""

from pathlib import Path

import pytest

from bot.features.registry import COMMANDS
from tests.standins.discord_app import CannotSend, Pick, commands_in, paste_line, sendable
from tests.standins.in_process import connected

SHEET = (
    "results.csv",
    (Path(__file__).parents[1] / "bot/features/league/samples/results.csv").read_bytes(),
)


async def test_subcommands_keep_their_text_flags_and_files(tmp_path, discord):
    say = discord.say
    async with connected(tmp_path, discord):
        with pytest.raises(CannotSend):
            await say("/league")
        assert "Teams: 12" in (await say("/league load demo")).text
        assert "Saltmarsh" in (await say("/league edit deduct Saltmarsh 8")).text
        assert "Northgate" in (await say("/league ask 积分榜")).text
        assert "results: 4" in (await say("/league load-file", file=SHEET)).text
        more = {
            "file": ("a.txt", b"Reds v Oaks"),
            "file2": ("b.txt", b"Elms v Reds"),
            "text": "Firs v Reds",
        }
        await discord.send(Pick(("league", "load-file"), more))
        table = (await say("/league table")).text
        assert all(team in table for team in ("Oaks", "Elms", "Firs"))

        await say("/macro chat save fireball 8d6")
        await say("/macro save chat frost 2d6")
        assert "admins" in (await say("/macro chat delete frost", user=2)).text
        exported = await say("/macro chat export", user=2)
        (file,) = exported.files.items()
        assert "Imported 2 macros" in (await say("/macro chat import", file=file, channel=9)).text
        assert "This chat's macros" in (await say("/macro list", channel=9)).text
        await say("/session start The old mill")
        assert "The old mill" in (await say("/session status")).text

        assert await discord.complete("/league load e") == ["e", "epl"]
        assert await discord.complete("/league edit remove Oa") == ["Oa", "Oaks"]
        assert await discord.complete("/league ask team Oa") == ["team Oa", "team Oaks"]
        assert sorted(await discord.complete("/macro chat delete")) == ["fireball", "frost"]
        assert await discord.complete("/init add") == ["Goblin +2 hp 7 ac 15 x4"]
    assert not discord.refusals


async def test_an_app_that_still_holds_the_menu_without_subcommands(tmp_path, discord):
    async def send(name, kind=2, **values):
        return await discord.send(Pick((name,), values), kind=kind)

    async with connected(tmp_path, discord):
        assert "results: 4" in (await send("league", text="load", file=SHEET)).text
        assert "Reds" in (await send("league")).text
        assert "Saved" in (await send("macro", text="chat save fireball 8d6")).text
        offered = await send("league", kind=4, text="ta")
        assert [choice["value"] for choice in offered.raw["choices"]] == ["ta", "table"]
    assert not discord.refusals


async def test_a_roll_whose_pasted_dice_were_dropped_says_so(tmp_path, discord):
    async with connected(tmp_path, discord):
        for command in ("/roll", "/secret", "/init join"):
            bare = await discord.paste(f"{command} 8d6")
            assert "No dice came with that, so I rolled a d20" in bare.text
            ((suggestion, _),) = commands_in(bare.raw["content"])
            chosen = await discord.paste(suggestion)
            assert "1d20+3" in chosen.text
            assert "No dice" not in chosen.text


@pytest.mark.parametrize("language", ["en-US", "zh-CN", "zh-TW"])
async def test_every_command_in_help_can_be_tapped_or_pasted(tmp_path, discord, language):
    async with connected(tmp_path, discord):
        topics = [topic.names[0] for command in COMMANDS for topic in command.topics]
        names = [command.name for command in COMMANDS.listed_on("discord")]
        pages = [
            await discord.say(f"/help {name}", language=language) for name in ("", *names, *topics)
        ]
    ids = {command["name"]: command["id"] for command in discord.commands}
    for name, page in zip(("", *names, *topics), pages, strict=True):
        assert not page.files, f"/help {name} does not fit in a message"
        content = page.raw["content"]
        if name in names:
            content = content.partition("\n")[2]  # its heading lists names
        for line, command_id in commands_in(content):
            path = tuple(line.removeprefix("/").split())
            if command_id:
                assert path in sendable(discord.commands)
                assert command_id == ids[path[0]]
            else:
                pick = paste_line(discord.commands, line)
                assert line == f"/{' '.join(pick.path)} text:{pick.values['text']}"


async def test_a_newcomer_gets_by_on_suggestions_alone(tmp_path, discord):
    async def follow(seen):
        line, _ = commands_in(seen.raw["content"])[0]
        return await discord.paste(line)

    async with connected(tmp_path, discord):
        loaded = await follow(await discord.say("/league table"))
        assert "Title" in (await follow(loaded)).text
        deducted = await follow(await discord.say("/league edit deduct Saltmarch 8"))
        assert deducted.audience is None
        assert "8 points" in deducted.text
        assert "fire, 8d6" in (await follow(await discord.say("/roll 8 d6 fire"))).text
