from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tennis_assets.errors import UserError
from tennis_assets.sources.tabular.dates import read_dates, readings

SPELLINGS = (
    "%Y-%m-%d", "%Y%m%d", "%Y%m%d.0", "%Y/%m/%d 00:00", "%Y-%m-%dT15:15:00Z", "%Y年%m月%d日", "%d %b %Y",
    "%d-%b-%y", "%B %d, %Y 3pm", "%A %d %B %Y 14:30 CET", "%d.%m.%Y", "%d.%m.%Y 15.15", "%d.%m.%Y r.",
)  # fmt: skip
PIECES = ("0", "1", "12", "31", "2024", "99999", "-", "/", ".", " ", ":", "T", "mar", "th", "e+7", "٣", "²")


def column(*texts, **options):
    found = read_dates({text: row for row, text in enumerate(texts, 2)}, "Date", **options)
    return [str(found.get(text)) for text in texts]


@given(st.dates(date(1968, 1, 1), date(2067, 12, 31)), st.sampled_from(SPELLINGS))
def test_a_plain_spelling_reads_back_as_its_day(day, spelling):
    assert column(day.strftime(spelling)) == [str(day)]


def test_spreadsheet_numbers_are_days():
    assert column("45363", "45363,64", "20,240,312", "2.0240312E+07") == ["2024-03-12"] * 4


def test_one_value_settles_the_order_of_a_column():
    assert column("06/07/14", "23/06/14") == ["2014-07-06", "2014-06-23"]
    assert column("06/07/14", "06/23/14") == ["2014-06-07", "2014-06-23"]


def test_match_days_that_fill_one_week_settle_the_order():
    week = ("04/01/2027", "05/01/2027", "06/01/2027")
    assert column(*week, match_days=True) == ["2027-01-04", "2027-01-05", "2027-01-06"]
    with pytest.raises(UserError, match="'04/01/2027' on row 2 may be day or month first"):
        column(*week)


def test_a_column_in_both_orders_is_refused_with_a_row_of_each():
    with pytest.raises(UserError, match=r"'23/06/14' on row 3.*'06/24/14' on row 4"):
        column("06/07/14", "23/06/14", "06/24/14")


def test_a_short_year_of_birth_is_in_the_past():
    assert column("23/01/55", latest_year=2025) == ["1955-01-23"]


@pytest.mark.parametrize("text", ["19000000", "2024-02-30", "12 March", "2024", "31/31/2024", "0202-03-12"])
def test_what_is_no_day_is_left_unread(text):
    assert readings(text) == (None, None)


@given(
    st.lists(st.text(max_size=20) | st.lists(st.sampled_from(PIECES), max_size=7).map("".join), max_size=5),
    st.booleans(),
)
def test_any_text_gives_days_or_a_refusal_that_names_a_row(texts, match_days):
    try:
        found = read_dates({text: row for row, text in enumerate(texts)}, "Date", match_days=match_days)
    except UserError as error:
        assert " on row " in str(error)
    else:
        assert all(text in texts and 1800 <= day.year < 2200 for text, day in found.items())
