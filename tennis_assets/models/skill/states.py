"""A player's rating as a normal distribution over eight states, and the Kalman algebra on it."""

import numpy as np

from tennis_assets.models.skill.compiled import Record, inlined

# Lasting skill, its slope, a spell of months, form of weeks, and four offsets.
STATES = 8
SKILL, TREND, SPELL, FORM, CLAY, GRASS, INDOOR, STAGE = range(STATES)
# What a player can be unusually sensitive to.
TRAITS = (
    "opponent_level", "opponent_power", "opponent_style", "opponent_left", "opponent_age",
    "pace", "home", "load", "form", "rest", "spring", "winter",
)  # fmt: skip

RATING = np.dtype(
    [
        ("mean", "f4", STATES),
        ("covariance", "f4", (STATES, STATES)),
        *((name, "f4", len(TRAITS)) for name in ("traits", "trait_variances", "usual")),
        ("peak", "f4"),
        ("trailing", "f4"),
        ("day", "i4"),
    ],
    align=True,
)
# A player's rating as it applies to one match: `parts` and `traits` are each state times its loading.
# `surprise` (the innovation over its variance) and `weight` (one over that variance) come after the result.
OUTLOOK = np.dtype(
    [
        ("parts", "f4", STATES),
        ("exposures", "f4", len(TRAITS)),
        ("traits", "f4", len(TRAITS)),
        *(
            (name, "f4")
            for name in ("variance", "advantage", "peak", "trailing", "trend", "surprise", "weight", "level")
        ),
    ],
    align=True,
)


@inlined
def correct(rating: Record, spread: np.ndarray, innovation: float, variance: float) -> None:
    """The Kalman update, where `spread` is P h and `variance` is the innovation's."""
    step, shrink = np.float32(innovation / variance), np.float32(1 / variance)
    for i in range(STATES):
        rating.mean[i] += spread[i] * step
        for j in range(STATES):
            rating.covariance[i, j] -= spread[i] * spread[j] * shrink


@inlined
def project(rating: Record, loading: np.ndarray, spread: np.ndarray) -> tuple[np.float32, np.float32]:
    """h'x and h'P h, leaving P h in `spread`."""
    mean = variance = np.float32(0)
    for i in range(STATES):
        total = np.float32(0)
        for j in range(STATES):
            total += rating.covariance[j, i] * loading[j]
        spread[i] = total
    for i in range(STATES):
        mean += rating.mean[i] * loading[i]
        variance += spread[i] * loading[i]
    return mean, variance
