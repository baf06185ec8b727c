"""Checks on a season's `coverage` rows. Each says what it found, and passes where it has nothing to judge."""

import datetime as dt
from typing import NamedTuple

import pandas as pd

from tennis_assets.store.tables.common import TOUR_LEVELS

LEAST_LINK_RATE = 0.98
LEAST_ODDS_COVERAGE = 0.9
LEAST_SHARE_OF_LAST_SEASON = 0.5
STALE_AFTER_DAYS = 21
# Tennis-Data has no odds before this season, and Sackmann's files are no longer updated.
FIRST_PRICED_SEASON = 2001
_CLOSED_SOURCES = ("sackmann",)
_COMPLETE_WITHIN = pd.Timedelta(days=14)


class Verdict(NamedTuple):
    passed: bool
    description: str
    figures: dict[str, int | float]


def _total(coverage: pd.DataFrame, column: str) -> int:
    return int(coverage[column].sum())


def accounting(coverage: pd.DataFrame) -> Verdict:
    """Rows read = kept + merged + set aside, for every source and level."""
    parts = ["rows_kept", "rows_merged", "rows_set_aside"]
    figures: dict[str, int | float] = {name: _total(coverage, name) for name in ("rows_read", *parts)}
    wrong = coverage[coverage["rows_read"] != coverage[parts].sum(axis=1)]
    text = (
        "{rows_read:,} rows read: {rows_kept:,} kept, {rows_merged:,} merged, {rows_set_aside:,} set aside."
    )
    lost = f" Unaccounted for: rows of {', '.join(sorted(set(wrong['source'])))}." if len(wrong) else ""
    return Verdict(wrong.empty, text.format(**figures) + lost, figures)


def link_rate(coverage: pd.DataFrame) -> Verdict:
    """Another source holds the workbook's matches, if one covers the tour's main draws for as long."""
    tour = coverage[coverage["level"].isin(TOUR_LEVELS) & (coverage["level"] != "team")]
    workbook, others = tour[tour["source"] == "tennis_data"], tour[tour["source"] != "tennis_data"]
    played, linked = _total(workbook, "played"), _total(workbook, "linked")
    if not played or others.empty:
        return Verdict(True, "One source, so there is nothing to link.", {})
    figures = {"played": played, "linked": linked, "link_rate": linked / played}
    text = f"{linked:,} of {played:,} played workbook matches ({linked / played:.1%}) are in another source."
    shorter = others["last_date"].max() < workbook["last_date"].max() - _COMPLETE_WITHIN
    if shorter or others.groupby("source")["played"].sum().max() < LEAST_LINK_RATE * played:
        return Verdict(True, text + " No other source covers the whole workbook.", figures)
    return Verdict(linked >= LEAST_LINK_RATE * played, text, figures)


def odds_coverage(coverage: pd.DataFrame) -> Verdict:
    """The matches of the sources that carry odds have them. Only the tour's are expected to."""
    priced = coverage[
        coverage["source"].isin(("tennis_data", "valuebetennis"))
        & coverage["level"].isin(TOUR_LEVELS)
        & (coverage["season"] >= FIRST_PRICED_SEASON)
    ]
    workbook = priced[priced["source"] == "tennis_data"]
    priced = workbook if len(workbook) else priced
    played, with_odds = _total(priced, "played"), _total(priced, "with_odds")
    if not played:
        return Verdict(True, "No source in this season carries odds.", {})
    figures = {"played": played, "with_odds": with_odds, "odds_coverage": with_odds / played}
    text = f"{with_odds:,} of {played:,} played tour matches ({with_odds / played:.1%}) have odds."
    return Verdict(with_odds >= LEAST_ODDS_COVERAGE * played, text, figures)


def season_size(coverage: pd.DataFrame, previous: pd.DataFrame, today: dt.date) -> Verdict:
    """Each source in both seasons has half as many matches as in the last, pro rata while one runs."""
    if coverage.empty or previous.empty:
        return Verdict(True, "There are not two seasons to compare.", {"played": _total(coverage, "played")})
    gone = min(max((today - dt.date(int(coverage["season"].iloc[0]), 1, 15)).days / 320, 0), 1)
    now, before = (each.groupby("source")["played"].sum() for each in (coverage, previous))
    shared = now.index.intersection(before.index)
    short = [source for source in shared if now[source] < LEAST_SHARE_OF_LAST_SEASON * gone * before[source]]
    text = " ".join(
        f"{source} has {now[source]:,} matches, after {before[source]:,}." for source in short or shared
    )
    return Verdict(
        not short, text or "No source is in both seasons.", {str(name): int(n) for name, n in now.items()}
    )


def stale_source(coverage: pd.DataFrame, today: dt.date) -> Verdict:
    """Each source still published, and in use in the last two seasons of `coverage`, has a recent match."""
    in_use = (coverage["season"] >= coverage["season"].max() - 1) & ~coverage["source"].isin(_CLOSED_SOURCES)
    latest = coverage[in_use].groupby("source")["last_date"].max().dropna()
    if latest.empty:
        return Verdict(True, "No source that is still published is in use.", {})
    # The tours rest from early November, and a new season's first file takes some weeks to appear.
    year = today.year - (today.timetuple().tm_yday <= STALE_AFTER_DAYS)
    due = min(today, dt.date(year, 11, 10))
    ages = {str(source): (today - day.date()).days for source, day in latest.items()}
    stale = [source for source, day in latest.items() if (due - day.date()).days > STALE_AFTER_DAYS]
    text = " ".join(f"The last match from {source} is {ages[source]} days old." for source in stale or ages)
    return Verdict(not stale, text, dict(ages))
