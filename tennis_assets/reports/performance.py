"""The report's sections on how the product's forecasts score."""

from collections.abc import Iterator

import pandas as pd
from markupsafe import Markup
from matplotlib.ticker import MaxNLocator

from tennis_assets.evaluation.samples import describe, headline, model_columns
from tennis_assets.evaluation.scoreboard import gains_over, model_scores, pool
from tennis_assets.evaluation.scores import brier, calibration_curve
from tennis_assets.evaluation.significance import brier_gains, clustered_mean
from tennis_assets.reports import labels
from tennis_assets.reports.charts import GREY, chart
from tennis_assets.reports.page import MISSING, Block, folded, heading, note, side_by_side
from tennis_assets.reports.reliability import calibration_chart
from tennis_assets.reports.sheets import Layout, Sheet, cells, records

SCORE_LAYOUT: Layout = {
    "brier": ("Brier", ".4f"),
    "accuracy": ("Accuracy", ".1%"),
    "log_loss": ("Log loss", ".4f"),
    "matches": ("Matches", ",.0f"),
}
GAIN_LAYOUT: Layout = {
    "mean": ("Gain", "+z.4f"),
    "range": ("95% interval", str),
    "p_value": ("p", labels.p_value),
    "matches": ("Matches", ","),
}
REFERENCES = {"welo": "Weighted Elo", "market": "the market"}
CHARTED = ("ensemble", "magnet", "welo", "market")
BREAKDOWNS = ("tour", "surface", "level", "season")


def scoreboard_blocks(recent: pd.DataFrame) -> Iterator[Block]:
    name, rows = headline(recent)
    scores = records(model_scores(rows).sort_values(["brier", "model"]))
    yield (
        f"Scored on {name}. Each forecast was made from earlier results only. The Brier score is the mean "
        "squared error of the probability: lower is better, and a coin toss scores 0.25."
    )
    yield Sheet("", ({"Model": row["model"]} | cells(row, SCORE_LAYOUT) for row in scores)).html
    if len({row["matches"] for row in scores}) > 1:
        yield note("These models cover different matches. The next section compares them on the same ones.")
    meanings = ({"Model": row["model"], "What it is": labels.MODELS.get(row["model"], "")} for row in scores)
    yield folded("What the models are", [Sheet("", meanings, labels=2).html])


def _gain_chart(gains: pd.DataFrame, caption: str, simulated: bool) -> Markup:
    with chart(caption, simulated=simulated, size=(4.4, 1 + 0.22 * len(gains)), left=1.3) as drawn:
        reach = (gains["high"] - gains["mean"]).fillna(0)
        drawn.axes.axvline(0, color=GREY, linewidth=1)
        drawn.axes.errorbar(gains["mean"], gains["model"], xerr=reach, fmt="o")
        drawn.axes.set(xlabel="Brier gain (right is better)", ylim=(len(gains) - 0.5, -0.5))
        drawn.axes.xaxis.set_major_locator(MaxNLocator(5))
    return drawn.html


def _breakdown(recent: pd.DataFrame, reference: str, by: str, order: list[str]) -> Markup:
    gains = gains_over(recent, reference, by)
    texts = {
        (
            row["model"],
            row["group"],
        ): f"{row['mean']:+z.4f} \N{PLUS-MINUS SIGN} {row['high'] - row['mean']:.4f}"
        if row["high"] >= row["mean"]
        else f"{row['mean']:+z.4f}"
        for row in records(gains)
    }
    sizes = gains.groupby("group")["matches"].max()
    rows = [
        {"Model": "Matches, at most"} | {labels.words(group): f"{size:,}" for group, size in sizes.items()}
    ]
    rows += [
        {"Model": model} | {labels.words(group): texts.get((model, group), MISSING) for group in sizes.index}
        for model in order
    ]
    return folded(f"By {by}", [Sheet("", rows).html])


def _against(recent: pd.DataFrame, reference: str, simulated: bool) -> Iterator[Block]:
    name, rows = headline(recent)
    gains = gains_over(rows, reference).sort_values("mean", ascending=False, kind="stable")
    if reference == "market":
        # Wherever Pinnacle gave a price, it is the market.
        gains = gains[gains["model"] != "pinnacle"]
    if gains.empty:
        return
    lines = ({"Model": row["model"]} | cells(labels.with_range(row), GAIN_LAYOUT) for row in records(gains))
    yield heading(f"Against {REFERENCES[reference]}")
    yield side_by_side(
        [
            Sheet("", lines).html,
            _gain_chart(gains, f"Gain over {REFERENCES[reference]} on {name}.", simulated),
        ]
    )
    yield note(f"The breakdowns are of all {describe(recent)}.")
    yield from (_breakdown(recent, reference, by, list(gains["model"])) for by in BREAKDOWNS)


def _market_verdict(recent: pd.DataFrame) -> Iterator[Block]:
    name, rows = headline(recent)
    rows = rows.dropna(subset=["ensemble_market", "market"])
    gain = clustered_mean(
        brier_gains(rows["ensemble_market"], rows["market"], rows["a_won"]), rows["event_id"]
    )
    if pd.isna(gain.p_value):
        return
    ours, theirs = (brier(rows[model], rows["a_won"]) for model in ("ensemble_market", "market"))
    verdict = (
        "The ensemble adds to the price."
        if gain.low > 0
        else "The price alone is better."
        if gain.high < 0
        else "The interval includes zero, so no gain over the price is shown."
    )
    yield heading("Does the ensemble know anything that the market does not?")
    yield (
        f"On {name} ({len(rows):,} with odds), ensemble_market scores {ours:.4f} and the market "
        f"{theirs:.4f}: a gain of {gain.mean:+z.5f} (95% interval "
        f"{labels.interval(gain.low, gain.high, '+z.5f')}; one-sided p {labels.p_value(gain.p_value)}). "
        f"{verdict}"
    )


def comparison_blocks(recent: pd.DataFrame, simulated: bool) -> Iterator[Block]:
    models = model_columns(recent)
    yield (
        "A gain is the reference's Brier score less the model's, on the matches that both forecast, so "
        "positive is better. Intervals are 95% and let the matches of one tournament err together. p is "
        "one-sided."
    )
    for reference in REFERENCES:
        if reference in models:
            yield from _against(recent, reference, simulated)
    if "market" not in models:
        yield note("These matches have no odds, so there is no market to compare with.")
    elif "ensemble_market" in models:
        yield from _market_verdict(recent)


def calibration_blocks(recent: pd.DataFrame, simulated: bool) -> Iterator[Block]:
    name, rows = headline(recent)
    charts = []
    for tour, matches in rows.groupby("tour"):
        scored = {model: matches.dropna(subset=model) for model in CHARTED if model in model_columns(matches)}
        curves = {model: calibration_curve(part[model], part["a_won"]) for model, part in scored.items()}
        if curves:
            charts.append(calibration_chart(f"{labels.words(tour)}, on {name}.", curves, simulated=simulated))
    yield "A calibrated model lies on the diagonal: of the players it gives 70%, seven in ten win."
    yield side_by_side(charts)


def season_blocks(scores: pd.DataFrame, simulated: bool) -> Iterator[Block]:
    charts, tables = [], []
    for tour, rows in pool(scores, ["tour", "season", "model"]).groupby("tour"):
        briers = rows.pivot(index="season", columns="model", values="brier")
        with chart(f"{labels.words(tour)}: Brier score by season.", simulated=simulated) as drawn:
            for model in (model for model in CHARTED if model in briers):
                drawn.axes.plot(briers.index, briers[model], marker="o", markersize=2.5, label=model)
                drawn.axes.legend(ncols=4, loc="upper center", columnspacing=1, handlelength=1.2)
            drawn.axes.margins(y=0.15)
            drawn.axes.xaxis.set_major_locator(MaxNLocator(6, integer=True, min_n_ticks=1))
            drawn.axes.set(xlabel="Season", ylabel="Brier score")
        charts.append(drawn.html)
        layout: Layout = {"season": ("Season", "d"), "matches": ("Matches", ",")}
        layout = {**layout, **{model: (model, ".4f") for model in briers}}
        seasons = briers.assign(matches=rows.groupby("season")["matches"].max())[::-1].reset_index()
        sheet = Sheet("", (cells(row, layout) for row in records(seasons)))
        tables.append(folded(f"{labels.words(tour)}: every model and season", [sheet.html]))
    yield (
        "All tour-level matches; the market's line covers those with odds. Settings were chosen on matches "
        "up to early 2022, so only later seasons are a fair test."
    )
    yield side_by_side(charts)
    yield from tables
