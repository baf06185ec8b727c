"""Whether a new version may take the `champion` alias, judged on its latest walk-forward forecasts."""

import numpy as np
import pandas as pd

from tennis_assets.evaluation.scores import murphy
from tennis_assets.evaluation.significance import brier_gains

RECENT_MATCHES = 2000
FEWEST_MATCHES = 200
BINS = 10
# Each limit is in Brier units, and is widened by two standard errors of sampling noise.
STANDARD_ERRORS = 2
RELIABILITY_LIMIT = 0.004
BEHIND_WELO_LIMIT = 0.008
BEHIND_SERVING_LIMIT = 0.002


def _excess_errors(recent: pd.DataFrame) -> np.ndarray:
    both = recent.dropna(subset="p_welo")
    return -brier_gains(both["p_a"], both["p_welo"], both["a_won"])


def recent_score(recent: pd.DataFrame) -> float | None:
    """Brier score minus Weighted Elo's, which takes out how hard the period was. None for few matches."""
    excess = _excess_errors(recent)
    return float(excess.mean()) if len(excess) >= FEWEST_MATCHES else None


def refusal(recent: pd.DataFrame, serving_score: float | None = None) -> str | None:
    """Why the version must not serve, or None. `recent` has `p_a`, `p_welo` and `a_won`.

    `serving_score` is the `recent_score` recorded for the serving version. A sample too small to judge
    passes if its forecasts are probabilities.
    """
    invalid = int((~recent["p_a"].between(0, 1)).sum())
    if invalid:
        return f"{invalid} of its {len(recent)} recent forecasts are not probabilities."
    if len(recent) < FEWEST_MATCHES:
        return None

    reliability = murphy(recent["p_a"], recent["a_won"], BINS).reliability
    # When calibrated, n x reliability / p(1 - p) is about chi-squared on BINS degrees, less its mean.
    limit = RELIABILITY_LIMIT + STANDARD_ERRORS * np.sqrt(2 * BINS) / 4 / len(recent)
    if reliability > limit:
        return (
            f"It is badly calibrated: reliability {reliability:.4f} on {len(recent)} recent matches, "
            f"limit {limit:.4f}."
        )

    score = recent_score(recent)
    if score is None:
        return None
    excess = _excess_errors(recent)
    noise = STANDARD_ERRORS * excess.std(ddof=1) / np.sqrt(len(excess))
    if score > (limit := BEHIND_WELO_LIMIT + noise):
        return (
            f"Its Brier score on {len(excess)} recent matches is {score:.4f} worse than Weighted Elo's, "
            f"limit {limit:.4f}."
        )
    # The serving score is as noisy as this one.
    if serving_score is not None and score - serving_score > (
        limit := BEHIND_SERVING_LIMIT + np.sqrt(2) * noise
    ):
        return (
            f"Measured against Weighted Elo, its recent Brier score is {score - serving_score:.4f} worse "
            f"than the serving version's, limit {limit:.4f}."
        )
    return None
