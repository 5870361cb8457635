import datetime as dt

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grammar.league.dates import DateOrder, date_order, read_date

DAYS = st.dates(dt.date(1970, 1, 1), dt.date(2069, 12, 31))
SPELLINGS = [
    *("%Y-%m-%d", "%Y/%m/%d 19:45", "%Y-%m-%dT15:00:00Z", "%Y%m%d", "%Y年%m月%d日"),
    *("%d/%m/%Y", "%d.%m.%y", "Sat %d-%m-%Y", "%d %b %Y", "%B %d, %Y", "'%Y-%m-%d"),
]


@given(DAYS, st.sampled_from(SPELLINGS))
def test_a_written_date_reads_back(day, spelling):
    assert read_date(day.strftime(spelling)) == day


@given(DAYS)
def test_the_month_may_come_first(day):
    assert read_date(day.strftime("%m/%d/%Y"), day_first=False) == day
    assert read_date(day.isoformat(), day_first=False) == day


def test_a_spreadsheets_number_of_days():
    assert read_date("45382") == read_date("45382.625") == dt.date(2024, 3, 31)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "2-1",
        "31/03",
        "March 2024",
        "3 March",
        "2023-02-29",
        "1700-01-01",
        "Marchwood",
        "9" * 30,
    ],
)
def test_what_is_no_whole_date(text):
    assert read_date(text) is None


@pytest.mark.parametrize(
    ("texts", "order"),
    [
        (["01/02/2024", "13/02/2024"], DateOrder(day_first=True, proved=True)),
        (["01/02/2024", "02/13/2024"], DateOrder(day_first=False, proved=True)),
        (["2024-02-01", "03/03/2024"], DateOrder(day_first=True, proved=True)),
        ([], DateOrder(day_first=True, proved=True)),
        (["01/09/2024", "08/09/2024"], DateOrder(day_first=True, proved=False)),
        (["09/01/2024", "09/08/2024"], DateOrder(day_first=False, proved=False)),
    ],
)
def test_a_file_has_one_order(texts, order):
    assert date_order(texts) == order
