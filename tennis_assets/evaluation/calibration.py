"""Calibration curves and the Murphy decomposition of the test forecasts (section 5.1)."""

from dataclasses import asdict

import pandas as pd

from tennis_assets.evaluation.samples import Sample
from tennis_assets.evaluation.scores import brier, calibration_curve, murphy


def calibration_study(sample: Sample, forecasts: pd.DataFrame) -> dict[str, pd.DataFrame]:
    rows = sample.test[["match_id", "tour", "a_won"]].merge(forecasts[["match_id", "model", "p_a"]])
    curves = [
        calibration_curve(group["p_a"], group["a_won"]).assign(model=model, tour=tour)
        for (model, tour), group in rows.groupby(["model", "tour"])
    ]
    terms = [
        {"model": model, "matches": len(group), "brier": brier(group["p_a"], group["a_won"])}
        | asdict(murphy(group["p_a"], group["a_won"]))
        for model, group in rows.groupby("model")
    ]
    return {
        "calibration": pd.concat(curves) if curves else pd.DataFrame(),
        "brier_decomposition": pd.DataFrame(terms).assign(sample=sample.name),
    }
