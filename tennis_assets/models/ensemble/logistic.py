"""Logistic regression with a normal prior and no intercept, so swapping the players flips the forecast."""

import numpy as np
from scipy.special import expit

MOST_STEPS = 30
SETTLED = 1e-3
DECIMALS = 5


def fit_logistic(
    inputs: np.ndarray, won: np.ndarray, weights: np.ndarray, centre: np.ndarray, spread: np.ndarray
) -> tuple[np.ndarray, list[float]]:
    """The posterior mode by Newton's method, and the mean log loss after each step. No rows give `centre`."""
    if not weights.sum():
        return centre, []
    precision, signs = spread**-2.0, 2.0 * won - 1

    def evaluate(coefficients: np.ndarray) -> tuple[np.ndarray, float, float]:
        logits = inputs @ coefficients
        surprise = weights @ np.logaddexp(0, -signs * logits)
        return logits, surprise, surprise + precision @ (coefficients - centre) ** 2 / 2

    coefficients = centre
    logits, surprise, objective = evaluate(coefficients)
    losses = [surprise]
    for _ in range(MOST_STEPS):
        p = expit(logits)
        scaled = inputs * np.sqrt(weights * p * (1 - p))[:, None]
        gradient = (weights * (p - won)) @ inputs + precision * (coefficients - centre)
        step = np.linalg.solve(scaled.T @ scaled + np.diag(precision), gradient)
        while (attempt := evaluate(coefficients - step))[2] > objective + 1e-6:
            step = step / 2
        coefficients, (logits, surprise, objective) = coefficients - step, attempt
        losses.append(surprise)
        if np.abs(step).max() < SETTLED:
            return coefficients.round(DECIMALS), [round(loss / weights.sum(), 6) for loss in losses]
    raise ArithmeticError(f"The stack's fit did not settle in {MOST_STEPS} steps.")
