"""A file as people save it gives the same rows as a clean one."""

import csv
import gzip
import re

import pandas as pd
import pytest

from tennis_assets_tests.sources import samples
from tennis_assets_tests.sources.samples import WORKBOOK, as_csv, as_xlsx, as_zip, read, refusal, rows_in

LAYOUTS = (
    "WORKBOOK", "SACKMANN", "TENNISMYLIFE", "VALUEBETENNIS", "KAGGLE", "SACKMANN_PLAYERS", "OWN_PLAYERS",
    "ALIASES", "FIXTURES",
)  # fmt: skip


def localised(rows, date, point, separator):
    def cell(text):
        text = re.sub(
            r"^(\d{4})-(\d\d)-(\d\d)(?= |$)", lambda day: date.format(*map(int, day.groups())), text
        )
        return re.sub(r"^(-?\d+)\.(\d+)$", rf"\1{point}\2", text)

    return as_csv(([cell(text) for text in row] for row in rows), separator)


def cluttered(rows):
    header, first, *others = rows
    margins = [["Results, as saved"], [], [name.upper() for name in header], first, [""] * len(header)]
    return as_csv(["", *row] for row in [*margins, *others, [], ["Total", "4"]])


FORMS = {
    "german": lambda rows: "\ufeffsep=;\r\n" + localised(rows, "{2:02}.{1:02}.{0}", ",", ";"),
    "american": lambda rows: localised(rows, "{1}/{2}/{0}", ".", ","),
    "cluttered": cluttered,
    "reordered": lambda rows: as_csv((row[::-1] for row in rows), "\t", quoting=csv.QUOTE_ALL),
    "workbook": lambda rows: as_xlsx(notes="Saved for later", data=as_csv(rows)),
}
WORKBOOK_FORMS = {
    "british": lambda rows: localised(rows, "{2:02}/{1:02}/24", ".", ","),
    "french": lambda rows: localised(rows, "{2:02}/{1:02}/{0} 00:00", ",", ";"),
    "dutch": lambda rows: localised(rows, "{2}-{1}-{0}", ",", ";"),
    "hungarian": lambda rows: localised(rows, "{0}. {1:02}. {2:02}.", ",", ";"),
    "japanese": lambda rows: localised(rows, "{0}/{1}/{2}", ".", ","),
    "old mac": lambda rows: as_csv(rows, lineterminator="\r"),
    "padded pipes": lambda rows: as_csv(([f" {cell} " for cell in row] for row in rows), "|"),
    "joined end to end": lambda rows: as_csv([*rows[:3], rows[0], *rows[3:]]),
    "trailing cells dropped": lambda rows: as_csv([[*rows[0], "Remarks"], *rows[1:]]),
    "two sheets": lambda rows: as_xlsx(early=as_csv(rows[:3]), late=as_csv([rows[0], *rows[3:]])),
    "gzip": lambda rows: gzip.compress(as_csv(rows).encode()),
    "workbook in a zip": lambda rows: as_zip({"a/b.xlsx": as_xlsx(data=as_csv(rows)), "__MACOSX/b": b"\xff"}),
}


@pytest.mark.parametrize(
    ("layout", "form"),
    [(layout, form) for layout in LAYOUTS for form in FORMS]
    + [("WORKBOOK", form) for form in WORKBOOK_FORMS],
)
def test_the_form_does_not_change_the_rows(layout, form):
    text = getattr(samples, layout).lstrip("\ufeff")
    saved = (FORMS | WORKBOOK_FORMS)[form](rows_in(text, ";" if ";" in text else ","))
    pd.testing.assert_frame_equal(read(saved).drop(columns="row"), read(text).drop(columns="row"))


def test_row_numbers_are_those_that_a_spreadsheet_shows():
    text = cluttered(rows_in(WORKBOOK))
    assert read(text)["row"].tolist() == read(as_xlsx(data=text))["row"].tolist() == [4, 6, 7, 8]


def test_dates_with_a_short_year_first_are_refused_rather_than_read_as_other_years():
    assert "may have the year first" in refusal(WORKBOOK.replace("2024-", "24-"))


def test_dates_that_a_spreadsheet_has_half_converted_are_refused():
    text = WORKBOOK.replace("2024-03-12", "2024-11-03").replace("2024-03-13", "2024-12-03")
    text = re.sub(r"2024-03-(\d\d)", r"\1/03/2024", text)
    assert "may have swapped days and months" in refusal(as_xlsx(data=text))
