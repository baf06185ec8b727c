import pandas as pd

from tennis_assets.reports.coverage import write_coverage
from tennis_assets.store.parquet import write
from tennis_assets.store.tables.history import COVERAGE, IDENTITIES, SET_ASIDE
from tennis_assets_tests.reports.reading import Page

MARKUP = "<img src=x onerror=alert(1)> Q."


def store(home, table, season, **columns):
    write(home, table, pd.DataFrame(columns).assign(tour="wta", season=season), "wta", season)


def test_shares_are_of_the_pooled_matches(home):
    counts = {"rows_read": 12, "rows_kept": 7, "rows_merged": 3, "rows_set_aside": 2, "with_statistics": 0}
    for season, played, linked in ((2020, 10, 5), (2022, 30, 30)):
        store(
            home,
            COVERAGE,
            season,
            source="sackmann",
            level=["itf", None],
            played=[played, 0],
            linked=[linked, 0],
            with_odds=[2, 0],
            last_date=pd.Timestamp(season, 3, 1),
            **counts,
        )
    page = Page(write_coverage(home).read_text())
    assert page.row("Sackmann") == ["Women", "40", "87.50%", "10.0%", "0.0%", "2022-03-01"]
    assert ["Sackmann", "Women", "48", "28", "12", "8"] in page.rows
    assert page.row("2020")[:2] == ["10", "50.00%"]


def test_faults_are_counted_by_kind(home):
    reasons = ["Impossible price: 52", "Impossible price: 0.4", f"Winner differs: {MARKUP}"]
    store(
        home,
        SET_ASIDE,
        2020,
        file="a.csv",
        row=[4, 5, 6],
        action=["repaired", "repaired", "conflict"],
        reason=reasons,
    )
    page = Page(write_coverage(home).read_text())
    assert page.row("Impossible price") == ["2", "a.csv", "4", "Impossible price: 52"]
    assert MARKUP in page.sections["set-aside"]
    assert page.count("img") == 0


def test_a_doubtful_spelling_is_listed_once_with_its_candidates(home):
    for season in (2020, 2021):
        store(
            home,
            IDENTITIES,
            season,
            source="tennis_data",
            spelling=[MARKUP, "Sure S."],
            player_id=["w1", "w3"],
            name=["Kay Quill", "Sue Sure"],
            evidence="name",
            first_season=2020,
            candidates=[["Kay Quill (w1)", "Kim Quill (w2)"], []],
        )
    page = Page(write_coverage(home).read_text())
    assert page.rows[1:] == [
        [
            MARKUP,
            "Women",
            "Tennis-Data",
            "Kay Quill (w1)",
            "name, era and rank",
            "Kim Quill (w2)",
            "2020",
            "2021",
        ]
    ]
    assert page.count("img") == 0
