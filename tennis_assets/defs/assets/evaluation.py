"""Scores, the scoreboard and the two standing pages."""

from collections.abc import Callable
from pathlib import Path

import dagster as dg
import pandas as pd

from tennis_assets.defs.steps import Built, Step, Window, Work, at_once, by_season
from tennis_assets.reports.locations import coverage_path, page_url, report_path
from tennis_assets.store.home import Home
from tennis_assets.store.schema import Table
from tennis_assets.store.tables.champion import CONTRIBUTIONS
from tennis_assets.store.tables.forecasts import FORECASTS, PAPER_FORECASTS, PAPER_SAMPLE
from tennis_assets.store.tables.history import COVERAGE, IDENTITIES, MATCHES, SET_ASIDE
from tennis_assets.store.tables.studies import (
    COVERAGE_REPORT,
    REPORT,
    SCOREBOARD,
    SCORES,
    STUDY_TABLES,
    TUNING_TRIALS,
)
from tennis_assets.store.tables.weekly import LEDGER

SCORED = (MATCHES, FORECASTS, PAPER_SAMPLE, PAPER_FORECASTS)
STUDIED = (CONTRIBUTIONS, TUNING_TRIALS, *(table for tables in STUDY_TABLES.values() for table in tables))


def _scores(work: Work, season: int) -> dict[Table, pd.DataFrame]:
    from tennis_assets.evaluation.samples import SCORED_COLUMNS, tour_matches
    from tennis_assets.evaluation.scoreboard import season_scores

    matches = tour_matches(work.home, SCORED_COLUMNS, work.tour, [season])
    return {SCORES: season_scores(matches, work.read(FORECASTS, season, ["match_id", "model", "p_a"]))}


def _scoreboard(work: Work) -> dict[Table, pd.DataFrame]:
    from tennis_assets.evaluation.samples import paper_test_forecasts, recent_forecasts
    from tennis_assets.evaluation.scoreboard import scoreboard

    return {SCOREBOARD: scoreboard(recent_forecasts(work.home), paper_test_forecasts(work.home))}


def _page(work: Work, table: Table, path: Path) -> list[Built]:
    row = {"page": path.relative_to(work.home.root).as_posix(), "bytes": path.stat().st_size}
    return [
        Built("", {table: pd.DataFrame([row])}, {"page": dg.MetadataValue.url(page_url(work.home, path))})
    ]


def _report(work: Work) -> list[Built]:
    from tennis_assets.reports.report import write_report

    return _page(work, REPORT, write_report(work.home))


def _coverage(work: Work) -> list[Built]:
    from tennis_assets.reports.coverage import write_coverage

    return _page(work, COVERAGE_REPORT, write_coverage(work.home))


def _page_step(
    table: Table, build: Callable[[Work], list[Built]], path: Callable[[Home], Path], *needs: Table
) -> Step:
    return Step(
        (table,),
        "reports",
        build,
        dict.fromkeys(needs, Window.ALL),
        files=lambda home, tour, period: [path(home)],
        kinds=("matplotlib", "html"),
        version=2,
    )


SEASON_STEPS = (
    Step(
        (SCORES,), "evaluation", by_season(_scores), {MATCHES: Window.SAME, FORECASTS: Window.SAME}, version=2
    ),
)
REPORT_STEPS = (
    Step((SCOREBOARD,), "evaluation", at_once(_scoreboard), dict.fromkeys(SCORED, Window.ALL), version=2),
    _page_step(COVERAGE_REPORT, _coverage, coverage_path, COVERAGE, SET_ASIDE, IDENTITIES),
    _page_step(REPORT, _report, report_path, *SCORED, SCORES, LEDGER, *STUDIED),
)
