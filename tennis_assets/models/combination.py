"""Logistic combinations of forecasts (Clegg and Cartlidge, Equations 5 and 6)."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.special import expit, logit

from tennis_assets.models.rows import IDENTIFIERS, forecast_rows, side_by_side

WELO_MAGNET = ("welo", "magnet")
COMBINATION_COLUMNS = (*IDENTIFIERS, "earliest", "known_by", "a_won")
MIN_MATCHES = 300
FITTING_SEASONS = 4


def logits(rows: pd.DataFrame, models: Sequence[str]) -> np.ndarray:
    return logit(rows[list(models)].to_numpy(float).clip(1e-6, 1 - 1e-6))


def fit_combination(rows: pd.DataFrame, models: Sequence[str]) -> np.ndarray:
    """An unpenalised weight per model, from a column each and `a_won`. Too few rows give the plain mean.

    There is no intercept: side A is arbitrary, and one would make the forecast depend on the players' order.
    """
    from statsmodels.genmod.families import Binomial
    from statsmodels.genmod.generalized_linear_model import GLM

    if len(rows) < MIN_MATCHES:
        return np.full(len(models), 1 / len(models))
    return GLM(rows["a_won"].to_numpy(float), logits(rows, models), family=Binomial()).fit().params


def combine(rows: pd.DataFrame, models: Sequence[str], weights: np.ndarray) -> np.ndarray:
    return expit(logits(rows, models) @ weights)


def welo_magnet_forecasts(matches: pd.DataFrame, forecasts: pd.DataFrame, season: int) -> pd.DataFrame:
    """Equation 6 for one season, fitted on the out-of-sample forecasts of the four seasons before it."""
    rows = side_by_side(matches, forecasts[forecasts["model"].isin(WELO_MAGNET)])
    rows = rows.reindex(columns=[*matches.columns, *WELO_MAGNET]).dropna(subset=list(WELO_MAGNET))
    current = rows[rows["season"] == season]
    earlier = rows["season"].between(season - FITTING_SEASONS, season - 1)
    weights = fit_combination(rows[earlier & (rows["known_by"] < current["earliest"].min())], WELO_MAGNET)
    return forecast_rows(current, {"welo_magnet": combine(current, WELO_MAGNET, weights)})
