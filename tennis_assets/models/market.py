"""The bookmakers' probabilities."""

import numpy as np
import pandas as pd

from tennis_assets.graphs.results import played
from tennis_assets.models.rows import IDENTIFIERS
from tennis_assets.store.tables.raw import BOOKS

# Sharpest first. The exchange follows the average because its thin markets give stray prices.
PREFERRED_BOOKS = ("pinnacle", "average", "betfair", "bet365")
LAST_RESORTS = ("best", "pinnacle_opening")
BOOK_ORDER = (*PREFERRED_BOOKS, *(b for b in BOOKS if b not in PREFERRED_BOOKS + LAST_RESORTS), *LAST_RESORTS)


def shin(odds_a: np.ndarray, odds_b: np.ndarray) -> np.ndarray:
    """Shin's (1993) probability for player A. With two outcomes it takes the margin equally from both."""
    return 0.5 + (1 / odds_a - 1 / odds_b) / 2


def market_forecasts(matches: pd.DataFrame, odds: pd.DataFrame) -> pd.DataFrame:
    """`pinnacle` where it priced the match, and `market` from the first book of `BOOK_ORDER` that did."""
    prices = played(matches[matches["tour_level"]])[IDENTIFIERS].merge(
        odds[["match_id", "book", "odds_a", "odds_b"]], on="match_id"
    )
    prices["p_a"] = shin(prices["odds_a"].to_numpy(), prices["odds_b"].to_numpy())
    prices["preference"] = pd.Index(BOOK_ORDER).get_indexer(prices["book"])
    market = prices.sort_values(["match_id", "preference"]).drop_duplicates("match_id")
    pinnacle = market[market["book"] == "pinnacle"]
    return pd.concat([pinnacle.assign(model="pinnacle"), market.assign(model="market")], ignore_index=True)


def with_pinnacle(matches: pd.DataFrame, odds: pd.DataFrame) -> pd.DataFrame:
    """The matches that Pinnacle priced, with its probability in `pinnacle`."""
    prices = market_forecasts(matches, odds[odds["book"] == "pinnacle"]).drop_duplicates("match_id")
    return matches.merge(prices[["match_id", "p_a"]].rename(columns={"p_a": "pinnacle"}), on="match_id")
