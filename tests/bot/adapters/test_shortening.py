import pytest

from bot.adapters.layout import as_text
from bot.adapters.shortening import fit
from bot.chat.reply import Table, line_of, stretch

HINT = "A hint that can be done without"
ROLL = [line_of("[", stretch("6 " * 100), "] = 600"), line_of(HINT, optional=True)]


def within(limit, blocks):
    return fit(blocks, as_text, lambda text: len(text) <= limit)


@pytest.mark.parametrize(
    ("limit", "expected"),
    [
        (240, f"[{'6 ' * 100}] = 600\n{HINT}"),
        (239, f"[{'6 ' * 80}…] = 600\n{HINT}"),
        (53, f"[{'6 ' * 6}…] = 600\n{HINT}"),
        (52, f"[{'6 ' * 16}…] = 600"),
        (9, "[…] = 600"),
    ],
    ids=["whole", "fewer dice", "fewest dice", "no hint", "total alone"],
)
def test_dice_go_first_and_optional_lines_next_and_the_total_stays(limit, expected):
    fitted = within(limit, ROLL)
    assert fitted.markup == expected
    assert not fitted.truncated


def test_lines_that_matter_go_from_the_end_and_a_table_row_by_row():
    table = Table(["n"], [[str(number)] for number in range(1, 10)])
    fitted = within(13, [line_of("Title"), table, line_of("Footer")])
    assert fitted.markup == "Title\nn\n1\n2\n…"
    assert fitted.truncated


def test_when_nothing_fits_an_ellipsis_is_left():
    assert within(0, ROLL).markup == "…"
