"""The fixtures that the weekly run forecasts: those in imported files, and the feeds' future rows."""

from datetime import UTC, date, datetime

import pandas as pd

from tennis_assets.serving import ledger
from tennis_assets.serving.fixtures import forecast_fixtures, with_players
from tennis_assets.serving.served import Models, Served, load_models, served_tours
from tennis_assets.serving.spellings import Fit
from tennis_assets.sources.originals import fixture_files
from tennis_assets.store import parquet
from tennis_assets.store.home import Home
from tennis_assets.store.tables.history import FEED_FIXTURES
from tennis_assets.store.tables.weekly import FIXTURE_FORECASTS, WEEKLY_FORECASTS

# An undated fixture is taken to be for the week in which its file was saved, or the next.
UNDATED_SHELF_LIFE = pd.Timedelta(weeks=1)


def _known_ids(model: Served, ids: pd.Series, names: pd.Series) -> pd.Series:
    """A champion that has outlived a refused retraining may know a player under an earlier id."""
    earlier = {}
    for player_id, name in set(zip(ids, names, strict=True)):
        if player_id not in model.directory.names:
            bearers = [player for player, fit in model.directory.fits(name).items() if fit is Fit.WHOLE]
            if len(bearers) == 1 and bearers[0].active:
                earlier[player_id] = bearers[0].player_id
    return ids.map(earlier).where(ids.isin(earlier), ids)


def _feed_fixtures(home: Home, tour: str, model: Served, today: date) -> pd.DataFrame:
    """A row still without a result from before the data's last day was cancelled, not postponed."""
    rows = parquet.read(home, FEED_FIXTURES, tour)
    if rows.empty:
        return rows
    # An undated result of an event under way can be estimated at a day that is still to come.
    rows = rows[rows["date"] >= min(model.provenance["data_to"], pd.Timestamp(today))]
    ids = {f"player_{side}": _known_ids(model, rows[f"player_{side}"], rows[f"name_{side}"]) for side in "ab"}
    return rows.assign(**ids, origin="feed")


def _gathered(home: Home, models: Models, today: date) -> list[pd.DataFrame]:
    """The newest listing of a fixture comes first, so that it is the one to be issued."""
    files = fixture_files(home).sort_values(["saved_at", "file_id", "row"], ascending=[False, True, True])
    parts = [_feed_fixtures(home, tour, model, today) for tour, model in models.items()]
    if len(files):
        parts.insert(0, with_players(models, files.rename(columns={"file": "origin", "saved_at": "listed"})))
    return [part.dropna(axis=1, how="all") for part in parts if len(part)]


def forecast_coming(home: Home, *, issue: bool, today: date | None = None) -> pd.DataFrame:
    """The rows of `FIXTURE_FORECASTS`. With `issue`, those that are new also go into the ledger."""
    models = load_models(home) if served_tours(home) else {}
    if not models or not (parts := _gathered(home, models, today or datetime.now(UTC).date())):
        return parquet.conform(FIXTURE_FORECASTS, pd.DataFrame())
    rows = forecast_fixtures(home, models, pd.concat(parts, ignore_index=True))
    standing = ledger.record(home, rows[rows["problem"].isna()], issue=issue)
    standing = standing.replace("already issued", "issued").reindex(rows.index, fill_value="unusable")
    # The champion has seen a played match, so its view of one is no forecast.
    return rows.assign(standing=standing, p_a=rows["p_a"].mask(standing == "played"))


def week_forecasts(issued: pd.DataFrame, coming: pd.DataFrame, monday: date, today: date) -> pd.DataFrame:
    """One tour's fixtures for a week, from its rows of `LEDGER` and `FIXTURE_FORECASTS`.

    A past week has only what had been issued by the end of its Monday.
    """
    start = pd.Timestamp(monday)
    if (today - monday).days >= 7:
        rows = issued[(issued["date"] >= start) & (issued["issued_at"].dt.normalize() <= start)]
        return rows.assign(basis="issued").sort_values("date", kind="stable")
    # In a home whose data ended long ago, fixtures with old dates are still to come.
    waiting = (issued["outcome"] == "open") & (issued["issued_at"] >= start)
    outside = (coming["standing"] == "not issued") | (
        (coming["standing"] == "undated") & (coming["listed"] >= start - UNDATED_SHELF_LIFE)
    )
    parts = [
        issued[(issued["date"] >= start) | waiting].assign(basis="issued"),
        coming[outside].drop_duplicates(["player_a", "player_b", "date", "surface"]).assign(basis="champion"),
    ]
    rows = pd.concat(
        [parquet.conform(WEEKLY_FORECASTS, part.assign(week=start)) for part in parts if len(part)]
        or parts[:1]
    )
    return rows.sort_values("date", kind="stable")
