from datetime import date

import pandas as pd
import pytest

from tennis_assets.matches import quality


def coverage(*rows):
    usual = {
        "season": 2024, "source": "tennis_data", "level": "tour_500", "played": 1000, "linked": 1000,
        "with_odds": 1000, "last_date": "2024-11-17",
    }  # fmt: skip
    return pd.DataFrame([usual | row for row in rows]).astype({"last_date": "datetime64[ns]"})


def test_accounting_names_the_source_that_lost_a_row():
    counts = {"rows_read": 10, "rows_kept": 6, "rows_merged": 3, "rows_set_aside": 1}
    assert quality.accounting(coverage(counts)).passed
    verdict = quality.accounting(coverage(counts, counts | {"source": "sackmann", "rows_kept": 5}))
    assert not verdict.passed
    assert verdict.description.endswith("rows of sackmann.")


@pytest.mark.parametrize(
    ("linked", "other", "passed"),
    [
        (990, {}, True),
        (900, {}, False),
        (500, {"last_date": "2024-06-01"}, True),
        (500, {"played": 500}, True),
        (0, {"level": "challenger"}, True),
    ],
)
def test_link_rate_counts_only_where_another_source_covers_the_workbook(linked, other, passed):
    assert quality.link_rate(coverage({"linked": linked}, {"source": "sackmann"} | other)).passed == passed


@pytest.mark.parametrize(
    ("row", "passed"),
    [({}, False), ({"with_odds": 950}, True), ({"source": "sackmann"}, True), ({"season": 2000}, True)],
)
def test_odds_are_expected_of_the_sources_that_carry_them(row, passed):
    assert quality.odds_coverage(coverage({"with_odds": 100} | row)).passed == passed


@pytest.mark.parametrize(("today", "passed"), [(date(2024, 3, 1), True), (date(2025, 3, 1), False)])
def test_season_size_is_judged_pro_rata(today, passed):
    verdict = quality.season_size(coverage({"played": 200}), coverage({"season": 2023}), today)
    assert verdict.passed == passed
    assert "200 matches, after 1,000" in verdict.description


@pytest.mark.parametrize(
    ("row", "today", "passed"),
    [
        ({"last_date": "2024-06-01"}, date(2024, 6, 20), True),
        ({"last_date": "2024-06-01"}, date(2024, 7, 1), False),
        ({"last_date": "2024-06-01", "source": "sackmann"}, date(2024, 7, 1), True),
        ({}, date(2024, 12, 31), True),
        ({}, date(2025, 1, 10), True),
        ({}, date(2025, 2, 1), False),
    ],
)
def test_a_source_is_stale_after_three_weeks_of_play(row, today, passed):
    assert quality.stale_source(coverage(row), today).passed == passed


def test_a_source_given_up_seasons_ago_is_not_stale():
    given_up = {"season": 2021, "source": "tennismylife", "last_date": "2021-05-01"}
    assert quality.stale_source(coverage({}, given_up), date(2024, 12, 1)).passed
