"""What follows from a match's probability: set scores, and the worth of a price."""

from math import comb

import numpy as np
import pandas as pd

# Standard deviation, on the logit scale, of the set probability from one day to another. Without it
# straight-set wins come out too rare. `benchmarks/set_scores.py` fits it on matches before 2022-02-22.
FORM_OF_THE_DAY = 0.9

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


def with_prices(forecasts: pd.DataFrame, kelly: float, cap: float) -> pd.DataFrame:
    """Adds each side's fair odds and, where it has odds, its edge and stake.

    The edge is p * odds - 1. The stake is `kelly` times Kelly's edge / (odds - 1), as a share of the
    bankroll, and at most `cap`.
    """
    chances = {"a": forecasts["p_a"], "b": 1 - forecasts["p_a"]}
    columns = {f"fair_odds_{side}": 1 / chance for side, chance in chances.items()}
    columns |= {f"edge_{side}": chance * forecasts[f"odds_{side}"] - 1 for side, chance in chances.items()}
    for side in chances:
        columns[f"stake_{side}"] = (kelly * columns[f"edge_{side}"] / (forecasts[f"odds_{side}"] - 1)).clip(
            0, cap
        )
    return forecasts.assign(**columns)
