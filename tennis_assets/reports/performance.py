"""The report's sections on how the product's forecasts score."""

from collections.abc import Iterator

import pandas as pd
from markupsafe import Markup
from matplotlib.ticker import MaxNLocator

from tennis_assets.evaluation.samples import describe, headline, model_columns
from tennis_assets.evaluation.scoreboard import comparable_scores, gains_over, pool
from tennis_assets.evaluation.scores import brier, calibration_curve
from tennis_assets.evaluation.significance import brier_gains, clustered_mean
from tennis_assets.reports import labels
from tennis_assets.reports.charts import GREY, MODEL_COLOURS, chart
from tennis_assets.reports.labels import REFERENCES
from tennis_assets.reports.page import MISSING, Block, folded, heading, note, side_by_side
from tennis_assets.reports.reliability import calibration_chart
from tennis_assets.reports.sheets import Layout, Sheet, cells, records
from tennis_assets.store.tables.common import LEVELS

GAIN_LAYOUT: Layout = {
    "mean": ("Gain", "+z.4f"),
    "range": ("95% interval", str),
    "p_value": ("p", labels.p_value),
    "matches": ("Matches", ","),
}
CHARTED = ("ensemble", "magnet", "welo", "market")
BREAKDOWNS = ("tour", "surface", "level", "season")


def _gain_chart(gains: pd.DataFrame, caption: str, simulated: bool) -> Markup:
    with chart(caption, simulated=simulated, size=(4.4, 1 + 0.22 * len(gains)), left=1.3) as drawn:
        reach = (gains["high"] - gains["mean"]).fillna(0)
        drawn.axes.axvline(0, color=GREY, linewidth=1)
        drawn.axes.errorbar(gains["mean"], gains["model"], xerr=reach, fmt="o")
        drawn.axes.set(xlabel="Brier gain (right is better)", ylim=(len(gains) - 0.5, -0.5))
        drawn.axes.xaxis.set_major_locator(MaxNLocator(5))
    return drawn.html


def _with_reach(gain: dict) -> str:
    reach = gain["high"] - gain["mean"]
    return f"{gain['mean']:+z.4f}" + (f" \N{PLUS-MINUS SIGN} {reach:.4f}" if reach >= 0 else "")


def _breakdown(recent: pd.DataFrame, reference: str, by: str, order: list[str]) -> Markup:
    gains = gains_over(recent, reference, by)
    texts = {(row["model"], row["group"]): _with_reach(row) for row in records(gains)}
    sizes = gains.groupby("group")["matches"].max()
    if by == "level":
        sizes = sizes[[level for level in LEVELS if level in sizes]]
    rows = [
        {"Model": model} | {labels.words(group): texts.get((model, group), MISSING) for group in sizes.index}
        for model in order
    ]
    counts = {"Model": "Matches"} | {labels.words(group): f"{size:,}" for group, size in sizes.items()}
    return folded(f"By {by}", [Sheet("", [*rows, counts]).html])


def _against(recent: pd.DataFrame, reference: str, simulated: bool) -> Iterator[Block]:
    gains = gains_over(headline(recent)[1], reference).sort_values("mean", ascending=False, kind="stable")
    if gains.empty:
        return
    lines = ({"Model": row["model"]} | cells(labels.with_range(row), GAIN_LAYOUT) for row in records(gains))
    yield heading(f"Against {REFERENCES[reference]}")
    yield side_by_side(
        [
            Sheet("", lines).html,
            _gain_chart(gains, f"Gain over {REFERENCES[reference]}, with its 95% interval.", simulated),
        ]
    )
    # Every row of a breakdown is on the same matches, unless that would lose most of them.
    shared = recent.dropna(subset=model_columns(recent))
    if 2 * len(shared) < len(recent):
        shared = recent
    yield note(f"The breakdowns are of {len(shared):,} {describe(shared)}.")
    yield from (_breakdown(shared, reference, by, list(gains["model"])) for by in BREAKDOWNS)


def _market_verdict(recent: pd.DataFrame) -> Iterator[Block]:
    rows = headline(recent)[1].dropna(subset=["ensemble_market", "market"])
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
        f"On {len(rows):,} matches with odds, ensemble_market scores {ours:.4f} and the market "
        f"{theirs:.4f}: a gain of {gain.mean:+z.5f} (95% interval "
        f"{labels.interval(gain.low, gain.high, '+z.5f')}; one-sided p {labels.p_value(gain.p_value)}). "
        f"{verdict}"
    )


def comparison_blocks(recent: pd.DataFrame, simulated: bool) -> Iterator[Block]:
    # Wherever Pinnacle gave a price, it is the market.
    recent = recent.drop(columns="pinnacle", errors="ignore")
    models = model_columns(recent)
    yield (
        "A gain is the reference's Brier score less the model's, on the scoreboard's matches that both "
        "forecast, so positive is better. Intervals are 95% and let the matches of one tournament err "
        "together. p is the one-sided test of a gain."
    )
    for reference in REFERENCES:
        if reference in models:
            yield from _against(recent, reference, simulated)
    if "market" not in models:
        yield note("These matches have no odds, so there is no market to compare with.")
    elif "ensemble_market" in models:
        yield from _market_verdict(recent)


def calibration_blocks(recent: pd.DataFrame, simulated: bool) -> Iterator[Block]:
    charts = []
    for tour, matches in headline(recent)[1].groupby("tour"):
        scored = {model: matches.dropna(subset=model) for model in CHARTED if model in model_columns(matches)}
        curves = {model: calibration_curve(part[model], part["a_won"]) for model, part in scored.items()}
        if curves:
            charts.append(
                calibration_chart(
                    f"{labels.words(tour)}, on the scoreboard's matches.", curves, simulated=simulated
                )
            )
    yield (
        "A calibrated model lies on the diagonal: of the players it gives 70%, seven in ten win. Bars reach "
        "two standard errors."
    )
    yield side_by_side(charts)


def season_blocks(scores: pd.DataFrame, simulated: bool) -> Iterator[Block]:
    charts, tables = [], []
    for tour, rows in pool(comparable_scores(scores), ["tour", "season", "model"]).groupby("tour"):
        briers = rows.pivot(index="season", columns="model", values="brier")
        with chart(f"{labels.words(tour)}: Brier score by season.", simulated=simulated) as drawn:
            for model in (model for model in CHARTED if model in briers):
                drawn.axes.plot(briers[model], ".-", label=model, color=MODEL_COLOURS[model])
                drawn.axes.legend(ncols=4, loc="upper center", columnspacing=1, handlelength=1.2)
            drawn.axes.margins(y=0.15)
            drawn.axes.xaxis.set_major_locator(MaxNLocator(6, integer=True, min_n_ticks=1))
            drawn.axes.set(xlabel="Season", ylabel="Brier score")
        charts.append(drawn.html)
        layout: Layout = {"season": ("Season", "d"), "matches": ("Matches", ",")}
        layout = {**layout, **{model: (model, ".4f") for model in labels.MODELS if model in briers}}
        seasons = briers.assign(matches=rows.groupby("season")["matches"].max())[::-1].reset_index()
        sheet = Sheet("", (cells(row, layout) for row in records(seasons)))
        tables.append(folded(f"{labels.words(tour)}: every model and season", [sheet.html]))
    yield (
        "Each season is scored on its tour-level matches with odds or, if most have none, on them all. "
        "Settings were chosen on matches up to early 2022, so only later seasons are a fair test."
    )
    yield side_by_side(charts)
    yield from tables
