"""How MagNet's configuration was arrived at: the search, the ablation and the early model."""

import json
from collections.abc import Iterator, Mapping

import pandas as pd

from tennis_assets.reports import labels, published
from tennis_assets.reports.charts import chart
from tennis_assets.reports.page import Block, folded, note
from tennis_assets.reports.sheets import Layout, Sheet, beside, cells, records

# Trials that failed to learn would squeeze the rest into a corner.
SHOWN_ABOVE_BEST = 0.02


def ablation_blocks(tables: Mapping[str, pd.DataFrame], simulated: bool) -> Iterator[Block]:
    layout: Layout = {"change": ("Change", "+z.4f"), "brier": ("Brier", ".4f"), "matches": ("Matches", ",")}
    rows = []
    for row in records(tables["ablation"]):
        variant = row["variant"]
        theirs = (
            {"brier": published.TABLE_3_REFERENCE}
            if variant == "full"
            else {"change": published.TABLE_3.get(variant, "")}
        )
        rows.append({"Variant": labels.words(variant)} | cells(row, layout, theirs))
    yield "One thing is changed at a time, on the validation matches. A positive change is a worse forecast."
    yield Sheet("", rows).html
    yield note(
        "The paper removes tier weights and asymmetric transfer. We add them, so its signs are reversed."
    )


def _front_chart(trials: pd.DataFrame, simulated: bool) -> Iterator[Block]:
    tours = [tour for tour in ("atp", "wta") if trials[f"brier_{tour}"].notna().any()]
    scores = [f"brier_{tour}" for tour in tours]
    shown = trials[(trials[scores] <= trials[scores].min() + SHOWN_ABOVE_BEST).all(axis=1) | trials["pareto"]]
    titles = {"trial": "Trial"} | {
        f"brier_{tour}": f"Validation Brier, {labels.words(tour).lower()}" for tour in tours
    }
    x, y = ["trial", *scores][-2:]
    with chart(
        "Figure 3: the trials, with the Pareto front ringed.", simulated=simulated, size=(4.4, 3.9), left=0.8
    ) as drawn:
        for hops, group in shown.groupby("hops"):
            drawn.axes.plot(group[x], group[y], "o", alpha=0.7, label=f"{hops} hop{'s' * (hops != 1)}")
        front = shown[shown["pareto"]].sort_values(x)
        drawn.axes.plot(
            front[x], front[y], "o-", color="black", fillstyle="none", markersize=8, linewidth=0.7
        )
        drawn.axes.set(xlabel=titles[x], ylabel=titles[y])
        drawn.axes.locator_params(nbins=5)
        drawn.axes.legend(loc="lower right")
    yield drawn.html
    if len(shown) < len(trials):
        yield note(
            f"{len(trials) - len(shown)} trials over {SHOWN_ABOVE_BEST} behind the best are not drawn."
        )


def tuning_blocks(tables: Mapping[str, pd.DataFrame], simulated: bool) -> Iterator[Block]:
    trials = tables["tuning_trials"]
    front = records(trials[trials["pareto"]])
    yield (
        f"{len(trials):,} trials, which took {trials['seconds'].sum() / 60:,.0f} minutes added together "
        f"(the authors ran {published.SEARCH}). Only validation matches are scored."
    )
    yield from _front_chart(trials, simulated)
    layout: Layout = {
        "trial": ("Trial", "d"),
        "brier_atp": ("Men", ".4f"),
        "brier_wta": ("Women", ".4f"),
        "hops": ("Hops", "d"),
    }
    yield Sheet("The Pareto front", (cells(row, layout) for row in front)).html
    settings = pd.DataFrame({f"Trial {row['trial']}": json.loads(row["params"]) for row in front})
    rows = (
        {"Setting": str(name)}
        | {trial: beside(value, ".4g" if isinstance(value, float) else "") for trial, value in values.items()}
        for name, values in settings.iterrows()
    )
    yield folded("Their settings", [Sheet("", rows).html])


def early_model_blocks(tables: Mapping[str, pd.DataFrame], simulated: bool) -> Iterator[Block]:
    layout: Layout = {"matches": ("Count", ","), "accuracy": ("Accuracy", ".3f"), "brier": ("Brier", ".3f")}
    rows = (
        {"Matches": f"{labels.words(row['period'])}, {row['surface']}"}
        | cells(
            row,
            layout,
            dict(zip(layout, published.TABLE_9.get((row["period"], row["surface"]), ()), strict=False)),
        )
        for row in records(tables["early_model"])
    )
    yield "The authors' earlier model: men only, almost no decay, and no flow between surfaces."
    yield Sheet("", rows).html
