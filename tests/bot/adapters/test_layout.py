from bot.adapters.layout import as_text, lay_out, plain_text
from bot.chat.reply import Bars, Span, Style, Table, line_of, stretch


def test_plain_text_marks_what_is_struck_out_and_leaves_bars_to_the_terminal():
    line = line_of(Span("3", Style.STRIKE), ", ", Span("17", Style.BOLD))
    assert plain_text([line, Bars([("7", 0.5, "50%", False)])]) == "~~3~~, 17"


def test_columns_line_up_under_wide_characters():
    table = Table(["Team", "Pts"], [["申花", "7"], ["Mill FC", "12"]], left=(0,))
    assert plain_text([table]).splitlines() == [
        "Team     Pts",
        "申花       7",
        "Mill FC   12",
    ]


def test_a_table_too_wide_for_a_phone_has_narrower_gaps():
    assert plain_text([Table([], [["a" * 16, "b" * 16]])]) == "a" * 16 + "  " + "b" * 16
    assert plain_text([Table([], [["a" * 17, "b" * 16]])]) == "a" * 17 + " " + "b" * 16


def test_only_stretches_are_cut_and_never_inside_a_number():
    line = line_of("[", stretch("100, 200, 300"), "] = 600")
    assert as_text(lay_out([line], cap=13)) == "[100, 200, 300] = 600"
    assert as_text(lay_out([line], cap=7)) == "[100, …] = 600"
    assert as_text(lay_out([line], cap=0)) == "[…] = 600"
