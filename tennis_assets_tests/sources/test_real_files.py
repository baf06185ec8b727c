"""The real files that people re-saved, and earlier versions of the workbooks."""

from functools import cache

import pandas as pd
import pytest

from tennis_assets.sources.originals import import_paths, raw_partition
from tennis_assets.store.tables.raw import RAW_TENNIS_DATA
from tennis_assets_tests.sources.samples import read, refusal

MATCH = ["tour", "season", "tournament", "round", "date", "name_1", "name_2", "score"]


@pytest.fixture(scope="module")
def real(shared_data):
    @cache
    def rows(name):
        return read((shared_data / name).read_bytes(), "no hint")

    return rows


def matches(rows, columns=MATCH):
    return set(rows[columns].astype(str).itertuples(index=False, name=None))


@pytest.mark.parametrize(
    ("resaved", "original", "count"),
    [
        ("wta_2018_us_dates.csv", "wta/2018.xlsx", 2469),
        ("atp_wimbledon_2014_ddmmyy.csv", "atp/2014.xlsx", 127),
        ("atp_2012_resaved_as_xlsx.xlsx", "atp/2012.xls", 2607),
    ],
)
def test_a_resaved_file_has_its_originals_matches(real, resaved, original, count):
    found = matches(real(f"awkward/{resaved}"))
    assert len(found) == count and found <= matches(real(f"history/tennis-data/{original}"))


def test_kaggles_rows_are_workbook_matches(real):
    rows = real("awkward/kaggle_atp_tennis.csv")
    swapped = rows.rename(columns={"name_1": "name_2", "name_2": "name_1"})
    won = pd.concat([rows[rows["winner"] == 1], swapped[rows["winner"] == 2]])
    found = matches(won, MATCH[:-1])
    assert len(found) == 1499 and found <= matches(real("history/tennis-data/atp/2013.xlsx"), MATCH[:-1])


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("atp_pipe_spanish_no_date.csv", "the columns Tournament, Date, Winner, Loser of"),
        ("tml_2025_atp_quali_corrupt.csv", "the header on row 1 is damaged"),
    ],
)
def test_the_unreadable_files_are_refused_with_their_cause(shared_data, name, cause):
    assert cause in refusal((shared_data / "awkward" / name).read_bytes())


@pytest.mark.parametrize("tour", ["atp", "wta"])
def test_each_revision_states_its_time_and_comes_before_the_final_file(shared_data, home, tour):
    revisions = sorted((shared_data / "revisions").glob(f"{tour}_*"))
    finals = [shared_data / f"history/tennis-data/{tour}/{season}.xlsx" for season in (2024, 2025)]
    assert not import_paths(home, [*finals, *revisions[::-1]]).refused
    for season in (2024, 2025):
        saved = (
            raw_partition(home, RAW_TENNIS_DATA, tour, season).groupby("file", sort=False)["saved_at"].first()
        )
        earlier = [path for path in revisions if f"{tour}_{season}" in path.name]
        assert saved.index.tolist() == [*(path.name for path in earlier), f"{season}.xlsx"]
        assert all(str(saved[path.name]).startswith(path.stem.rpartition("_")[2]) for path in earlier)


def test_the_latest_season_has_betfair_from_august_and_averages_throughout(real):
    rows = real("history/tennis-data/atp/2025.xlsx")
    assert set(rows["season"]) == {2025} and rows["date"].min().year == 2024
    assert rows["date"][rows["odds_betfair_1"].notna()].min().month == 8
    assert rows["odds_average_1"].notna().mean() > 0.99
