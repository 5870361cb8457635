import pytest

from bot.adapters.discord import markup
from bot.chat.reply import Button, File, Reply, Span, Style, Table, line_of, toast

FILE_LIMIT = 10_000


def content(*blocks):
    return markup.message(Reply(list(blocks)), FILE_LIMIT).content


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


def test_a_backtick_cannot_end_code():
    assert content(line_of(Span("a`b", Style.CODE))).count("`") == 2
    assert content(Table(["```"], [["1"]])).count("`") == 6


def test_escapes_count_towards_the_limit_and_what_is_lost_comes_as_a_file():
    assert markup.message(Reply([line_of("x" * 2000)]), FILE_LIMIT).files == []
    message = markup.message(Reply([line_of("first"), line_of("*" * 1000)]), FILE_LIMIT)
    assert message.content == "first\n…"
    (whole,) = message.files
    assert whole.fp.read().decode("utf-8-sig") == "first\n" + "*" * 1000


def test_a_file_over_the_limit_is_zipped():
    reply = Reply([line_of("here")], files=[File("rolls.csv", bytes(FILE_LIMIT + 1))])
    assert [file.filename for file in markup.message(reply, FILE_LIMIT).files] == ["rolls.csv.zip"]


def test_a_toast_alone_becomes_the_content():
    assert markup.message(toast("one\ntwo"), FILE_LIMIT).content == "one\ntwo"


async def test_buttons_are_drawn_in_their_rows_and_not_kept():
    reply = Reply([line_of("here")], buttons=[[Button("x" * 99, "a")], [Button("Lost", "b")]])
    view = markup.message(reply, FILE_LIMIT).view
    assert [row["components"] for row in view.to_components()] == [
        [{"type": 2, "style": 2, "label": "x" * 80, "custom_id": "a"}],
        [{"type": 2, "style": 2, "label": "Lost", "custom_id": "b"}],
    ]
    assert view.is_finished()
