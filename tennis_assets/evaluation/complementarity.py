"""Whether one forecaster knows anything that another does not (sections 6.2 and 6.3)."""

from dataclasses import asdict

import numpy as np
import pandas as pd

from tennis_assets.errors import UserError
from tennis_assets.evaluation.conflicts import MIN_CASES, conflict_figures, is_conflict
from tennis_assets.evaluation.samples import Sample, require_models
from tennis_assets.evaluation.scoreboard import gains_over
from tennis_assets.evaluation.scores import brier
from tennis_assets.evaluation.significance import brier_gains, clustered_mean, diebold_mariano, mcnemar
from tennis_assets.graphs.triads import MIN_MEETINGS, count_triads
from tennis_assets.models.combination import MIN_MATCHES, combine, fit_combination
from tennis_assets.models.rows import side_by_side

MARKETS = ("pinnacle", "market")
# The paper's pairs: (model, reference).
PAPER_PAIR = ("magnet", "welo")
PAPER_PAIRS = (PAPER_PAIR, ("surface_elo", "welo"), ("bradley_terry", "welo"))


def with_structure(sample: Sample, forecasts: pd.DataFrame) -> pd.DataFrame:
    """Validation and test matches, with a column per model and an `in_` flag per subset of Tables 6, 8."""
    rows = side_by_side(sample.scored, forecasts)
    facts, counts = count_triads(sample.matches, rows)
    subsets = {}
    for orientation, suffix, thresholds in (
        ("matches", "", MIN_MEETINGS),
        ("sets", "_sets", [1]),
        ("games", "_games", [1]),
    ):
        for h in thresholds:
            cyclic = counts["cyclic", orientation, h] > 0
            subsets[f"intransitive_h{h}{suffix}"] = cyclic
            subsets[f"transitive_h{h}{suffix}"] = ~cyclic & (counts["transitive", orientation, h] > 0)
    subsets["no_cycle"] = ~subsets["intransitive_h1"]
    subsets["no_common_opponents"] = facts["common_opponents"] == 0
    subsets["no_triad"] = subsets["no_cycle"] & ~subsets["transitive_h1"] & ~subsets["no_common_opponents"]
    return rows.join(facts).join(pd.DataFrame(subsets).add_prefix("in_"))


def combined_forecasts(rows: pd.DataFrame, model: str, reference: str) -> pd.DataFrame:
    """The test matches with Equations 5 and 6, fitted on the validation ones. Empty if those are few."""
    validation, test = rows[rows["split"] == "validation"], rows[rows["split"] == "test"]
    if len(validation) < MIN_MATCHES:
        test = test.iloc[:0]
    alone, together = (
        fit_combination(validation, [reference]),
        fit_combination(validation, [reference, model]),
    )
    return test.assign(
        recalibrated=combine(test, [reference], alone),
        combined=combine(test, [reference, model], together),
        slope=alone[0],
        weight=together[1],
    )


def efficiency(test: pd.DataFrame, market: str) -> float:
    """Equation 7, on the matches that the market priced. NaN where it leaves no gap to close."""
    priced = test.dropna(subset=market)
    alone, together, target = (
        brier(priced[p], priced["a_won"]) for p in ("recalibrated", "combined", market)
    )
    return (alone - together) / (alone - target) if alone > target else np.nan


def encompassing(test: pd.DataFrame, reference: str) -> dict[str, float]:
    """One row of `encompassing`, from rows of `combined_forecasts`."""
    gains = brier_gains(test["combined"], test["recalibrated"], test["a_won"])
    interval = clustered_mean(gains, test["event_id"])
    market = next((name for name in MARKETS if name in test and test[name].notna().any()), None)
    return {
        "matches": len(test),
        "brier_raw": brier(test[reference], test["a_won"]),
        "brier_recalibrated": brier(test["recalibrated"], test["a_won"]),
        "brier_combined": brier(test["combined"], test["a_won"]),
        "slope": test["slope"].iloc[0],
        "weight": test["weight"].iloc[0],
        "gain": interval.mean,
        "low": interval.low,
        "high": interval.high,
        "eta": efficiency(test, market) if market and reference not in MARKETS else np.nan,
        "p_value": diebold_mariano(gains),
        "p_clustered": interval.p_value,
    }


def compare(rows: pd.DataFrame, model: str, reference: str) -> dict[str, pd.DataFrame]:
    """Every test of sections 6.2 to 6.4 for one pair, on rows of `with_structure`."""
    rows = rows.dropna(subset=[model, reference])
    test = combined_forecasts(rows, model, reference)
    subsets = dict(iter(test.groupby("tour"))) if test["tour"].nunique() > 1 else {}
    subsets |= {name.removeprefix("in_"): test[test[name]] for name in test if name.startswith("in_")}
    subsets["record_conflict"] = test[is_conflict(test, reference)]
    if reference in MARKETS:
        # As in the paper, the market gets the chance to be wrong in a way peculiar to each subset.
        for name in ("intransitive_h1", "no_cycle"):
            subsets[name] = combined_forecasts(rows[rows[f"in_{name}"]], model, reference)
    subsets = {"all": test} | {name: part for name, part in subsets.items() if len(part) >= MIN_CASES}
    scored = rows[rows["split"] == "test"]
    tables = {
        "encompassing": [
            {"subset": name} | encompassing(part, reference) for name, part in subsets.items() if len(part)
        ],
        "correctness": [asdict(mcnemar(scored[model], scored[reference], scored["a_won"]))],
        "record_conflicts": [
            {"measure": measure, "value": value}
            for measure, value in conflict_figures(rows, model, reference).items()
        ],
    }
    return {
        name: pd.DataFrame(records).assign(model=model, reference=reference)
        for name, records in tables.items()
    }


def compare_pair(
    sample: Sample, forecasts: pd.DataFrame, model: str, reference: str
) -> dict[str, pd.DataFrame]:
    """`compare` for a user's pair, and under `comparison` the model's own gain over the reference."""
    require_models(forecasts, [model, reference])
    if model == reference:
        raise UserError("Name two different models.")
    rows = with_structure(sample, forecasts[forecasts["model"].isin([model, reference, *MARKETS])])
    shared = rows.dropna(subset=[model, reference])
    test = shared[shared["split"] == "test"]
    if test.empty:
        raise UserError(f"{model} and {reference} share no forecast of {sample.name}.")
    if (shared[model] == shared[reference]).all():
        raise UserError(f"{model} and {reference} give the same forecast for every match that they share.")
    plain = gains_over(test[["event_id", "a_won", model, reference]], reference).assign(
        reference=reference, brier=brier(test[model], test["a_won"])
    )
    return compare(rows, model, reference) | {"comparison": plain}


def complementarity_study(sample: Sample, forecasts: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """The paper's pairs, as far as the home has their forecasts."""
    rows = with_structure(sample, forecasts)
    pairs = [*PAPER_PAIRS, *[("magnet", market) for market in MARKETS if market in rows][:1]]
    results = [compare(rows, *pair) for pair in pairs if set(pair) <= set(rows)]
    if not results:
        raise UserError(
            "There are no baseline or MagNet forecasts to compare. `tennis-assets run` makes them."
        )
    return {
        name: pd.concat([result[name] for result in results]).assign(sample=sample.name)
        for name in results[0]
    }
