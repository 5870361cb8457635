import pytest

from bot.adapters.telegram import markup
from bot.chat.reply import Reply, Span, Style, Table, command_text, line_of, stretch


def render(*blocks, bot_name=None):
    return markup.render(Reply(list(blocks)), bot_name)


def test_styles_become_tags_and_users_text_stays_text():
    line = line_of("5d6<3 & <b>", Span("4", Style.STRIKE), Span("17", Style.BOLD))
    assert render(line, Table(["a<b"], [["1"]])).html == (
        "5d6&lt;3 &amp; &lt;b&gt;<s>4</s><b>17</b>\n<pre>a&lt;b\n  1</pre>"
    )


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("hello @everyone!", "hello <code>@everyone</code>!"),
        ("type /start now", "type <code>/start</code> now"),
        ("me@example.com, win/loss", "me@example.com, win/loss"),
    ],
)
def test_nothing_in_a_users_text_can_ping_or_be_tapped(text, html):
    assert render(line_of(text)).html == html


def test_a_suggested_command_carries_the_bots_name_when_there_is_one():
    line = line_of(command_text("/roll d6 /x"))
    assert render(line).html == "<code>/roll d6 /x</code>"
    assert render(line, bot_name="Odds_Bot").html == "<code>/roll@Odds_Bot d6 /x</code>"


def test_with_too_many_tags_emphasis_goes_and_the_tags_for_safety_stay():
    dice = [Span("1", Style.STRIKE), " "] * 100
    assert render(line_of(*dice, "@everyone")).html == "~~1~~ " * 100 + "<code>@everyone</code>"


def test_length_is_counted_in_utf16_units_without_the_tags():
    assert render(line_of(Span("🧙<骰", Style.BOLD))).length == 4
    assert not render(line_of("🧙" * 2048)).truncated
    assert render(line_of("🧙" * 2049)).truncated


def test_a_toast_is_never_cut_inside_a_character():
    assert markup.toast("🧙" * 100) == "🧙" * 100
    assert markup.toast("🧙" * 101) == "🧙" * 99 + "…"


def test_an_alert_keeps_the_total():
    alert = markup.alert([line_of(stretch("6, " * 500), " = 3000")])
    assert alert.endswith("… = 3000")
    assert len(alert) <= markup.TOAST_LIMIT
