"""Elo (Morris and Bialik, 2015), Weighted Elo (Angelini et al., 2022) and surface Elo."""

import numba
import numpy as np
import pandas as pd
from numba.extending import register_jitable

from tennis_assets.graphs.results import day_numbers, number_players, played, share, surface_codes
from tennis_assets.store.tables.common import ROUNDS

ELO_MODELS = ("elo", "welo", "surface_elo")
START = 1500.0
# A player's row holds Elo, Weighted Elo, and then one Elo per surface.
RATINGS = 5


@register_jitable
def expected_score(rating: np.ndarray, opponent: np.ndarray) -> np.ndarray:
    return 1 / (1 + 10 ** ((opponent - rating) / 400))


@numba.njit(cache=True)
def _replay(
    ratings: np.ndarray,
    counts: np.ndarray,
    day: np.ndarray,
    a: np.ndarray,
    b: np.ndarray,
    surface: np.ndarray,
    a_won: np.ndarray,
    winner_share: np.ndarray,
) -> np.ndarray:
    """Update `ratings` in place. A whole day is forecast before any of its results counts."""
    forecasts = np.empty((len(day), 3))
    forecast = 0
    for i in range(len(day)):
        while forecast < len(day) and day[forecast] == day[i]:
            for model, column in enumerate((0, 1, 2 + surface[forecast])):
                forecasts[forecast, model] = expected_score(
                    ratings[a[forecast], column], ratings[b[forecast], column]
                )
            forecast += 1
        k_a, k_b = 250 / (counts[a[i]] + 5) ** 0.4, 250 / (counts[b[i]] + 5) ** 0.4
        for column in (0, 1, 2 + surface[i]):
            surprise = a_won[i] - expected_score(ratings[a[i], column], ratings[b[i], column])
            if column == 1:
                surprise *= winner_share[i]
            ratings[a[i], column] += k_a * surprise
            ratings[b[i], column] -= k_b * surprise
        counts[a[i]] += 1
        counts[b[i]] += 1
    return forecasts


class EloReplay:
    """One tour's ratings, advanced a season at a time."""

    def __init__(self, matches: pd.DataFrame) -> None:
        matches = played(matches).assign(stage=lambda rows: pd.Index(ROUNDS).get_indexer(rows["round"]))
        self.matches = matches.sort_values(["season", "date", "stage", "match_id"], ignore_index=True)
        self.players, self._a, self._b = number_players(self.matches)
        self.ratings = np.full((len(self.players), RATINGS), START)
        self._counts = np.zeros(len(self.players))
        self._done = 0

    def advance(self, season: int) -> pd.DataFrame:
        """Play on to the end of `season`, and return the forecasts made on the way, by `match_id`."""
        span = slice(self._done, int(self.matches["season"].searchsorted(season, side="right")))
        rows, self._done = self.matches.iloc[span], span.stop
        a_won = rows["a_won"].to_numpy(float)
        a_share = np.nan_to_num(share(rows["games_a"], rows["games_b"]), nan=0.5)
        forecasts = _replay(
            self.ratings,
            self._counts,
            day_numbers(rows["date"]),
            self._a[span],
            self._b[span],
            surface_codes(rows["surface"]),
            a_won,
            np.where(a_won, a_share, 1 - a_share),
        )
        return pd.DataFrame(forecasts, index=rows["match_id"], columns=ELO_MODELS)

    @property
    def rated(self) -> int:
        """How many of `players` have played so far."""
        return int(np.count_nonzero(self._counts))
