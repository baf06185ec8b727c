"""Each player's own slopes: how their level answers to the opponent, the court and their schedule.

A trait is a slowly fading state whose loading is its circumstance less what is usual for the player.
That makes it nearly independent of the other states, so it keeps a variance and no covariances.
"""

import math

import numpy as np

from tennis_assets.models.skill.careers import YEAR
from tennis_assets.models.skill.compiled import Record, inlined
from tennis_assets.models.skill.states import FORM, TRAITS

COUNT = len(TRAITS)
USUAL_MATCHES = 60


def trait_variances(p: np.void) -> np.ndarray:
    return np.array([p[f"{trait}_trait"] for trait in TRAITS], "f4")


@inlined
def time_of_year(day: int) -> tuple[float, float]:
    angle = day * 2 * math.pi / YEAR
    return math.sin(angle), math.cos(angle)


@inlined
def age_traits(rating: Record, career: Record, p: Record, resting: np.ndarray) -> None:
    kept = np.float32(0 if career.matches == 0 else 1 / (1 + career.idle / (YEAR * p.trait_years)))
    for i in range(COUNT):
        rating.traits[i] *= kept
        rating.trait_variances[i] = resting[i] + (rating.trait_variances[i] - resting[i]) * kept * kept


@inlined
def expose(
    outlook: Record,
    rating: Record,
    career: Record,
    opponent: Record,
    opponent_level: float,
    match: Record,
    calendar: tuple[float, float],
) -> np.float32:
    """The traits' total effect. Each one's exposure and effect go into `outlook`, in `TRAITS` order."""
    x = outlook.exposures
    x[0], x[1], x[2] = opponent_level, 30 * opponent.power, 30 * opponent.style
    x[3], x[4] = 3 * opponent.left, opponent.age / 4
    x[5], x[6] = match.pace, 3 * career.home
    x[7], x[8], x[9] = career.load_days / 12, 15 * outlook.parts[FORM], min(career.break_days, 28) / 8
    x[10], x[11] = calendar
    total, seen = np.float32(0), np.float32(career.matches > 0)
    for i in range(COUNT):
        x[i] -= seen * rating.usual[i]
        outlook.traits[i] = rating.traits[i] * x[i]
        total += outlook.traits[i]
    return total


@inlined
def learn_traits(rating: Record, outlook: Record, career: Record) -> None:
    """A scalar Kalman update for each. A first match only sets what is usual."""
    share, seen = np.float32(1 / min(career.matches + 1, USUAL_MATCHES)), np.float32(career.matches > 0)
    surprise, weight = outlook.surprise, outlook.weight
    for i in range(COUNT):
        exposure = outlook.exposures[i]
        rating.usual[i] = seen * rating.usual[i] + share * exposure
        spread = seen * rating.trait_variances[i] * exposure
        gain = spread / (np.float32(1) + spread * exposure * weight)
        rating.traits[i] += gain * surprise
        rating.trait_variances[i] -= gain * spread * weight
