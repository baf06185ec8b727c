"""Asset checks on the merged history: Great Expectations suites, and checks on what the sources cover."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import dagster as dg
import pandas as pd

from tennis_assets.defs.metadata import preview
from tennis_assets.defs.partitions import monday_of, today
from tennis_assets.defs.steps import Check, Finding, Window, Work, window_paths
from tennis_assets.matches import quality
from tennis_assets.reports.locations import page_url
from tennis_assets.store import parquet
from tennis_assets.store.home import Home
from tennis_assets.store.schema import Table
from tennis_assets.store.tables.history import COVERAGE, MATCHES, ODDS, PLAYERS


def data_docs_folder(home: Home) -> Path:
    return home.reports / "data_docs"


def _meets_expectations(table: Table, work: Work, period: str, frame: pd.DataFrame) -> Finding:
    from tennis_assets.matches import data_docs

    page = data_docs_folder(work.home) / table.name / f"{work.tour}_{period}.html"
    if frame.empty:
        data_docs.remove_page(page)
        return Finding(True, "There are no rows to check.")
    from tennis_assets.matches.expectations import validate

    validation = validate(table, frame)
    data_docs.write_page(page, validation.result, simulated=work.home.simulated)
    metadata: dict[str, object] = {
        "rows": len(frame),
        "data_docs": dg.MetadataValue.url(page_url(work.home, page)),
        "data_docs_path": dg.MetadataValue.path(page),
    }
    if validation.breaches:
        metadata["offending_values"] = preview([breach._asdict() for breach in validation.breaches])
    description = f"{table.name} {work.tour} {period}: {validation.description}"
    return Finding(not validation.breaches, description, metadata, hard=validation.refused)


def _suite(table: Table) -> Check:
    description = "The Great Expectations suite holds. A partition that breaks a hard rule is not stored."
    return Check(f"{table.name}_expectations", table, description, partial(_meets_expectations, table))


def _on_coverage(
    name: str,
    description: str,
    judge: Callable[[Work, int, pd.DataFrame], quality.Verdict],
    hard: bool = False,
) -> Check:
    def run(work: Work, period: str, coverage: pd.DataFrame) -> Finding:
        verdict = judge(work, int(period), coverage)
        return Finding(verdict.passed, f"{work.tour} {period}: {verdict.description}", verdict.figures, hard)

    return Check(name, COVERAGE, description, run)


def _season_size(work: Work, season: int, coverage: pd.DataFrame) -> quality.Verdict:
    return quality.season_size(coverage, work.read(COVERAGE, season - 1), today())


def _stale_source(work: Work, season: int, coverage: pd.DataFrame) -> quality.Verdict:
    if season != today().year or work.home.simulated:
        return quality.Verdict(True, "No source is expected to add to this season.", {})
    paths = window_paths(work.home, COVERAGE, Window.HISTORY, work.tour, str(season - 1))
    earlier = parquet.to_frame(parquet.read_paths(COVERAGE, paths))
    held = [part for part in (earlier, coverage) if len(part)]
    return quality.stale_source(pd.concat(held) if held else coverage, today())


def week_of_running_season(home: Home, tour: str, period: str) -> str:
    """A source goes stale by sending nothing, so the running season is checked again each week."""
    return monday_of(today()).isoformat() if int(period) == today().year and not home.simulated else ""


HISTORY_CHECKS = (
    *map(_suite, (MATCHES, ODDS, PLAYERS)),
    _on_coverage(
        "rows_accounted_for",
        "Rows read = kept + merged + set aside. A season that loses a row is not stored.",
        lambda work, season, coverage: quality.accounting(coverage),
        hard=True,
    ),
    _on_coverage(
        "link_rate",
        f"Another source that covers the tour holds {quality.LEAST_LINK_RATE:.0%} of the workbook's matches.",
        lambda work, season, coverage: quality.link_rate(coverage),
    ),
    _on_coverage(
        "odds_coverage",
        f"{quality.LEAST_ODDS_COVERAGE:.0%} of the tour matches of a source with odds have them.",
        lambda work, season, coverage: quality.odds_coverage(coverage),
    ),
    _on_coverage("season_size", "No source has under half as many matches as last season.", _season_size),
    _on_coverage(
        "stale_source",
        f"Each source in use has a match in the tour's last {quality.STALE_AFTER_DAYS} days of play.",
        _stale_source,
    ),
)
