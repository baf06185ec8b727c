"""The sample of Clegg and Cartlidge's MagNet paper, as the workbooks state it."""

import numpy as np
import pandas as pd

from tennis_assets.matches.arrays import take
from tennis_assets.matches.fields import Claims
from tennis_assets.store.tables.common import PLAYED
from tennis_assets.store.tables.history import SPLITS

FIRST_DAY, LAST_DAY = "2012-01-01", "2025-10-16"
VALIDATION = {"atp": ("2018-07-31", "2022-02-21"), "wta": ("2018-08-28", "2022-03-12")}
_LEVELS = ("grand_slam", "finals", "tour_1000", "tour_500")
_LEAST_PRICE = 1.01


def paper_split(claims: Claims, matches: pd.DataFrame, tour: str) -> np.ndarray:
    """Each match's part, or None. It needs a workbook's tier, Pinnacle prices and a completed set."""
    rows = claims.rows
    if "odds_pinnacle_1" not in rows:
        return np.full(len(matches), None)
    workbook = (rows["source"] == "tennis_data").to_numpy()
    tier = pd.Series(take(rows["level"], claims.first(workbook))).isin(_LEVELS)
    price = np.minimum(rows["odds_pinnacle_1"], rows["odds_pinnacle_2"]).to_numpy(float)
    priced = take(price, claims.first(workbook & ~np.isnan(price))) >= _LEAST_PRICE
    played = matches["status"].isin(PLAYED) & (matches["sets_a"] + matches["sets_b"] > 0)
    date, (first, last) = matches["date"], VALIDATION[tour]
    split = np.array(SPLITS, dtype=object)[(date >= first).to_numpy(int) + (date > last).to_numpy(int)]
    split[~(tier & priced & played & date.between(FIRST_DAY, LAST_DAY))] = None
    return split
