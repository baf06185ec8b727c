"""Dates in any common spelling. Whether the day or the month comes first is decided for a whole column."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import date, timedelta
from typing import NamedTuple

from tennis_assets.errors import UserError
from tennis_assets.sources.tabular.text import plain

YEARS = range(1800, 2200)
SPREADSHEET_EPOCH = date(1899, 12, 30)
MONTHS = (
    "january", "february", "march", "april", "may", "june", "july", "august", "september", "october",
    "november", "december",
)  # fmt: skip
TIME = re.compile(
    r"(t|,? (at )?)\d{1,2}([:h]\d\d(:\d\d([.,]\d+)?)?|(?<=\d{4} \d\d)\.\d\d|(?<=\d{4} \d)\.\d\d|(?= ?[ap]m))"
    r" ?([ap]\.?m\.?)? ?(z|utc|[a-z]{2,3}t)?([+-]\d\d:?(\d\d)?)?$"
)
WEEKDAY = re.compile(r"^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? ")
COMPACT = re.compile(r"(\d{4})(\d\d)(\d\d)([.,]0+)?", re.ASCII)
# The same eight digits, after a spreadsheet has formatted them as a number.
FORMATTED = re.compile(r"\d\d([,. ])\d{3}\1\d{3}$|\d[.,]\d{7}(?=e\+0?7$)", re.ASCII)
SERIAL = re.compile(r"([1-6]\d{4})([.,]\d+)?", re.ASCII)
YEAR_FIRST = re.compile(r"(\d{4})[-/. 年]+(\d\d?)[-/. 月]+(\d\d?)[.日]?", re.ASCII)
YEAR_LAST = re.compile(r"(\d\d?)([-/. ]) ?(\d\d?)\2 ?(\d{4}|\d\d)( ?[r\u0433])?\.?", re.ASCII)
DAY, NAME, YEAR = r"(?P<day>\d\d?)(st|nd|rd|th)?", r"(?P<month>[a-z]{3,9})", r"(?P<year>\d{4}|\d\d)"
NAMED_MONTH = [
    re.compile(r"(?: of |[-/., ]+|(?<=[a-z])|(?=[a-z]))".join(parts), re.ASCII)
    for parts in ((DAY, NAME, YEAR), (NAME, DAY, YEAR), (r"(?P<year>\d{4})", NAME, DAY))
]


class Readings(NamedTuple):
    """Equal for a spelling that leaves no doubt. None where there is no such day."""

    day_first: date | None = None
    month_first: date | None = None


def _day(year: str, month: str | int, day: str, latest_year: int) -> date | None:
    full_year = latest_year - (latest_year - int(year)) % 100 if len(year) == 2 else int(year)
    with suppress(ValueError):
        if full_year in YEARS:
            return date(full_year, int(month), int(day))
    return None


def readings(text: str, latest_year: int = 2067) -> Readings:
    """A two-digit year is the last one that ends so, up to `latest_year`."""
    text = WEEKDAY.sub("", TIME.sub("", plain(text).lstrip("'")))
    if formatted := FORMATTED.match(text):
        text = re.sub(r"\D", "", formatted[0])
    day = None
    if found := COMPACT.fullmatch(text) or YEAR_FIRST.fullmatch(text):
        day = _day(found[1], found[2], found[3], latest_year)
    elif found := SERIAL.fullmatch(text):
        day = SPREADSHEET_EPOCH + timedelta(int(found[1]))
    elif found := YEAR_LAST.fullmatch(text):
        first, second, year = found.group(1, 3, 4)
        return Readings(_day(year, second, first, latest_year), _day(year, first, second, latest_year))
    elif found := next(filter(None, (pattern.fullmatch(text) for pattern in NAMED_MONTH)), None):
        month = next((i for i, name in enumerate(MONTHS, 1) if name.startswith(found["month"])), 0)
        day = _day(found["year"], month, found["day"], latest_year)
    return Readings(day, day)


def read_dates(
    rows: Mapping[str, int], column: str, *, latest_year: int = 2067, match_days: bool = False
) -> dict[str, date]:
    """The day of each readable spelling. `rows` gives a row that holds each, for messages.

    A value such as 23/06/14 settles the order. Failing that, dots mean day first, and `match_days` that
    fall in one fortnight in one order only are in that order.
    """
    read = {text: readings(text, latest_year) for text in rows}
    doubtful = [text for text, (one, other) in read.items() if one and other and one != other]
    day_first = [text for text, (one, other) in read.items() if one and not other]
    month_first = [text for text, (one, other) in read.items() if other and not one]

    def cite(texts: list[str]) -> str:
        text = min(texts, key=rows.__getitem__)
        return f"{text!r} on row {rows[text]}"

    fix = "Write the dates as YYYY-MM-DD."
    if doubtful and day_first and month_first:
        raise UserError(
            f"{column} mixes day-first dates ({cite(day_first)}) with month-first ones "
            f"({cite(month_first)}). {fix}"
        )
    # A spreadsheet set to the other order converts the dates that it can, wrongly, and leaves the rest.
    settled = {text: one for text, (one, other) in read.items() if one and one == other}
    swappable = [text for text, day in settled.items() if day.day != day.month]
    half_converted = len(swappable) > 1 and all(day.day <= 12 for day in settled.values())
    if half_converted and (day_first or month_first) and not doubtful:
        raise UserError(
            f"{column} is partly dates ({cite(swappable)}) and partly text "
            f"({cite(day_first + month_first)}), so a spreadsheet may have swapped days and months. {fix}"
        )
    if match_days and _may_be_year_first(rows):
        raise UserError(f"{column} is ambiguous: {cite(list(rows))} may have the year first. {fix}")
    order = int(bool(month_first))
    if doubtful and not (day_first or month_first) and not all("." in text[:3] for text in doubtful):
        compact = [i for i in (0, 1) if match_days and _one_fortnight({pair[i] for pair in read.values()})]
        if len(compact) != 1:
            raise UserError(f"{column} is ambiguous: {cite(doubtful)} may be day or month first. {fix}")
        order = compact[0]
    return {text: day for text, pair in read.items() if (day := pair[order] or pair[1 - order])}


def _may_be_year_first(texts: Iterable[str]) -> bool:
    """As in 24-03-12 and 24-03-13, which would otherwise be the same day of different years."""
    short = [found for text in texts if (found := YEAR_LAST.match(text)) and len(found[4]) == 2]
    firsts, lasts = ({found[group] for found in short} for group in (1, 4))
    return len(firsts) <= 2 and len(firsts) < len(lasts)


def _one_fortnight(days: set[date | None]) -> bool:
    known = sorted(filter(None, days))
    return len(known) > 2 and (known[-1] - known[0]).days <= 14
