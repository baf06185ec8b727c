"""Which stored matches and forecasts a score or a study is made on."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from tennis_assets.errors import UserError
from tennis_assets.graphs.results import played
from tennis_assets.matches.paper_sample import VALIDATION
from tennis_assets.models.rows import side_by_side
from tennis_assets.store.home import Home
from tennis_assets.store.layout import stored_paths, stored_seasons
from tennis_assets.store.parquet import read, read_paths, to_frame
from tennis_assets.store.schema import Table
from tennis_assets.store.tables.forecasts import FORECASTS, PAPER_FORECASTS, PAPER_SAMPLE
from tennis_assets.store.tables.history import MATCHES, SCORED_SPLITS, SPLITS

LAST_TUNING_DAYS = {tour: pd.Timestamp(last) for tour, (_, last) in VALIDATION.items()}
FALLBACK_SEASONS = 5
# Where the paper's sample is absent, matches are split by date in about its proportions.
SPLIT_SHARES = (0.5, 0.7)
SAMPLE_COLUMNS = [name for name in PAPER_SAMPLE.names if name in MATCHES.names]
SCORED_COLUMNS = [
    "match_id",
    "tour",
    "season",
    "date",
    "event_id",
    "level",
    "surface",
    "a_won",
    "paper_split",
]
PAPER_TEST = "top-tier matches of the MagNet paper's test period"


@dataclass(frozen=True)
class Sample:
    """Matches with a `split` of history, validation or test. `name` describes the test matches."""

    name: str
    matches: pd.DataFrame

    @property
    def scored(self) -> pd.DataFrame:
        return self.matches[self.matches["split"] != "history"]

    @property
    def test(self) -> pd.DataFrame:
        return self.matches[self.matches["split"] == "test"]


def describe(matches: pd.DataFrame) -> str:
    return f"tour-level matches from {matches['date'].min():%Y-%m-%d} to {matches['date'].max():%Y-%m-%d}"


def tour_matches(
    home: Home, columns: Iterable[str], tour: str = "", seasons: Iterable[int] | None = None
) -> pd.DataFrame:
    """The played tour-level matches. The many lower ones are dropped before they become objects."""
    names = list(dict.fromkeys([*columns, "tour_level", "status"]))
    stored = read_paths(MATCHES, stored_paths(home, MATCHES, tour, seasons), names)
    return played(to_frame(stored.filter(stored["tour_level"]))).reset_index(drop=True)


def held_out(matches: pd.DataFrame) -> pd.DataFrame:
    """The matches after their tour's validation period, on which no setting of any model was chosen."""
    return matches[matches["date"] > pd.to_datetime(matches["tour"].map(LAST_TUNING_DAYS))]


def split_by_date(matches: pd.DataFrame) -> pd.DataFrame:
    position = matches.groupby("tour")["date"].rank(method="max", pct=True)
    return matches.assign(split=np.array(SPLITS)[np.searchsorted(SPLIT_SHARES, position)])


def study_sample(home: Home) -> Sample:
    """The paper's sample if the home has validation and test matches of it, else every tour-level match."""
    paper = read(home, PAPER_SAMPLE, columns=SAMPLE_COLUMNS)
    if set(SCORED_SPLITS) <= set(paper["paper_split"]):
        return Sample(PAPER_TEST, paper.assign(split=paper["paper_split"]))
    matches = split_by_date(tour_matches(home, SAMPLE_COLUMNS))
    if matches.empty:
        raise UserError(
            f"{home.root} holds no tour-level match. Import some with `tennis-assets run --data PATH`."
        )
    return Sample(describe(matches[matches["split"] == "test"]), matches)


def read_forecasts(home: Home, matches: pd.DataFrame, table: Table = FORECASTS) -> pd.DataFrame:
    """The forecasts of the seasons that these matches are in."""
    return read(home, table, periods=matches["season"].unique(), columns=["match_id", "model", "p_a"])


def require_models(forecasts: pd.DataFrame, models: Iterable[str]) -> None:
    known = sorted(forecasts["model"].unique())
    for model in models:
        if model not in known:
            others = f"The models are: {', '.join(known)}." if known else "`tennis-assets run` makes them."
            raise UserError(f"No forecasts by {model!r} are stored for these matches. {others}")


def study_forecasts(home: Home) -> tuple[Sample, pd.DataFrame]:
    """The study sample and its forecasts: under the paper's protocol if the sample is the paper's."""
    sample = study_sample(home)
    return sample, read_forecasts(
        home, sample.scored, PAPER_FORECASTS if sample.name == PAPER_TEST else FORECASTS
    )


def recent_forecasts(home: Home) -> pd.DataFrame:
    """The held-out matches with a column per model. A home that ends earlier gives its last five seasons."""
    seasons = stored_seasons(home, FORECASTS)
    latest = [season for season in seasons if season >= min(LAST_TUNING_DAYS.values()).year]
    matches = held_out(tour_matches(home, SCORED_COLUMNS, seasons=latest))
    if matches.empty:
        matches = tour_matches(home, SCORED_COLUMNS, seasons=seasons)
        matches = matches[matches["season"] > matches["season"].max() - FALLBACK_SEASONS]
    matches = matches[SCORED_COLUMNS]
    return side_by_side(matches, read_forecasts(home, matches))


def paper_test_forecasts(home: Home) -> pd.DataFrame:
    """The paper's test matches with a column per model, under the paper's protocol."""
    sample = read(home, PAPER_SAMPLE, columns=SCORED_COLUMNS)
    test = sample[sample["paper_split"] == "test"]
    return side_by_side(test, read_forecasts(home, test, PAPER_FORECASTS))


def model_columns(rows: pd.DataFrame) -> list[str]:
    """The models of a frame from `recent_forecasts` or `paper_test_forecasts`."""
    return [name for name in rows if name not in SCORED_COLUMNS and rows[name].notna().any()]


def headline(recent: pd.DataFrame) -> tuple[str, pd.DataFrame]:
    """The matches that the scoreboard is about, and their description."""
    test = recent[recent["paper_split"] == "test"]
    if len(test):
        return PAPER_TEST, test
    return describe(recent) if len(recent) else "no matches", recent
