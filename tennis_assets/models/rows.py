"""Forecasts in the long form that every forecast table has."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

IDENTIFIERS = ["match_id", "tour", "season"]


def forecast_rows(matches: pd.DataFrame, probabilities: Mapping[str, np.ndarray]) -> pd.DataFrame:
    """One row per match and model, from one array per model in the order of `matches`."""
    parts = [matches[IDENTIFIERS].assign(model=model, p_a=p_a) for model, p_a in probabilities.items()]
    return pd.concat(parts, ignore_index=True)


def side_by_side(matches: pd.DataFrame, forecasts: pd.DataFrame) -> pd.DataFrame:
    """The matches that have forecasts, with a column per model."""
    columns = forecasts.pivot(index="match_id", columns="model", values="p_a").reset_index()
    return matches.merge(columns, on="match_id").rename_axis(columns=None)
