"""What a week's digest reports, from what was known on its Monday."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

import pandas as pd

from tennis_assets.evaluation.scores import accuracy, brier, log_loss
from tennis_assets.serving.ratings import WEEK
from tennis_assets.serving.seasons import latest_season
from tennis_assets.store import parquet
from tennis_assets.store.home import Home
from tennis_assets.store.tables.forecasts import FORECASTS
from tennis_assets.store.tables.history import COVERAGE, MATCHES
from tennis_assets.store.tables.weekly import WEEKLY_FORECASTS, WEEKLY_LEADERS, WEEKLY_RATINGS

SCORED_MODELS = ("ensemble", "market")
_COLUMNS = ["match_id", "date", "known_by", "tournament", "name_a", "name_b", "a_won", "sources"]


def scores(matches: pd.DataFrame) -> pd.DataFrame:
    """Each model on the matches that both priced, or the ensemble alone where there were no odds."""
    models = list(SCORED_MODELS)
    if matches[models].dropna().empty:
        models = models[:1]
    rows = matches.dropna(subset=models)
    measures = {"accuracy": accuracy, "brier": brier, "log_loss": log_loss}
    return pd.DataFrame(
        [
            {"matches": len(rows)} | {k: how(rows[model], rows["a_won"]) for k, how in measures.items()}
            for model in models
        ],
        models,
    )


@dataclass(frozen=True)
class Review:
    """`last_week` and `last_year` are matches with a column per model. The year ends with the last result."""

    tour: str
    monday: date
    data_to: pd.Timestamp | None
    ratings: pd.DataFrame
    leaders: pd.DataFrame
    fixtures: pd.DataFrame
    last_week: pd.DataFrame
    last_year: pd.DataFrame
    sources: pd.DataFrame

    def headline(self) -> dict[str, Any]:
        priced = self.last_week.dropna(subset=list(SCORED_MODELS))
        return {
            "data_to": self.data_to,
            "fixtures": len(self.fixtures),
            "scored": len(priced),
            "brier": brier(priced["ensemble"], priced["a_won"]),
            "market_brier": brier(priced["market"], priced["a_won"]),
        }


class Reviewer:
    """Reads the seasons that a range of weeks needs, once."""

    def __init__(self, home: Home, tour: str, mondays: Sequence[date]) -> None:
        self._home, self._tour = home, tour
        self._coverage = parquet.read(home, COVERAGE, tour).dropna(subset="last_date")
        ended = latest_season(home, tour, before=min(mondays).year) or min(mondays).year
        seasons = range(ended - 1, max(mondays).year + 2)
        matches = parquet.read(home, MATCHES, tour, seasons, _COLUMNS)
        forecasts = parquet.read(home, FORECASTS, tour, seasons, ["match_id", "model", "p_a"])
        for model in SCORED_MODELS:
            prices = forecasts[forecasts["model"] == model].set_index("match_id")["p_a"]
            matches[model] = matches["match_id"].map(prices).astype(float)
        self._forecast = matches.dropna(subset="ensemble").drop(columns="sources")
        self._held = (
            matches[["date", "known_by", "sources"]].explode("sources").astype({"sources": "category"})
        )

    def _sources(self, monday: pd.Timestamp) -> pd.DataFrame:
        """A row per source with a match before `monday`: its `last_date`, and its matches `last_week`."""
        held = self._held[self._held["date"] < monday]
        recent = held.assign(last_week=held["date"] >= monday - WEEK).groupby("sources", observed=True)
        state = recent.agg(last_date=("date", "max"), last_week=("last_week", "sum"))
        ended = self._coverage[self._coverage["last_date"] < monday].groupby("source")["last_date"].max()
        gone = [(source, day, 0) for source, day in ended.items() if source not in state.index]
        return pd.DataFrame(sorted([*state.itertuples(name=None), *gone]), columns=["source", *state])

    def week(self, monday: date) -> Review:
        start = pd.Timestamp(monday)
        ratings, leaders, fixtures = (
            parquet.read(self._home, table, self._tour, [monday.isoformat()])
            for table in (WEEKLY_RATINGS, WEEKLY_LEADERS, WEEKLY_FORECASTS)
        )
        sources = self._sources(start)
        data_to = sources["last_date"].max() if len(sources) else None
        known = self._forecast[self._forecast["known_by"] < start]
        last_week = known[known["known_by"] >= start - WEEK]
        last_year = known[known["known_by"] > (data_to or start) - 52 * WEEK]
        return Review(self._tour, monday, data_to, ratings, leaders, fixtures, last_week, last_year, sources)
