"""Matches whose favourite trails the head-to-head record (section 6.4)."""

import numpy as np
import pandas as pd

from tennis_assets.models.combination import logits
from tennis_assets.store.tables.history import SCORED_SPLITS

# On fewer matches than this a p-value means nothing, and a logistic fit can separate them perfectly.
MIN_CASES = 30


def is_conflict(rows: pd.DataFrame, reference: str) -> pd.Series:
    """`lead` is 1 where player A leads the record, -1 where B does, and 0 with a tie or no meeting."""
    return rows["lead"] * (rows[reference] - 0.5) < 0


def coefficient_test(outcome: pd.Series, tested: pd.Series, controls: pd.DataFrame) -> float:
    """Two-sided likelihood-ratio p-value of `tested` in a logistic regression beside the controls."""
    from scipy.stats import chi2
    from statsmodels.genmod.families import Binomial
    from statsmodels.genmod.generalized_linear_model import GLM

    if min(outcome.sum(), (~outcome).sum()) < MIN_CASES:
        return np.nan
    without, with_it = (
        GLM(outcome.to_numpy(float), design.to_numpy(float), family=Binomial()).fit()
        for design in (controls, controls.assign(tested=tested))
    )
    return float(chi2.sf(without.deviance - with_it.deviance, 1))


def conflict_figures(rows: pd.DataFrame, model: str, reference: str) -> dict[str, float]:
    """From rows of `with_structure`. Only matches where a player leads the record count."""
    rows = rows[rows["lead"] != 0].assign(conflict=lambda led: is_conflict(led, reference))
    test = rows[rows["split"] == "test"]
    conflicts = test[test["conflict"]]
    controls = pd.get_dummies(test["tour"]).join(np.log1p(test[["common_opponents", "meetings"]]))
    figures = {
        "conflicts": len(conflicts),
        "share_intransitive": conflicts["in_intransitive_h1"].mean(),
        "rate_intransitive": test.loc[test["in_intransitive_h1"], "conflict"].mean(),
        "rate_transitive": test.loc[test["in_transitive_h1"], "conflict"].mean(),
        "p_association": coefficient_test(test["conflict"], test["in_intransitive_h1"], controls),
        "leader_won": (conflicts["a_won"] == (conflicts["lead"] > 0)).mean(),
        "model_with_leader": is_conflict(conflicts, model).eq(False).mean(),
    }
    for split in SCORED_SPLITS:
        part = rows[rows["conflict"] & (rows["split"] == split)]
        rating = pd.DataFrame(logits(part, [reference]), part.index)
        figures[f"p_record_{split}"] = coefficient_test(part["a_won"], part["lead"], rating)
    return figures
