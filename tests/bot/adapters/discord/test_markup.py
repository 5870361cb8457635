import pytest

from bot.adapters.discord import markup
from bot.adapters.discord.menu import Menu
from bot.chat.reply import (
    Button,
    Reply,
    Span,
    Style,
    Table,
    command_text,
    line_of,
    refusal,
    toast,
)
from bot.chat.wording.general import as_toast
from bot.features.registry import COMMANDS
from tests.standins.discord_app import displayed, previewed_links

MENU = Menu(COMMANDS)


def content(*blocks):
    return markup.message(Reply(list(blocks)), MENU).content


def test_styles_become_markdown():
    line = line_of(Span("4", Style.STRIKE), " ", Span("17", Style.BOLD), Span("a*b", Style.CODE))
    assert content(line, Table(["a"], [["1"]])) == "~~4~~ **17**`a*b`\n```\na\n1\n```"


@pytest.mark.parametrize(
    ("text", "escaped"),
    [
        ("**a** _b_ ~~c~~ ||d||", r"\*\*a\*\* \_b\_ \~\~c\~\~ \|\|d\|\|"),
        ("<@1> [a](b)", r"\<@1> [a]\(b)"),
        ("# heading", r"\# heading"),
        ("> quotation", r"\> quotation"),
        ("- item", r"\- item"),
        ("1. item", r"1\. item"),
        ("a\n# b", "a # b"),
        ("-1d6 <3 <= 2.5", "-1d6 <3 <= 2.5"),
    ],
)
def test_users_text_stays_text(text, escaped):
    assert content(line_of(text)) == escaped


@pytest.mark.parametrize(
    ("before", "link", "after"),
    [
        ("", "https://example.org/a_b_c?x=1|2&y=~z*", ""),
        ("d6 (", "https://example.org/Go_(game)", "): [3]"),
        ("（", "https://example.org/围_棋", "）：_a_"),
        ("[a](", "http://b/c_d", ")"),
        ("<", "http://b/c_d", ">"),
        ("", "http://b/c_d", ". Next"),
        ("", "http://b/", "**c** <@1>"),
        ("", "http://b/", "`c`\\"),
    ],
)
@pytest.mark.parametrize("style", [Style.PLAIN, Style.BOLD])
def test_a_link_stays_whole_and_ends_where_it_should(before, link, after, style):
    sent = content(line_of(Span(before + link + after, style)))
    assert f"<{link}>" in sent
    assert displayed(sent) == before + link + after
    assert previewed_links(sent) == []


@pytest.mark.parametrize("text", ["http://**a_b**", "steam://a_b_c", "https://"])
def test_what_only_looks_like_a_link_gains_no_backslash(text):
    assert displayed(content(line_of(text))) == text


def test_a_command_in_a_toast_can_be_pasted():
    reply = as_toast(refusal(line_of("Try ", command_text("/init join 1d20+3"))))
    assert markup.message(reply, MENU).content == "Try `/init join text:1d20+3`"


def test_a_backtick_cannot_end_code():
    assert content(line_of(Span("a`b", Style.CODE))).count("`") == 2
    assert content(Table(["```"], [["1"]])).count("`") == 6


def test_escapes_count_towards_the_limit_and_what_is_lost_comes_as_a_file():
    assert markup.message(Reply([line_of("x" * 2000)]), MENU).files == []
    message = markup.message(Reply([line_of("first"), line_of("*" * 1000)]), MENU)
    assert message.content == "first\n…"
    (whole,) = message.files
    assert whole.fp.read().decode("utf-8-sig") == "first\n" + "*" * 1000


def test_a_toast_alone_becomes_the_content():
    assert markup.message(toast("one\ntwo"), MENU).content == "one\ntwo"


async def test_buttons_are_drawn_in_their_rows_and_not_kept():
    reply = Reply([line_of("here")], buttons=[[Button("x" * 99, "a")], [Button("Lost", "b")]])
    view = markup.message(reply, MENU).view
    assert [row["components"] for row in view.to_components()] == [
        [{"type": 2, "style": 2, "label": "x" * 80, "custom_id": "a"}],
        [{"type": 2, "style": 2, "label": "Lost", "custom_id": "b"}],
    ]
    assert view.is_finished()
