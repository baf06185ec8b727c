"""The features of Cornman, Spellman and Wright (section 2.1), without their odds."""

import numpy as np
import pandas as pd

from tennis_assets.graphs.results import number_players, surface_codes
from tennis_assets.models.features.tallies import Tally, from_both_sides, paired
from tennis_assets.store.tables.champion import CORNMAN_AVERAGED, CORNMAN_STANDING, CORNMAN_WINDOWS


def cornman_features(matches: pd.DataFrame) -> pd.DataFrame:
    """A minus B, for tour-level matches in playing order. One that is yet to be played has no `a_won`."""
    _, a, b = number_players(matches)
    players, opponents = np.column_stack([a, b]).ravel(), np.column_stack([b, a]).ravel()
    days = matches.groupby(["season", "date"]).ngroup().to_numpy().repeat(2)
    lead = from_both_sides(2 * matches["a_won"].to_numpy(float, na_value=np.nan) - 1)

    def sides(name: str) -> np.ndarray:
        return (
            (lead + 1) / 2 if name == "wins" else matches[[f"{name}_a", f"{name}_b"]].to_numpy(float).ravel()
        )

    def difference(values: np.ndarray) -> np.ndarray:
        return values[0::2] - values[1::2]

    features = {name: difference(sides(name)) for name in CORNMAN_STANDING}
    values = np.column_stack([sides(name) for name in CORNMAN_AVERAGED])
    recent = Tally(players, days, np.hstack([np.nan_to_num(values), np.isfinite(values)]))
    for window in CORNMAN_WINDOWS:
        totals, counts = np.hsplit(recent.before(players, days, window), 2)
        means = difference(totals / np.where(counts, counts, np.nan))
        features |= {
            f"{name}_{window}": column for name, column in zip(CORNMAN_AVERAGED, means.T, strict=True)
        }
    on_surface = 3 * opponents + surface_codes(matches["surface"]).repeat(2)
    for name, second in (("head_to_head", opponents), ("head_to_head_surface", on_surface)):
        keys = paired(players, second)
        features[name] = Tally(keys, days, np.nan_to_num(lead)[:, None]).before(keys[0::2], days[0::2])[:, 0]
    return pd.DataFrame(features, matches.index, dtype=float).add_prefix("cornman_").round(3)
