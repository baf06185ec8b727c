"""The history's checks, run by Dagster."""

from datetime import date
from pathlib import Path

import dagster as dg
import pytest

from tennis_assets.defs import checks
from tennis_assets.defs.assets.history import STEPS
from tennis_assets.defs.building import build_partitions
from tennis_assets.defs.factory import step_assets
from tennis_assets.defs.partitions import Calendar
from tennis_assets.defs.staleness import is_stale, record
from tennis_assets.defs.steps import Work
from tennis_assets.matches import merge
from tennis_assets.settings import Settings
from tennis_assets.sources.originals import import_paths, raw_partition
from tennis_assets.store import parquet
from tennis_assets.store.tables.history import MATCHES
from tennis_assets.store.tables.raw import RAW_TENNIS_DATA
from tennis_assets_tests.homes import files_of
from tennis_assets_tests.matches.files import event, workbook, write

IDENTITIES_STEP, MERGE_STEP = STEPS
SEASONS = ["2023", "2024"]
CHECK_NAMES = {
    "matches_expectations", "odds_expectations", "players_expectations", "rows_accounted_for", "link_rate",
    "odds_coverage", "season_size", "stale_source",
}  # fmt: skip


@pytest.fixture
def work(home, tmp_path):
    """Two seasons, ready to be merged. The second has few matches and no odds."""
    small = workbook(event()[:4]).drop(columns=["PSW", "PSL", "MaxW", "MaxL"])
    import_paths(home, write(tmp_path, workbook(event("2023-03-06")), small))
    for season in map(int, SEASONS):
        parquet.write(
            home, RAW_TENNIS_DATA, raw_partition(home, RAW_TENNIS_DATA, "atp", season), "atp", season
        )
    work = Work(home, Settings(), "atp", SEASONS)
    list(build_partitions(IDENTITIES_STEP, work))
    return work


def run_merge(work):
    """Whether the run succeeded, and each check's result by its name and season."""
    assets = step_assets(MERGE_STEP, work.home, work.settings, Calendar(2023, 2024, date(2024, 1, 1)))
    tags = {
        "dagster/asset_partition_range_start": "2023|atp",
        "dagster/asset_partition_range_end": "2024|atp",
    }
    with dg.DagsterInstance.ephemeral() as instance:
        run = dg.materialize([assets], instance=instance, tags=tags, raise_on_error=False)
    evaluations = [each for each in run.get_asset_check_evaluations() if each.partition]
    return run.success, {(each.check_name, each.partition[:4]): each for each in evaluations}


def test_each_season_gets_every_check_and_warnings_store_it_all_the_same(work):
    success, results = run_merge(work)
    assert success
    assert set(results) == {(name, season) for name in CHECK_NAMES for season in SEASONS}
    failed = {key: result for key, result in results.items() if not result.passed}
    assert set(failed) == {("odds_coverage", "2024"), ("season_size", "2024")}
    assert {result.severity for result in failed.values()} == {dg.AssetCheckSeverity.WARN}
    assert len(work.read(MATCHES)) == 19
    assert results["rows_accounted_for", "2023"].metadata["rows_read"].value == 15
    page = Path(results["odds_expectations", "2023"].metadata["data_docs_path"].value)
    assert "odds, ATP 2023" in page.read_text()


@pytest.mark.parametrize("check", ["matches_expectations", "rows_accounted_for"])
def test_a_season_that_breaks_a_hard_rule_is_not_stored_and_the_last_good_one_stays(work, monkeypatch, check):
    list(build_partitions(MERGE_STEP, work))
    good = files_of(work.home.tables, "*.parquet")
    name = {"matches_expectations": "settle_best_of", "rows_accounted_for": "prepare_rows"}[check]
    sound = getattr(merge, name)

    def faulty(rows, *others):
        result = sound(rows, *others)
        if rows["season"].iloc[0] == 2024:
            return result
        return result + 1 if name == "settle_best_of" else result[:-1].copy()

    monkeypatch.setattr(merge, name, faulty)
    success, results = run_merge(work)
    broken = results[check, "2023"]
    assert (success, broken.passed, broken.severity) == (False, False, dg.AssetCheckSeverity.ERROR)
    assert results[check, "2024"].passed
    assert files_of(work.home.tables, "*.parquet") == good
    assert [is_stale(MERGE_STEP, work, season) for season in SEASONS] == [True, False]
    if check == "matches_expectations":
        (shown,) = broken.metadata["offending_values"].records
        assert "best_of = 4 at atp-2023-" in shown.data["examples"]


def test_a_source_that_sends_nothing_is_found_stale_in_a_later_week(work, monkeypatch):
    def check_on(day):
        monkeypatch.setattr(checks, "today", lambda: day)
        stale = [season for season in SEASONS if is_stale(MERGE_STEP, work, season)]
        *_, outcome = outcomes = list(build_partitions(MERGE_STEP, work))
        for each in outcomes:
            record(MERGE_STEP, work, each.period, each.stamp)
        return stale, next(found for check, found in outcome.findings.items() if check.name == "stale_source")

    assert check_on(date(2024, 3, 11))[1].passed
    assert check_on(date(2024, 3, 12))[0] == []
    stale, finding = check_on(date(2024, 5, 3))
    assert (stale, finding.passed) == (["2024"], False)
    assert "tennis_data is 60 days old" in finding.description
