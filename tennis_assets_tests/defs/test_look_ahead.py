"""No model's forecast moves when the results of its own day and later days are changed in the files."""

import shutil

import pandas as pd
import pytest

from tennis_assets_tests.homes import build_small, view

SWAPS = [
    ("Winner", "Loser"), ("WRank", "LRank"), ("WPts", "LPts"),
    *((f"W{number}", f"L{number}") for number in range(1, 6)),
    *((f"{book}W", f"{book}L") for book in ("B365", "PS", "Avg", "Max")),
]  # fmt: skip


def reversed_results(rows):
    return rows.rename(columns=dict(SWAPS) | {loser: winner for winner, loser in SWAPS})


def forecasts(home):
    days = view(home, "matches")[["match_id", "date"]]
    tables = [view(home, name).assign(table=name) for name in ("forecasts", "paper_forecasts")]
    return pd.concat(tables).merge(days).set_index(["table", "model", "match_id"]).sort_index()


@pytest.fixture(scope="module")
def workbooks(small_files):
    return small_files / "results" / "tennis-data"


@pytest.fixture(scope="module")
def untouched(built_once, workbooks):
    return forecasts(built_once("workbooks_alone", lambda root: build_small(root, workbooks)))


@pytest.mark.parametrize("change", ["reverse", "delete"])
def test_later_results_change_no_forecast(untouched, workbooks, tmp_path, change):
    path = shutil.copytree(workbooks, tmp_path / "files") / "atp_2022.csv"
    rows = pd.read_csv(path, dtype=str)
    day = rows["Date"][rows["Date"].str.startswith("2022-06")].mode()[0]
    later = rows["Date"] >= day
    # A deleted match has no forecast, so the day's own matches are reversed in both cases.
    altered = reversed_results(rows[later if change == "reverse" else rows["Date"] == day])
    pd.concat([rows[~later], altered]).to_csv(path, index=False)

    found = forecasts(build_small(tmp_path / "home", path.parent))
    expected = untouched[untouched["date"] <= day]
    assert len(expected.index.droplevel("match_id").unique()) == 12 + 7
    pd.testing.assert_series_equal(found[found["date"] <= day]["p_a"], expected["p_a"], rtol=0, atol=1e-12)
    if change == "reverse":
        moved = (found["p_a"] - untouched["p_a"]).abs().groupby("model").max()
        assert (moved.drop(["market", "pinnacle"]) > 0.001).all()
