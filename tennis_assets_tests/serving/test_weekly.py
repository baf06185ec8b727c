import json
from datetime import UTC, date, datetime, timedelta

import pandas as pd
import pytest

from tennis_assets.defs.assets.weekly import STEPS, digest_path
from tennis_assets.defs.building import build_partitions
from tennis_assets.defs.staleness import is_stale, record
from tennis_assets.defs.steps import Work
from tennis_assets.errors import UserError
from tennis_assets.serving import ledger
from tennis_assets.serving.coming import forecast_coming
from tennis_assets.settings import Settings
from tennis_assets.sources.originals import import_inbox
from tennis_assets.store import parquet
from tennis_assets.store.tables import weekly
from tennis_assets.store.tables.history import FEED_FIXTURES
from tennis_assets_tests.serving.small_home import LAST_DAY, store, store_matches, tour_matches
from tennis_assets_tests.serving.test_ledger import issue

TODAY = datetime.now(UTC).date()
THIS_WEEK = (TODAY - timedelta(days=TODAY.weekday())).isoformat()
SOON = TODAY + timedelta(days=2)
WEEKLY_TABLES = (weekly.WEEKLY_RATINGS, weekly.WEEKLY_LEADERS, weekly.WEEKLY_FORECASTS, weekly.WEEKLY_DIGEST)


def build(home, weeks=(THIS_WEEK,), *, refreshing=False, stale_only=False):
    """Returns the steps that were built, each with the findings of its checks."""
    built = {}
    for step in STEPS:
        keys = ("atp", weeks) if step.grain == "week" else ()
        work = Work(home, Settings(), *keys, refreshing=refreshing)
        if not stale_only or any(is_stale(step, work, period) for period in work.periods):
            for outcome in build_partitions(step, work):
                record(step, work, outcome.period, outcome.stamp)
                built[step.name] = list(outcome.findings.values())
    return built


def week_of(home, week):
    tables = [parquet.read(home, table, "atp", [week]).to_csv() for table in WEEKLY_TABLES]
    return [*tables, digest_path(home, "atp", week).read_text()]


@pytest.fixture
def listed(served):
    (served.inbox / "next.csv").write_text(
        f"date,player_a,player_b,surface\n{SOON},velmar,atp-4,clay\n"
        f",velmar,Emil Quarrow,\n{SOON},velmar,nobody,\n"
    )
    import_inbox(served)
    feed = pd.DataFrame(
        [(SOON, "atp-4", "atp-0"), (SOON, "atp-7", "debutant"), (date(2021, 2, 1), "atp-8", "cancelled")],
        columns=["date", "player_a", "player_b"],
    )
    fixed = {
        "tour": "atp",
        "season": SOON.year,
        "level": "itf",
        "round": "R32",
        "surface": "clay",
        "best_of": 3,
    }
    store(
        served,
        FEED_FIXTURES,
        feed.assign(name_a=feed["player_a"], name_b=feed["player_b"], tournament="Tarn", **fixed),
    )
    return served


def test_only_the_refresh_issues_and_only_once(listed):
    (finding,) = build(listed)["fixture_forecasts"]
    assert not finding.passed and "next.csv row 4: Unknown player 'nobody'" in finding.description
    assert not ledger.issue_paths(listed)
    assert parquet.read(listed, weekly.WEEKLY_FORECASTS)["basis"].tolist() == ["champion"] * 3

    assert "fixture_forecasts" in build(listed, refreshing=True, stale_only=True)
    standings = parquet.read(listed, weekly.FIXTURE_FORECASTS)["standing"].tolist()
    assert standings == ["issued", "undated", "unusable", "repeated", "issued"]
    assert parquet.read(listed, weekly.LEDGER)["origin"].tolist() == ["next.csv", "feed"]
    assert parquet.read(listed, weekly.WEEKLY_FORECASTS)["basis"].tolist() == ["issued", "issued", "champion"]
    assert build(listed, refreshing=True, stale_only=True) == {}

    before = week_of(listed, THIS_WEEK)
    build(listed, refreshing=True)
    assert len(ledger.issue_paths(listed)) == 1
    assert week_of(listed, THIS_WEEK) == before
    assert "&lt;b&gt;Marsh" in before[-1] and "<b>" not in before[-1]


def test_a_result_estimated_at_a_later_day_cancels_no_coming_fixture(listed):
    today = LAST_DAY - timedelta(days=2)
    feed = parquet.read(listed, FEED_FIXTURES).head(2)
    parquet.write(
        listed, FEED_FIXTURES, feed.assign(date=[today - timedelta(days=1), today]), "atp", SOON.year
    )
    rows = forecast_coming(listed, issue=False, today=today.date())
    assert rows.loc[rows["origin"] == "feed", "date"].tolist() == [today]


def test_a_past_week_is_the_same_alone_in_a_range_and_without_later_results(served):
    week = "2021-01-04"
    build(served, ["2020-12-21", "2020-12-28", week, "2021-01-11"])
    in_range = week_of(served, week)
    matches = tour_matches("atp")
    store_matches(served, matches[matches["date"] < week])
    build(served, [week])
    assert week_of(served, week) == in_range
    store_matches(served, matches.assign(a_won=matches["a_won"] ^ (matches["date"] == "2021-01-03")))
    build(served, [week])
    assert week_of(served, week)[0] != in_range[0]


def test_a_digests_figures(served):
    build(served, ["2021-03-01", "2021-03-08"])
    before, after = (
        parquet.read(served, weekly.WEEKLY_RATINGS, "atp", [w]) for w in ("2021-03-01", "2021-03-08")
    )
    after = after.set_index("player_id")
    change = after["rating"] - before.set_index("player_id")["rating"]
    assert after["week_change"].to_dict() == pytest.approx(change.to_dict())
    digest = parquet.read(served, weekly.WEEKLY_DIGEST).iloc[-1]
    assert (digest["scored"], digest["market_brier"], digest["data_to"]) == (
        28,
        0.25,
        pd.Timestamp("2021-03-07"),
    )
    page = (served.root / digest["page"]).read_text()
    assert f"{digest['brier']:.4f}" in page and f"{change.max():+.0f}" in page
    assert "<svg" in page and "up to date" in page


def test_a_past_week_holds_what_had_been_issued_by_its_monday(served):
    issue(served, {}, now=datetime(2024, 5, 6, 7, tzinfo=UTC))
    issue(served, {"player_b": "cy", "name_b": "Cy"}, now=datetime(2024, 5, 7, 7, tzinfo=UTC))
    build(served, ["2024-04-29", "2024-05-06", "2024-05-13"])
    rows = parquet.read(served, weekly.WEEKLY_FORECASTS)
    assert rows[["week", "name_b"]].to_numpy().tolist() == [[pd.Timestamp("2024-05-06"), "Bo"]]


def test_ratings_stand_still_after_the_data_ends(served):
    build(served, ["2021-05-17", THIS_WEEK])
    last, now = (parquet.read(served, weekly.WEEKLY_RATINGS, "atp", [w]) for w in ("2021-05-17", THIS_WEEK))
    assert len(now) == 32 and now["rating"].equals(last["rating"]) and not now["week_change"].any()
    page = digest_path(served, "atp", THIS_WEEK).read_text()
    assert "up to 2021-05-14" in page and "no tour-level result from last week" in page


def test_weeks_before_and_just_after_the_first_result(served):
    build(served, ["2019-12-30", "2020-01-06"])
    assert parquet.read(served, weekly.WEEKLY_DIGEST)["scored"].tolist() == [0, 20]
    assert parquet.read(served, weekly.WEEKLY_RATINGS)["week_change"].isna().all()


def test_a_home_with_no_data(home):
    build(home, refreshing=True)
    assert "no ATP results" in digest_path(home, "atp", THIS_WEEK).read_text()
    assert parquet.read(home, weekly.LEDGER).empty


def test_the_ratings_command(run):
    def listing(*arguments):
        return pd.DataFrame(json.loads(run("ratings", "--json", *arguments).stdout))

    now = listing("--tour", "atp", "--top", "0")
    pd.testing.assert_frame_equal(listing("--tour", "atp", "--top", "0", "--as-of", "2021-05-15"), now)
    assert len(now) == 32 and now["rating"].is_monotonic_decreasing
    assert listing("--as-of", "2020-07-01")["last_match"].max() == "2020-06-30"
    assert listing("--tour", "wta", "--surface", "clay")["clay"].is_monotonic_decreasing
    assert "Ilka Żółwik" in run("ratings").stdout
    with pytest.raises(UserError, match="no results from before"):
        run("ratings", "--as-of", "1999-01-01")
