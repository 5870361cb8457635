import re
from dataclasses import replace

import pytest

from bot.adapters.discord import payloads
from bot.adapters.discord.menu import Menu
from bot.chat.command import Command, Commands, MenuGroup, Subcommand, TextNeed
from bot.features.registry import COMMANDS
from bot.locales.languages import LANGUAGES
from tests import catalogue
from tests.bot.harness import text
from tests.standins.base import Refuse
from tests.standins.discord_app import paste_line, sendable
from tests.standins.discord_menu import as_stored, check_menu, everything_in

MENU = Menu(COMMANDS)
LEAGUE = COMMANDS.find("league")


def uploaded(*commands):
    return payloads.slash_commands(Menu(Commands(commands)).entries)


def options_by_line(*commands):
    """A required option has a star."""
    return {
        " ".join(path): [
            f"{option['name']}*" if option["required"] else option["name"] for option in options
        ]
        for path, options in sendable(uploaded(*commands)).items()
    }


def subcommand(name, **options):
    return Subcommand(name, "x" * 60, LEAGUE.run, **options)


def league_with(*subcommands):
    return replace(LEAGUE, subcommands=(*LEAGUE.subcommands, *subcommands))


def test_the_menu_keeps_all_of_discords_limits_in_every_language():
    commands = uploaded(*COMMANDS)
    check_menu(commands)
    locales = {locale for language in LANGUAGES for locale in language.discord_locales}
    for node in (node for command in commands for node in everything_in(command)):
        # Discord does not fall back from one script on the other.
        assert node["description_localizations"].keys() == locales
        assert node["description"] not in node["description_localizations"].values()


def test_league_has_room_for_another_group():
    group = MenuGroup("other", "the rest")
    rare = [subcommand(f"seldom{number}", group=group) for number in range(10)]
    check_menu(uploaded(league_with(*rare)))


@pytest.mark.parametrize(
    ("added", "broken"),
    [
        ([subcommand(f"more{number}") for number in range(20)], r"league has \d+ options"),
        ([subcommand("Loud")], "name Loud"),
        ([subcommand("edit")], "a name is repeated"),
        ([subcommand("ask")], "a name is repeated"),
        ([subcommand("wordy", argument="x" * 101)], "description of text"),
        ([subcommand("long", max_length=6001)], "max_length"),
        (
            [
                subcommand(
                    f"more{number}", group=MenuGroup(f"g{number % 2}", "x"), argument="x" * 100
                )
                for number in range(50)
            ],
            r"league has \d+ characters",
        ),
    ],
)
def test_a_declaration_that_breaks_a_limit_is_noticed(added, broken):
    with pytest.raises(Refuse, match=broken):
        check_menu(uploaded(league_with(*added)))


def test_no_command_has_several_optional_options_and_nothing_required():
    for line, options in options_by_line(*COMMANDS).items():
        assert len(options) <= 1 or options[0].endswith("*"), line


def test_the_menu_follows_from_the_declarations():
    subcommands = (
        subcommand("paint"),
        subcommand("count", text=TextNeed.NONE),
        subcommand("burn", text=TextNeed.REQUIRED, group=MenuGroup("end", "for good")),
        subcommand("copy", text=TextNeed.NONE, uploads=1),
        subcommand("plan", text=TextNeed.REQUIRED, uploads=2),
    )
    assert options_by_line(Command("fence", "A fence", LEAGUE.run, subcommands=subcommands)) == {
        "fence paint": ["text"],
        "fence count": [],
        "fence end burn": ["text*"],
        "fence copy": ["file*"],
        "fence plan": ["text*"],
        "fence plan-file": ["file*", "file2", "text"],
        "fence ask": ["text"],  # left empty, it is the command alone
    }


def test_the_everyday_subcommands_of_league_are_in_no_group():
    everyday = {"load", "load-file", "table", "odds", "team", "match", "whatif", "result", "ask"}
    assert {f"league {name}" for name in everyday} <= options_by_line(LEAGUE).keys()


async def test_a_default_subcommand_does_what_its_command_does_alone(bot):
    for line in ("/league load demo", "/macro save a d6", "/init join 3", "/session start"):
        await bot.say(line)
    for command in COMMANDS:
        for default in (found for found in command.subcommands if found.is_default):
            alone = await bot.say(f"/{command.name}")
            assert text(alone) == await bot.text(f"/{command.name} {default.name}")


@pytest.mark.parametrize(
    ("line", "suggested"),
    [
        ("/roll", "/roll"),
        ("/r 8d6 # a: b", "/r text:8d6 # a: b"),
        ("/升级 7局5胜", "/promote text:7局5胜"),
        ("/league", "/league table"),
        ("/league 球队 Arsenal", "/league team text:Arsenal"),
        ("/league deduct Everton 8", "/league edit deduct text:Everton 8"),
        ("/league load demo", "/league load text:demo"),
        ("/league add", "/league add-file"),
        ("/league Arsenal", "/league ask text:Arsenal"),
        ("/league undo now", "/league ask text:undo now"),
        ("/macro rm --chat axe", "/macro chat delete text:axe"),
        ("/macro chat", "/macro chat list"),
        ("/start", "/start"),
    ],
)
def test_a_suggestion_is_spelled_as_the_menu_has_it(line, suggested):
    assert MENU.suggestion(line).text == suggested


def meaning(name, typed):
    command = COMMANDS.find(name)
    return command.name, *command.split(typed)


@pytest.mark.parametrize("language", catalogue.TRANSLATED, ids=lambda language: language.code)
def test_every_command_in_a_message_means_the_same_when_pasted(language):
    messages = [f"{message.id} {message.string}" for message in catalogue.read(language)]
    lines = {line for message in messages for line in re.findall("`(/[^`{]+)[`{]", message)}
    commands = uploaded(*COMMANDS)
    only_named = {"/child remove", "/char delete", "/macro delete", "/league result"}
    without_their_team = {"/league remove", "/league restore ", "/league withdraw "}
    for line in lines - only_named - without_their_team:
        suggestion = MENU.suggestion(line).text
        needs_file = suggestion.endswith(("-file", "import"))
        pick = paste_line(commands, suggestion, ("a.csv", b"") if needs_file else None)
        arrived = f"{MENU.words_of(pick.path)} {pick.values.get('text', '')}".strip()
        typed = COMMANDS.split(line)
        assert meaning(pick.path[0], arrived) == meaning(typed.name, typed.text)
    assert len(lines) > 25


def test_any_difference_from_discords_copy_is_seen():
    ours = uploaded(*COMMANDS)

    def copy():
        return [as_stored(command) | {"id": "1", "nsfw": False} for command in reversed(ours)]

    assert payloads.are_alike(copy(), ours)
    for change in (
        {"required": True},
        {"name_localizations": {"zh-CN": "内容"}},
        {"max_length": 1},
    ):
        theirs = copy()
        theirs[-1]["options"][0] |= change
        assert not payloads.are_alike(theirs, ours)
