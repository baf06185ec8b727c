"""What follows from a match's probability: set scores, and the worth of a price."""

from dataclasses import dataclass
from math import comb

import numpy as np
import pandas as pd

# Standard deviation, on the logit scale, of the set probability from one day to another. Without it
# straight-set wins come out too rare. `benchmarks/set_scores.py` fits it on matches before 2022-02-22.
FORM_OF_THE_DAY = 1.2

_NODES, _WEIGHTS = np.polynomial.hermite_e.hermegauss(21)
_SET_LOGITS = np.linspace(-9, 9, 1801)


def set_scores(p_a: np.ndarray, best_of: int, spread: float = FORM_OF_THE_DAY) -> pd.DataFrame:
    """A column per set score from player A's side, from `2-0` to `0-2`. A's scores sum to `p_a`.

    Sets are independent given the day's form, and the mean set logit is whichever gives `p_a`.
    """
    need = best_of // 2 + 1
    p_set = 1 / (1 + np.exp(-(_SET_LOGITS[:, None] + spread * _NODES)))
    wins = np.array(
        [comb(need - 1 + lost, lost) * (p_set**need * (1 - p_set) ** lost) @ _WEIGHTS for lost in range(need)]
    )
    p_match = wins.sum(axis=0) / _WEIGHTS.sum()
    shares = wins / wins.sum(axis=0)
    scores = {f"{need}-{lost}": p_a * np.interp(p_a, p_match, shares[lost]) for lost in range(need)}
    for lost in reversed(range(need)):
        scores[f"{lost}-{need}"] = (1 - p_a) * np.interp(1 - p_a, p_match, shares[lost])
    return pd.DataFrame(scores)


@dataclass(frozen=True)
class Staking:
    """`kelly` times Kelly's stake, and at most `cap` of the bankroll.

    With `blend`, a price is judged by `p_ensemble_market`, which has seen the odds, and not by `p_a`.
    """

    kelly: float
    cap: float
    blend: bool = False


def with_prices(forecasts: pd.DataFrame, staking: Staking) -> pd.DataFrame:
    """Adds each side's fair odds and, where it has odds, its edge (p * odds - 1) and stake."""
    p_a = forecasts["p_a"]
    believed = forecasts.get("p_ensemble_market", p_a) if staking.blend else p_a
    columns = {"fair_odds_a": 1 / p_a, "fair_odds_b": 1 / (1 - p_a)}
    for side, chance in {"a": believed, "b": 1 - believed}.items():
        odds = forecasts[f"odds_{side}"]
        columns[f"edge_{side}"] = edge = chance * odds - 1
        columns[f"stake_{side}"] = (staking.kelly * edge / (odds - 1)).clip(0, staking.cap)
    return forecasts.assign(**columns)
