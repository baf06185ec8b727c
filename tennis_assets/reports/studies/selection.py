"""How MagNet's configuration was arrived at: the search, the ablation and the early model."""

import json
from collections.abc import Iterator, Mapping

import pandas as pd
from markupsafe import Markup

from tennis_assets.reports import labels, published
from tennis_assets.reports.charts import chart
from tennis_assets.reports.page import Block, cell_text, folded, note, side_by_side
from tennis_assets.reports.sheets import Layout, Sheet, cells, records

# Trials that failed to learn would squeeze the rest into a corner.
SHOWN_ABOVE_BEST = 0.01
# A search starts from the published settings.
PUBLISHED_TRIAL = 0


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
    yield Sheet("Table 3", rows).html
    yield note(
        "The paper removes tier weights and asymmetric transfer. We add them, so its signs are reversed."
    )


def _front_chart(trials: pd.DataFrame, scores: list[str], simulated: bool) -> Markup:
    """With one tour there is one objective, which is drawn against the trial's number."""
    close = (trials[scores] <= trials[scores].min() + SHOWN_ABOVE_BEST).all(axis=1)
    shown = trials[close | trials["pareto"] | (trials["trial"] == PUBLISHED_TRIAL)]
    titles = {"trial": "Trial"} | {
        name: f"Validation Brier, {labels.words(name.removeprefix('brier_')).lower()}" for name in scores
    }
    x, y = ["trial", *scores][-2:]
    caption = "Figure 3: the trials, by the reach of their network."
    if hidden := len(trials) - len(shown):
        caption += f" Not drawn: {hidden} that are over {SHOWN_ABOVE_BEST} behind the best."
    with chart(caption, simulated=simulated, size=(4.4, 3.9), left=0.8) as drawn:
        axes = drawn.axes
        for hops, group in shown.groupby("hops"):
            axes.plot(group[x], group[y], "o", alpha=0.7, label=f"{hops} hop{'s' * (hops != 1)}")
        front = shown[shown["pareto"]].sort_values(x)
        axes.plot(
            front[x], front[y], "ko-", fillstyle="none", markersize=7, linewidth=0.7, label="Pareto front"
        )
        theirs = shown[shown["trial"] == PUBLISHED_TRIAL]
        axes.plot(theirs[x], theirs[y], "k*", markersize=10, label="Published")
        axes.set(xlabel=titles[x], ylabel=titles[y])
        axes.locator_params(nbins=5)
        axes.legend()
    return drawn.html


def tuning_blocks(tables: Mapping[str, pd.DataFrame], simulated: bool) -> Iterator[Block]:
    trials = tables["tuning_trials"].dropna(axis="columns", how="all")
    scores = trials.filter(like="brier_")
    trials = trials.assign(mean=scores.mean(axis=1))
    front = trials[trials["pareto"]].sort_values("mean", kind="stable")
    names = {front["trial"].iloc[0]: "Best", PUBLISHED_TRIAL: "Published"}
    listed = pd.concat([trials[trials["trial"] == PUBLISHED_TRIAL], front]).drop_duplicates("trial")
    titled = {f"{names.get(row['trial'], 'Front')}, trial {row['trial']}": row for row in records(listed)}
    yield (
        f"{len(trials):,} trials, which took {trials['seconds'].sum() / 60:,.1f} minutes added together. "
        f"The authors ran {published.SEARCH}. Only validation matches are scored, and the best of many "
        "trials owes some of its score to luck."
    )
    layout: Layout = {
        **{name: (labels.words(name.removeprefix("brier_")), ".4f") for name in scores},
        **({"mean": ("Mean", ".4f")} if scores.shape[1] > 1 else {}),
        "hops": ("Hops", "d"),
    }
    lines = ({"Settings": title} | cells(row, layout) for title, row in titled.items())
    sheet = Sheet("Validation Brier score: the published settings and the Pareto front", lines)
    yield side_by_side([_front_chart(trials, list(scores), simulated), sheet.html])
    settings = pd.DataFrame({title: json.loads(row["params"]) for title, row in titled.items()})
    rows = (
        {"Setting": str(name)}
        | {
            title: cell_text(value, ".4g" if isinstance(value, float) else "")
            for title, value in values.items()
        }
        for name, values in settings.iterrows()
    )
    yield folded("Their settings", [Sheet("", rows).html])


def early_model_blocks(tables: Mapping[str, pd.DataFrame], simulated: bool) -> Iterator[Block]:
    layout: Layout = {"matches": ("Count", ","), "accuracy": ("Accuracy", ".3f"), "brier": ("Brier", ".3f")}
    ours = {(row["period"], row["surface"]): row for row in records(tables["early_model"])}
    rows = (
        {"Matches": labels.words(", ".join(key))}
        | cells(ours[key], layout, dict(zip(layout, theirs, strict=True)))
        for key, theirs in published.TABLE_9.items()
        if key in ours
    )
    yield (
        "The authors' earlier model (Appendix B): men only, almost no decay, and no flow between surfaces. "
        "Both periods start on 2023-10-31. The original ends on 2024-09-08 and the extended on 2025-06-08."
    )
    yield Sheet("Table 9", rows).html
