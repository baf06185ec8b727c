"""Faults in cells, rows and dates that the readers meet before any merging."""

import pytest

from tennis_assets_tests.sources.samples import (
    KAGGLE,
    SACKMANN,
    TENNISMYLIFE,
    WORKBOOK,
    as_csv,
    as_xlsx,
    days,
    edited,
    read,
    refusal,
    rows_in,
    values,
)


@pytest.mark.parametrize(
    ("header", "written", "column", "expected"),
    [
        ("WRank", "NR", "rank_1", None),
        ("WRank", "0", "rank_1", None),
        ("B365W", "-", "odds_bet365_1", None),
        ("B365W", "0", "odds_bet365_1", None),
        ("B365W", "#DIV/0!", "odds_bet365_1", None),
        ("B365W", "2.,3", "odds_bet365_1", 2.3),
        ("B365W", "5..5", "odds_bet365_1", 5.5),
        ("B365W", "2,25", "odds_bet365_1", 2.25),
        ("Comment", "Rrtired", "comment", "retired"),
        ("Comment", "Walkoer", "comment", "walkover"),
        ("Series", "ATP253", "level", "tour_250"),
        ("Surface", "Greenset", "surface", "hard"),
        ("Surface", "Sand", "surface", None),
        ("Best of", "", "best_of", None),
        ("Date", "2024-02-30", "date", None),
    ],
)
def test_junk_in_a_cell_is_read_or_blanked_and_reported(header, written, column, expected):
    rows = read(edited(WORKBOOK, 1, **{header: written}))
    assert values(rows[column])[1] == expected
    assert rows["rejected"].isna().all()
    assert values(rows["notes"].notna()) == [False, True, False, False]
    assert header in rows["notes"][1] and written in rows["notes"][1]


def test_tabs_and_invisible_characters_are_no_fault():
    row = read(edited(WORKBOOK, 0, Winner="\u200bAlder\xa0 A.\t\0", WRank="\t12 ")).iloc[0]
    assert (row["name_1"], row["rank_1"], row["notes"]) == ("Alder A.", 12, None)


@pytest.mark.parametrize(
    ("rank", "points"), [("1,203", "1,320.0"), ("1.203,00", "1.319,75"), ("1 203", "1320,25")]
)
def test_counts_may_have_separators_and_points_a_fraction(rank, points):
    row = read(edited(WORKBOOK, 0, WRank=rank, WPts=points)).iloc[0]
    assert (row["rank_1"], row["rank_points_1"], row["notes"]) == (1203, 1320, None)


def test_half_a_set_is_left_out_and_reported():
    row = read(edited(WORKBOOK, 0, L2="")).iloc[0]
    assert row["score"] == "6-4" and "set 2" in row["notes"]


@pytest.mark.parametrize("score", ["6-4 3-6 [10-8]", "W/O", "DEF", "2-May"])
def test_scores_reach_the_raw_table_as_written(score):
    assert read(edited(SACKMANN, 0, score=score))["score"][0] == score


@pytest.mark.parametrize("written", ["2023-03-17", "2027-03-17", "2024-01-02", ""])
def test_a_final_with_a_wrong_or_blank_date_stays_in_its_events_season(written):
    rows = read(edited(WORKBOOK, 3, Date=written))
    assert values(rows["season"]) == [2024] * 4
    assert days(rows["date"])[3] == (written or None)


@pytest.mark.parametrize(("first_day", "season"), [(17, 2024), (26, 2025)])
def test_an_event_that_starts_in_late_december_opens_the_next_season(first_day, season):
    text = WORKBOOK
    for row in range(4):
        text = edited(text, row, Date=f"2024-12-{first_day + row}")
    assert values(read(text)["season"]) == [season] * 4


def test_a_file_of_many_seasons_keeps_each_edition_in_its_own():
    header, *rows = rows_in(KAGGLE)
    dated = [[row[0], row[1].replace("2024", year), *row[2:]] for year in ("2022", "2024") for row in rows]
    assert values(read(as_csv([header, *dated]))["season"]) == [2022, 2022, 2024, 2024]


def test_a_final_dated_in_an_earlier_edition_of_the_same_file_rejoins_its_semi_finals():
    rows = [
        ("2023-11-04", "SF", "Fir F.", "Birch B."),
        ("2023-11-04", "SF", "Alder A.", "Maple M."),
        ("2023-11-05", "F", "Fir F.", "Alder A."),
        ("2024-11-03", "QF", "Alder A.", "Maple M."),
        ("2024-11-04", "SF", "Alder A.", "Birch B."),
        ("2024-11-04", "SF", "Oak O.", "Fir F."),
        ("2023-11-05", "F", "Oak O.", "Alder A."),
    ]
    header = ("ATP", "Tournament", "Date", "Round", "Winner", "Loser")
    text = as_csv([header, *((7, "Elm Open", *row) for row in rows)])
    assert values(read(text)["season"]) == [2023] * 3 + [2024] * 4


def test_a_row_that_lacks_a_cell_is_rejected_rather_than_read_shifted():
    rows = rows_in(TENNISMYLIFE)
    del rows[2][rows[0].index("winner_age")]
    rejected = values(read(as_csv(rows))["rejected"])
    assert rejected[::2] == [None, None] and "lacks a cell" in rejected[1]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (WORKBOOK.replace("Van Fir F.", "Van Fir, F."), "more cells than the header"),
        (WORKBOOK[:-30], "ends in the middle"),
        (edited(WORKBOOK, 3, Loser=""), "name is blank"),
        (edited(SACKMANN, 2, tourney_level="E"), "exhibition"),
    ],
    ids=["stray comma", "cut short", "no name", "exhibition"],
)
def test_a_broken_row_is_kept_with_its_reason_and_spoils_no_other(text, reason):
    *sound, last = values(read(text)["rejected"])
    assert not any(sound) and reason in last


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "it is empty"),
        ("<!DOCTYPE html><html><body>Not found</body></html>", "web page"),
        (WORKBOOK.encode("cp1252"), "line 3 is not UTF-8 text. Save the file as CSV UTF-8"),
        (WORKBOOK.encode("utf-16"), "not UTF-8"),
        (WORKBOOK.replace("Alder A.", '"Alder A.', 1), "unclosed quote"),
        (WORKBOOK.replace("Location", "Winner"), "columns 2 (Winner) and 10 (Winner)"),
        (WORKBOOK.replace("2024-03", "Spring"), "no row has a readable date"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600), "not a workbook"),
    ],
    ids=["empty", "html", "cp1252", "utf-16", "quote", "twice", "dates", "xls"],
)
def test_an_unreadable_file_is_refused_with_its_cause(content, cause):
    assert cause in refusal(content)


@pytest.mark.parametrize(
    "name", ["<script>alert(1)</script>", "Robert'); DROP TABLE matches;--", '@SUM(A1)+"x"', "{{ 7 * 7 }}"]
)
def test_markup_in_a_name_stays_text(name):
    name = (name * 30)[:200].strip()
    text = edited(WORKBOOK, 0, Winner=name, Loser=name)
    for content in (text, as_xlsx(results=text)):
        assert values(read(content).loc[0, ["name_1", "rejected"]]) == [name, None]
