"""Whether one forecaster's edge over another is more than chance."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.special import stdtr, stdtrit

from tennis_assets.evaluation.scores import squared_errors

CONFIDENCE = 0.95


@dataclass(frozen=True)
class Interval:
    """A mean, its 95% interval, and the one-sided p-value against a mean of zero or less."""

    mean: float
    low: float
    high: float
    p_value: float


@dataclass(frozen=True)
class McNemar:
    both_right: int
    only_model_right: int
    only_reference_right: int
    both_wrong: int
    statistic: float
    p_value: float


def brier_gains(p: ArrayLike, reference: ArrayLike, won: ArrayLike) -> np.ndarray:
    """Per match, how much lower the squared error of `p` is than that of `reference`."""
    return squared_errors(reference, won) - squared_errors(p, won)


def diebold_mariano(gains: ArrayLike) -> float:
    """One-sided p-value that the mean gain is positive, taking matches as independent, as the paper does."""
    from statsmodels.stats.weightstats import ztest

    gains = np.asarray(gains, dtype=float)
    if len(gains) < 2 or not np.ptp(gains):
        return np.nan
    return float(ztest(gains, alternative="larger")[1])


def clustered_mean(values: ArrayLike, clusters: ArrayLike) -> Interval:
    """The mean, with an interval that lets matches of one cluster (an event) err together.

    This is least squares on a constant with the cluster-robust variance and Student's t on one less than
    the number of clusters. It is written out because a report needs about a thousand of them.
    """
    values = np.asarray(values, dtype=float)
    mean = float(values.mean()) if len(values) else np.nan
    codes, found = pd.factorize(np.asarray(clusters))
    count = len(found)
    if count < 2:
        return Interval(mean, np.nan, np.nan, np.nan)
    residuals = np.bincount(codes, values - mean)
    error = float(np.sqrt(residuals @ residuals * count / (count - 1))) / len(values)
    reach = float(stdtrit(count - 1, (1 + CONFIDENCE) / 2)) * error
    p_value = float(stdtr(count - 1, -mean / error)) if error else np.nan
    return Interval(mean, mean - reach, mean + reach, p_value)


def mcnemar(p: ArrayLike, reference: ArrayLike, won: ArrayLike) -> McNemar:
    """Table 5: whether either picks more winners where they differ, with the continuity correction."""
    from statsmodels.stats import contingency_tables

    model_wrong, reference_wrong = (
        (np.asarray(forecast) > 0.5) != np.asarray(won, dtype=bool) for forecast in (p, reference)
    )
    cells = np.bincount(2 * model_wrong + reference_wrong, minlength=4)
    both_right, only_model, only_reference, both_wrong = cells.tolist()
    statistic = p_value = np.nan
    if only_model + only_reference:
        test = contingency_tables.mcnemar(cells.reshape(2, 2), exact=False, correction=True)
        statistic, p_value = float(test.statistic), float(test.pvalue)
    return McNemar(both_right, only_model, only_reference, both_wrong, statistic, p_value)
