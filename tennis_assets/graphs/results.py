"""Played matches as arrays, in the order in which their results became known."""

import numpy as np
import pandas as pd

from tennis_assets.store.tables.common import PLAYED
from tennis_assets.store.tables.forecasts import GRAPH_SURFACES

RESULT_COLUMNS = (
    "match_id", "tour", "season", "date", "earliest", "known_by", "tour_level", "round", "surface",
    "player_a", "player_b", "a_won", "status", "games_a", "games_b",
)  # fmt: skip


def day_numbers(dates: pd.Series) -> np.ndarray:
    """Days since 1970."""
    return dates.to_numpy("datetime64[D]").astype(np.int64)


def next_day(matches: pd.DataFrame) -> int:
    """The day after the last of these matches."""
    return int(day_numbers(matches["date"]).max()) + 1


def surface_codes(surfaces: pd.Series) -> np.ndarray:
    """Positions in `GRAPH_SURFACES`. Carpet and unknown surfaces count as hard."""
    return np.maximum(pd.Index(GRAPH_SURFACES).get_indexer(surfaces), 0)


def played(matches: pd.DataFrame) -> pd.DataFrame:
    return matches[matches["status"].isin(PLAYED)]


def forecast_targets(matches: pd.DataFrame, season: int) -> pd.DataFrame:
    """The matches of a season that every model forecasts."""
    return played(matches[matches["tour_level"] & (matches["season"] == season)])


def number_players(matches: pd.DataFrame) -> tuple[pd.Index, np.ndarray, np.ndarray]:
    """Player ids in order of first appearance, so that later matches renumber nobody, and the codes."""
    codes, players = pd.factorize(matches[["player_a", "player_b"]].to_numpy().ravel())
    return pd.Index(players), codes[0::2].copy(), codes[1::2].copy()


def share(won: pd.Series, lost: pd.Series) -> np.ndarray:
    """NaN where nothing was played or recorded."""
    return (won / (won + lost)).to_numpy(dtype=float)


class Results:
    """`count_before(day)` cuts every array at what was certainly known on that day's morning."""

    def __init__(self, matches: pd.DataFrame) -> None:
        self.matches = played(matches).sort_values(["known_by", "match_id"], ignore_index=True)
        self.players, self.a, self.b = number_players(self.matches)
        self.known_by = day_numbers(self.matches["known_by"])
        self.surface = surface_codes(self.matches["surface"])

    def count_before(self, day: int) -> int:
        return int(np.searchsorted(self.known_by, day))

    def day_after_latest(self, days: np.ndarray) -> np.ndarray:
        """The day after the last result known before each day.

        A model that stands on this day is the same on every day until the next result, so a registered
        version gives exactly what the backtest will.
        """
        return np.concatenate([[0], self.known_by + 1])[np.searchsorted(self.known_by, days)]
