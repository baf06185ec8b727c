"""MagNet's calibration (section 5.1) and the shrinkage checks (Appendix D)."""

from collections.abc import Iterator, Mapping

import pandas as pd

from tennis_assets.reports import labels, published
from tennis_assets.reports.page import Block, note, side_by_side
from tennis_assets.reports.reliability import calibration_chart
from tennis_assets.reports.sheets import Layout, Sheet, cells, records

CHARTED = ("magnet", "welo")
QUANTITIES = {"game_share": "Game share", "dominance": "Dominance on hard", "i_star": "I*"}


def calibration_blocks(tables: Mapping[str, pd.DataFrame], simulated: bool) -> Iterator[Block]:
    layout: Layout = {
        "brier": ("Brier", ".4f"),
        "reliability": ("Reliability", "z.5f"),
        "resolution": ("Resolution", ".4f"),
        "uncertainty": ("Uncertainty", ".4f"),
    }
    terms = records(tables["brier_decomposition"].sort_values("brier", kind="stable"))
    yield (
        "Reliability is the error of calibration, and lower is better. Resolution is how far the forecasts "
        "tell matches apart, and higher is better. The bias correction can leave reliability just below zero."
    )
    rows = ({"Model": row["model"]} | cells(row, layout, published.MURPHY.get(row["model"])) for row in terms)
    yield Sheet("The Murphy decomposition, over ten bins of equal size", rows).html
    curves = tables["calibration"]
    yield side_by_side(
        calibration_chart(
            f"Figure 4: {labels.words(tour).lower()}.", dict(iter(bins.groupby("model"))), simulated=simulated
        )
        for tour, bins in curves[curves["model"].isin(CHARTED)].groupby("tour")
    )


def shrinkage_blocks(tables: Mapping[str, pd.DataFrame], simulated: bool) -> Iterator[Block]:
    layout: Layout = {
        "kendall": ("Kendall's tau", ".3f"),
        "spearman": ("Spearman's rho", ".3f"),
        "mean_shift": ("Mean shift", ".3f"),
        "crossings": ("Crossings", ","),
        "cases": ("Cases", ","),
    }
    rows = (
        {"Shrunk": f"{QUANTITIES[row['quantity']]}, alpha = {row['alpha']}"}
        | cells(row, layout, published.APPENDIX_D.get((row["quantity"], row["alpha"])))
        for row in records(tables["shrinkage"])
    )
    yield "Each quantity is compared with itself after a Beta(alpha, alpha) prior pulls it towards a half."
    yield Sheet("", rows).html
    yield note(
        "A crossing is an edge that changes direction, or an I* that falls to zero. A symmetric prior cannot "
        "cause one, so zero is a matter of arithmetic and no evidence of stability."
    )
