"""The ledger, and each week's ratings, forecasts and digest."""

from collections.abc import Iterator
from datetime import UTC, date, datetime
from pathlib import Path

import dagster as dg
import pandas as pd

from tennis_assets.defs.partitions import today
from tennis_assets.defs.staleness import file_hash
from tennis_assets.defs.steps import Built, Check, Finding, Step, Window, Work
from tennis_assets.reports.locations import page_url
from tennis_assets.sources.manifest import feeding, list_originals
from tennis_assets.store.files import write_file
from tennis_assets.store.home import Home
from tennis_assets.store.tables.forecasts import CHAMPIONS, FORECASTS
from tennis_assets.store.tables.history import COVERAGE, FEED_FIXTURES, IDENTITIES, MATCHES, PLAYERS
from tennis_assets.store.tables.raw import FIXTURE_FILES
from tennis_assets.store.tables.weekly import (
    FIXTURE_FORECASTS,
    LEDGER,
    WEEKLY_DIGEST,
    WEEKLY_FORECASTS,
    WEEKLY_LEADERS,
    WEEKLY_RATINGS,
)

GROUP = "weekly"
FRESH_DAYS = 8


def _reminder(home: Home) -> Path:
    """Changed by a manual run that leaves fixtures unissued, so that the step is stale for the refresh."""
    return home.cache / "fixtures-to-issue"


def _listings(home: Home, tour: str, period: str) -> list[str]:
    files = feeding(list_originals(home), FIXTURE_FILES.name)
    return [file_hash(_reminder(home)), *(original.version for original in files)]


def _fixture_forecasts(work: Work) -> Iterator[Built]:
    from tennis_assets.serving.coming import forecast_coming

    rows = forecast_coming(work.home, issue=work.refreshing)
    if (rows["standing"] == "not issued").any():
        write_file(_reminder(work.home), datetime.now(UTC).isoformat())
    yield Built("", {FIXTURE_FORECASTS: rows}, rows["standing"].value_counts().to_dict())


def _all_usable(work: Work, period: str, rows: pd.DataFrame) -> Finding:
    faults = [
        f"{row.origin} row {row.row:.0f}: {row.problem}" for row in rows.dropna(subset="problem").itertuples()
    ]
    if not faults:
        return Finding(True, "Every fixture can be used.")
    return Finding(
        False, f"No forecast for {len(faults)} of the fixtures. {faults[0]}", {"rows": faults[:50]}
    )


def _issues(home: Home, tour: str, period: str) -> list[tuple[str, int]]:
    from tennis_assets.serving.ledger import issue_paths

    return [(path.name, path.stat().st_size) for path in issue_paths(home)]


def _ledger(work: Work) -> Iterator[Built]:
    from tennis_assets.serving.ledger import settle

    rows = settle(work.home)
    yield Built("", {LEDGER: rows}, rows["outcome"].value_counts().to_dict() if len(rows) else {})


def _mondays(work: Work) -> list[date]:
    return [date.fromisoformat(period) for period in work.periods]


def _keyed(rows: pd.DataFrame, work: Work, monday: date) -> pd.DataFrame:
    return rows.assign(tour=work.tour, week=pd.Timestamp(monday))


def _ratings(work: Work) -> Iterator[Built]:
    from tennis_assets.serving.ratings import weekly_ratings

    params = getattr(work.settings.skill, work.tour)
    for monday, ratings, leaders in weekly_ratings(work.home, work.tour, _mondays(work), params):
        frames = {WEEKLY_RATINGS: ratings, WEEKLY_LEADERS: leaders}
        yield Built(monday.isoformat(), {table: _keyed(rows, work, monday) for table, rows in frames.items()})


def _forecasts(work: Work) -> Iterator[Built]:
    from tennis_assets.serving.coming import week_forecasts

    issued, coming = (rows[rows["tour"] == work.tour] for rows in map(work.read, (LEDGER, FIXTURE_FORECASTS)))
    for monday in _mondays(work):
        rows = week_forecasts(issued, coming, monday, today())
        yield Built(monday.isoformat(), {WEEKLY_FORECASTS: _keyed(rows, work, monday)})


def digest_path(home: Home, tour: str, period: str) -> Path:
    return home.reports / "digests" / f"{tour}-{period}.html"


def _digests(work: Work) -> Iterator[Built]:
    from tennis_assets.reports.digest import render_digest
    from tennis_assets.serving.review import Reviewer

    reviewer = Reviewer(work.home, work.tour, _mondays(work))
    for monday in _mondays(work):
        period, review = monday.isoformat(), reviewer.week(monday)
        path = digest_path(work.home, work.tour, period)
        write_file(path, render_digest(review, simulated=work.home.simulated))
        rows = pd.DataFrame([review.headline() | {"page": path.relative_to(work.home.root).as_posix()}])
        link = {"page": dg.MetadataValue.url(page_url(work.home, path))}
        yield Built(period, {WEEKLY_DIGEST: _keyed(rows, work, monday)}, link)


STEPS = (
    Step(
        (FIXTURE_FORECASTS,),
        GROUP,
        _fixture_forecasts,
        dict.fromkeys((CHAMPIONS, FEED_FIXTURES, MATCHES, IDENTITIES), Window.ALL),
        outside=_listings,
        checks=(Check("fixtures_usable", FIXTURE_FORECASTS, "Every fixture has a forecast.", _all_usable),),
    ),
    Step(
        (LEDGER,),
        GROUP,
        _ledger,
        {FIXTURE_FORECASTS: Window.NONE, MATCHES: Window.ALL, IDENTITIES: Window.ALL},
        outside=_issues,
    ),
    Step(
        (WEEKLY_RATINGS, WEEKLY_LEADERS),
        GROUP,
        _ratings,
        {MATCHES: Window.HISTORY, PLAYERS: Window.HISTORY},
        section="skill",
        kinds=("numba",),
        fresh_days=FRESH_DAYS,
    ),
    Step(
        (WEEKLY_FORECASTS,),
        GROUP,
        _forecasts,
        {LEDGER: Window.ALL, FIXTURE_FORECASTS: Window.ALL},
        fresh_days=FRESH_DAYS,
    ),
    Step(
        (WEEKLY_DIGEST,),
        GROUP,
        _digests,
        dict.fromkeys((WEEKLY_RATINGS, WEEKLY_LEADERS, WEEKLY_FORECASTS), Window.SAME)
        | dict.fromkeys((MATCHES, FORECASTS, COVERAGE), Window.HISTORY),
        files=lambda home, tour, period: [digest_path(home, tour, period)],
        kinds=("html",),
        fresh_days=FRESH_DAYS,
    ),
)
