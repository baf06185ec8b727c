"""How good forecasts were. `p` is the probability that player A wins, and `won` whether they did."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

# The paper's recursive binning: eighths, with the two end bins halved.
CALIBRATION_EDGES = np.array([0, 1, 2, 4, 6, 8, 10, 12, 14, 15, 16]) / 16
SMALLEST_PROBABILITY = 1e-12


def _floats(p: ArrayLike, won: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    return np.asarray(p, dtype=float), np.asarray(won, dtype=float)


def _mean(values: np.ndarray) -> float:
    return float(values.mean()) if values.size else np.nan


def hits(p: ArrayLike, won: ArrayLike) -> np.ndarray:
    """1 where the favourite won. An even forecast earns a half, so the choice of side A cannot matter."""
    p, won = _floats(p, won)
    return 0.5 + np.sign(p - 0.5) * (won - 0.5)


def squared_errors(p: ArrayLike, won: ArrayLike) -> np.ndarray:
    p, won = _floats(p, won)
    return (p - won) ** 2


def surprises(p: ArrayLike, won: ArrayLike) -> np.ndarray:
    """Minus the natural log of the probability given to the winner."""
    p, won = _floats(p, won)
    return -np.log(np.maximum(np.where(won == 1, p, 1 - p), SMALLEST_PROBABILITY))


def accuracy(p: ArrayLike, won: ArrayLike) -> float:
    return _mean(hits(p, won))


def brier(p: ArrayLike, won: ArrayLike) -> float:
    return _mean(squared_errors(p, won))


def log_loss(p: ArrayLike, won: ArrayLike) -> float:
    return _mean(surprises(p, won))


def score_by(rows: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    """`matches`, `accuracy`, `brier` and `log_loss` per group, from rows with `p_a` and `a_won`."""
    p, won = rows["p_a"], rows["a_won"]
    losses = rows[keys].assign(
        accuracy=hits(p, won), brier=squared_errors(p, won), log_loss=surprises(p, won)
    )
    groups = losses.groupby(keys, dropna=False, observed=True)
    return pd.concat([groups.size().rename("matches"), groups.mean()], axis=1).reset_index()


def _bins(p: np.ndarray, won: np.ndarray, edges: np.ndarray) -> pd.DataFrame:
    index = np.searchsorted(edges[1:-1], p, side="right")
    counts = np.bincount(index)
    used = np.flatnonzero(counts)
    return pd.DataFrame(
        {
            "low": edges[used],
            "high": edges[used + 1],
            "matches": counts[used],
            "forecast": np.bincount(index, p)[used] / counts[used],
            "observed": np.bincount(index, won)[used] / counts[used],
        }
    )


def calibration_curve(p: ArrayLike, won: ArrayLike, edges: np.ndarray = CALIBRATION_EDGES) -> pd.DataFrame:
    """One row per occupied bin: `low`, `high`, `matches`, the mean `forecast` and the `observed` rate."""
    return _bins(*_floats(p, won), edges)


@dataclass(frozen=True)
class Murphy:
    """Brier score = reliability - resolution + uncertainty, but for the spread of forecasts within a bin."""

    reliability: float
    resolution: float
    uncertainty: float


def murphy(p: ArrayLike, won: ArrayLike, bins: int = 10) -> Murphy:
    """Murphy's decomposition over equal-count bins, with Ferro and Fricker's (2012) bias correction.

    The correction takes out sampling noise, so a well calibrated model's reliability can be just below zero.
    """
    p, won = _floats(p, won)
    if len(p) < 2:
        return Murphy(np.nan, np.nan, np.nan)
    curve = _bins(p, won, np.quantile(p, np.linspace(0, 1, bins + 1)))
    counts, forecast, observed = (curve[name].to_numpy() for name in ("matches", "forecast", "observed"))
    shares, base_rate = counts / len(p), won.mean()
    bin_noise = shares @ (observed * (1 - observed) / np.maximum(counts - 1, 1))
    base_noise = base_rate * (1 - base_rate) / (len(p) - 1)
    return Murphy(
        reliability=float(shares @ (forecast - observed) ** 2 - bin_noise),
        resolution=float(shares @ (observed - base_rate) ** 2 - bin_noise + base_noise),
        uncertainty=float(base_rate * (1 - base_rate) + base_noise),
    )
