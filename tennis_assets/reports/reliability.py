"""The calibration chart."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from markupsafe import Markup

from tennis_assets.reports.charts import GREY, MODEL_COLOURS, chart

MIN_IN_BIN = 10


def calibration_chart(caption: str, curves: Mapping[str, pd.DataFrame], *, simulated: bool) -> Markup:
    """A line per frame of `calibration_curve`. Bars reach two standard errors, and thin bins are left out."""
    with chart(caption, simulated=simulated, size=(4.4, 3.9)) as drawn:
        axes = drawn.axes
        axes.plot([0, 1], [0, 1], color=GREY, linestyle="--", linewidth=1)
        for label, curve in curves.items():
            bins = curve[curve["matches"] >= MIN_IN_BIN]
            reach = 2 * np.sqrt(bins["forecast"] * (1 - bins["forecast"]) / bins["matches"])
            axes.errorbar(
                bins["forecast"],
                bins["observed"],
                reach,
                fmt="o-",
                linewidth=1,
                elinewidth=0.6,
                color=MODEL_COLOURS.get(label),
                label=label,
            )
        axes.set(xlim=(0, 1), ylim=(0, 1), xlabel="Forecast probability", ylabel="Share won")
        axes.legend(loc="upper left")
    return drawn.html
